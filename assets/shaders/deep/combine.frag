// Lays `second`, the smoke and halos, over `first`, the solids.
uniform sampler2D first;
uniform sampler2D second;
varying vec2 screen;

void main() {
    vec4 veil = texture2D(second, screen * 0.5 + 0.5);
    gl_FragColor = vec4(texture2D(first, screen * 0.5 + 0.5).rgb * (1.0 - veil.a) + veil.rgb, 1.0);
}
