#include "scene/scene.h"

#include <string.h>

enum { PARTS = 1000000, FASTEST = 1000, SLOWEST_PERIOD = 100 };

static Rate lowest_terms(long numerator, long denominator) {
    long divisor = numerator;
    for (long rest = denominator; rest;) {
        const long next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (Rate){(int)(numerator / divisor), (int)(denominator / divisor)};
}

static Rate from_decimal(double fps) {
    return fps == 23.976  ? (Rate){24000, 1001}
           : fps == 29.97 ? (Rate){30000, 1001}
           : fps == 59.94 ? (Rate){60000, 1001}
                          : lowest_terms(lround(fps * PARTS), PARTS);
}

bool rate_parse(const char *text, Rate *rate, Error *error) {
    char *end = NULL;
    const double numerator = strtod(text, &end);
    const bool ratio = *end == '/';
    const double denominator = ratio ? strtod(end + 1, &end) : 1;
    const bool whole = numerator == floor(numerator) && denominator == floor(denominator) && denominator >= 1 &&
                       numerator < 1e9 && denominator <= PARTS;
    if (end == text || *end || text[strspn(text, "0123456789./e+-")] || (ratio && !whole)) {
        return error_input(error, "\"%.100s\" is not a frame rate; write one as 30, 29.97 or 30000/1001", text);
    }
    const double fps = numerator / denominator;
    if (fps < 1.0 / SLOWEST_PERIOD || fps > FASTEST) {
        return error_input(error, "%.100s is out of range; it must be from %g to %d", text, 1.0 / SLOWEST_PERIOD,
                           FASTEST);
    }
    *rate = ratio ? lowest_terms((long)numerator, (long)denominator) : from_decimal(fps);
    return true;
}
