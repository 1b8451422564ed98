#include "assets/noise.h"

#include "base/hash.h"
#include "base/wide.h"

void noise_seed(Noise *noise, unsigned seed) {
    for (uint64_t i = 0; i < NOISE_PERIOD * NOISE_PERIOD; i++) {
        const double angle = 2 * PI * hash_noise(seed, i);
        noise->slopes[i] = (Vec2f){(float)maths_cos(angle), (float)maths_sin(angle)};
    }
}

INLINE float corner(const float *slopes, int column, int row, float x, float y) {
    const int index = 2 * ((row & (NOISE_PERIOD - 1)) * NOISE_PERIOD + (column & (NOISE_PERIOD - 1)));
    return slopes[index] * x + slopes[index + 1] * y;
}

INLINE float ease(float from, float to, float t) {
    return from + (to - from) * t * t * t * (10 + t * (6 * t - 15));
}

WIDE_KERNEL(add_line, (const float *restrict slopes, Vec2f start, Vec2f step, float weight, float *sums, int count),
            (slopes, start, step, weight, sums, count)) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float across = start.x + step.x * (float)i, up = start.y + step.y * (float)i;
        const int column = (int)floorf(across), row = (int)floorf(up);
        const float x = across - (float)column, y = up - (float)row;
        const float low = ease(corner(slopes, column, row, x, y), corner(slopes, column + 1, row, x - 1, y), x);
        const float high =
            ease(corner(slopes, column, row + 1, x, y - 1), corner(slopes, column + 1, row + 1, x - 1, y - 1), x);
        sums[i] += weight * ease(low, high, y);
    }
}

void noise_add(const Noise *noise, Vec2 start, Vec2 step, double weight, float *sums, size_t count) {
    add_line((const float *)noise->slopes, (Vec2f){(float)start.x, (float)start.y},
             (Vec2f){(float)step.x, (float)step.y}, (float)weight, sums, (int)count);
}
