varying vec3 point;
varying vec3 facing;
varying vec4 tint;

void main() {
    gl_FragColor = tint;
}
