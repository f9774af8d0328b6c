#ifdef VERTEX
in vec3 position;
out vec3 ray;

void main() {
    ray = position;
    gl_Position = (clipFromOffset * vec4(position, 0.0)).xyww;
}
#else
uniform vec3 zenith;
in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    vec3 colour = hazeTowards(direction);
#ifndef SUBMERGED
    float low = 1.0 - max(direction.y, 0.0);
    float low2 = low * low;
    float low4 = low2 * low2;
    float offSun = 1.0 - dot(direction, sun);
    // The haze climbs higher on the sun's side.
    float hazy = low4 * mix(low4 * low, 1.0, 0.1 / (offSun + 0.1));
    vec3 open = mix(mix(zenith, sky, low2), colour, hazy);
    float halo = min((0.003 / (offSun + 0.004) + clamp(3.0 - offSun * 3000.0, 0.0, 1.0)) * (1.0 - low4 * low4), 1.0);
    colour = mix(mix(open, mix(glare, vec3(1.0, 1.0, 0.92), 0.4 + 0.6 * halo), halo), colour, mist);
#endif
    pixel = vec4(grade * colour, 1.0);
}
#endif
