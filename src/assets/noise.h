// Smooth seeded noise over the plane, for generated pictures.
#pragma once

#include "base/vector.h"

// Random slopes on a lattice that repeats every NOISE_PERIOD.
enum { NOISE_PERIOD = 64 };

typedef struct Noise {
    Vec2f slopes[NOISE_PERIOD * NOISE_PERIOD];
} Noise;

void noise_seed(Noise *noise, unsigned seed);

// Adds `weight` times Perlin's gradient noise, which lies within about -0.7 to 0.7 and has features about 1 apart, at
// `count` places from `start` in steps of `step`.
void noise_add(const Noise *noise, Vec2 start, Vec2 step, double weight, float *sums, size_t count);
