varying vec2 offset;
varying float flame;
varying vec4 tint;
varying vec3 glow;

void main() {
    vec2 tapered = vec2(offset.x / (1.0 - flame * (0.15 + 0.5 * offset.y)), offset.y);
    float squared = dot(tapered, tapered);
    if (squared > 1.0) discard;
    vec3 toward = cross(right, up);
    float height = sqrt(1.0 - squared);
    vec3 normal = right * offset.x + up * offset.y + toward * height;
    vec3 lit = tint.rgb * (0.42 + glow + 0.75 * max(dot(normal, SUN), 0.0));
    lit += 0.45 * pow(max(dot(normal, normalize(SUN + toward)), 0.0), 30.0);
    gl_FragColor = vec4(mix(lit, tint.rgb * (1.0 + 0.5 * height) + 0.35 * flame * height * height, tint.a), 1.0);
}
