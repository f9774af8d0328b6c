// A translucent quad of smoke, fire, spray or light, shaped and shaded by a pattern.
#ifdef VERTEX
// An offset from the eye, and the clearance.
in vec4 place;
// A place on the texture, the erosion and the heat.
in vec4 state;
// The colour and the opacity.
in vec4 paint;
// The pattern's two axes. The first carries the glow in w.
in vec4 along;
in vec4 across;
out vec4 pattern;
out vec2 fades;
flat out vec3 shade;
flat out vec3 sunlit;
flat out vec3 towardsSun;

void main() {
    float distance = length(place.xyz);
    vec3 ray = place.xyz / distance;
    vec3 facing = normalize(cross(along.xyz, across.xyz) + ray * -0.001);
    facing *= -sign(dot(facing, ray));
    float glow = along.w;
    // The light is bent towards the eye, as it scatters through to the far side of a cloud.
    vec3 light = vec3(dot(sun, along.xyz), dot(sun, across.xyz), dot(sun, facing) * 0.6 + 0.25);
    vec3 colour = mix(grade * paint.rgb, paint.rgb, violetness(paint.rgb));
    // Sunlight bounces about inside a pale cloud, so even its far side is bright.
    float bounced = paint.b * paint.b * 0.36;
    vec3 ambient = skylight * 1.1 + sunlight * bounced + vec3(0.4, 0.22, 0.05) * min(flashLight(place.xyz, vec3(0.0)), 1.0);
    // What glows has a pale core in place of a sunlit side.
    shade = colour * mix(ambient, vec3(1.0), glow);
    sunlit = mix(colour * sunlight * (0.75 - bounced * 1.1), vec3(0.3), glow);
    towardsSun = mix(light, vec3(0.0, 0.0, 0.5), glow);
    pattern = state;
    fades = vec2(paint.a * (1.0 - haziness(distance)), place.w);
    // The quad slides towards the eye, so that it does not z-fight with the surface under it.
    gl_Position = clipFromOffset * vec4(place.xyz * 0.985, 1.0);
}
#else
uniform sampler2D patterns;
in vec4 pattern;
in vec2 fades;
flat in vec3 shade;
flat in vec3 sunlit;
flat in vec3 towardsSun;
out vec4 pixel;

// Fire goes from dull red at 0 through orange and yellow to white. It is brighter than any paint.
vec3 fire(float heat) {
    return clamp(heat * vec3(2.6, 1.25, 1.3) + vec3(0.1, -0.12, -0.75), vec3(0.04), vec3(1.5, 1.3, 1.0));
}

void main() {
    vec4 texel = texture(patterns, pattern.xy);
    vec3 normal = texel.rgb * 2.0 - 1.0;
    float density = texel.a - pattern.z;
    float cover = smoothstep(0.0, 0.5, density) * fades.x * clamp(fades.y, 0.0, 1.0);
    vec3 colour = shade * (0.84 + 0.16 * normal.z) + sunlit * smoothstep(-0.25, 0.75, dot(normal, towardsSun));
    // Fire cools from the outside in, so that it is seen through a skin of smoke.
    float heat = pattern.w * (0.3 + 0.42 * texel.a + 0.42 * normal.z * normal.z) - 0.17;
    colour = mix(colour, fire(heat), smoothstep(0.02, 0.22, heat));
    pixel = vec4(toTarget(colour), 1.0) * cover;
}
#endif
