// Elementary functions made of +, -, *, / and sqrt alone, so that geometry has the same bits with every libm,
// compiler and instruction set. They are good to a few units in the last place, and those defined here vectorise.
// libm's sqrt, fabs, floor, ceil, round, fmod and copysign are exact and may be used beside them.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define PI 3.14159265358979323846
#define INLINE static inline __attribute__((always_inline))

// For any arithmetic type. They evaluate an argument twice. GLib and <sys/param.h> define the same two.
#undef MIN
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

INLINE double maths_clamp(double x, double low, double high) {
    return MIN(MAX(x, low), high);
}

// Exact at t = 0 and t = 1, and when a equals b.
INLINE double maths_lerp(double a, double b, double t) {
    return t < 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t);
}

// 0 up to x = 0, 1 from x = 1, level at both.
INLINE double maths_smoothstep(double x) {
    const double t = maths_clamp(x, 0, 1);
    return t * t * (3 - 2 * t);
}

INLINE double maths_radians(double degrees) {
    return degrees / 180 * PI;
}

INLINE double maths_degrees(double radians) {
    return radians / PI * 180;
}

// The nearest whole number, for |x| < 2^51.
INLINE double maths_nearest(double x) {
    const double shift = 0x1.8p52;
    return (x + shift) - shift;
}

// sin(x) / x from its series, for |x| <= pi / 2, given x squared.
INLINE double maths_sinc_series(double square) {
    double sum = 1 / 51090942171709440000.0;
    sum = 1 / 121645100408832000.0 - square * sum;
    sum = 1 / 355687428096000.0 - square * sum;
    sum = 1 / 1307674368000.0 - square * sum;
    sum = 1 / 6227020800.0 - square * sum;
    sum = 1 / 39916800.0 - square * sum;
    sum = 1 / 362880.0 - square * sum;
    sum = 1 / 5040.0 - square * sum;
    sum = 1 / 120.0 - square * sum;
    sum = 1 / 6.0 - square * sum;
    return 1 - square * sum;
}

// sin(x + offset pi), for an offset of 0 or 0.5. Pi is split so that the first product is exact for |x| < 10^6.
INLINE double maths_shifted_sin(double x, double offset) {
    const double halves = maths_nearest(x * (1 / PI) + offset);
    const double rest = (x - (halves - offset) * 0x1.921fb544p1) - (halves - offset) * 0x1.0b4611a626331p-33;
    const double odd = fabs(halves - 2 * maths_nearest(halves * 0.5));
    return (1 - 2 * odd) * rest * maths_sinc_series(rest * rest);
}

INLINE double maths_sin(double x) {
    return maths_shifted_sin(x, 0);
}

INLINE double maths_cos(double x) {
    const double value = maths_shifted_sin(x, 0.5);
    return x == 0 ? 1 : value;
}

// sin(x) / x, and 1 at 0.
INLINE double maths_sinc(double x) {
    const double ratio = maths_sin(x) / (x == 0 ? 1 : x);
    return x == 0 ? 1 : ratio;
}

// In [-pi, pi]; 0 at the origin.
INLINE double maths_atan2(double y, double x) {
    const double large = MAX(fabs(x), fabs(y));
    const double ratio = MIN(fabs(x), fabs(y)) / (large == 0 ? 1 : large);
    // Halving the angle twice leaves a tangent under 0.2, where the series is short.
    const double half = ratio / (1 + sqrt(1 + ratio * ratio));
    const double quarter = half / (1 + sqrt(1 + half * half));
    double sum = 0;
#pragma GCC unroll 12
    for (int power = 23; power > 0; power -= 2) {
        sum = 1.0 / power - quarter * quarter * sum;
    }
    const double octant = 4 * quarter * sum;
    const double quadrant = fabs(y) > fabs(x) ? PI / 2 - octant : octant;
    return copysign(x < 0 ? PI - quadrant : quadrant, y);
}

// The argument is clamped to [-1, 1].
INLINE double maths_acos(double x) {
    const double cosine = maths_clamp(x, -1, 1);
    return maths_atan2(sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double maths_exp(double x);

// For x > 0.
double maths_log(double x);
