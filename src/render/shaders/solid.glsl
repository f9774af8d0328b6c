// Instances of a mesh or, with LOOSE, triangles that are already offsets from the eye.
#ifdef VERTEX
in vec3 position;
in vec3 normal;
// Alpha is 1 on faces that take the instance's tint, and negative on faces that emit light.
in vec4 paint;
#ifdef LOOSE
const vec4 row0 = vec4(1.0, 0.0, 0.0, 0.0);
const vec4 row1 = vec4(0.0, 1.0, 0.0, 0.0);
const vec4 row2 = vec4(0.0, 0.0, 1.0, 0.0);
const vec4 tintAndGlow = vec4(0.0);
const vec3 exposure = vec3(1.0, 1.0, 0.0);
#else
// The rows of the instance's transform, which gives an offset from the eye.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in vec4 tintAndGlow;
// The shares of sunlight, skylight and lamplight.
in vec3 exposure;
#endif
// The face's colour in shadow, and what the sun adds to it.
flat out vec4 shade;
flat out vec3 sunlit;
out float height;

void main() {
    vec4 point = vec4(position, 1.0);
    vec3 offset = vec3(dot(row0, point), dot(row1, point), dot(row2, point));
    vec3 facing = normalize(vec3(dot(row0.xyz, normal), dot(row1.xyz, normal), dot(row2.xyz, normal)));
    float distance = length(offset);
    vec3 ray = offset / distance;
    vec3 tint = tintAndGlow.rgb;
    float rim = 1.0 - abs(dot(facing, ray));
    project(offset, facing);
    height = offset.y + eye.y;
#ifdef OUTLINE
    shade = toTarget(vec4(tint, max(tint.r, max(tint.g, tint.b)) * 0.8)) * (0.2 + 0.6 * rim * rim);
    sunlit = vec3(0.0);
#else
    float tinted = max(paint.a, 0.0);
    float lamp = max(-paint.a, 0.0);
    vec3 colour = mix(paint.rgb, tint, tinted);
    // A glowing ball is hottest in the middle; a painted face flashes white.
    vec3 glowing = mix(vec3(1.0), tint, tinted) * (1.06 + 0.04 * facing.y - rim * rim * vec3(0.1, 0.2, 0.2));
    float dull = (1.0 - tintAndGlow.a) * (1.0 - lamp);
    // Less of the sky reaches a face that looks down. The rim keeps a dark hull apart from a dark sea.
    vec3 ambient = caveLight(exposure.y, exposure.z) * (1.0 + 0.3 * facing.y + 0.35 * rim * rim * rim)
        + sunBeam * (0.05 - 0.05 * facing.y) * exposure.y + FIRE_LIGHT * flashLight(offset, facing);
    vec3 direct = sunBeam * (clamp(dot(facing, sun), 0.0, 0.85) * exposure.x);
    vec4 fog = fogAlong(ray, distance);
    // In a drained past, fire and wreckage keep their colour.
#ifdef LOOSE
    float kept = 1.0;
#else
    float kept = tintAndGlow.a * clamp((tint.r - tint.b) * 3.0, violetness(tint), 1.0);
#endif
    mat3 graded = grade * (1.0 - kept) + mat3(kept);
    // Lamps and fire are brighter than white, so they bloom.
    vec3 emitted = colour * lamp * 1.35 + glowing * tintAndGlow.a * (1.0 - lamp) * (1.0 + 0.3 * kept);
    vec3 inShadow = graded * (colour * toSrgb(ambient) * dull + emitted) * fog.a + grade * fog.rgb;
    vec3 inSun = graded * (colour * toSrgb(ambient + direct) * dull + emitted) * fog.a + grade * fog.rgb;
    shade = vec4(toTarget(inShadow), 1.0);
    sunlit = toTarget(inSun) - shade.rgb;
#endif
#ifdef DEPTH
    // Clouds and fire cast no shadow, so they are moved out of the map.
    gl_Position.z += step(0.6, tintAndGlow.a) * 4.0;
#endif
#ifdef COCKPIT
    // The cockpit is squeezed in front of everything, so that no hillside pokes through it.
    gl_Position.z = mix(-gl_Position.w, gl_Position.z, 0.01);
#endif
}
#else
flat in vec4 shade;
flat in vec3 sunlit;
in float height;
out vec4 pixel;

void main() {
#ifdef MIRRORED
    if (height < 0.0) discard;
#endif
#ifdef DEPTH
    pixel = vec4(1.0);
#else
    pixel = shade + vec4(sunlit * sunVisibility(), 0.0);
#endif
}
#endif
