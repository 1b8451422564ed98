// A three-lobed Lanczos filter, down the columns and then along the rows. Each lane sums its own taps in a fixed
// order, so the bits do not depend on the vector width.
#include "assets/picture.h"
#include "base/memory.h"
#include "base/threads.h"
#include "base/wide.h"

#include <string.h>

enum { LOBES = 3, ROWS_AT_ONCE = 4, BAND_ROWS = 64 };

typedef float Channels __attribute__((vector_size(4 * sizeof(float))));

// The source pixels that make one new pixel.
typedef struct Taps {
    int first, count;
    const float *weights;
} Taps;

typedef struct Resizing {
    const Image *from;
    Image *to;
    const Taps *across, *down;
} Resizing;

static const Taps *plan_taps(Arena *arena, int from, int to) {
    Taps *const taps = ARENA_RAW(arena, Taps, (size_t)to);
    const double ratio = (double)from / to, stretch = MAX(ratio, 1);
    const double reach = from == to ? 0 : LOBES * stretch;
    for (int i = 0; i < to; i++) {
        const double centre = (i + 0.5) * ratio - 0.5;
        const int first = (int)MAX(ceil(centre - reach), 0);
        const int count = (int)MIN(floor(centre + reach), from - 1) - first + 1;
        float *const weights = ARENA_RAW(arena, float, (size_t)count);
        double total = 0;
        for (int tap = 0; tap < count; tap++) {
            const double angle = (first + tap - centre) / stretch * PI;
            weights[tap] = (float)(maths_sinc(angle) * maths_sinc(angle / LOBES));
            total += weights[tap];
        }
        for (int tap = 0; tap < count; tap++) {
            weights[tap] = (float)(weights[tap] / total);
        }
        taps[i] = (Taps){first, count, weights};
    }
    return taps;
}

WIDE_KERNEL(blend_rows, (float *restrict sums, const Image *from, Taps taps), (sums, from, taps)) {
    const size_t length = (size_t)from->width * sizeof(Rgba);
    const uint8_t *row = (const uint8_t *)from->pixels + (size_t)taps.first * length;
    memset(sums, 0, length * sizeof *sums);
    int tap = 0;
    for (; tap + 3 <= taps.count; tap += 3, row += 3 * length) {
        const float a = taps.weights[tap], b = taps.weights[tap + 1], c = taps.weights[tap + 2];
#pragma omp simd
        for (size_t i = 0; i < length; i++) {
            sums[i] += a * (float)row[i] + b * (float)row[length + i] + c * (float)row[2 * length + i];
        }
    }
    for (; tap < taps.count; tap++, row += length) {
        const float weight = taps.weights[tap];
#pragma omp simd
        for (size_t i = 0; i < length; i++) {
            sums[i] += weight * (float)row[i];
        }
    }
}

// Four rows at once share each weight and keep four sums in flight.
WIDE_KERNEL(blend_columns, (Channels * to, const Channels *from, const Resizing *resizing), (to, from, resizing)) {
    const ptrdiff_t from_width = resizing->from->width, to_width = resizing->to->width;
    for (ptrdiff_t x = 0; x < to_width; x++) {
        const Taps taps = resizing->across[x];
        const Channels *const pixels = from + taps.first;
        Channels sums[ROWS_AT_ONCE] = {0};
        for (int tap = 0; tap < taps.count; tap++) {
#pragma GCC unroll 4
            for (int row = 0; row < ROWS_AT_ONCE; row++) {
                sums[row] += taps.weights[tap] * pixels[row * from_width + tap];
            }
        }
#pragma GCC unroll 4
        for (int row = 0; row < ROWS_AT_ONCE; row++) {
            to[row * to_width + x] = sums[row];
        }
    }
}

INLINE int round_within(float value, int most) {
    const int nearest = (int)(value + 0.5f); // NOLINT(bugprone-incorrect-roundings): what is negative becomes 0.
    return MIN(MAX(nearest, 0), most);
}

// The filter overshoots at edges, and a premultiplied colour may not exceed its alpha.
WIDE_KERNEL(store_pixels, (Rgba *restrict to, const float *restrict from, size_t count), (to, from, count)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const int alpha = round_within(from[4 * i + 3], 255);
        to[i].r = (uint8_t)round_within(from[4 * i], alpha);
        to[i].g = (uint8_t)round_within(from[4 * i + 1], alpha);
        to[i].b = (uint8_t)round_within(from[4 * i + 2], alpha);
        to[i].a = (uint8_t)alpha;
    }
}

static void resize_band(void *context, size_t band) {
    const Resizing *const resizing = context;
    const size_t from_width = (size_t)resizing->from->width, to_width = (size_t)resizing->to->width;
    const size_t end = MIN((band + 1) * BAND_ROWS, (size_t)resizing->to->height);
    Channels *const blended = NEW_ARRAY(Channels, ROWS_AT_ONCE * (from_width + to_width));
    Channels *const finished = blended + ROWS_AT_ONCE * from_width;
    for (size_t y = band * BAND_ROWS; y < end; y += ROWS_AT_ONCE) {
        const size_t rows = MIN(end - y, ROWS_AT_ONCE);
        for (size_t row = 0; row < rows; row++) {
            blend_rows((float *)(blended + row * from_width), resizing->from, resizing->down[y + row]);
        }
        blend_columns(finished, blended, resizing);
        store_pixels(resizing->to->pixels + y * to_width, (const float *)finished, rows * to_width);
    }
    free(blended);
}

Image *picture_resize(const Image *image, int width, int height) {
    Arena arena = {0};
    Resizing resizing = {.from = image, .to = image_create(width, height)};
    resizing.across = plan_taps(&arena, image->width, width);
    resizing.down = plan_taps(&arena, image->height, height);
    resizing.to->opaque = image->opaque;
    threads_for_each(((size_t)height + BAND_ROWS - 1) / BAND_ROWS, resize_band, &resizing);
    arena_free(&arena);
    return resizing.to;
}
