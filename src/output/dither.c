// Each colour is a mix of two of the palette's in Bayer's pattern, after Joel Yliluoma's positional dithering. Unlike
// noise added before a look-up, this leaves the palette's own colours flat and suits wide and narrow steps alike.
#include "output/dither.h"

#include "base/wide.h"

#include <stdatomic.h>
#include <string.h>

enum { CACHE_BITS = 18, SHARES = 16, RUN = 16 };

// How much the pattern's own contrast counts against a mix, beside the error in its mean.
static const float GRAIN = 0.12F;

static const uint8_t BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

typedef struct Mix {
    _Alignas(8) Rgba pixel; // Premultiplied.
    uint8_t indices[2];
    uint8_t share; // Of the second, out of SHARES.
    bool known : 1;
    bool faint : 1; // Not worth drawing after the first frame.
} Mix;

struct Dither {
    Swatches swatches;
    int count;
    Tolerance tolerance;
    Raster first;
    _Atomic Mix cache[1 << CACHE_BITS]; // Threads may race to fill a place: each checks whose mix it has read.
};

Dither *dither_create(const Palette *palette, int width, int height, Tolerance tolerance) {
    Dither *const dither = NEW(Dither);
    dither->swatches = swatches_create(palette);
    dither->count = palette->count;
    dither->tolerance = tolerance;
    dither->first = raster_create(LAYOUT_RGBA, width, height);
    return dither;
}

void dither_destroy(Dither *dither) {
    if (dither) {
        raster_free(&dither->first);
        free(dither);
    }
}

// The part of `step` that gives the least error plus grain.
INLINE float best_share(Shade miss, Shade step) {
    const float length = shade_dot(step, step) + 1e-3F;
    const float share = (shade_dot(miss, step) - GRAIN / 2 * length) / ((1 - GRAIN) * length);
    return MAX(share, 0);
}

WIDE_KERNEL(find_partner, (const Swatches *swatches, const Shade *base, const Shade *miss, int *index),
            (swatches, base, miss, index)) {
    const Shade from = *base, wanted = *miss;
    int best = 0;
#pragma omp simd reduction(max : best)
    for (int i = 0; i <= PALETTE_MOST; i++) {
        const Shade step = shade_minus(swatches_get(swatches, i), from);
        const float share = best_share(wanted, step);
        const int rank = (int)(share * share * shade_dot(step, step) * 32) << 8 | i; // By what the mix gains.
        best = MAX(best, rank);
    }
    *index = best >> 8 ? best & 255 : -1;
}

static Mix find_mix(const Dither *dither, Rgba pixel) {
    Mix mix = {.pixel = pixel, .indices = {DITHER_CLEAR}, .known = true};
    if (palette_is_clear(pixel)) {
        return mix;
    }
    if (pixel.a < 255) {
        pixels_straighten(&pixel, &pixel, 1);
    }
    const int nearest = swatches_nearest(&dither->swatches, shade_of(pixel));
    const Shade base = swatches_get(&dither->swatches, nearest), miss = shade_minus(shade_of(pixel), base);
    int partner = -1;
    const float distance = sqrtf(shade_dot(miss, miss));
    mix.faint = distance <= dither->tolerance.later;
    if (distance > dither->tolerance.first) {
        find_partner(&dither->swatches, &base, &miss, &partner);
    }
    mix.indices[0] = (uint8_t)nearest;
    if (partner >= 0 && partner < dither->count) {
        const int share =
            (int)(best_share(miss, shade_minus(swatches_get(&dither->swatches, partner), base)) * SHARES + 0.5F);
        // With the lower index first, the pattern runs on unbroken where the other colour becomes the nearer.
        mix.indices[0] = (uint8_t)MIN(nearest, partner);
        mix.indices[1] = (uint8_t)MAX(nearest, partner);
        mix.share = (uint8_t)(nearest < partner ? share : SHARES - share);
    }
    return mix;
}

INLINE Mix look_up(Dither *dither, Rgba pixel) {
    uint32_t key = 0;
    memcpy(&key, &pixel, sizeof key);
    _Atomic Mix *const place = &dither->cache[key * 0x9e3779b1U >> (32 - CACHE_BITS)];
    Mix mix = atomic_load_explicit(place, memory_order_relaxed);
    if (!mix.known || memcmp(&mix.pixel, &pixel, sizeof pixel) != 0) {
        mix = find_mix(dither, pixel);
        atomic_store_explicit(place, mix, memory_order_relaxed);
    }
    return mix;
}

bool dither_row(Dither *dither, uint8_t *indices, const Delivery *frame, int y) {
    const Rgba *const pixels = raster_row(frame->raster, y), *const first = raster_row(&dither->first, y);
    const Rgba *const before = frame->previous ? raster_row(frame->previous, y) : NULL;
    const int x0 = frame->changed.x0, x1 = frame->changed.x1;
    if (!before) {
        raster_copy(&dither->first, frame->raster, (Rect){x0, y, x1, y + 1});
    }
    int changes = 0;
    for (int start = x0; start < x1; start += RUN) {
        if (before && start + RUN <= x1 && memcmp(pixels + start, before + start, RUN * sizeof(Rgba)) == 0) {
            continue;
        }
        for (int x = start; x < MIN(start + RUN, x1); x++) {
            const Mix mix = look_up(dither, pixels[x]);
            const bool flat = mix.faint && memcmp(pixels + x, first + x, sizeof(Rgba)) != 0;
            const uint8_t index =
                (flat ? SHARES / 2 : BAYER[y & 3][x & 3]) < mix.share ? mix.indices[1] : mix.indices[0];
            changes |= indices[x] ^ index;
            indices[x] = index;
        }
    }
    return changes != 0;
}
