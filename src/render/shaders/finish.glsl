// Adds the bloom to the picture and tone-maps it. With EDGES, it first blurs along each edge, which
// stands in for multisampling.
#ifdef VERTEX
in vec2 corner;
out vec2 place;

void main() {
    place = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
uniform sampler2D picture;
uniform sampler2D bloom;
uniform vec2 pictureSize;
uniform float highRange;
in vec2 place;
out vec4 pixel;

const float BLOOM = 0.9;
const float VIGNETTE = 0.16;

vec3 fetch(vec2 texel) {
    return texelFetch(picture, ivec2(clamp(texel, vec2(0.5), pictureSize - 0.5)), 0).rgb;
}

void main() {
    vec2 texel = place * pictureSize;
    vec3 colour = fetch(texel);
#ifdef EDGES
    vec3 west = fetch(texel - vec2(1.0, 0.0));
    vec3 east = fetch(texel + vec2(1.0, 0.0));
    vec3 south = fetch(texel - vec2(0.0, 1.0));
    vec3 north = fetch(texel + vec2(0.0, 1.0));
    vec2 across = vec2(dot(abs(east - west), vec3(1.0)), dot(abs(north - south), vec3(1.0)));
    float contrast = across.x + across.y;
    vec3 along = ((south + north) * across.x + (west + east) * across.y) / (contrast * 2.0 + 0.000001);
    vec3 around = (west + east + south + north) * 0.25;
    colour = mix(colour, mix(along, around, 0.45), min(contrast * highRange * 5.0, 0.62));
#endif
    vec2 aside = place - 0.5;
    colour = colour * highRange + textureLod(bloom, place, 0.0).rgb * BLOOM;
    pixel = vec4(toneMap(colour * (1.0 - dot(aside, aside) * VIGNETTE)), 1.0);
}
#endif
