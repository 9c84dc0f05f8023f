// Marches a ray through the volume between `low` and `high`, as far as the solid that `first` has the depth of.
uniform sampler2D first;
uniform sampler2D second;
varying vec2 screen;

const int MOST_STEPS = 96;
// The optical depth of one cell of the thickest smoke.
const float EXTINCTION = 1.2;

vec4 slice(vec2 within, float z) {
    float row = floor((z + 0.5) / tiles.x);
    return texture2D(second, (vec2(z - row * tiles.x, row) + within) / tiles);
}

vec4 smoke(vec3 point) {
    vec3 at = clamp((point - low) / (high - low) * counts, vec3(0.5), counts - 0.5);
    float z = floor(at.z - 0.5);
    return mix(slice(at.xy / counts.xy, z), slice(at.xy / counts.xy, min(z + 1.0, counts.z - 1.0)), at.z - 0.5 - z);
}

void main() {
    vec4 solid = unprojection * vec4(screen, texture2D(first, screen * 0.5 + 0.5).r * 2.0 - 1.0, 1.0);
    float reach = distance(solid.xyz / solid.w, eye);
    vec3 ray = (solid.xyz / solid.w - eye) / reach;
    vec3 one = (low - eye) / ray;
    vec3 other = (high - eye) / ray;
    vec3 nearer = min(one, other);
    vec3 further = max(one, other);
    float from = max(max(nearer.x, nearer.y), max(nearer.z, 0.0));
    float to = min(min(further.x, further.y), min(further.z, reach));
    float stride = max((high.x - low.x) / counts.x * 0.75, (to - from) / float(MOST_STEPS));

    // Each ray starts a little apart from its neighbours, which turns bands into fine grain.
    float along = from + stride * fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < MOST_STEPS; i++) {
        if (along >= to || sum.a > 0.98) break;
        vec4 here = smoke(eye + ray * along);
        float opacity = 1.0 - exp(-here.a * here.a * EXTINCTION * stride);
        sum += vec4(here.rgb * 2.0, 1.0) * opacity * (1.0 - sum.a);
        along += stride;
    }
    gl_FragColor = sum;
}
