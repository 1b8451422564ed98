// Light adds up linearly, and is then encoded as a factor for sRGB colours. With a power law that equals decoding the
// colour, lighting it and encoding it again, at a fraction of the cost.

#if LIT
// Returns the factor in shadow, the factor in light, and the highlight. Vectors are in view space.
vec3 shade(vec3 normal, vec3 to_eye) {
    float ambient = LIGHT.w;
    float facing = dot(normal, LIGHT.xyz);
    // The sky and a little light from the viewer keep the form readable in shadow.
    float fill = ambient * (0.78 + 0.26 * normal.z + 0.26 * dot(normal, UP.xyz));
    // A rounded knee, as from a light of some size.
    float knee = clamp(facing + 0.15, 0.0, 0.3);
    float key = (1.0 - ambient) * 1.28 * (knee * knee / 0.6 + max(facing - 0.15, 0.0));
    vec3 result = vec3(sqrt(TINT.w * vec2(fill, fill + key)), 0.0);
#if GLOSSY
    float mirror = max(dot(normal, normalize(LIGHT.xyz + to_eye)), 0.0);
    float sharpness = 16.0 + 90.0 * FINISH.x;
    // A rational curve squared twice, in place of a power.
    float lobe = 1.0 / (1.0 + 0.25 * sharpness * (1.0 - mirror));
    lobe *= lobe;
    result.z = TINT.w * FINISH.x * lobe * lobe * knee / 0.3;
#endif
#if SHEEN
    // It levels off before the outline, where a peak would be a line too thin to draw smoothly.
    float rim = smoothstep(0.05, 0.9, 1.0 - abs(dot(normal, to_eye)));
    result.xy *= 1.0 + FINISH.y * (0.8 * rim - 0.22);
    result.z += FINISH.y * 0.12 * rim * rim * result.y;
#endif
    return result;
}
#endif

#if SHADOWED && !VERTEX
layout(binding = 2) uniform sampler2D shadow_map;

// The share of the light that arrives, by Chebyshev's bound. Its tail is cut, since it lets light leak where casters
// overlap.
float visibility(vec3 place) {
    vec3 casters = textureLod(shadow_map, place.xy, 0.0).xyz;
    float variance = casters.y * casters.y + LENS.w * LENS.w;
    float behind = max(place.z - casters.x, 0.0);
    return 1.0 - casters.z * min(behind * behind / (0.9 * (variance + behind * behind)), 1.0);
}
#endif
