#include "render/textures.h"

#include "assets/picture.h"

// What is kept beyond the textures of the last few pictures, which may be one frame's panels.
static const size_t SPARE_BYTES = (size_t)24 << 20;
enum { RECENT_PICTURES = 8 };

static void upload(const Gl *gl, GLint level, const Image *image) {
    gl->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, image->width, image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   image->pixels);
}

// glGenerateMipmap takes ten times as long.
static void upload_mipmaps(const Gl *gl, const Image *above, GLint level) {
    if (above->width > 1 || above->height > 1) {
        Image *const halved = picture_resize(above, MAX(above->width / 2, 1), MAX(above->height / 2, 1));
        upload(gl, level, halved);
        upload_mipmaps(gl, halved, level + 1);
        image_release(halved);
    }
}

static Texture *find_or_load(Textures *textures, const Gl *gl, Image *image) {
    for (size_t i = 0; i < textures->loaded.count; i++) {
        if (textures->loaded.items[i].image == image) {
            gl->BindTexture(GL_TEXTURE_2D, textures->loaded.items[i].name);
            return &textures->loaded.items[i];
        }
    }
    Texture texture = {.image = image_retain(image),
                       .bytes = (size_t)image->width * (size_t)image->height * sizeof(Rgba)};
    gl->GenTextures(1, &texture.name);
    gl->BindTexture(GL_TEXTURE_2D, texture.name);
    upload(gl, 0, image);
    ARRAY_PUSH(textures->loaded, texture);
    return &textures->loaded.items[textures->loaded.count - 1];
}

void texture_set_sampling(const Gl *gl, bool mipmapped, bool repeat) {
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, mipmapped ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
}

void textures_bind(Textures *textures, const Gl *gl, GLuint unit, Image *image, bool mipmapped, bool repeat) {
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    Texture *const texture = find_or_load(textures, gl, image);
    texture->last_use = textures->pictures;
    if (mipmapped && !texture->has_mipmaps) {
        upload_mipmaps(gl, image, 1);
        texture->has_mipmaps = true;
    }
    texture_set_sampling(gl, mipmapped, repeat);
}

static void unload(Textures *textures, const Gl *gl, Texture *texture) {
    gl->DeleteTextures(1, &texture->name);
    image_release(texture->image);
    *texture = textures->loaded.items[--textures->loaded.count];
}

void textures_trim(Textures *textures, const Gl *gl) {
    textures->pictures++;
    // An image that nothing else holds will never be drawn again.
    for (size_t i = textures->loaded.count; i-- > 0;) {
        if (textures->loaded.items[i].image->holders == 1) {
            unload(textures, gl, &textures->loaded.items[i]);
        }
    }
    for (;;) {
        size_t spare = 0;
        Texture *oldest = NULL;
        for (size_t i = 0; i < textures->loaded.count; i++) {
            Texture *const texture = &textures->loaded.items[i];
            if (texture->last_use + RECENT_PICTURES < textures->pictures) {
                spare += texture->bytes;
                oldest = !oldest || texture->last_use < oldest->last_use ? texture : oldest;
            }
        }
        if (!oldest || spare <= SPARE_BYTES) {
            return;
        }
        unload(textures, gl, oldest);
    }
}

void textures_free(Textures *textures) {
    for (size_t i = 0; i < textures->loaded.count; i++) {
        image_release(textures->loaded.items[i].image);
    }
    free(textures->loaded.items);
}
