#version 100
// Keeps cells square and even at any zoom: flat inside, and blended over one screen pixel at their edges.
// Where alpha is 0 the picture is smoke or liquid, and is enlarged smoothly.
precision highp float;
varying highp vec2 uv;
uniform sampler2D Texture;
uniform vec2 cells;
uniform float pixels_per_cell;

void main() {
    vec2 at = uv * cells;
    vec2 edge = floor(at + 0.5);
    at = edge + clamp((at - edge) * max(pixels_per_cell, 1.0), -0.5, 0.5);
    vec4 sharp = texture2D(Texture, at / cells);
    vec4 soft = texture2D(Texture, uv);
    gl_FragColor = vec4(mix(soft.rgb, sharp.rgb, smoothstep(0.5, 1.0, soft.a)), 1.0);
}
