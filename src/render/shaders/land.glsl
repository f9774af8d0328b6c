// The ground and the sea bed. Sand, rock and snow are decided per pixel, so that each ends at a
// contour and not at a row of triangles. SOIL is for ground that has no rock.
#ifdef VERTEX
uniform vec3 meadow;
uniform vec3 forest;
uniform vec3 bed;
in vec3 position;
in vec3 normal;
// Each from 0 to 1: how level and how lush the ground is, and its shares of sunlight and skylight.
in vec4 site;
flat out vec2 facet;
out vec3 offset;
out vec3 soil;
out vec3 ambient;
out vec2 levelAndSun;
out vec4 fog;

void main() {
    offset = position - eye;
    float distance = length(offset);
    facet = vec2(dot(normal, sun), 1.08 + 0.16 * dot(normal.xz, sun.zx * vec2(1.0, -1.0)));
    soil = position.y < 0.0 ? bed * (1.15 - site.y * 0.3) : mix(meadow, forest, site.y);
    ambient = toLinear(skylight) * site.w + FIRE_LIGHT * flashLight(offset, vec3(0.0));
    levelAndSun = site.xz;
    fog = fogAlong(offset / distance, distance);
    project(offset, vec3(0.0, 0.6, 0.0));
}
#else
uniform vec3 sand;
uniform vec3 paleRock;
uniform vec3 darkRock;
uniform float snowLine;
uniform float lava;
// How far the sonar's ping has gone, or 0 if the sonar is off.
uniform float ping;
uniform float sonarReach;
// The face's shares of sunlight and of skylight.
flat in vec2 facet;
in vec3 offset;
in vec3 soil;
in vec3 ambient;
in vec2 levelAndSun;
in vec4 fog;
out vec4 pixel;

// Zigzags from -1 to 1. Their sums have straight contours, which suit the facets.
vec4 zigzags(vec4 phase) {
    return abs(fract(phase) * 4.0 - 2.0) - 1.0;
}

// Returns 1 where a value is positive, with an edge one pixel wide.
vec4 positive(vec4 value) {
    return clamp(value / (fwidth(value) + 0.0001) + 0.5, 0.0, 1.0);
}

void main() {
    float height = offset.y + eye.y;
#ifdef MIRRORED
    if (height < 0.0) discard;
#endif
    vec2 at = eye.xz + offset.xz;
    float level = levelAndSun.x;
    vec4 broad = zigzags(at.x * vec4(0.0131, -0.0093, 0.0217, 0.0053) + at.y * vec4(0.0071, 0.0157, -0.0113, -0.0271));
    float patches = dot(broad, vec4(0.25));
    vec2 shares = facet;
    float caustics = 0.0;
    vec3 added = vec3(0.0);
#ifdef SUBMERGED
    vec3 ground = mix(soil, sand, clamp(1.6 + height * 0.1 + patches, 0.0, 1.0) * level);
    // Caustics are the seams of a net of waves.
    vec4 bend = waves(at.xyxy * vec4(0.031, 0.037, -0.023, 0.019) + at.yxyx * 0.013 + seconds * 0.13);
    vec4 net = waves(at.xyxy * vec4(0.09, 0.1, -0.07, 0.06) + at.yxyx * vec4(0.02, -0.03, 0.08, 0.07) + bend.yzwx * 0.3);
    vec2 seams = max(1.0 - abs(net.xz + net.yw) * 2.4, 0.0);
    caustics = dot(seams, seams) * 0.4;

    // The sonar draws contour lines that fade behind its ping.
    float range = length(offset.xz);
    float behind = fract((ping - range) / sonarReach);
    float echo = (0.16 + 0.7 * pow(1.0 - behind, 7.0)) * (1.0 - fog.a) * max(1.0 - range / sonarReach, 0.0);
    float contour = 1.0 - min(abs(fract(height / 5.0) - 0.5) * 5.0 / (fwidth(height) * 1.3 + 0.001), 1.0);
    added = vec3(0.35, 1.0, 0.65) * sign(ping) * (echo * (contour + 0.16) + max(0.5 - behind * 90.0, 0.0) * (1.0 - range / sonarReach));
#elif defined(SEA_BED)
    vec3 ground = mix(soil, sand, clamp(1.6 + height * 0.1, 0.0, 1.0));
    ground = mix(ground, paleRock * 0.85, clamp((0.8 - level) * 12.0, 0.0, 1.0) * clamp(1.0 + height * 0.15, 0.3, 1.0));
#else
    vec4 fine = zigzags(at.x * vec4(0.083, -0.059, 0.127, 0.031) + at.y * vec4(0.041, 0.097, -0.071, -0.149) + broad.yzwx * 0.3);
    float grain = dot(fine, vec4(0.25));
    float rough = patches + grain * 0.45;
    vec4 cover = positive(vec4(
        4.4 + rough * 1.3 - height,
        0.76 + rough * 0.1 + max(height - 110.0, 0.0) * 0.004 - level,
        height - snowLine + rough * 22.0 + (level - 0.62) * 130.0,
        rough - 0.08));
    vec3 ground = soil * (0.97 + cover.w * 0.07 + grain * 0.03);
    // Sand is darker where it is wet, and gives way to the bed in deep water.
    vec3 beach = sand * (0.8 + 0.2 * clamp(abs(height) * 1.1 + grain * 0.5, 0.0, 1.0) + cover.w * 0.02);
    ground = mix(ground, beach, cover.x * clamp(1.6 + height * 0.1, 0.0, 1.0));
#ifdef ROCK
    // Four sets of planes cut the rock into blocks, each of which catches the light in its own way.
    vec4 joints = zigzags(at.x * vec4(0.037, -0.021, 0.011, 0.002) + at.y * vec4(0.013, 0.043, -0.019, 0.003)
        + height * vec4(0.006, -0.009, 0.021, 0.043) + broad * 0.22);
    vec4 blocks = positive(joints + joints.wxyz * 0.6) - 0.5;
    shares += cover.y * (1.0 - cover.z) * vec2(dot(blocks, vec4(0.17, -0.13, 0.1, 0.08)), dot(blocks, vec4(0.1, -0.09, 0.08, 0.06)));
    float vein = abs(patches + grain * 0.22 + joints.z * 0.05);
    float heat = lava * clamp((height - 25.0 + broad.x * 60.0) * 0.02, 0.0, 1.0);
    vec4 marks = positive(vec4(
        zigzags(vec4(height + patches * 9.0 + blocks.x * 3.0) * 0.019).x + joints.w * 0.5,
        level + rough * 0.3 + joints.w * 0.07 + blocks.y * 0.06 - 0.52,
        heat * 0.024 - vein - 0.004,
        0.0));
    vec3 rock = mix(darkRock, paleRock, clamp(height * 0.1, 0.0, 0.65) + marks.x * 0.35);
    // Scrub clings to the gentler parts of a cliff.
    rock = mix(rock, soil * 0.8, marks.y * (1.0 - lava) * clamp(height - 7.0, 0.0, 0.85) * step(height, 150.0));
    // Rock fades under water, where its sharp edge would show through.
    ground = mix(ground, rock, cover.y * clamp(1.0 + height * 0.15, 0.3, 1.0));
    added = vec3(1.5, 0.42, 0.04) * (marks.z * step(0.01, heat) + max(0.16 - vein * 1.8, 0.0) * heat) * cover.y * fog.a;
#endif
    ground = mix(ground, vec3(0.93, 0.95, 0.98), cover.z);
#endif
    vec3 light = ambient * shares.y + sunBeam * (clamp(shares.x, 0.0, 0.85) * levelAndSun.y * sunVisibility() + caustics);
    pixel = vec4(toTarget(applyFog(fog + vec4(max(added, 0.0), 0.0), ground * toSrgb(light))), 1.0);
}
#endif
