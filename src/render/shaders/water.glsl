// The sea's surface, from above or, with SUBMERGED, from below.
#ifdef VERTEX
in vec2 corner;
out vec3 offset;

void main() {
    offset = vec3(corner.x * reach, -eye.y, corner.y * reach);
    project(offset, vec3(0.0));
}
#else
// Red is the depth, up to where the bed no longer shows; green is the distance from the shore;
// blue is 1 off the map, where there is no bed.
uniform sampler2D bedMap;
uniform vec2 bedMapSize;
uniform float shoreReach;
uniform float leastClear;
uniform vec3 seaTint;
uniform sampler2D reflection;
uniform vec2 viewportOrigin;
uniform vec2 pixelSize;
in vec3 offset;
out vec4 pixel;

void main() {
    vec2 at = eye.xz + offset.xz;
    float distance = length(offset);
    vec3 ray = offset / distance;

    // A long swell bends the ripples, which hides that both repeat.
    vec4 swell = waves(at.x * vec4(0.0113, -0.0071, 0.0029, 0.0171) + at.y * vec4(0.0047, 0.0133, -0.0061, -0.0149)
        + seconds * vec4(0.11, 0.09, 0.05, 0.14));
    vec4 ripple = waves(at.x * vec4(0.071, -0.043, 0.113, 0.023) + at.y * vec4(0.037, 0.089, -0.061, 0.151)
        + seconds * vec4(0.31, 0.27, 0.43, 0.37) + swell.yzwx * 0.3 + swell.zwxy * 0.2);
    // Ripples fade before they are smaller than a pixel.
    float near = 1.0 / (1.0 + distance * distance * 0.0000012 / (0.02 + abs(ray.y)));
    vec2 slope = (ripple.xy + ripple.zw * 0.7) * 0.045 * near + (swell.xy + swell.wz) * 0.012;

#ifdef SUBMERGED
    // From below the surface is a mirror, except for a window of sky overhead.
    float steep = ray.y + dot(slope, ray.xz) * 1.6 + slope.x * 0.6;
    float crest = max(1.0 - abs(ripple.x + ripple.y + ripple.z * 0.7) * 2.0, 0.0);
    vec3 colour = mix(glare * (0.85 + steep * 0.6 + crest * crest * 0.3), sky * 0.5 + sunlight * 0.35 + 0.35, smoothstep(0.55, 0.75, steep));
    pixel = vec4(applyFog(fogAlong(ray, distance), colour), 1.0);
#else
    vec3 bed = textureLod(bedMap, vec2(0.5) + at * vec2(1.0, -1.0) / bedMapSize, 0.0).rgb;
    float deep = bed.r;
    float lit = sunVisibility();
    vec3 mirrored = vec3(ray.x + slope.x * 2.0, -ray.y + dot(slope, ray.xz) * -2.0, ray.z + slope.y * 2.0);
    vec3 colour = mix(vec3(0.20, 0.86, 0.80), vec3(0.04, 0.56, 0.76), min(deep * 2.0, 1.0));
    colour = mix(colour, vec3(0.04, 0.33, 0.64), max(deep * 2.0 - 1.0, 0.0));
    colour = (colour + dot(slope, vec2(0.28, -0.2))) * seaTint * (0.76 + 0.24 * lit);

    vec4 fog = fogAlong(ray, distance);
    float graze = clamp(1.0 - mirrored.y, 0.0, 1.0);
    float graze2 = graze * graze;
#ifdef REFLECTIONS
    float sheen = 0.07 + graze2 * graze2 * 0.48;
    vec2 inViewport = (gl_FragCoord.xy - viewportOrigin) * pixelSize;
    colour = mix(colour, texture(reflection, inViewport + slope * 0.13 * near).rgb, sheen);
#else
    float sheen = graze2 * graze2 * graze2 * 0.42;
    colour = mix(colour, mix(sky, hazeTowards(ray), 0.4), sheen);
#endif
    float offSun = 1.0 - dot(normalize(mirrored), sun);
    colour += mix(glare, vec3(1.0, 0.95, 0.8), 0.4) * lit * (0.003 / (offSun + 0.02) + clamp(1.4 - offSun * 600.0, 0.0, 0.8));

    float shore = bed.g * shoreReach + (ripple.x + ripple.y) * 0.7 * near + swell.x;
    float breaker = fract(shore * 0.075 + seconds * 0.16);
    float foam = clamp(3.4 - shore * 0.7, 0.0, 1.0)
        + clamp(min(breaker * 14.0, 1.6 - breaker * 6.0), 0.0, 1.0) * clamp(1.0 - shore / 24.0, 0.0, 1.0) * near;
    foam = min(foam, 0.9);
    float cover = min(min(0.35 + deep * 0.9, 1.0 - leastClear * (1.0 - sign(bed.b))) + sheen + foam, 1.0);
    pixel = vec4(applyFog(fog, mix(colour, seaTint * 0.6 + 0.4, foam)), 1.0) * cover;
#endif
}
#endif
