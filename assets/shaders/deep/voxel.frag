// A face of a voxel, or the zone's back. `first` has the colour of each cell, and `second` its daylight.
uniform sampler2D first;
uniform sampler2D second;
varying vec3 point;
varying vec3 facing;
varying vec4 tint;

// The side of the tiles on the zone's back, in cells. They give a sense of size, and show how a liquid bends the view.
const float TILE = 4.0;

void main() {
    if (dot(facing, eye - point) < 0.0) discard;
    vec3 voxel = floor(point - facing * 0.5);
    bool is_back = tint.a > 0.5;
    vec4 color = is_back ? vec4(tint.rgb, 0.0) : texture2D(first, (voxel.xy + 0.5 - area.xy) / area.zw);
    // Each voxel has its own shade, which fades with distance before it can shimmer.
    float grain = (noise(voxel) - 0.5) * 0.13;
    if (is_back) grain = mod(floor(point.x / TILE) + floor(point.y / TILE), 2.0) * 0.14 - 0.07;
    grain = 1.0 + grain / (1.0 + distance(eye, point) / 150.0);

    // A face where the world has been cut open has no air before it, and is evenly lit.
    float daylight = texture2D(second, (point.xy + facing.xy - area.xy) / area.zw).r;
    if (!is_back && facing.z != 0.0) daylight = 0.7;
    vec3 light = mix(lighting(point, facing, daylight), vec3(1.1), min(color.a * 2.0, 1.0));
    gl_FragColor = vec4(color.rgb * grain * light, 1.0);
}
