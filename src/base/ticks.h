// Time as a whole number of ticks. A second has 2^9 3^2 5^5 7^2 of them, so decimal times to five places, the
// simulation's step and the frames of all usual rates (the 1001 ratios too) are exact, and sums never drift.
#pragma once

#include <stdint.h>

typedef int64_t Ticks;

#define TICKS_PER_SECOND ((Ticks)705600000)
#define STEPS_PER_SECOND 120
#define TICKS_PER_STEP (TICKS_PER_SECOND / STEPS_PER_SECOND)
#define STEP_SECONDS (1.0 / STEPS_PER_SECOND)

// Frames per second, in lowest terms; both are positive.
typedef struct Rate {
    int numerator, denominator;
} Rate;

// To the nearest tick, for |seconds| < 10^9.
Ticks ticks_from_seconds(double seconds);

static inline double ticks_seconds(Ticks time) {
    return (double)time / (double)TICKS_PER_SECOND;
}

// frame / rate, to the nearest tick.
Ticks ticks_of_frame(int64_t frame, Rate rate);

// time x rate, with halves rounded up: how many frames a clip of that length has.
int64_t ticks_frame_count(Ticks time, Rate rate);
