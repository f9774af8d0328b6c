#ifdef VERTEX
in vec3 position;
in vec3 normal;
// Alpha is 1 on faces that take the copy's tint.
in vec4 paint;
// The copy's transform, to an offset from the eye.
in vec4 row0;
in vec4 row1;
in vec4 row2;
in vec3 tint;
in vec2 glowAndBurn;
uniform float ghost;
flat out vec4 shade;

void main() {
    vec4 point = vec4(position, 1.0);
    vec3 offset = vec3(dot(row0, point), dot(row1, point), dot(row2, point));
    vec3 facing = normalize(vec3(dot(row0.xyz, normal), dot(row1.xyz, normal), dot(row2.xyz, normal)));
    float distance = length(offset);

    vec3 colour = mix(mix(paint.rgb, tint, paint.a), vec3(0.13, 0.12, 0.12), glowAndBurn.y);
    float sunlit = dot(facing, sun);
    vec3 light = vec3(0.58, 0.62, 0.72) + 0.1 * facing.y + vec3(0.5, 0.45, 0.32) * max(sunlit, 0.0);
    // Something glowing keeps a trace of its facets; a painted face flashes white.
    vec3 glowing = mix(vec3(1.0), tint, paint.a) * (0.98 + 0.05 * sunlit);
    vec3 solid = seenFrom(distance, mix(colour * light, glowing, glowAndBurn.x));

    float rim = 1.0 - abs(dot(facing, offset / distance));
    vec4 outline = vec4(tint, max(tint.r, tint.b) * 0.8) * (0.2 + 0.6 * rim * rim);
    shade = mix(vec4(solid, 1.0), outline, ghost);
    gl_Position = clipFromOffset * vec4(offset, 1.0);
}
#else
flat in vec4 shade;
out vec4 pixel;

void main() {
    pixel = shade;
}
#endif
