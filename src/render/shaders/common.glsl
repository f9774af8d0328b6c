// Every shader begins with this file. Colours are sRGB throughout, and positions are offsets from
// the eye, which keep their precision on a large map.
uniform mat4 clipFromOffset;
uniform mat3 grade;
uniform vec3 eye;
uniform float seconds;
// These are the fields of `Atmosphere`.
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

// Returns how violet a colour is, from 0 to 1. Violet marks time travel, so the grade spares it.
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

// The haze reaches 1 before anything is culled, so that no edge of the world shows.
float haziness(float distance) {
    float clear = 1.0 - clamp((distance - hazeStart) / (reach - hazeStart), 0.0, 1.0);
#ifdef SUBMERGED
    return 1.0 - clear * clear * 0.88;
#else
    return max(1.0 - clear * clear * (2.15 - 1.15 * clear), mist * min(distance / 60.0, 1.0));
#endif
}

// Returns the colour that the air adds along a ray, and in alpha the share of light that gets through.
vec4 fogAlong(vec3 ray, float distance) {
    float hidden = haziness(distance);
    return vec4(hazeTowards(ray) * hidden, 1.0 - hidden);
}

vec3 applyFog(vec4 fog, vec3 colour) {
    return grade * (colour * fog.a + fog.rgb);
}

#ifdef VERTEX
// Each flash is an offset from the eye, with its reach in w.
uniform vec4 flashes[4];
uniform vec4 flashStrengths;
uniform int flashCount;

// Sums the light of the flashes at a point. A zero normal is lit from every side.
float flashLight(vec3 offset, vec3 normal) {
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
out vec3 shadowCoord;
#endif

// Sets the position of the vertex in the picture and in the shadow map.
void project(vec3 offset, vec3 normal) {
    gl_Position = clipFromOffset * vec4(offset, 1.0);
#ifdef SHADOWS
    // The point is lifted off its surface, or it would shadow itself.
    shadowCoord = (shadowFromOffset * vec4(offset + normal * 0.45 + sun * 0.4, 1.0)).xyz;
#endif
}
#elif defined(SHADOWS)
uniform sampler2D shadowMap;
in vec3 shadowCoord;

// Returns 1 in sunlight and 0 in shadow. Shadows fade out towards the edge of the map.
float sunVisibility() {
    float inside = clamp((1.0 - length(shadowCoord.xy)) * 6.0, 0.0, 1.0);
    ivec2 size = textureSize(shadowMap, 0);
    vec2 at = (shadowCoord.xy * 0.5 + 0.5) * vec2(size) - 0.5;
    ivec2 texel = clamp(ivec2(at), ivec2(0), size - 2);
    vec4 lit = step(shadowCoord.z * 0.5 + 0.5, vec4(
        texelFetch(shadowMap, texel, 0).r, texelFetch(shadowMap, texel + ivec2(1, 0), 0).r,
        texelFetch(shadowMap, texel + ivec2(0, 1), 0).r, texelFetch(shadowMap, texel + 1, 0).r));
    vec2 rows = mix(lit.xz, lit.yw, fract(at.x));
    return mix(1.0, mix(rows.x, rows.y, fract(at.y)), inside);
}
#else
float sunVisibility() {
    return 1.0;
}
#endif
