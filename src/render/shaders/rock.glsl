// Caves, bedrock and chalk. Their strata and joints match those of the land's cliffs.
#ifdef VERTEX
uniform float leastSky;
in vec3 position;
in vec3 normal;
// A colour, and 1 for chalk.
in vec4 paint;
// The shares of sunlight, skylight and lamplight, and how open the surface is.
in vec4 light;
out vec3 offset;
out vec4 colour;
out vec3 ambient;
out float sunShare;
out vec4 fog;

void main() {
    offset = position - eye;
    float distance = length(offset);
    colour = paint;
    float open = 0.35 + 0.65 * light.w;
    ambient = (caveLight(max(light.y, leastSky), light.z) * (1.0 + 0.25 * normal.y) + FIRE_LIGHT * flashLight(offset, normal)) * open;
    sunShare = clamp(dot(normal, sun), 0.0, 0.85) * light.x;
    fog = fogAlong(offset / distance, distance);
    project(offset, normal);
}
#else
// How far the sonar's ping has gone, or 0 if the sonar is off.
uniform float ping;
uniform float sonarReach;
in vec3 offset;
in vec4 colour;
in vec3 ambient;
in float sunShare;
in vec4 fog;
out vec4 pixel;

vec4 zigzags(vec4 phase) {
    return abs(fract(phase) * 4.0 - 2.0) - 1.0;
}

void main() {
    vec3 at = eye + offset;
#ifdef MIRRORED
    if (at.y < 0.0) discard;
#endif
    vec4 joints = zigzags(at.x * vec4(0.037, -0.021, 0.011, 0.002) + at.z * vec4(0.013, 0.043, -0.019, 0.003)
        + at.y * vec4(0.006, -0.009, 0.021, 0.043));
    vec4 edges = joints + joints.wxyz * 0.6;
    vec4 blocks = clamp(edges / (fwidth(edges) + 0.0001), -0.5, 0.5);
    vec3 rock = colour.rgb * (0.95 + dot(blocks, vec4(0.09, -0.08, 0.07, 0.1)));
    // Chalk is cracked, which tells the player that it breaks.
    vec2 seams = abs(zigzags(at.xzxz * 0.071 + at.yyyy * vec4(0.05, -0.06, 0.0, 0.0) + joints * 0.3).xy);
    rock = mix(rock, vec3(0.78, 0.5, 0.28), colour.a * smoothstep(0.13, 0.05, min(seams.x, seams.y)) * 0.7);
    vec4 air = fog;
#ifdef SUBMERGED
    // Water takes the red out of a lamp, and the sonar draws its contours as it does on the sea bed.
    rock *= vec3(0.55, 0.95, 1.15);
    float range = length(offset.xz);
    float behind = fract((ping - range) / sonarReach);
    float contour = 1.0 - min(abs(fract(at.y / 5.0) - 0.5) * 5.0 / (fwidth(at.y) * 1.3 + 0.001), 1.0);
    air.rgb += vec3(0.35, 1.0, 0.65) * sign(ping) * (0.1 + 0.5 * pow(1.0 - behind, 7.0)) * (contour + 0.1) * max(1.0 - range / sonarReach, 0.0);
#endif
    pixel = vec4(toTarget(applyFog(air, rock * toSrgb(ambient + sunBeam * sunShare * sunVisibility()))), 1.0);
}
#endif
