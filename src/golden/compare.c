#include "golden/compare.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

const Tolerance TOLERANCE_ACROSS_ENVIRONMENTS = {.levels = 2, .outliers = 0.1, .drift = 0.4};

// Where two faces coincide, either may win a pixel. A few such pixels must not add up to a drift.
enum { DRIFT_OF_ONE_PIXEL = 4 };

static size_t pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static int pixel_distance(Rgba a, Rgba b) {
    const int red = abs(a.r - b.r), green = abs(a.g - b.g), blue = abs(a.b - b.b), alpha = abs(a.a - b.a);
    return MAX(MAX(red, green), MAX(blue, alpha));
}

// Adds to `difference`, with the outliers as a count.
static void compare_block(const Image *expected, const Image *actual, Rect block, int levels, Difference *difference) {
    const int most = MAX(levels, DRIFT_OF_ONE_PIXEL);
    int sums[4] = {0};
    for (int y = block.y0; y < block.y1; y++) {
        for (int x = block.x0; x < block.x1; x++) {
            const size_t index = (size_t)y * (size_t)actual->width + (size_t)x;
            const Rgba a = actual->pixels[index], b = expected->pixels[index];
            const int distance = pixel_distance(a, b);
            difference->pixels += distance > 0;
            difference->outliers += distance > levels;
            difference->largest = MAX(difference->largest, distance);
            const int changes[] = {a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a};
            for (size_t i = 0; i < COUNT_OF(sums); i++) {
                sums[i] += MAX(-most, MIN(changes[i], most));
            }
        }
    }
    // A block that the frame cuts short still counts as whole, or one pixel in a corner would be a drift.
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        difference->drift = MAX(difference->drift, abs(sums[i]) / (double)(COMPARE_BLOCK * COMPARE_BLOCK));
    }
}

Difference compare_pictures(const Image *expected, const Image *actual, int levels) {
    Difference difference = {0};
    if (memcmp(expected->pixels, actual->pixels, pixel_count(actual) * sizeof(Rgba)) == 0) {
        return difference;
    }
    for (int y = 0; y < actual->height; y += COMPARE_BLOCK) {
        for (int x = 0; x < actual->width; x += COMPARE_BLOCK) {
            const Rect block = {x, y, MIN(x + COMPARE_BLOCK, actual->width), MIN(y + COMPARE_BLOCK, actual->height)};
            compare_block(expected, actual, block, levels, &difference);
        }
    }
    difference.outliers = 100 * difference.outliers / (double)pixel_count(actual);
    return difference;
}

bool compare_allows(Tolerance tolerance, Difference difference) {
    return difference.outliers <= tolerance.outliers && difference.drift <= tolerance.drift;
}

Image *compare_highlight(const Image *expected, const Image *actual) {
    Image *const map = image_create(actual->width, actual->height);
    for (size_t i = 0; i < pixel_count(map); i++) {
        const Rgba pixel = expected->pixels[i];
        const int distance = pixel_distance(pixel, actual->pixels[i]);
        const uint8_t grey = (uint8_t)(255 - (3 * pixel.a - pixel.r - pixel.g - pixel.b) / 12);
        map->pixels[i] =
            distance ? (Rgba){240, (uint8_t)(192 - 6 * MIN(distance, 32)), 0, 255} : (Rgba){grey, grey, grey, 255};
    }
    return map;
}

Image *compare_capture(const Frame *frame) {
    Image *const image = image_create(frame->width, frame->height);
    const size_t count = pixel_count(image);
    const Rgba *const from = frame->pixels;
    Rgba *const to = image->pixels;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const uint8_t alpha = from[i].a;
        to[i] = (Rgba){MIN(from[i].r, alpha), MIN(from[i].g, alpha), MIN(from[i].b, alpha), alpha};
    }
    return image;
}

uint64_t compare_hash(const Image *image) {
    return hash_bytes((uint64_t)image->width, image->pixels, pixel_count(image) * sizeof(Rgba));
}
