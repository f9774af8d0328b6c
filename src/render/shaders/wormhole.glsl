// A wormhole's sphere: a ball that is ray-traced on a quad that covers it, or the glow round it.
#ifdef VERTEX
// The quad's middle and half axes are directions from the eye.
uniform vec3 middle;
uniform vec3 wide;
uniform vec3 high;
in vec2 corner;
out vec3 sight;

void main() {
    sight = middle + wide * corner.x + high * corner.y;
    gl_Position = clipFromOffset * vec4(sight * 100.0, 1.0);
}
#else
// The centre is an offset from the eye, and the two directions are at right angles to it.
uniform vec3 centre;
uniform vec3 across;
uniform vec3 up;
// The radius is in metres, and the apparent radius in radians.
uniform float radius;
uniform float apparent;
// These are the fields of `WormholeSphere` and `PortalView`.
uniform float tense;
uniform float opacity;
uniform float clarity;
uniform float tint;
uniform sampler2D portalView;
uniform mat4 portalFromRay;
uniform vec2 portalSize;
in vec3 sight;
out vec4 pixel;

// The style is fixed for each program, because a software renderer pays for every branch.
const int rim = STYLE / 2;
const bool isBall = STYLE % 2 == 0;
const int FIRE_RIM = 0;
const int BEZEL = 1;
const int DASHES = 2;
const vec3 VIOLET = vec3(0.58, 0.24, 1.0);
const vec3 NIGHT = vec3(0.11, 0.03, 0.26);
const vec3 ICE = vec3(0.5, 0.88, 1.0);
const vec3 ROSE = vec3(1.0, 0.55, 0.95);
const vec3 AMBER = vec3(1.0, 0.76, 0.28);

vec4 over(vec4 under, vec3 colour, float alpha) {
    return mix(under, vec4(colour, 1.0), clamp(alpha, 0.0, 1.0));
}

// Returns 1 within `half_width` of 0, with an edge that is `soft` wide.
float band(float off, float half_width, float soft) {
    return clamp((half_width - abs(off)) / soft + 0.5, 0.0, 1.0);
}

// Samples the portal view, which is bent a little at the edge, as by a ball of glass.
vec3 farSide(vec3 ray, vec3 axis, float out_share) {
    float edge = out_share * out_share;
    vec4 clip = portalFromRay * vec4(mix(ray, axis, edge * edge * edge * 0.1 * tint), 0.0);
    vec2 texel = clamp((clip.xy / clip.w * 0.5 + 0.5) * portalSize, vec2(0.5), portalSize - 0.5);
    vec3 colour = textureLod(portalView, texel / vec2(textureSize(portalView, 0)), 0.0).rgb;
    vec3 golden = dot(colour, vec3(0.35, 0.55, 0.1)) * vec3(1.25, 1.0, 0.62) + vec3(0.06, 0.03, 0.0);
    return mix(colour, golden, max(tense, 0.0) * tint * 0.55);
}

void main() {
    float distance = length(centre);
    vec3 ray = normalize(sight);
    vec3 axis = centre / distance;
    vec2 aside = vec2(dot(ray, across), dot(ray, up));
    float angle = atan(length(aside), dot(ray, axis));
    // The rim is measured in its own widths, and never grows too thin to see.
    float width = min(apparent * 0.075, 0.035) + 0.004;
    float off = (angle - apparent) / width;
    float soft = fwidth(off) + 0.001;
    if ((off < 0.0) != isBall || off > 4.0) discard;

    float share = angle / apparent;
    float turn = atan(aside.x, aside.y) / 6.2831853;
    // A wormhole to the past spins anticlockwise.
    float spin = seconds * (tense < 0.0 ? -1.0 : 1.0);
    vec3 accent = tense < 0.0 ? ICE : tense > 0.0 ? AMBER : ROSE;
    vec4 paint = vec4(0.0);

    if (isBall && rim != DASHES) {
        vec4 arms = waves(turn * vec4(3.0, 5.0, 2.0, 7.0) + share * vec4(1.6, 2.3, 1.1, 3.0) - spin * vec4(0.5, 0.7, 0.3, 0.9));
        float swirl = 0.5 + (arms.x * 0.35 + arms.y * 0.15) * min(share * 4.0, 1.0);
        vec3 inside = mix(NIGHT, mix(rim == BEZEL ? accent : VIOLET, accent, swirl * swirl), swirl);
        if (clarity > 0.0) {
            float fringe = rim == FIRE_RIM ? smoothstep(-4.5, 0.0, off) * (0.35 + swirl * 0.6) : smoothstep(-3.5, 0.0, off) * 0.3;
            inside = mix(inside, farSide(ray, axis, share), clarity * (1.0 - fringe * min(share * share * 1.5, 1.0)));
        }
        paint = vec4(inside, 1.0);
    }

    if (rim == FIRE_RIM) {
        vec4 licks = waves(turn * vec4(7.0, 12.0, 19.0, 3.0) + off * vec4(0.22, 0.3, 0.35, 0.0) - spin * vec4(0.9, 1.3, 2.1, 0.6));
        float tongue = 2.0 + licks.x * 0.8 + licks.y * 0.55 + licks.z * 0.35;
        paint = over(paint, VIOLET, step(0.0, off) * (1.0 - off / 4.0) * (1.0 - off / 4.0) * 0.7);
        paint = over(paint, mix(VIOLET, NIGHT, clamp(off / tongue, 0.0, 1.0) * 0.65), step(0.0, off) * band(off, tongue, soft + 0.25) * 0.95);
        paint = over(paint, VIOLET, band(off, 0.7, soft + 0.5));
        paint = over(paint, accent, band(off + licks.y * 0.1, 0.36 + licks.w * 0.12, soft + 0.25));
        paint = over(paint, vec3(1.4), band(off + licks.y * 0.1, 0.13 + licks.w * 0.08, soft + 0.12));
    } else if (rim == BEZEL) {
        // The circumference is measured in widths of the rim too.
        float around = 6.2831853 * sin(apparent) / width;
        float hours = band((fract(turn * 12.0 + 0.5) - 0.5) * around / 12.0, 0.24, soft) * band(off - 0.6, 1.0, soft);
        float minutes = band((fract(turn * 60.0 + 0.5) - 0.5) * around / 60.0, 0.06, soft) * band(off - 0.3, 0.35, soft);
        float hand = fract(tense * turn - seconds * 0.25);
        paint = over(paint, accent, step(0.0, off) * (1.0 - off / 4.0) * (1.0 - off / 4.0) * 0.7);
        paint = over(paint, mix(NIGHT, accent, hand * hand * hand * hand * 0.75), band(off - 0.6, 0.85, soft));
        paint = over(paint, accent, max(band(off + 0.2, 0.13, soft), band(off - 1.45, 0.13, soft)) + minutes);
        paint = over(paint, mix(accent, vec3(1.0), 0.6), hours);
    } else {
        float dash = smoothstep(-0.35, -0.15, waves(vec4(turn * 16.0 - spin * 0.4)).x);
        paint = over(paint, VIOLET, step(off, 0.0) * share * share * share * 0.22);
        paint = over(paint, VIOLET, band(off, 0.5, soft) * dash);
        paint = over(paint, vec3(0.95, 0.88, 1.0), band(off, 0.14, soft) * dash);
    }
    // Haze is weakened here: the portal view has its own, and the rim should show from afar.
    float hidden = haziness(distance - radius);
    pixel = toTarget(paint * opacity * (1.0 - hidden * hidden * hidden));

    // The depth is that of the ball's near side, and is kept behind any cockpit.
    float along = dot(ray, centre);
    float reached = along - sqrt(max(radius * radius - distance * distance + along * along, 0.0));
    vec4 clip = clipFromOffset * vec4(ray * max(reached, 2.5), 1.0);
    gl_FragDepth = max(clip.z / clip.w * 0.5 + 0.5, 0.02);
}
#endif
