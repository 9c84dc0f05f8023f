attribute vec2 corner;
varying vec2 screen;

void main() {
    screen = corner;
    gl_Position = vec4(corner, 0.0, 1.0);
}
