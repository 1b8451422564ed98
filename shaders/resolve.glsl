// The mean of a pixel's four samples. The vertices make one triangle that covers the target.

#if VERTEX

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.5, 1.0);
}

#else

layout(binding = 0) uniform sampler2DMS samples;
out vec4 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    result = 0.25 * (texelFetch(samples, pixel, 0) + texelFetch(samples, pixel, 1) + texelFetch(samples, pixel, 2) +
                     texelFetch(samples, pixel, 3));
}

#endif
