// Each file here is compiled as both stages, with VERTEX and the features of src/render/programs.h set to 0 or 1.

// The members of Uniforms in src/render/programs.h.
uniform vec4 uniforms[17];
#define TO_VIEW 0
#define NORMAL_TO_VIEW 3
#define VIEW_TO_SHADOW 6
#define UV_MAP uniforms[15]

#define TRANSFORM(rows, point) vec3(dot(uniforms[rows], point), dot(uniforms[rows + 1], point), dot(uniforms[rows + 2], point))

#if VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// llvmpipe's fragment stage fetches a uniform lane by lane, at ten times the cost of a flat input. So these come by way
// of the vertex stage, and the linker drops those that are not read.
flat VARYING vec4 LENS, LIGHT, UP, TINT, COLOR, FINISH, IMAGE_SIZE;
#if VERTEX
void relay_uniforms() {
    LENS = uniforms[9];
    LIGHT = uniforms[10];
    UP = uniforms[11];
    TINT = uniforms[12];
    COLOR = uniforms[13];
    FINISH = uniforms[14];
    IMAGE_SIZE = uniforms[16];
}
#endif

// With several samples, a pixel's centre can lie outside a sliver, where its values would run wild.
#if MULTISAMPLED
#define INSIDE centroid
#else
#define INSIDE
#endif
