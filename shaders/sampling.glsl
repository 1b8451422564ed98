// Anisotropic filtering by reads along the long axis of a pixel's footprint. The reads close up into one as the
// footprint shrinks to ONE_TAP_REACH texels, so triangles drawn with different numbers of them meet without a seam.

#if (TEXTURED || NORMAL_MAPPED) && !VERTEX
const float ONE_TAP_REACH = 1.5;
const float MOST_TAPS = 8.0;

// 0 up to ONE_TAP_REACH, 1 from 2.
float onset(float texels) {
    return clamp((texels - ONE_TAP_REACH) / (2.0 - ONE_TAP_REACH), 0.0, 1.0);
}

vec4 read_image(sampler2D image, vec2 uv, vec2 size) {
#if TWO_TAPS || MANY_TAPS
    vec2 across = dFdx(uv) * size, down = dFdy(uv) * size;
    vec2 squares = across * across + down * down;
    float skew = across.x * across.y + down.x * down.y;
    float lean = 0.5 * (squares.x - squares.y), mean = 0.5 * (squares.x + squares.y);
    float spread = sqrt(lean * lean + skew * skew);
    float major = sqrt(mean + spread);
    vec2 axis = lean >= 0.0 ? vec2(spread + lean + 1e-9, skew) : vec2(skew, spread - lean);
    axis *= major / (length(axis) * size);
#endif
#if MANY_TAPS
    float minor = max(sqrt(max(mean - spread, 1.0)), major / (MOST_TAPS * ONE_TAP_REACH));
    float level = log2(minor) * onset(minor);
    float texels = major * exp2(-level);
    float taps = clamp(ceil(texels / ONE_TAP_REACH), 1.0, MOST_TAPS);
    axis *= onset(texels) / taps;
    vec4 sum = vec4(0.0);
    for (float tap = 0.5; tap < taps; tap++) {
        sum += textureLod(image, uv + axis * (tap - 0.5 * taps), level);
    }
    return sum / taps;
#elif TWO_TAPS
    axis *= 0.25 * onset(major);
    return 0.5 * (textureLod(image, uv - axis, 0.0) + textureLod(image, uv + axis, 0.0));
#else
#if SUPERSAMPLED
    // Averaging four bilinear reads would blur a texture seen at its own size. Reads near that size move to the
    // texels' centres instead.
    vec2 texel = uv * size - 0.5;
    vec2 density = sqrt(dFdx(texel) * dFdx(texel) + dFdy(texel) * dFdy(texel));
    vec2 steepness = clamp(min(4.0 * density, 1.0 / (density + 1e-6)), 1.0, 2.0);
    uv = (floor(texel) + clamp((fract(texel) - 0.5) * steepness + 0.5, 0.0, 1.0) + 0.5) / size;
#endif
    return textureLod(image, uv, 0.0);
#endif
}
#endif
