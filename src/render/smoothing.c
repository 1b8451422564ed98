#include "render/smoothing.h"

#include "base/wide.h"

#include <string.h>

// A cut is stored as 1 to CUT_LAST, from one pixel's centre to the next's.
enum { CUT_LAST = 255, CUT_MIDDLE = (1 + CUT_LAST) / 2 };

// So close to a centre, the rasteriser may have put that pixel on either side.
enum { CUT_DOUBT = 3 };

// How far from the truth a valley's cut may be.
enum { VALLEY_DOUBT = 24 };

// Depths that agree this closely belong to one surface.
static const float SAME_DEPTH = 1.00001F;

// The tangent of the least angle between two surfaces whose meeting is smoothed.
static const float VALLEY_SHARPNESS = 0.5F;

// The same for a sliver and the surface that it runs into.
static const float SLIVER_STEEPNESS = 3;

// Four pixels in a line across an outline, which passes between the middle two.
typedef struct Gap {
    uint32_t pixel[4];
    uint32_t cut;  // Its index in the smoother's cuts.
    Rgba drawn[4]; // Their colours before any smoothing.
} Gap;

// A pixel that shows a face seen almost edge on, which runs into another surface before the next pixel's centre.
typedef struct Sliver {
    Gap gap; // Toward that next pixel.
    float fraction;
} Sliver;

// One way of walking the region: along the outline's longer extent, with the gaps across it.
typedef struct Walk {
    int first, end, low, high; // Along, then across.
    uint32_t step, stride;     // In pixels, along and across.
    uint32_t axis;
} Walk;

// An outline is hidden where one surface runs in front of it on both sides. Each side's slope is carried up to the
// cut, so that a layer just beneath a slanted sheet does not blur the sheet.
static bool is_visible(const float *depths, const Gap *gap, float fraction, float depth, float clearly_behind) {
    const float a = depths[gap->pixel[1]], b = depths[gap->pixel[2]];
    const float from_a = a + (a - depths[gap->pixel[0]]) * fraction;
    const float from_b = b + (b - depths[gap->pixel[3]]) * (1 - fraction);
    return MIN(from_a, from_b) <= depth * SAME_DEPTH || MIN(a, b) < depth * clearly_behind;
}

static uint8_t cut_at(float fraction) {
    return (uint8_t)(1.5F + fraction * (CUT_LAST - 1));
}

// Out of 256: what the nearer pixel loses to a cut.
static int share_of(int cut) {
    return abs(cut - CUT_MIDDLE) * 128 / (CUT_MIDDLE - 1);
}

static bool is_in_doubt(int cut) {
    return abs(cut - CUT_MIDDLE) > CUT_MIDDLE - CUT_DOUBT;
}

// In the gap on the other side of the pixel that is nearer to `cut`.
static int opposite_cut(const uint8_t *cuts, const Gap *gap, int cut) {
    return cuts[2 * gap->pixel[cut < CUT_MIDDLE ? 0 : 2] + gap->cut % 2];
}

// Of several outlines in one gap, the one nearest to the farther pixel bounds what is in front.
static void record_cut(Smoother *smoother, const float *depths, const Gap *gap, float fraction) {
    const uint8_t cut = cut_at(fraction);
    uint8_t *const known = &smoother->cuts[gap->cut];
    if (*known == 0) {
        ARRAY_PUSH(smoother->gaps, *gap);
        *known = cut;
    }
    *known = depths[gap->pixel[1]] > depths[gap->pixel[2]] ? MAX(*known, cut) : MIN(*known, cut);
}

static Gap gap_after(const Walk *walk, int along, int before) {
    Gap gap = {0};
    for (int i = 0; i < 4; i++) {
        const int line = MIN(MAX(before + i - 1, walk->low), walk->high - 1);
        gap.pixel[i] = (uint32_t)(along - walk->first) * walk->step + (uint32_t)(line - walk->low) * walk->stride;
    }
    gap.cut = 2 * gap.pixel[1] + walk->axis;
    return gap;
}

// A sliver's far side has no outline, and no room for a valley's two flat sides. But its slope is known from the
// outline at `across` and the pixel beside it, which stands just in front of the plane of the two beyond.
static void find_slivers(Smoother *smoother, const Walk *walk, int along, double across, float depth,
                         const float *depths, float unit) {
    for (int side = 0; side < 2; side++) {
        const int own = (int)across + side, before = own + side - 1;
        const Gap gap = gap_after(walk, along, before);
        const float here = depths[gap.pixel[2 - side]], next = depths[gap.pixel[1 + side]];
        const float far_slope = next - depths[gap.pixel[3 * side]], height = here - next - far_slope;
        const float closing = (depth - here) / (float)MAX(fabs(own - across), 1e-3) - far_slope;
        if (before >= walk->low && before < walk->high - 1 && next > 0 && closing > SLIVER_STEEPNESS * unit * here &&
            height > (SAME_DEPTH - 1) * here && height < closing) {
            ARRAY_PUSH(smoother->slivers, (Sliver){gap, side ? height / closing : 1 - height / closing});
        }
    }
}

// The ends are (along, across, depth).
static void walk_outline(Smoother *smoother, const Walk *walk, Vec3 a, Vec3 b, const float *depths, float unit) {
    const Vec3 from = a.x < b.x ? a : b, span = vec3_sub(a.x < b.x ? b : a, from);
    const int first = (int)maths_clamp(ceil(from.x - 0.5), walk->first, walk->end);
    const int end = (int)maths_clamp(ceil(MAX(a.x, b.x) - 0.5), walk->first, walk->end);
    for (int along = first; along < end; along++) {
        const double t = (along + 0.5 - from.x) / span.x, across = from.y + t * span.y - 0.5;
        if (!(across >= walk->low && across < walk->high - 1)) {
            continue;
        }
        const Gap gap = gap_after(walk, along, (int)across);
        const float fraction = (float)(across - (int)across), depth = (float)(from.z + t * span.z);
        if (is_visible(depths, &gap, fraction, depth, 1 - 3 * unit)) {
            record_cut(smoother, depths, &gap, fraction);
            find_slivers(smoother, walk, along, across, depth, depths, unit);
        }
    }
}

// The second difference of depth: positive in a valley, and zero on a plane.
INLINE float bend(const float *depth, ptrdiff_t stride) {
    return depth[-stride] - 2 * depth[0] + depth[stride];
}

// Where two surfaces cut through each other there is no outline, but depth has a sharp valley between two flat sides.
// It is taken in the gap where it is sharpest. `unit` is depth's relative step at 45 degrees.
static bool is_valley(const float *depth, ptrdiff_t across, float unit, float *fraction) {
    const float before = bend(depth - across, across), a = bend(depth, across);
    const float b = bend(depth + across, across), after = bend(depth + 2 * across, across), kink = a + b;
    const float step = depth[0] * unit, slopes = (depth[0] - depth[-across]) * (depth[2 * across] - depth[across]);
    *fraction = MIN(MAX(b / kink, 0), 1);
    return MAX(fabsf(before), fabsf(after)) < 0.3F * kink && MIN(a, b) > -0.1F * kink && a >= after && b > before &&
           kink * step > VALLEY_SHARPNESS * (step * step + slopes);
}

static bool is_sharpest_axis(const float *depth, ptrdiff_t across, ptrdiff_t along) {
    const float a = bend(depth, across), b = bend(depth + across, across);
    const float *const nearer = a > b ? depth : depth + across;
    return a + b >= bend(nearer, along) + MAX(bend(nearer - along, along), bend(nearer + along, along));
}

// An outline in a valley's gap is exact if it is the valley itself. Otherwise it is a seam of one of the two surfaces,
// and the valley counts instead, along one axis.
static void record_valley(Smoother *smoother, const float *depths, const Gap *gap, float fraction, bool sharpest) {
    uint8_t *const known = &smoother->cuts[gap->cut];
    if (is_in_doubt(cut_at(fraction)) && opposite_cut(smoother->cuts, gap, cut_at(fraction))) {
        return; // It is the foot of a step in that other gap.
    }
    if (*known == 0 && sharpest) {
        record_cut(smoother, depths, gap, fraction);
    } else if (*known != 0 && abs(*known - cut_at(fraction)) > VALLEY_DOUBT) {
        *known = sharpest ? cut_at(fraction) : CUT_MIDDLE;
    }
}

// Sets bit 0 or 1 where the gap below or to the right may hold a valley.
WIDE_KERNEL(flag_valleys, (const float *depths, ptrdiff_t row, ptrdiff_t count, float unit, uint8_t *restrict flags),
            (depths, row, count, unit, flags)) {
#pragma omp simd
    for (ptrdiff_t i = 0; i < count; i++) {
        const float *const at = depths + i, least = VALLEY_SHARPNESS * unit * at[0];
        flags[i] = (uint8_t)((at[-row] - at[0] - at[row] + at[2 * row] > least) |
                             (at[-1] - at[0] - at[1] + at[2] > least) << 1);
    }
}

static void find_valleys(Smoother *smoother, Rect region, const float *depths, float unit) {
    const ptrdiff_t row = rect_width(region), count = row - 2 * SMOOTHING_REACH + 1;
    ARRAY_RESIZE(smoother->flags, (size_t)row + sizeof(uint64_t));
    uint8_t *const flags = memset(smoother->flags.items, 0, smoother->flags.count);
    for (ptrdiff_t y = SMOOTHING_REACH - 1; y < rect_height(region) - SMOOTHING_REACH; y++) {
        const ptrdiff_t start = y * row + SMOOTHING_REACH - 1;
        flag_valleys(depths + start, row, count, unit, flags);
        for (ptrdiff_t x = 0; x < count; x++) {
            uint64_t eight = 0;
            memcpy(&eight, flags + x, sizeof eight);
            x += eight ? 0 : 7;
            for (uint32_t axis = 0; eight && axis < 2; axis++) {
                const uint32_t pixel = (uint32_t)(start + x), step = axis ? 1 : (uint32_t)row;
                const Gap gap = {.pixel = {pixel - step, pixel, pixel + step, pixel + 2 * step},
                                 .cut = 2 * pixel + axis};
                float fraction = 0;
                if (flags[x] >> axis & 1 && is_valley(depths + pixel, step, unit, &fraction)) {
                    record_valley(smoother, depths, &gap, fraction,
                                  is_sharpest_axis(depths + pixel, step, axis ? row : 1));
                }
            }
        }
    }
}

// `share` is out of 256.
static Rgba mix(Rgba own, Rgba other, int share) {
    const int kept = 256 - share;
    return (Rgba){
        (uint8_t)((own.r * kept + other.r * share + 128) >> 8), (uint8_t)((own.g * kept + other.g * share + 128) >> 8),
        (uint8_t)((own.b * kept + other.b * share + 128) >> 8), (uint8_t)((own.a * kept + other.a * share + 128) >> 8)};
}

// A pixel that is cut on both sides loses both shares. If the other is still to come, it will thin this one too.
static void blend_gap(const Gap *gap, const uint8_t *cuts, Rgba *colors) {
    const int cut = cuts[gap->cut], own = cut < CUT_MIDDLE ? 1 : 2, other = 3 - own;
    const int opposite = opposite_cut(cuts, gap, cut);
    const bool to_come = opposite != 0 && (opposite < CUT_MIDDLE) != (cut < CUT_MIDDLE);
    const int share = share_of(cut) * 256 / (256 - (to_come ? share_of(opposite) : 0));
    Rgba *const pixel = &colors[gap->pixel[own]];
    *pixel = mix(is_in_doubt(cut) ? gap->drawn[2 * own - other] : *pixel, gap->drawn[other], share);
}

void smoother_apply(Smoother *smoother, const Outlines *outlines, const View *view, Rect region, Rgba *colors,
                    const float *depths) {
    if (!smoother->cuts) {
        smoother->cuts = NEW_ARRAY(uint8_t, 2 * (size_t)view->width * (size_t)view->height);
    }
    const uint32_t row = (uint32_t)rect_width(region);
    const Walk level = {region.x0, region.x1, region.y0, region.y1, 1, row, 0};
    const Walk upright = {region.y0, region.y1, region.x0, region.x1, row, 1, 1};
    const float unit = (float)(1 / view->focal);
    smoother->gaps.count = smoother->slivers.count = 0;
    for (size_t i = 0; i < outlines->edges.count; i++) {
        const Projected a = outlines->edges.items[i].from, b = outlines->edges.items[i].to;
        if (fabsf(b.x - a.x) >= fabsf(b.y - a.y)) {
            walk_outline(smoother, &level, (Vec3){a.x, a.y, a.depth}, (Vec3){b.x, b.y, b.depth}, depths, unit);
        } else {
            walk_outline(smoother, &upright, (Vec3){a.y, a.x, a.depth}, (Vec3){b.y, b.x, b.depth}, depths, unit);
        }
    }
    for (size_t i = 0; i < smoother->slivers.count; i++) {
        const Sliver *const sliver = &smoother->slivers.items[i];
        if (!smoother->cuts[sliver->gap.cut]) {
            record_cut(smoother, depths, &sliver->gap, sliver->fraction);
        }
    }
    find_valleys(smoother, region, depths, unit);
    for (size_t i = 0; i < smoother->gaps.count; i++) {
        Gap *const gap = &smoother->gaps.items[i];
        for (int k = 0; k < 4; k++) {
            gap->drawn[k] = colors[gap->pixel[k]];
        }
    }
    for (size_t i = 0; i < smoother->gaps.count; i++) {
        const Gap *const gap = &smoother->gaps.items[i];
        blend_gap(gap, smoother->cuts, colors);
        smoother->cuts[gap->cut] = 0;
    }
}

void smoother_free(Smoother *smoother) {
    free(smoother->cuts);
    free(smoother->gaps.items);
    free(smoother->slivers.items);
    free(smoother->flags.items);
}
