#include "assets/picture.h"

#include "assets/decoder.h"
#include "base/file.h"

#include <string.h>

enum { LARGEST_FILE = 512 << 20, DRAWN_SIDE = 1536 };

static bool has_mark(const Decoding *decoding, size_t offset, const char *mark) {
    return decoding->size >= offset + strlen(mark) && memcmp(decoding->bytes + offset, mark, strlen(mark)) == 0;
}

static bool decode_by_content(Decoding *decoding, Error *error) {
    if (has_mark(decoding, 0, "\x89PNG")) {
        return decode_png(decoding, error);
    }
    if (has_mark(decoding, 0, "\xff\xd8")) {
        return decode_jpeg(decoding, error);
    }
    if (has_mark(decoding, 0, "RIFF") && has_mark(decoding, 8, "WEBP")) {
        return decode_webp(decoding, error);
    }
    if (has_mark(decoding, 0, "version https://git-lfs")) {
        return error_input(error, "it is a Git LFS pointer, not the image; run \"git lfs pull\"");
    }
    return error_input(error, "%s", decoding->size ? "it is not a PNG, JPEG or WebP image" : "the file is empty");
}

static bool decode_file(const char *path, Decoding *decoding, Error *error) {
    char *const bytes = file_read(path, LARGEST_FILE, &decoding->size, error);
    if (!bytes) {
        return false;
    }
    decoding->bytes = (const uint8_t *)bytes;
    const bool done = decode_by_content(decoding, error);
    free(bytes);
    if (!done) {
        error_prefix(error, "cannot use \"%s\"", path);
    }
    return done;
}

static bool is_sideways(int orientation) {
    return orientation >= 5;
}

static Image *turn_upright(const Image *stored, int orientation) {
    const bool sideways = is_sideways(orientation);
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const ptrdiff_t width = stored->width, height = stored->height;
    const ptrdiff_t across = from_right ? -1 : 1, down = from_bottom ? -width : width;
    const ptrdiff_t x_step = sideways ? down : across, y_step = sideways ? across : down;
    const Rgba *const first = stored->pixels + (from_right ? width - 1 : 0) + (from_bottom ? (height - 1) * width : 0);
    Image *const image = image_create((int)(sideways ? height : width), (int)(sideways ? width : height));
    image->opaque = stored->opaque;
    // In strips, so that reading down a column stays in the cache.
    const ptrdiff_t strip = 64;
    for (ptrdiff_t left = 0; left < image->width; left += strip) {
        const ptrdiff_t right = MIN(left + strip, image->width);
        for (ptrdiff_t y = 0; y < image->height; y++) {
            for (ptrdiff_t x = left; x < right; x++) {
                image->pixels[y * image->width + x] = first[y * y_step + x * x_step];
            }
        }
    }
    return image;
}

static Image *finish(const Decoding *decoding, bool decoded) {
    Image *image = NULL;
    if (decoded) {
        image = decoding->orientation > 1 ? turn_upright(decoding->image, decoding->orientation)
                                          : image_retain(decoding->image);
    }
    image_release(decoding->image);
    return image;
}

Image *picture_load(const char *path, Error *error) {
    Decoding decoding = {0};
    return finish(&decoding, decode_file(path, &decoding, error));
}

Image *picture_decode(const void *bytes, size_t size, Error *error) {
    Decoding decoding = {.bytes = bytes, .size = size};
    return finish(&decoding, decode_by_content(&decoding, error));
}

bool picture_measure(const char *path, int *width, int *height, Error *error) {
    Decoding decoding = {.measuring = true};
    if (!decode_file(path, &decoding, error)) {
        return false;
    }
    *width = is_sideways(decoding.orientation) ? decoding.height : decoding.width;
    *height = is_sideways(decoding.orientation) ? decoding.width : decoding.height;
    return true;
}

static int drawn_side(double side, Vec2 size) {
    return (int)MAX(round(side / MAX(size.x, size.y) * DRAWN_SIDE), 8);
}

Image *picture_blank(Vec2 size) {
    return image_create(drawn_side(size.x, size), drawn_side(size.y, size));
}

Image *picture_enlarged(Image *image) {
    const Vec2 size = {image->width, image->height};
    return MAX(size.x, size.y) >= DRAWN_SIDE
               ? image_retain(image)
               : picture_resize(image, drawn_side(size.x, size), drawn_side(size.y, size));
}

int picture_fitted_side(int texels, double pixels) {
    const double most = pixels > 0 ? maths_clamp(pixels * 1.25, 1, PICTURE_LONGEST_FITTED) : PICTURE_LONGEST_FITTED;
    const double quarter_octave = sqrt(sqrt(0.5));
    double side = texels;
    while (round(side) > most) {
        side *= quarter_octave;
    }
    return (int)round(side);
}

Image *picture_fitted(Picture *picture, double width_pixels, double height_pixels) {
    Image *const original = picture->original;
    if (!original) {
        return NULL;
    }
    const int width = picture_fitted_side(original->width, width_pixels);
    const int height = picture_fitted_side(original->height, height_pixels);
    if (width == original->width && height == original->height) {
        return original;
    }
    // The copies are kept in order of last use, so a miss ends on the one to give up.
    Image **const fitted = picture->fitted;
    size_t slot = 0;
    Image *found = NULL;
    for (size_t i = 0; i < COUNT_OF(picture->fitted) && !found; i++) {
        slot = i;
        found = fitted[i] && fitted[i]->width == width && fitted[i]->height == height ? fitted[i] : NULL;
    }
    if (!found) {
        image_release(fitted[slot]);
        found = picture_resize(original, width, height);
    }
    memmove(fitted + 1, fitted, slot * sizeof *fitted);
    fitted[0] = found;
    return found;
}

void picture_free(Picture *picture) {
    image_release(picture->original);
    for (size_t i = 0; i < COUNT_OF(picture->fitted); i++) {
        image_release(picture->fitted[i]);
    }
    *picture = (Picture){0};
}
