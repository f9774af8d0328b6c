#ifdef VERTEX
in vec2 corner;
out vec3 offset;

void main() {
    offset = vec3(corner.x, -eye.y, corner.y);
    gl_Position = clipFromOffset * vec4(offset, 1.0);
}
#else
// Red is the depth, up to where the bed no longer shows; green is the distance from the shore.
uniform sampler2D chart;
uniform vec2 chartSize;
uniform float shoreReach;
in vec3 offset;
out vec4 pixel;

// A smooth wave from -1 to 1 with a period of 1, at a fraction of the cost of a sine.
vec4 waves(vec4 phase) {
    vec4 saw = fract(phase) * 2.0 - 1.0;
    return 4.0 * saw * (1.0 - abs(saw));
}

void main() {
    vec2 at = eye.xz + offset.xz;
    float distance = length(offset);
    vec3 ray = offset / distance;
    vec2 sounding = textureLod(chart, vec2(0.5) + at * vec2(1.0, -1.0) / chartSize, 0.0).rg;
    float deep = sounding.r;

    // A long swell bends the ripples, which hides that both repeat.
    vec4 swell = waves(at.x * vec4(0.0113, -0.0071, 0.0029, 0.0171) + at.y * vec4(0.0047, 0.0133, -0.0061, -0.0149)
        + seconds * vec4(0.11, 0.09, 0.05, 0.14));
    vec4 ripple = waves(at.x * vec4(0.071, -0.043, 0.113, 0.023) + at.y * vec4(0.037, 0.089, -0.061, 0.151)
        + seconds * vec4(0.31, 0.27, 0.43, 0.37) + swell.yzwx * 0.3 + swell.zwxy * 0.2);
    // Ripples fade before they are smaller than a pixel.
    float near = 1.0 / (1.0 + distance * distance * 0.0000012 / (0.02 - ray.y));
    vec2 slope = (ripple.xy + ripple.zw * 0.7) * 0.045 * near + (swell.xy + swell.wz) * 0.012;
    vec3 mirrored = vec3(ray.x + slope.x * 2.0, -ray.y + dot(slope, ray.xz) * -2.0, ray.z + slope.y * 2.0);

    vec3 colour = mix(vec3(0.20, 0.86, 0.80), vec3(0.04, 0.56, 0.76), min(deep * 2.0, 1.0));
    colour = mix(colour, vec3(0.04, 0.33, 0.64), max(deep * 2.0 - 1.0, 0.0));
    colour += dot(slope, vec2(0.28, -0.2));
    float graze = clamp(1.0 - mirrored.y, 0.0, 1.0);
    float graze2 = graze * graze;
    float sheen = graze2 * graze2 * graze2 * 0.42;
    colour = mix(colour, vec3(0.50, 0.74, 0.94), sheen);
    float offSun = 1.0 - dot(normalize(mirrored), sun);
    colour += vec3(1.0, 0.95, 0.8) * (0.003 / (offSun + 0.02) + clamp(1.4 - offSun * 600.0, 0.0, 0.8));

    float shore = sounding.g * shoreReach + (ripple.x + ripple.y) * 0.7 * near + swell.x;
    float breaker = fract(shore * 0.075 + seconds * 0.16);
    float foam = clamp(3.4 - shore * 0.7, 0.0, 1.0)
        + clamp(min(breaker * 14.0, 1.6 - breaker * 6.0), 0.0, 1.0) * clamp(1.0 - shore / 24.0, 0.0, 1.0) * near;
    foam = min(foam, 0.9);
    float cover = min(0.35 + deep * 0.9 + sheen + foam, 1.0);
    pixel = vec4(seenFrom(distance, mix(colour, vec3(1.0), foam)), 1.0) * cover;
}
#endif
