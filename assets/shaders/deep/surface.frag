// A liquid's surface. It bends and tints what lies behind it, which `first` has the colour of and `second` the depth.
// The length of `facing` is how thick the liquid is under it, and the alpha of `tint` is its glow.
uniform sampler2D first;
uniform sampler2D second;
varying vec3 point;
varying vec3 facing;
varying vec4 tint;

// In each cell of the way through the liquid, light takes this much of its colour, and this share is scattered.
const float TINTING = 0.1;
const float MURK = 0.045;
// No more of the way than this many cells bends the view, or it would break up.
const float LONGEST_BEND = 7.0;

vec3 on_screen(vec3 at) {
    vec4 clip = projection * vec4(at, 1.0);
    return clip.xyz / clip.w * 0.5 + 0.5;
}

void main() {
    vec3 here = on_screen(point);
    float solid_depth = texture2D(second, here.xy).r;
    if (solid_depth < here.z) discard;
    vec3 view = normalize(eye - point);
    vec3 normal = normalize(facing);
    normal *= sign(dot(normal, view) + 0.2);
    float square_on = max(dot(normal, view), 0.0);

    vec4 solid = unprojection * vec4(vec3(here.xy, solid_depth) * 2.0 - 1.0, 1.0);
    float way = min(distance(solid.xyz / solid.w, point), length(facing) / max(square_on, 0.45));
    vec2 bent = on_screen(point + refract(-view, normal, 0.75) * min(way, LONGEST_BEND)).xy;
    // What stands in front of the liquid must not be seen in it.
    if (texture2D(second, bent).r < here.z) bent = here.xy;
    vec3 hue = tint.rgb / max(max(tint.r, tint.g), max(tint.b, 0.6));
    vec3 behind = texture2D(first, bent).rgb * 1.25 * pow(hue + 0.001, vec3(TINTING * way + 0.15));

    // Foam is pale, and hides what is behind it, as does whatever glows.
    float foam = smoothstep(0.45, 0.85, min(tint.r, min(tint.g, tint.b)));
    float hidden = max(1.0 - exp(-MURK * way - 0.1), max(foam, min(tint.a * 4.0, 1.0)));
    vec3 body = tint.rgb * mix(lighting(point, normal, 1.0) * (0.85 + 0.35 * foam), vec3(1.1), tint.a);

    vec3 mirrored = reflect(-view, normal);
    float fresnel = 0.05 + 0.8 * pow(1.0 - square_on, 3.5);
    vec3 sky = mix(horizon * 0.5, mix(zenith, vec3(0.85, 0.93, 1.0), 0.75), smoothstep(-0.1, 0.35, -mirrored.y));
    // A second lamp, behind the tank, puts glints on the surface from where it is usually seen.
    float glint = pow(max(dot(mirrored, SUN), 0.0), 140.0) + pow(max(dot(mirrored, vec3(0.0, -0.6, 0.8)), 0.0), 220.0);
    gl_FragColor = vec4(mix(mix(behind, body, hidden), sky, fresnel * (1.0 - tint.a)) + 0.7 * glint, 1.0);
}
