// Shader programs, each compiled on first use with only the features that it needs.
#pragma once

#include "render/gl.h"

// Each is a macro of the same name in shaders/.
// clang-format off
#define SHADER_FEATURES(X) \
    X(LINES) X(DEPTH_ONLY) X(LIT) X(PER_PIXEL) X(GLOSSY) X(SHEEN) X(TEXTURED) X(NORMAL_MAPPED) X(PAINTED) X(SHADOWED) \
    X(SHADOW_ONLY) X(BLENDED) X(TWO_TAPS) X(MANY_TAPS) X(MULTISAMPLED) X(SUPERSAMPLED) X(COLORED) X(TINTED) X(RESOLVE)
// clang-format on

#define FEATURE_INDEX(NAME) FEATURE_INDEX_##NAME,
enum { SHADER_FEATURES(FEATURE_INDEX) FEATURE_COUNT };
#define FEATURE(NAME) (1U << FEATURE_INDEX_##NAME)

enum { ATTRIBUTE_POSITION, ATTRIBUTE_NORMAL, ATTRIBUTE_UV, ATTRIBUTE_PAINT };
enum { UNIT_TEXTURE, UNIT_NORMAL_MAP, UNIT_SHADOW };

typedef struct Vec4f {
    float x, y, z, w;
} Vec4f;

// The array `uniforms` of shaders/common.glsl, which names its elements in this order.
typedef struct Uniforms {
    Vec4f to_view[3], normal_to_view[3], view_to_shadow[3];
    Vec4f lens;       // Clip x and y per view x and y, the near distance, and a shadow's least deviation.
    Vec4f light;      // Toward it, in view space, and the ambient share.
    Vec4f up;         // The world's +Y in view space, and the size of a shadow texel.
    Vec4f tint;       // The light's colour, and its intensity.
    Vec4f color;      // Premultiplied.
    Vec4f finish;     // Specular, sheen, and 1 for the front or -1 for the back.
    Vec4f uv_map;     // The scale and offset of u.
    Vec4f image_size; // Of the texture, then of the normal map.
} Uniforms;

typedef struct Program {
    unsigned features;
    GLuint name;
    GLint uniforms;
} Program;

// Empty when zeroed. The programs go with the context.
typedef struct Programs {
    ARRAY(Program) built;
} Programs;

bool programs_use(Programs *programs, const Gl *gl, unsigned features, const Uniforms *uniforms, Error *error);
void programs_free(Programs *programs);
