// Copies a texture to the viewport, pixel for pixel.
#ifdef VERTEX
in vec2 corner;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
}
#else
uniform sampler2D picture;
uniform vec2 viewportOrigin;
out vec4 pixel;

void main() {
    pixel = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy - viewportOrigin), 0).rgb, 1.0);
}
#endif
