attribute vec2 corner;
attribute vec4 ball;
attribute vec4 color;
varying vec2 offset;
varying float flame;
varying vec4 tint;
varying vec3 glow;

void main() {
    offset = corner;
    flame = step(ball.w, 0.0);
    tint = color / 255.0;
    glow = lighting(ball.xyz, vec3(0.0), 0.0) - 0.2;
    gl_Position = projection * vec4(ball.xyz + (right * corner.x + up * corner.y * (1.0 + flame)) * abs(ball.w), 1.0);
}
