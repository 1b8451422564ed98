#include "base/ticks.h"

#include <math.h>

static int64_t scale_rounded(int64_t value, int64_t numerator, int64_t denominator) {
    return (int64_t)(((__int128)value * numerator + denominator / 2) / denominator);
}

Ticks ticks_from_seconds(double seconds) {
    return llround(seconds * (double)TICKS_PER_SECOND);
}

Ticks ticks_of_frame(int64_t frame, Rate rate) {
    return scale_rounded(frame, TICKS_PER_SECOND * rate.denominator, rate.numerator);
}

int64_t ticks_frame_count(Ticks time, Rate rate) {
    return scale_rounded(time, rate.numerator, TICKS_PER_SECOND * rate.denominator);
}
