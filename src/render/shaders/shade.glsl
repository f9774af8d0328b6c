// A soft ellipse that darkens what is under it.
#ifdef VERTEX
in vec2 corner;
// The centre is an offset from the eye, with the depth of the shade in w.
in vec4 centre;
in vec3 along;
in vec3 across;
out vec2 onDisc;
flat out float depth;

void main() {
    vec3 offset = centre.xyz + along * corner.x + across * corner.y;
    onDisc = corner;
    depth = centre.w * (1.0 - haziness(length(centre.xyz)));
    // The patch slides towards the eye, so that uneven ground does not cut into it.
    gl_Position = clipFromOffset * vec4((offset + vec3(0.0, 0.12, 0.0)) * 0.99, 1.0);
}
#else
in vec2 onDisc;
flat in float depth;
out vec4 pixel;

void main() {
    pixel = toTarget(vec4(0.0, 0.015, 0.05, 1.0)) * depth * smoothstep(1.0, 0.1, dot(onDisc, onDisc));
}
#endif
