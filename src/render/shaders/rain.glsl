// A drop of rain. The drops fill a box that repeats through the world, so they keep their places as
// the camera moves.
#ifdef VERTEX
uniform vec3 white;
in vec2 corner;
out vec2 onDrop;
flat out vec4 shade;

const vec3 FALL_MPS = vec3(9.0, -26.0, -3.0);
const float EXPOSURE_S = 0.035;

void main() {
    vec3 chance = scatter(gl_InstanceID);
    // Half of the drops are in a larger box, which gives the rain its depth.
    float side = gl_InstanceID % 2 == 0 ? 44.0 : 130.0;
    vec3 centre = (fract(chance + (FALL_MPS * seconds - eye) / side) - 0.5) * side;
    float distance = length(centre);
    vec3 across = normalize(cross(FALL_MPS, centre)) * (0.008 + distance * 0.0013);
    vec3 along = FALL_MPS * EXPOSURE_S * (0.7 + side * 0.008);
    onDrop = corner;
    shade = toTarget(vec4(grade * white, 1.0)) * 0.42 * clamp(min(distance / 3.0 - 1.0, 4.0 - distance * 8.0 / side), 0.0, 1.0);
    gl_Position = clipFromOffset * vec4(centre + across * corner.x + along * corner.y, 1.0);
}
#else
in vec2 onDrop;
flat in vec4 shade;
out vec4 pixel;

void main() {
    pixel = shade * max(1.0 - dot(onDrop, onDrop), 0.0);
}
#endif
