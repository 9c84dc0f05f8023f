attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
varying vec3 point;
varying vec3 facing;
varying vec4 tint;

void main() {
    point = position;
    facing = normal;
    tint = color / 255.0;
    gl_Position = projection * vec4(position, 1.0);
}
