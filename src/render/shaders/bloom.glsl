// One step of the bloom. EXTRACT keeps what is brighter than white. SHRINK halves a level, and
// SPREAD blends a level into the next larger one.
#ifdef VERTEX
in vec2 corner;
out vec2 place;

void main() {
    place = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
uniform sampler2D picture;
uniform vec2 pictureSize;
uniform float highRange;
in vec2 place;
out vec4 pixel;

const float THRESHOLD = 1.0;
// How much of a level is replaced by the wider blur of the next.
const float SPREAD_SHARE = 0.62;

vec3 tap(vec2 texels) {
    vec3 colour = textureLod(picture, place + texels / pictureSize, 0.0).rgb;
#ifdef EXTRACT
    colour *= highRange;
    float peak = max(colour.r, max(colour.g, colour.b));
    // Squaring keeps the hue of a fire in its glow, and the division keeps the result under 1.
    colour = toLinear(colour / max(peak, 1.0)) * smoothstep(THRESHOLD, THRESHOLD + 0.55, peak);
#endif
    return colour;
}

void main() {
#ifdef SPREAD
    vec2 step = vec2(0.6, -0.6);
    float share = SPREAD_SHARE;
#else
    vec2 step = vec2(1.0, -1.0);
    float share = 1.0;
#endif
    pixel = vec4((tap(step.xx) + tap(step.xy) + tap(step.yx) + tap(step.yy)) * 0.25, 1.0) * share;
}
#endif
