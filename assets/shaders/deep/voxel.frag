uniform sampler2D first;
varying vec3 point;
varying vec3 facing;
varying vec4 tint;

void main() {
    if (dot(facing, eye - point) < 0.0) discard;
    vec3 voxel = floor(point - facing * 0.5);
    vec4 color = tint.a > 0.5 ? vec4(tint.rgb, 0.0) : texture2D(first, (voxel.xy + 0.5 - area.xy) / area.zw);
    // Each voxel has its own shade, which fades with distance before it can shimmer.
    float grain = 1.0 + (noise(voxel) - 0.5) * mix(0.13, 0.05, tint.a) / (1.0 + distance(eye, point) / 150.0);
    gl_FragColor = vec4(color.rgb * grain * mix(lighting(point, facing), vec3(1.1), min(color.a * 2.0, 1.0)), 1.0);
}
