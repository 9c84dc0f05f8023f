// The glow in the air around each light that no solid hides. `first` has the solids' depth.
uniform sampler2D first;
varying vec2 screen;

void main() {
    vec4 solid = unprojection * vec4(screen, texture2D(first, screen * 0.5 + 0.5).r * 2.0 - 1.0, 1.0);
    float reach = distance(solid.xyz / solid.w, eye);
    vec3 ray = (solid.xyz / solid.w - eye) / reach;
    vec3 halo = vec3(0.0);
    for (int i = 0; i < 6; i++) {
        float along = dot(light_positions[i] - eye, ray);
        vec3 miss = eye + ray * clamp(along, 0.0, reach) - light_positions[i];
        halo += light_colors[i] * 0.55 / (1.0 + dot(miss, miss) / 9.0);
    }
    gl_FragColor = vec4(halo, 0.0);
}
