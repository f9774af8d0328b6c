// Colours are sRGB throughout: the look is painted, not measured.
uniform mat4 clipFromOffset;
uniform mat3 grade;
uniform vec3 eye;
uniform vec3 sun;
uniform vec3 haze;
uniform float seconds;

// Reaches 1 before anything is cut off, so no edge of the world shows.
float haziness(float distance) {
    float clear = 1.0 - min(distance / 5200.0, 1.0);
    return 1.0 - clear * clear * (2.15 - 1.15 * clear);
}

vec3 seenFrom(float distance, vec3 colour) {
    return grade * mix(colour, haze, haziness(distance));
}
