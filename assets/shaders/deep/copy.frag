// Copies `first`.
uniform sampler2D first;
varying vec2 screen;

void main() {
    gl_FragColor = texture2D(first, screen * 0.5 + 0.5);
}
