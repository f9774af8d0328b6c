// The dome of the sky, coloured per vertex or, with SUN, the quad that the sun is drawn on.
#ifdef VERTEX
uniform vec3 zenith;
in vec3 position;
out vec3 value;

void main() {
#ifdef SUN
    vec3 across = normalize(cross(sun, vec3(0.0, 1.0, 0.0)));
    vec3 direction = sun + (across * position.x + cross(across, sun) * position.y) * 0.26;
    value = vec3(position.xy, direction.y);
#else
    vec3 direction = position;
    value = hazeTowards(direction);
#ifndef SUBMERGED
    float low = 1.0 - max(direction.y, 0.0);
    float low4 = low * low * low * low;
    float sunward = 0.1 / (1.1 - dot(direction, sun));
    // The haze climbs higher on the sun's side.
    vec3 open = mix(mix(zenith, sky, low * low), glare, sunward * 0.3);
    value = mix(open, value, max(low4 * mix(low4 * low, 1.0, sunward), mist));
#endif
    value = grade * value;
#endif
    gl_Position = (clipFromOffset * vec4(direction, 0.0)).xyww;
}
#else
in vec3 value;
out vec4 pixel;

void main() {
#ifdef SUN
    float off = dot(value.xy, value.xy);
    float halo = min(max(0.1 / (off + 0.1) - 0.1, 0.0) + clamp(7.0 - off * 330.0, 0.0, 1.0), 1.0);
    halo *= clamp(value.z * 8.0, 0.0, 1.0) * (1.0 - mist);
    pixel = vec4(grade * mix(glare, vec3(1.0, 1.0, 0.92), 0.3 + 0.7 * halo), 1.0) * halo;
#else
    pixel = vec4(value, 1.0);
#endif
}
#endif
