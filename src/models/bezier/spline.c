#include "models/bezier/spline.h"

#include "base/wide.h"

// Row i of the banded matrix keeps columns i - BAND to i + BAND.
enum { BAND = 3 };

// Where a parameter, counted in patches, falls: the patch, and 0 to 1 within it.
static size_t locate(double place, int patches, double *within) {
    const double patch = MIN(floor(place), patches - 1);
    *within = place - patch;
    return (size_t)patch;
}

static Blend net_blend(double place, int patches) {
    double t;
    const size_t patch = locate(place, patches, &t);
    const double s = 1 - t;
    return (Blend){patch, {s * s * s / 6, (4 - 3 * t * t * (1 + s)) / 6, (4 - 3 * s * s * (1 + t)) / 6, t * t * t / 6}};
}

static Blends bezier_blends(Arena *arena, int patches) {
    static const Blend WINDOW[4] = {
        {0, {1.0 / 6, 4.0 / 6, 1.0 / 6, 0}},
        {0, {0, 2.0 / 3, 1.0 / 3, 0}},
        {0, {0, 1.0 / 3, 2.0 / 3, 0}},
        {0, {0, 1.0 / 6, 4.0 / 6, 1.0 / 6}},
    };
    const size_t count = 3 * (size_t)patches + 1;
    Blend *const blends = ARENA_RAW(arena, Blend, count);
    for (size_t i = 0; i < count; i++) {
        const size_t patch = MIN(i / 3, (size_t)patches - 1);
        blends[i] = WINDOW[i - 3 * patch];
        blends[i].first = patch;
    }
    return (Blends){count, blends};
}

static Blends sample_blends(Arena *arena, int patches, int samples) {
    const size_t count = (size_t)patches * (size_t)samples + 1;
    Blend *const blends = ARENA_RAW(arena, Blend, count);
    for (size_t i = 0; i < count; i++) {
        double t;
        const size_t patch = locate((double)i / samples, patches, &t);
        const double s = 1 - t;
        blends[i] = (Blend){3 * patch, {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t}};
    }
    return (Blends){count, blends};
}

// LU in place. A B-spline's collocation matrix is totally positive, so it needs no pivoting (de Boor and Pinkus).
static void factorise(double (*band)[2 * BAND + 1], size_t count) {
    for (size_t pivot = 0; pivot < count; pivot++) {
        for (size_t below = 1; below <= BAND && pivot + below < count; below++) {
            double *const row = band[pivot + below] + BAND - below;
            row[0] /= band[pivot][BAND];
            for (size_t right = 1; right <= BAND; right++) {
                row[right] -= row[0] * band[pivot][BAND + right];
            }
        }
    }
}

// Every join, and one more node near each end. For a single patch these are Chebyshev's points, which ring least.
static double node_place(int index, int patches) {
    const double inset = patches == 1 ? 0.25 : 0.3;
    return index == 1 ? inset : index == patches + 1 ? patches - inset : maths_clamp(index - 1, 0, patches);
}

SplineAxis spline_axis(Arena *arena, int patches, int samples) {
    const size_t count = (size_t)patches + 3;
    double *const nodes = ARENA_RAW(arena, double, count);
    double(*const band)[2 * BAND + 1] = arena_zeroed(arena, count, sizeof *band);
    for (size_t i = 0; i < count; i++) {
        const double place = node_place((int)i, patches);
        nodes[i] = place / patches;
        const Blend blend = net_blend(place, patches);
        for (size_t k = 0; k < 4; k++) {
            band[i][BAND + blend.first + k - i] = blend.weight[k];
        }
    }
    factorise(band, count);
    return (SplineAxis){.node_count = count,
                        .nodes = nodes,
                        .to_bezier = bezier_blends(arena, patches),
                        .to_samples = sample_blends(arena, patches, samples),
                        .factors = (const double(*)[2 * BAND + 1]) band};
}

INLINE void subtract_line(double *restrict line, const double *restrict other, double factor, size_t length) {
#pragma omp simd
    for (size_t i = 0; i < length; i++) {
        line[i] -= factor * other[i];
    }
}

WIDE_KERNEL(substitute, (const SplineAxis *axis, double *grid, size_t length), (axis, grid, length)) {
    for (size_t row = 0; row < axis->node_count; row++) {
        for (size_t back = 1; back <= MIN(row, (size_t)BAND); back++) {
            subtract_line(grid + row * length, grid + (row - back) * length, axis->factors[row][BAND - back], length);
        }
    }
    for (size_t row = axis->node_count; row-- > 0;) {
        double *const line = grid + row * length;
        for (size_t ahead = 1; ahead <= BAND && row + ahead < axis->node_count; ahead++) {
            subtract_line(line, line + ahead * length, axis->factors[row][BAND + ahead], length);
        }
        const double scale = 1 / axis->factors[row][BAND];
#pragma omp simd
        for (size_t i = 0; i < length; i++) {
            line[i] *= scale;
        }
    }
}

void spline_interpolate(const SplineAxis *axis, Vec3 *grid, size_t line_length) {
    substitute(axis, (double *)grid, 3 * line_length);
}

WIDE_KERNEL(blend_lines, (Blends blends, const double *restrict from, size_t length, double *restrict to),
            (blends, from, length, to)) {
    for (size_t line = 0; line < blends.count; line++, to += length) {
        const Blend blend = blends.items[line];
        const double *const first = from + blend.first * length;
#pragma omp simd
        for (size_t i = 0; i < length; i++) {
            to[i] = (blend.weight[0] * first[i] + blend.weight[1] * first[length + i]) +
                    (blend.weight[2] * first[2 * length + i] + blend.weight[3] * first[3 * length + i]);
        }
    }
}

void spline_blend(Blends blends, const Vec3 *from, size_t line_length, Vec3 *to) {
    blend_lines(blends, (const double *)from, 3 * line_length, (double *)to);
}

void spline_transpose(const Vec3 *from, size_t lines, size_t line_length, Vec3 *to) {
    for (size_t i = 0; i < line_length; i++) {
        for (size_t line = 0; line < lines; line++) {
            to[i * lines + line] = from[line * line_length + i];
        }
    }
}
