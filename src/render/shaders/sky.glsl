#ifdef VERTEX
in vec3 position;
out vec3 ray;

void main() {
    ray = position;
    gl_Position = (clipFromOffset * vec4(position, 0.0)).xyww;
}
#else
in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    float low = 1.0 - max(direction.y, 0.0);
    float low2 = low * low;
    vec3 colour = mix(vec3(0.16, 0.42, 0.86), vec3(0.45, 0.72, 0.97), low2);
    colour = mix(colour, haze, low2 * low2 * low2 * low2 * low);
    float offSun = 1.0 - dot(direction, sun);
    float halo = 0.004 / (offSun + 0.005) + step(offSun, 0.0007);
    pixel = vec4(grade * mix(colour, vec3(1.0, 0.98, 0.88), min(halo * (1.0 - low2 * low2), 1.0)), 1.0);
}
#endif
