// The sea's surface, from above or, with SUBMERGED, from below. LEVEL is the flat sea of the rules,
// which is drawn only into the depth buffer.
//
// In the bed's map, red is the depth, up to where the bed no longer shows; green is the distance
// from the shore; blue is 1 off the map, where there is no bed; and alpha is less than 1 in a dark cave.
uniform sampler2D bedMap;
uniform vec2 bedMapSize;
uniform float swellHeight;

// The swell and the chop are four trains of waves each. These are their waves per metre.
const vec4 SWELL_X = vec4(0.0231, 0.0287, 0.0093, 0.0519);
const vec4 SWELL_Z = vec4(-0.0069, 0.0203, -0.0413, -0.0231);
const vec4 SWELL_HZ = vec4(0.15, 0.18, 0.2, 0.25);
const vec4 SWELL_SHARES = vec4(0.4, 0.26, 0.2, 0.14);
const vec4 CHOP_X = vec4(0.101, -0.057, 0.187, 0.043);
const vec4 CHOP_Z = vec4(0.047, 0.139, -0.101, -0.251);
const vec4 CHOP_HZ = vec4(0.31, 0.37, 0.47, 0.53);

vec4 bedAt(vec2 at) {
    return textureLod(bedMap, vec2(0.5) + at * vec2(1.0, -1.0) / bedMapSize, 0.0);
}

// Longer waves bend the trains of the swell, which hides that they repeat.
vec4 bendAt(vec2 at) {
    return waves(at.x * vec4(0.0023, -0.0071, 0.0089, 0.0051) + at.y * vec4(0.0087, 0.0053, 0.0031, -0.0119) + seconds * 0.02);
}

// Each train runs from -1 to 1 between two crests. Its square is its height.
vec4 swellAt(vec2 at, vec4 bend) {
    return fract(at.x * SWELL_X + at.y * SWELL_Z - seconds * SWELL_HZ + bend * 0.3 + bend.yzwx * 0.17) * 2.0 - 1.0;
}

#ifdef VERTEX
uniform float relief;
uniform float swellReach;
in vec2 position;
out vec3 offset;
out vec4 fog;
out float fire;

void main() {
    offset = vec3(position.x, -eye.y, position.y);
    float distance = length(offset);
#if !defined(LEVEL) && !defined(SUBMERGED)
    // The mesh is flat by the shore, and where it is too coarse for the waves.
    vec2 at = eye.xz + position;
    vec4 swell = swellAt(at, bendAt(at));
    float free = min(bedAt(at).g * 2.0, 1.0) * relief * clamp(2.0 - distance * 2.0 / swellReach, 0.0, 1.0);
    offset.y += (dot(swell * swell, SWELL_SHARES) - 0.33) * swellHeight * 1.6 * free;
#endif
    fog = fogAlong(offset / distance, distance);
    fire = flashLight(offset, vec3(0.0));
    project(offset, vec3(0.0));
}
#else
uniform float shoreReach;
uniform float leastClear;
uniform float leastSky;
uniform vec3 seaTint;
uniform vec3 white;
uniform vec3 shallows;
uniform vec3 shelf;
uniform vec3 depths;
uniform float overcast;
uniform sampler2D reflection;
uniform vec2 viewportOrigin;
uniform vec2 pixelSize;
in vec3 offset;
in vec4 fog;
in float fire;
out vec4 pixel;

// The slopes of four trains. A crest is rounded over a few pixels, and a train fades before it is
// finer than they are.
vec4 slopes(vec4 train, vec4 wavesPerPixel, float roundness) {
    return train * min((1.0 - abs(train)) / (wavesPerPixel * 3.0 + roundness), 1.0) * max(1.0 - wavesPerPixel * 2.5, 0.0);
}

void main() {
#ifdef LEVEL
    pixel = vec4(0.0);
#else
    vec2 at = eye.xz + offset.xz;
    vec3 ray = normalize(offset);
    vec2 blur = fwidth(at);
    vec4 bend = bendAt(at);
    vec4 swell = swellAt(at, bend);
    vec4 lift = swell * swell;
    vec4 chop = fract(at.x * CHOP_X + at.y * CHOP_Z - seconds * CHOP_HZ + lift.yzwx * 0.45 + bend.wxyz * 0.9) * 2.0 - 1.0;
    vec4 swellSlopes = slopes(swell, abs(SWELL_X) * blur.x + abs(SWELL_Z) * blur.y, 0.1) * SWELL_SHARES * (1.0 + bend.zwxy * 0.5);
    vec4 chopSlopes = slopes(chop, abs(CHOP_X) * blur.x + abs(CHOP_Z) * blur.y, 0.12);
    vec2 slope = vec2(dot(swellSlopes, SWELL_X), dot(swellSlopes, SWELL_Z)) * (5.0 * swellHeight)
        + vec2(dot(chopSlopes, CHOP_X), dot(chopSlopes, CHOP_Z)) * 0.2;
    float near = 1.0 / (1.0 + (blur.x + blur.y) * 0.25);
    float ripple = dot(chop * chop, vec4(0.25)) - 0.33;
    float crest = (dot(lift, SWELL_SHARES) - 0.33 + ripple * 0.3) * near;

#ifdef SUBMERGED
    // From below the surface is a mirror, except for a window of sky overhead.
    float steep = ray.y + dot(slope, ray.xz) * 1.2;
    vec3 colour = mix(glare * (0.85 + steep * 0.6 + ripple * near * 0.5), sky * 0.5 + white * 0.5, smoothstep(0.55, 0.75, steep));
    pixel = vec4(toTarget(applyFog(fog, colour)), 1.0);
#else
    vec4 bed = bedAt(at);
    float daylight = max(bed.a, leastSky * 1.5);
    float deep = bed.r;
    float lit = sunVisibility() * smoothstep(0.8, 1.0, bed.a);
    // Light shines through a crest, which makes it look like shallow water.
    float depth = deep * 2.0 - max(crest, 0.0) * 0.9;
    vec3 colour = mix(mix(shallows, shelf, clamp(depth, 0.0, 1.0)), depths, max(depth - 1.0, 0.0));
    colour *= seaTint * daylight * (0.7 + 0.3 * lit) * (1.0 + crest * 0.2 - dot(slope, sun.xz) * 0.7);

    vec3 mirrored = normalize(vec3(ray.x, -ray.y, ray.z) + 2.0 * vec3(ray.y * slope.x, dot(slope, ray.xz), ray.y * slope.y));
    float graze = clamp(1.0 - mirrored.y, 0.0, 1.0);
    float graze4 = graze * graze * graze * graze;
    float sheen = 0.03 + graze4 * 0.42;
#ifdef REFLECTIONS
    vec2 inViewport = (gl_FragCoord.xy - viewportOrigin) * pixelSize;
    colour = mix(colour, textureLod(reflection, inViewport + slope * 0.1 * near, 0.0).rgb, sheen + 0.05);
#else
    colour = mix(colour, mix(sky, haze, graze4 * 0.6) * daylight * daylight, sheen * (0.3 + 0.7 * lit));
#endif
    // The sun's path is one smooth lobe that the waves break up. A threshold would make blotches.
    float path = 0.012 / (1.012 - dot(mirrored, sun));
    colour += (sunlight * 0.6 + glare * 0.4) * (path * lit * (1.15 - overcast) * (0.3 + graze4));
    colour += FIRE * fire * (0.3 + max(dot(slope, ray.xz) * -4.0 + 0.2, 0.0));

    float shore = bed.g * shoreReach + ripple * 4.0 * near + bend.x;
    float breaker = fract(shore * 0.085 + seconds * 0.16 + bend.y * 0.2);
    float lace = 0.5 + ripple * 2.2 * near;
    float surf = max(1.5 - shore * 0.22, min(breaker * 16.0, 1.0 - breaker * 2.6) * max(0.9 - shore * 0.04, 0.0));
    float whitecap = (crest + ripple * 0.4 * near - 0.62 + swellHeight * 0.17) * 4.0;
    float foam = clamp((max(surf, whitecap) + lace - 1.0) * (1.0 + near * 6.0), 0.0, 0.85) * min(max(max(surf, whitecap), 0.0) * 4.0, 1.0);
    float cover = min(min(0.3 + deep * 1.1, 1.0 - leastClear * (1.0 - sign(bed.b))) + sheen + foam, 1.0);
    pixel = vec4(toTarget(applyFog(fog, mix(colour, white * daylight * (0.75 + 0.25 * lit), foam))), 1.0) * cover;
#endif
#endif
}
#endif
