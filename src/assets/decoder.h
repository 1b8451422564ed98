// What picture.c asks of each image format. Private to the picture files.
#pragma once

#include "base/error.h"
#include "draw/image.h"

// One file on its way to being an Image.
typedef struct Decoding {
    const uint8_t *bytes;
    size_t size;
    bool measuring;    // Stop after the header.
    int width, height; // As stored.
    int orientation;   // EXIF's 1 to 8, or 0 when the file has none.
    Image *image;      // As stored. The caller releases it, after a failure too.
} Decoding;

// Messages give the cause alone; the caller names the file.
bool decode_png(Decoding *decoding, Error *error);
bool decode_jpeg(Decoding *decoding, Error *error);
bool decode_webp(Decoding *decoding, Error *error);

// Checks the size against the limits and, unless measuring, creates the image.
bool decoding_begin(Decoding *decoding, unsigned width, unsigned height, Error *error);

// Takes the orientation from an EXIF block, with or without its "Exif" heading. Ignores anything else.
void decoding_read_exif(Decoding *decoding, const uint8_t *bytes, size_t size);

// For an image that was filled with straight alpha. Also sets `opaque`.
void decoding_premultiply(Decoding *decoding);

// a x b / 255, to the nearest.
INLINE uint8_t decoding_product(uint8_t a, uint8_t b) {
    const uint16_t product = (uint16_t)(a * b + 128);
    return (uint8_t)((uint16_t)(product + (product >> 8)) >> 8);
}
