// Every shader begins with this file. Positions are offsets from the eye, which keep their precision
// on a large map. Light is summed as linear values. Colours are sRGB, and may be brighter than 1.
uniform mat4 clipFromOffset;
uniform mat3 grade;
uniform vec3 eye;
uniform float seconds;
// One over the brightest colour that the target holds. Below 1, the picture is tone-mapped later.
uniform float targetScale;
// The linear light on a face that looks at the sun.
uniform vec3 sunBeam;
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
// The linear light of a flash of strength 1.
const vec3 FIRE_LIGHT = vec3(2.4, 0.8, 0.16);

// A gamma of 2 is close to sRGB's, and costs a software renderer far less.
vec3 toLinear(vec3 colour) {
    return colour * colour;
}

vec3 toSrgb(vec3 light) {
    return sqrt(light);
}

// The linear light at a place with these shares of the sky and of a cave's lamps. No cave is quite black.
vec3 caveLight(float skyShare, float lampShare) {
    return toLinear(skylight) * skyShare + vec3(0.022, 0.034, 0.055) * (1.0 - skyShare) + vec3(1.25, 0.68, 0.26) * lampShare;
}

// Leaves colours below 0.8 as they are, and rolls brighter ones off towards white.
vec3 toneMap(vec3 colour) {
    colour += max(max(colour.r, max(colour.g, colour.b)) - 1.1, 0.0) * 0.3;
    vec3 shoulder = clamp(colour - 0.8, 0.0, 0.4);
    return min(colour, 1.2) - shoulder * shoulder * 1.25;
}

// Every opaque colour goes through this on its way out of a shader.
vec3 toTarget(vec3 colour) {
    return targetScale < 1.0 ? colour * targetScale : toneMap(colour);
}

// So does every premultiplied colour, which is blended as it is.
vec4 toTarget(vec4 colour) {
    return vec4(colour.rgb * targetScale, colour.a);
}

// Three random numbers from 0 to 1 for each index.
vec3 scatter(int index) {
    uvec3 bits = uint(index + 1) * uvec3(2654435761u, 2246822519u, 3266489917u);
    bits = (bits ^ (bits.yzx >> 15u)) * 668265263u;
    return vec3((bits ^ (bits >> 13u)) & 65535u) / 65536.0;
}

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
uniform float shadowTexel;
out vec3 shadowCoord;
#endif

// Sets the position of the vertex in the picture and in the shadow map.
void project(vec3 offset, vec3 normal) {
    gl_Position = clipFromOffset * vec4(offset, 1.0);
#ifdef SHADOWS
    // The point is lifted off its surface, or it would shadow itself.
    shadowCoord = (shadowFromOffset * vec4(offset + (normal * 1.3 + sun) * shadowTexel, 1.0)).xyz;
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
