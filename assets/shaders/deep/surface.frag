varying vec3 point;
varying vec3 facing;
varying vec4 tint;

void main() {
    vec3 view = normalize(eye - point);
    vec3 normal = normalize(facing);
    normal *= sign(dot(normal, view) + 0.2);
    float fresnel = 0.04 + 0.7 * pow(1.0 - max(dot(normal, view), 0.0), 4.0);
    vec3 mirrored = reflect(-view, normal);
    vec3 sky = mix(vec3(0.25, 0.33, 0.5), vec3(0.8, 0.9, 1.0), clamp(0.4 - mirrored.y, 0.0, 1.0));
    // A second lamp, behind the tank, puts glints on the surface from where it is usually seen.
    float glint = pow(max(dot(mirrored, SUN), 0.0), 50.0) + pow(max(dot(mirrored, vec3(0.0, -0.6, 0.8)), 0.0), 90.0);
    vec3 body = tint.rgb * mix(lighting(point, normal) * 1.25, vec3(1.1), tint.a);
    gl_FragColor = vec4(mix(body, sky, fresnel * (1.0 - tint.a)) + 0.6 * glint, min(0.8 + fresnel + tint.a + glint, 1.0));
}
