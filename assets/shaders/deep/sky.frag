// The sky behind everything, from its colour overhead to that at the horizon.
varying vec2 screen;

void main() {
    vec4 far = unprojection * vec4(screen, 1.0, 1.0);
    float down = normalize(far.xyz / far.w - eye).y;
    // It darkens below the horizon, so that the zone stands out when it is seen from above.
    vec3 color = mix(zenith, horizon, smoothstep(-0.5, 0.05, down)) * mix(0.85, 0.16, smoothstep(0.0, 0.6, down));
    gl_FragColor = vec4(color + (noise(gl_FragCoord.xyx) - 0.5) / 255.0, 1.0);
}
