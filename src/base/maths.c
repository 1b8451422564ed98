#include "base/maths.h"

// ln 2, split so that the first part times a small whole number is exact.
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;

double maths_exp(double x) {
    const double bounded = maths_clamp(x, -1000, 1000);
    const double doublings = maths_nearest(bounded / (LN2_HIGH + LN2_LOW));
    const double rest = (bounded - doublings * LN2_HIGH) - doublings * LN2_LOW;
    double sum = 1;
    for (int power = 14; power > 0; power--) {
        sum = 1 + rest / power * sum;
    }
    return ldexp(sum, (int)doublings);
}

double maths_log(double x) {
    int doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa < M_SQRT1_2) {
        mantissa *= 2;
        doublings--;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) {
        sum = 1.0 / power + ratio * ratio * sum;
    }
    return doublings * LN2_HIGH + (doublings * LN2_LOW + 2 * ratio * sum);
}
