#version 100
// Put before every other shader here. The uniforms are those of `Uniforms` in src/app/deep/renderer.rs.
precision highp float;
uniform mat4 projection;
uniform mat4 unprojection;
uniform vec3 eye;
uniform vec3 right;
uniform vec3 up;
uniform vec4 area;
uniform vec3 light_positions[6];
uniform vec3 light_colors[6];
uniform vec3 sunshine;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 low;
uniform vec3 high;
uniform vec3 counts;
uniform vec2 tiles;

const vec3 SUN = vec3(-0.36, -0.78, -0.51);

// The light on a surface that has this share of the daylight: from that, from all round, and from whatever glows.
vec3 lighting(vec3 point, vec3 normal, float daylight) {
    float sunward = max(dot(normal, SUN), 0.0);
    vec3 light = vec3(0.26, 0.27, 0.33) - 0.05 * normal.y + 0.1 * sunward + sunshine * daylight * (0.42 + 0.4 * sunward);
    for (int i = 0; i < 6; i++) {
        vec3 way = light_positions[i] - point;
        float squared = dot(way, way) + 0.01;
        light += light_colors[i] * (0.25 + 0.75 * max(dot(normal, way), 0.0) * inversesqrt(squared)) / (1.0 + squared / 260.0);
    }
    return light;
}

float noise(vec3 at) {
    at = fract(at * 0.1031);
    at += dot(at, at.yzx + 33.33);
    return fract((at.x + at.y) * at.z);
}
