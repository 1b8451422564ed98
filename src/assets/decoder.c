#include "assets/decoder.h"

#include "assets/picture.h"
#include "base/memory.h"
#include "base/wide.h"

#include <libexif/exif-data.h>
#include <string.h>

bool decoding_begin(Decoding *decoding, unsigned width, unsigned height, Error *error) {
    if (width > PICTURE_LONGEST_SIDE || height > PICTURE_LONGEST_SIDE ||
        (uint64_t)width * height > PICTURE_MOST_PIXELS) {
        return error_input(error, "%ux%u pixels is over the limit of %d megapixels and %d pixels a side", width, height,
                           PICTURE_MOST_PIXELS / 1000000, PICTURE_LONGEST_SIDE);
    }
    decoding->width = (int)width;
    decoding->height = (int)height;
    if (!decoding->measuring) {
        decoding->image = image_create(decoding->width, decoding->height);
    }
    return true;
}

void decoding_read_exif(Decoding *decoding, const uint8_t *bytes, size_t size) {
    static const char heading[6] = "Exif\0";
    if (size < sizeof heading || decoding->orientation) {
        return;
    }
    const size_t added = memcmp(bytes, heading, sizeof heading) == 0 ? 0 : sizeof heading;
    uint8_t *const block = memory_resize(NULL, added + size, 1);
    memcpy(block, heading, added);
    memcpy(block + added, bytes, size);
    ExifData *const exif = exif_data_new_from_data(block, (unsigned)(added + size));
    const ExifEntry *const entry = exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2) {
        const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif));
        decoding->orientation = orientation <= 8 ? orientation : 0;
    }
    exif_data_unref(exif);
    free(block);
}

WIDE_KERNEL(shared_alpha_bits, (const Rgba *pixels, size_t count, uint8_t *result), (pixels, count, result)) {
    uint8_t shared = 255;
#pragma omp simd reduction(& : shared)
    for (size_t i = 0; i < count; i++) {
        shared &= pixels[i].a;
    }
    *result = shared;
}

WIDE_KERNEL(premultiply, (Rgba * pixels, size_t count), (pixels, count)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const uint8_t alpha = pixels[i].a;
        pixels[i].r = decoding_product(pixels[i].r, alpha);
        pixels[i].g = decoding_product(pixels[i].g, alpha);
        pixels[i].b = decoding_product(pixels[i].b, alpha);
        pixels[i].a = alpha;
    }
}

void decoding_premultiply(Decoding *decoding) {
    Image *const image = decoding->image;
    const size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t alpha;
    shared_alpha_bits(image->pixels, count, &alpha);
    image->opaque = alpha == 255;
    if (!image->opaque) {
        premultiply(image->pixels, count);
    }
}
