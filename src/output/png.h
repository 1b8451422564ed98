// Writing PNG. The bytes depend on the pixels alone.
#pragma once

#include "base/error.h"
#include "draw/frame.h"

// Of premultiplied pixels, as in a Frame or an Image: RGB if they are all opaque, and RGBA otherwise.
// Release with free().
uint8_t *png_encode(const Rgba *pixels, int width, int height, size_t *size);

// The same, written aside and renamed.
bool png_save(const char *path, const Rgba *pixels, int width, int height, Error *error);

// For pictures of one size in turn: it compresses again only the bands of rows that changed.
typedef struct PngEncoder PngEncoder;

PngEncoder *png_encoder_create(int width, int height, bool alpha);
void png_encoder_destroy(PngEncoder *encoder);

// `previous` is what it was last given, or NULL the first time; outside `changed` the two are equal.
// The file's bytes last until the next call.
const uint8_t *png_encoder_run(PngEncoder *encoder, const Rgba *pixels, const Rgba *previous, Rect changed,
                               size_t *size);
