// One side of a surface. Colours are premultiplied.

#if TEXTURED || NORMAL_MAPPED
VARYING vec2 uv;
#endif
#if PAINTED
INSIDE VARYING vec4 paint;
#endif
#if SHADOWED
INSIDE VARYING vec3 shadow_place;
#endif
#if PER_PIXEL
INSIDE VARYING vec3 normal;
VARYING vec3 position;
#elif LIT
INSIDE VARYING vec3 lighting;
#endif

#if VERTEX

layout(location = 0) in vec3 own_position;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec2 own_uv;
layout(location = 3) in vec4 own_paint;

void main() {
    relay_uniforms();
    vec3 seen = TRANSFORM(TO_VIEW, vec4(own_position, 1.0));
#if DEPTH_ONLY
    gl_Position = vec4(seen, 1.0);
#else
    gl_Position = vec4(seen.xy * LENS.xy, LENS.z, -seen.z);
#endif
#if TEXTURED || NORMAL_MAPPED
    uv = vec2(own_uv.x * UV_MAP.x + UV_MAP.y, 1.0 - own_uv.y);
#endif
#if PAINTED
    paint = vec4(own_paint.rgb * own_paint.a, 1.0 - own_paint.a);
#endif
#if LIT
    vec3 outward = FINISH.z * normalize(TRANSFORM(NORMAL_TO_VIEW, vec4(own_normal, 0.0)));
#else
    vec3 outward = LIGHT.xyz;
#endif
#if PER_PIXEL
    normal = outward;
    position = seen;
#elif LIT
    lighting = shade(outward, normalize(-seen));
#endif
#if SHADOWED
    // A step off the surface keeps it from shadowing itself.
    shadow_place = TRANSFORM(VIEW_TO_SHADOW, vec4(seen + outward * UP.w, 1.0));
#endif
}

#else

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D normal_map;

#if DEPTH_ONLY

void main() {
#if TEXTURED
    if (textureLod(color_map, uv, 0.0).a < 0.5) {
        discard;
    }
#endif
}

#else

out vec4 result;

#if NORMAL_MAPPED
// The tangents come from how position and uv change across the pixel.
vec3 bumped(vec3 plain) {
    vec3 bump = read_image(normal_map, uv, IMAGE_SIZE.zw).xyz * 2.0 - 1.0;
    vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
    float handed = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
    vec3 along_u = handed * (dFdx(position) * uv_y.y - dFdy(position) * uv_x.y);
    vec3 along_v = handed * (dFdx(position) * uv_y.x - dFdy(position) * uv_x.x);
    along_u -= plain * dot(plain, along_u);
    along_v -= plain * dot(plain, along_v);
    return normalize(bump.x * along_u / max(length(along_u), 1e-20) + bump.y * along_v / max(length(along_v), 1e-20) +
                     max(bump.z, 0.01) * plain);
}
#endif

void main() {
#if SHADOW_ONLY
    result = vec4(0.0, 0.0, 0.0, COLOR.a * (1.0 - visibility(shadow_place)));
#else
#if COLORED
    vec4 color = COLOR;
#else
    vec4 color = vec4(1.0);
#endif
#if TEXTURED
    color *= read_image(color_map, uv, IMAGE_SIZE.xy);
#endif
#if !BLENDED
    color.a = 1.0;
#endif
#if PAINTED
    color.rgb = color.rgb * paint.a + paint.rgb * color.a;
#endif
#if NORMAL_MAPPED
    vec3 lighting = shade(bumped(normalize(normal)), normalize(-position));
#elif PER_PIXEL
    vec3 lighting = shade(normalize(normal), normalize(-position));
#endif
#if SHADOWED
    float arriving = visibility(shadow_place);
    vec2 light = vec2(mix(lighting.x, lighting.y, arriving), lighting.z * arriving);
#elif LIT
    vec2 light = lighting.yz;
#endif
#if LIT
    color.rgb *= light.x;
#if GLOSSY || SHEEN
    color.rgb += light.y * max(color.a - color.rgb, 0.0);
#endif
#if TINTED
    color.rgb *= TINT.rgb;
#endif
#endif
#if BLENDED
    if (color.a < 0.004) {
        discard;
    }
    color.rgb = min(color.rgb, color.a);
#endif
    result = color;
#endif
}

#endif
#endif
