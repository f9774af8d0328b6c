// Colours are sRGB throughout: the look is painted, not measured.
uniform mat4 clipFromOffset;
uniform mat3 grade;
uniform vec3 eye;
uniform float seconds;
// The fields of `Atmosphere`.
uniform vec3 sun;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 haze;
uniform vec3 glare;
uniform vec3 sky;
uniform float hazeStart;
uniform float reach;
uniform float mist;

const vec3 FIRE = vec3(1.0, 0.36, 0.05);

// A smooth wave from -1 to 1 with a period of 1, at a fraction of the cost of a sine.
vec4 waves(vec4 phase) {
    vec4 saw = fract(phase) * 2.0 - 1.0;
    return 4.0 * saw * (1.0 - abs(saw));
}

// From 0 to 1: how far a colour is that of time travel, which a drained past keeps.
float violetness(vec3 colour) {
    return clamp((min(colour.r, colour.b) - colour.g) * 6.0 / (colour.b + 0.0001), 0.0, 1.0);
}

vec3 hazeTowards(vec3 ray) {
#ifdef SUBMERGED
    return mix(haze, glare, ray.y * (0.55 + 0.35 * ray.y) + 0.22);
#else
    float sunward = dot(ray, sun) * 0.5 + 0.5;
    sunward *= sunward;
    return mix(haze, glare, sunward * sunward);
#endif
}

// Reaches 1 before anything is cut off, so no edge of the world shows.
float haziness(float distance) {
    float clear = 1.0 - clamp((distance - hazeStart) / (reach - hazeStart), 0.0, 1.0);
#ifdef SUBMERGED
    return 1.0 - clear * clear * 0.88;
#else
    return max(1.0 - clear * clear * (2.15 - 1.15 * clear), mist * min(distance / 60.0, 1.0));
#endif
}

// What the air adds on the way from a point, and the share of the point's own colour that is left.
vec4 veilOver(vec3 ray, float distance) {
    float hidden = haziness(distance);
    return vec4(hazeTowards(ray) * hidden, 1.0 - hidden);
}

vec3 seenThrough(vec4 veil, vec3 colour) {
    return grade * (colour * veil.a + veil.rgb);
}

#ifdef VERTEX
// Offsets from the eye, each with its reach.
uniform vec4 flashes[4];
uniform vec4 flashStrengths;
uniform int flashCount;

// A zero normal is lit from every side.
float firelight(vec3 offset, vec3 normal) {
    float light = 0.0;
    for (int n = 0; n < flashCount; n++) {
        vec3 towards = (flashes[n].xyz - offset) / flashes[n].w;
        float near = max(1.0 - dot(towards, towards), 0.0);
        light += flashStrengths[n] * near * near * clamp(0.75 + 4.0 * dot(towards, normal), 0.15, 1.0);
    }
    return light;
}

#ifdef SHADOWS
uniform mat4 shadowFromOffset;
out vec3 shadowPlace;
#endif

void place(vec3 offset, vec3 normal) {
    gl_Position = clipFromOffset * vec4(offset, 1.0);
#ifdef SHADOWS
    // Lifted off its surface, or it would shade itself.
    shadowPlace = (shadowFromOffset * vec4(offset + normal * 0.45 + sun * 0.4, 1.0)).xyz;
#endif
}
#elif defined(SHADOWS)
uniform sampler2D shadowMap;
in vec3 shadowPlace;

float unshaded() {
    float inside = clamp((1.0 - length(shadowPlace.xy)) * 6.0, 0.0, 1.0);
    ivec2 size = textureSize(shadowMap, 0);
    vec2 at = (shadowPlace.xy * 0.5 + 0.5) * vec2(size) - 0.5;
    ivec2 texel = clamp(ivec2(at), ivec2(0), size - 2);
    vec4 lit = step(shadowPlace.z * 0.5 + 0.5, vec4(
        texelFetch(shadowMap, texel, 0).r, texelFetch(shadowMap, texel + ivec2(1, 0), 0).r,
        texelFetch(shadowMap, texel + ivec2(0, 1), 0).r, texelFetch(shadowMap, texel + 1, 0).r));
    vec2 rows = mix(lit.xz, lit.yw, fract(at.x));
    return mix(1.0, mix(rows.x, rows.y, fract(at.y)), inside);
}
#else
float unshaded() {
    return 1.0;
}
#endif
