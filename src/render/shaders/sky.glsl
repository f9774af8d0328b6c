// The dome of the sky, which is coloured per vertex and with CLOUDY has a sheet of high cloud; or,
// with SUN or STARS, the quads that those are drawn on.
uniform float stars;
uniform float overcast;
#ifdef VERTEX
uniform vec3 zenith;
in vec3 position;
out vec3 value;
out vec3 direction;

vec3 onQuad(vec3 middle, float size) {
    vec3 across = normalize(cross(middle, vec3(0.0, 1.0, 0.0)));
    return middle + (across * position.x + cross(across, middle) * position.y) * size;
}

void main() {
#ifdef SUN
    direction = onQuad(sun, 0.26);
    value = position;
#elif defined(STARS)
    vec3 chance = scatter(gl_InstanceID);
    float turn = chance.x * 6.2831853;
    float up = chance.y * 0.99;
    float bright = chance.z * chance.z * chance.z;
    vec3 middle = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - up * up), up).xzy;
    direction = onQuad(middle, 0.0019 + bright * 0.0014);
    // Stars fade into the haze, and into the light of the moon.
    value = vec3(position.xy, (0.25 + bright) * stars * min(up * 5.0, 1.0) * min((1.0 - dot(middle, sun)) * 20.0, 1.0));
#else
    direction = position;
    value = hazeTowards(direction);
#ifndef SUBMERGED
    float low = 1.0 - max(direction.y, 0.0);
    float low4 = low * low * low * low;
    float sunward = 0.1 / (1.1 - dot(direction, sun));
    // The haze climbs higher on the sun's side.
    vec3 open = mix(mix(zenith, sky, low * low), glare, sunward * 0.3);
    value = mix(open, value, max(low4 * mix(low4 * low, 1.0, sunward), mist));
#endif
    value = toTarget(grade * value);
#endif
    gl_Position = (clipFromOffset * vec4(direction, 0.0)).xyww;
}
#else
uniform vec3 cloud;
in vec3 value;
in vec3 direction;
out vec4 pixel;

void main() {
#ifdef SUN
    float off = dot(value.xy, value.xy);
    float halo = max(0.1 / (off + 0.1) - 0.1, 0.0);
    float disc = clamp(14.0 - off * 760.0, 0.0, 1.0);
    // The moon is a disc from which a second one is bitten.
    float moon = step(1.0, stars);
    vec2 bite = value.xy - vec2(0.075, 0.035);
    disc *= max(clamp(dot(bite, bite) * 760.0 - 11.0, 0.0, 1.0), 1.0 - moon * 0.94);
    float shown = clamp(direction.y * 8.0, 0.0, 1.0) * (1.0 - mist) * min((1.0 - overcast) * 2.0, 1.0);
    vec3 core = mix(glare * 1.2 + 0.9, vec3(1.35, 1.42, 1.5), moon);
    pixel = vec4(toTarget(grade * mix(glare * 0.7 + 0.4 - moon * 0.2, core, disc)), 1.0) * max(halo * 0.8, disc) * shown;
#elif defined(STARS)
    pixel = toTarget(vec4(0.85, 0.92, 1.0, 0.0)) * max(1.0 - dot(value.xy, value.xy), 0.0) * value.z * (1.0 - mist);
#elif defined(CLOUDY)
    vec2 at = direction.xz / (abs(direction.y) + 0.14) + seconds * vec2(-0.012, 0.004) * overcast;
    vec4 broad = waves(at.x * vec4(0.07, -0.05, 0.13, 0.02) + at.y * vec4(0.16, 0.23, -0.11, 0.37) + vec4(0.1, 0.5, 0.3, 0.8));
    vec4 fine = waves(at.x * vec4(0.31, -0.43, 0.83, -0.21) + at.y * vec4(0.71, 0.53, 0.37, 1.37) + broad.yzwx * 0.3);
    float thickness = dot(broad, vec4(0.2)) + dot(fine, vec4(0.09, 0.08, 0.05, 0.05)) + overcast * 0.9 - 0.45;
    float cover = smoothstep(0.0, 0.06, thickness) * 0.35 + smoothstep(0.2, 0.27, thickness) * 0.25 + clamp(thickness, 0.0, 0.4);
    cover *= clamp(direction.y * 6.0 - 0.15, 0.0, 1.0) * (1.0 - mist) * (0.3 + overcast * 0.7);
    pixel = vec4(mix(value, grade * cloud * targetScale * (1.0 - max(thickness - 0.35, 0.0) * 0.4), cover), 1.0);
#else
    pixel = vec4(value, 1.0);
#endif
}
#endif
