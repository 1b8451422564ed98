// GL copies of Images. The least recently used are dropped to stay within a budget.
#pragma once

#include "render/gl.h"

typedef struct Texture {
    Image *image;
    uint64_t last_use;
    size_t bytes;
    GLuint name;
    bool has_mipmaps;
} Texture;

// Empty when zeroed. The textures go with the context.
typedef struct Textures {
    ARRAY(Texture) loaded;
    uint64_t pictures; // How many have been drawn.
} Textures;

// Bilinear without `mipmapped`, which is llvmpipe's fastest sampler by far.
void textures_bind(Textures *textures, const Gl *gl, GLuint unit, Image *image, bool mipmapped, bool repeat);

// Call after each picture.
void textures_trim(Textures *textures, const Gl *gl);

void textures_free(Textures *textures);

// Sets how the bound texture is read.
void texture_set_sampling(const Gl *gl, bool mipmapped, bool repeat);
