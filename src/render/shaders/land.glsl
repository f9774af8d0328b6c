// The ground and the sea bed. Fog is computed per face, except in the dense haze under water.
#ifdef SUBMERGED
#define HAZY smooth
#else
#define HAZY flat
#endif

#ifdef VERTEX
in vec3 position;
in vec3 colour;
// Each from 0 to 1: the face's share of sunlight and of skylight, and how far sand can lie on it.
in vec3 exposure;
flat out vec3 ground;
flat out vec3 shares;
HAZY out vec4 fog;
out vec3 offset;
out float fire;

void main() {
    offset = position - eye;
    float distance = length(offset);
    ground = colour;
    shares = exposure;
    fog = fogAlong(offset / distance, distance);
    fire = flashLight(offset, vec3(0.0));
    project(offset, vec3(0.0));
}
#else
// How far the sonar's ping has gone, or 0 if the sonar is off.
uniform float ping;
uniform float sonarReach;
flat in vec3 ground;
flat in vec3 shares;
HAZY in vec4 fog;
in vec3 offset;
in float fire;
out vec4 pixel;

void main() {
    float height = offset.y + eye.y;
#ifdef MIRRORED
    if (height < 0.0) discard;
#endif
    // Sand is decided per pixel, so that the beach's edge is a contour and not a row of triangles.
    vec3 sand = mix(vec3(0.80, 0.72, 0.52), vec3(0.96, 0.88, 0.66), min(abs(height) * 0.8, 1.0));
    float sandy = shares.z * clamp(min((4.6 - height) * 5.0, 1.6 + height * 0.1), 0.0, 1.0);
    vec3 light = (skylight + sunlight * (shares.x * sunVisibility())) * shares.y + FIRE * fire;
    vec3 added = vec3(0.0);
#ifdef SUBMERGED
    // Caustics are the seams of a net of waves.
    vec2 at = eye.xz + offset.xz;
    vec4 bend = waves(at.xyxy * vec4(0.031, 0.037, -0.023, 0.019) + at.yxyx * 0.013 + seconds * 0.13);
    vec4 net = waves(at.xyxy * vec4(0.09, 0.1, -0.07, 0.06) + at.yxyx * vec4(0.02, -0.03, 0.08, 0.07) + bend.yzwx * 0.3);
    vec2 seams = max(1.0 - abs(net.xz + net.yw) * 2.4, 0.0);
    light += sunlight * dot(seams, seams) * 0.4;

    // The sonar draws contour lines that fade behind its ping.
    float range = length(offset.xz);
    float behind = fract((ping - range) / sonarReach);
    float echo = (0.16 + 0.7 * pow(1.0 - behind, 7.0)) * (1.0 - fog.a) * max(1.0 - range / sonarReach, 0.0);
    float contour = 1.0 - min(abs(fract(height / 5.0) - 0.5) * 5.0 / (fwidth(height) * 1.3 + 0.001), 1.0);
    added = vec3(0.35, 1.0, 0.65) * sign(ping) * (echo * (contour + 0.16) + max(0.5 - behind * 90.0, 0.0) * (1.0 - range / sonarReach));
#endif
    pixel = vec4(applyFog(fog + vec4(max(added, 0.0), 0.0), mix(ground, sand, sandy) * light), 1.0);
}
#endif
