#ifdef VERTEX
in vec3 position;
in vec3 colour;
flat out vec3 shade;

void main() {
    shade = seenFrom(length(position - eye), colour);
    gl_Position = clipFromOffset * vec4(position - eye, 1.0);
}
#else
flat in vec3 shade;
out vec4 pixel;

void main() {
    pixel = vec4(shade, 1.0);
}
#endif
