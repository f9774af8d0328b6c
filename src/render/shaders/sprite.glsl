// A translucent disc or ring with soft edges.
#ifdef VERTEX
in vec2 corner;
// The centre is an offset from the eye. The two half axes carry the hole and the blur in w.
in vec3 centre;
in vec4 across;
in vec4 along;
in vec4 colour;
out vec2 onDisc;
flat out vec4 shade;
flat out vec2 edges;

void main() {
    vec3 offset = centre + across.xyz * corner.x + along.xyz * corner.y;
    onDisc = corner;
    edges = vec2(across.w, 1.0 / along.w);
    shade = vec4(mix(grade * colour.rgb, colour.rgb, violetness(colour.rgb)), colour.a) * (1.0 - haziness(length(centre)));
    // The sprite slides towards the eye, so that it does not z-fight with the surface under it.
    gl_Position = clipFromOffset * vec4(offset * 0.985, 1.0);
}
#else
in vec2 onDisc;
flat in vec4 shade;
flat in vec2 edges;
out vec4 pixel;

void main() {
    float radius = length(onDisc);
    float inside = clamp(min(1.0 - radius, radius - edges.x + 1.0 / edges.y) * edges.y, 0.0, 1.0);
    pixel = toTarget(shade * inside * inside);
}
#endif
