#include "output/raster.h"

#include "base/memory.h"
#include "base/wide.h"

#include <string.h>

enum { CHUNK = 256 };

typedef uint32_t __attribute__((may_alias, aligned(1))) Packed;
typedef uint16_t __attribute__((may_alias, aligned(1))) BytePair;

Raster raster_create(Layout layout, int width, int height) {
    Raster raster = {.layout = layout, .width = width, .height = height, .strides = {4 * width}};
    if (layout != LAYOUT_RGBA) {
        raster.width += width & 1;
        raster.height += height & 1;
        raster.strides[0] = raster.width;
        raster.strides[1] = raster.strides[2] = raster.width / 2;
        raster.strides[3] = layout == LAYOUT_YUVA ? raster.width : 0;
    }
    size_t offsets[4];
    for (int i = 0; i < 4; i++) {
        offsets[i] = raster.size;
        raster.size += (size_t)raster.strides[i] * (size_t)(i == 1 || i == 2 ? raster.height / 2 : raster.height);
    }
    uint8_t *const block = NEW_ARRAY(uint8_t, raster.size + RASTER_OVERREAD);
    raster.planes[0] = block;
    for (int i = 1; i < 4; i++) {
        raster.planes[i] = raster.strides[i] ? block + offsets[i] : NULL;
    }
    return raster;
}

void raster_free(Raster *raster) {
    free(raster->planes[0]);
    *raster = (Raster){0};
}

INLINE uint32_t straight_channel(uint32_t channel, float alpha) {
    const int32_t level = (int32_t)((float)(int32_t)((channel & 255) * 255) / alpha + 0.5F);
    return (uint32_t)MIN(level, 255);
}

WIDE_KERNEL(straighten, (Packed * to, const Packed *from, size_t count), (to, from, count)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const uint32_t pixel = from[i], alpha = pixel >> 24;
        const float divisor = (float)(int32_t)(alpha + (alpha == 0));
        const uint32_t straight = straight_channel(pixel, divisor) | straight_channel(pixel >> 8, divisor) << 8 |
                                  straight_channel(pixel >> 16, divisor) << 16 | alpha << 24;
        to[i] = alpha ? straight : 0;
    }
}

void pixels_straighten(Rgba *to, const Rgba *from, size_t count) {
    straighten((Packed *)to, (const Packed *)from, count);
}

// BT.709's weights, times 2^16 and the range (219 or 224) over 255. Each chroma row sums to zero, so grey stays grey.
INLINE uint32_t luma(uint32_t pixel) {
    return ((pixel & 255) * 11966 + (pixel >> 8 & 255) * 40254 + (pixel >> 16 & 255) * 4064 + (33U << 15)) >> 16;
}

typedef struct YuvRows {
    uint8_t *upper, *lower, *u, *v;
} YuvRows;

// Converts blocks of 2x2 pixels; chroma is each block's mean.
WIDE_KERNEL(convert_blocks, (YuvRows to, const Packed *upper, const Packed *lower, size_t count),
            (to, upper, lower, count)) {
#pragma omp simd simdlen(32)
    for (size_t i = 0; i < count; i++) {
        const uint32_t a = upper[2 * i], b = upper[2 * i + 1], c = lower[2 * i], d = lower[2 * i + 1];
        ((BytePair *)to.upper)[i] = (uint16_t)(luma(a) | luma(b) << 8);
        ((BytePair *)to.lower)[i] = (uint16_t)(luma(c) | luma(d) << 8);
        const uint32_t ends = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
        const uint32_t green = (a >> 8 & 255) + (b >> 8 & 255) + (c >> 8 & 255) + (d >> 8 & 255);
        const int32_t red_excess = (int32_t)(ends & 0xffff) - (int32_t)green;
        const int32_t blue_excess = (int32_t)(ends >> 16) - (int32_t)green;
        to.u[i] = (uint8_t)((blue_excess * 28784 - red_excess * 6596 + (257 << 17)) >> 18);
        to.v[i] = (uint8_t)((red_excess * 28784 - blue_excess * 2639 + (257 << 17)) >> 18);
    }
}

// A clear pixel shares its chroma with its block, so it takes the block's colour; black would leave a dark fringe.
static void straighten_blocks(Rgba *upper, Rgba *lower, int width) {
    Rgba means[CHUNK / 2];
    for (int x = 0; x < width; x += 2) {
        const Rgba a = upper[x], b = upper[x + 1], c = lower[x], d = lower[x + 1];
        means[x / 2] = (Rgba){(uint8_t)((a.r + b.r + c.r + d.r + 3) / 4), (uint8_t)((a.g + b.g + c.g + d.g + 3) / 4),
                              (uint8_t)((a.b + b.b + c.b + d.b + 3) / 4), (uint8_t)((a.a + b.a + c.a + d.a + 3) / 4)};
    }
    for (int x = 0; x < width; x++) {
        upper[x] = upper[x].a ? upper[x] : means[x / 2];
        lower[x] = lower[x].a ? lower[x] : means[x / 2];
    }
    pixels_straighten(upper, upper, (size_t)width);
    pixels_straighten(lower, lower, (size_t)width);
}

static uint8_t *sample(const Raster *raster, int plane, int x, int y) {
    return raster->planes[plane] + (size_t)y * (size_t)raster->strides[plane] + x;
}

static YuvRows yuv_rows(const Raster *raster, int x, int y) {
    return (YuvRows){sample(raster, 0, x, y), sample(raster, 0, x, y + 1), sample(raster, 1, x / 2, y / 2),
                     sample(raster, 2, x / 2, y / 2)};
}

// For pixels that need work before conversion: alpha, or a last column that must be repeated.
static void convert_copy(Raster *raster, const Rgba *const rows[2], int last, int x0, int y, int width) {
    Rgba copies[2][CHUNK];
    for (int row = 0; row < 2; row++) {
        memcpy(copies[row], rows[row] + x0, (size_t)(width - 1) * sizeof(Rgba));
        copies[row][width - 1] = rows[row][MIN(x0 + width - 1, last)];
    }
    if (raster->layout == LAYOUT_YUVA) {
        for (int row = 0; row < 2; row++) {
            uint8_t *const alphas = sample(raster, 3, x0, y + row);
            for (int x = 0; x < width; x++) {
                alphas[x] = copies[row][x].a;
            }
        }
        straighten_blocks(copies[0], copies[1], width);
    }
    convert_blocks(yuv_rows(raster, x0, y), (const Packed *)copies[0], (const Packed *)copies[1], (size_t)width / 2);
}

static void update_yuv(Raster *raster, const Frame *frame, Rect part) {
    enum { VECTOR = 64 }; // Whole vectors cost less than a scalar remainder.
    const int x0 = part.x0 & ~1, x1 = MIN(x0 + (part.x1 - x0 + VECTOR - 1) / VECTOR * VECTOR, raster->width);
    const int plain_end = raster->layout == LAYOUT_YUVA ? x0 : MIN(x1, frame->width & ~1);
    for (int y = part.y0 & ~1; y < part.y1; y += 2) {
        const Rgba *const upper = frame->pixels + (size_t)y * (size_t)frame->width;
        const Rgba *const rows[2] = {upper, y + 1 < frame->height ? upper + frame->width : upper};
        convert_blocks(yuv_rows(raster, x0, y), (const Packed *)(rows[0] + x0), (const Packed *)(rows[1] + x0),
                       (size_t)(plain_end - x0) / 2);
        for (int x = plain_end; x < x1; x += CHUNK) {
            convert_copy(raster, rows, frame->width - 1, x, y, MIN(CHUNK, x1 - x));
        }
    }
}

void raster_update(Raster *raster, const Frame *frame, Rect part) {
    if (rect_is_empty(part)) {
        return;
    }
    if (raster->layout != LAYOUT_RGBA) {
        update_yuv(raster, frame, part);
        return;
    }
    for (int y = part.y0; y < part.y1; y++) {
        memcpy(raster_row(raster, y) + part.x0, frame->pixels + (size_t)y * (size_t)frame->width + part.x0,
               (size_t)(part.x1 - part.x0) * sizeof(Rgba));
    }
}

static bool differ(const Rgba *a, const Rgba *b, int x0, int x1) {
    return memcmp(a + x0, b + x0, (size_t)(x1 - x0) * sizeof(Rgba)) != 0;
}

void raster_copy(Raster *to, const Raster *from, Rect part) {
    raster_update(to, &(Frame){.width = from->width, .height = from->height, .pixels = raster_row(from, 0)}, part);
}

bool raster_equal(const Raster *a, const Raster *b, Rect within) {
    for (int y = within.y0; y < within.y1; y++) {
        if (differ(raster_row(a, y), raster_row(b, y), within.x0, within.x1)) {
            return false;
        }
    }
    return true;
}

Rect raster_difference(const Raster *a, const Raster *b, Rect within) {
    Rect found = {.x0 = within.x1, .y0 = within.y1, .x1 = within.x0, .y1 = within.y0};
    for (int y = within.y0; y < within.y1; y++) {
        const Rgba *const first = raster_row(a, y), *const second = raster_row(b, y);
        if (!differ(first, second, within.x0, within.x1)) {
            continue;
        }
        found.y0 = MIN(found.y0, y);
        found.y1 = y + 1;
        if (differ(first, second, within.x0, found.x0)) {
            for (found.x0 = within.x0; !differ(first, second, found.x0, found.x0 + 1);) {
                found.x0++;
            }
        }
        if (differ(first, second, found.x1, within.x1)) {
            for (found.x1 = within.x1; !differ(first, second, found.x1 - 1, found.x1);) {
                found.x1--;
            }
        }
    }
    return rect_is_empty(found) ? (Rect){0} : found;
}
