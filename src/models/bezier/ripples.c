#include "models/bezier/ripples.h"

#include "base/wide.h"

// One number for each row.
typedef double Column[RIPPLES_MOST_ROWS];

typedef struct Walk {
    Column x, y, z;
} Walk;

// Nothing at the hoist, and most at the fly, which is free to whip.
INLINE double envelope(double along, double onset) {
    return along * along / (along * along + onset * onset) * (0.85 + 0.3 * along * along);
}

// Moves every row on by `length` metres of cloth, whose middle is at `x`.
WIDE_KERNEL(walk_on, (const Ripples *ripples, Lattice lattice, double x, double length, Walk *walk),
            (ripples, lattice, x, length, walk)) {
    Column slope_x, slope_y;
    for (size_t row = 0; row < lattice.row_count; row++) {
        slope_x[row] = slope_y[row] = 0;
    }
    const double height = envelope(x / ripples->size.x, ripples->onset);
    const double growth = (envelope((x + length / 2) / ripples->size.x, ripples->onset) -
                           envelope((x - length / 2) / ripples->size.x, ripples->onset)) /
                          length;
    for (size_t i = 0; i < ripples->count; i++) {
        const Ripple wave = ripples->waves[i];
        const Vec2 slope = vec2_scale(wave.turns_per_metre, wave.slope / vec2_length(wave.turns_per_metre));
        const double phase = wave.phase + wave.turns_per_metre.x * x;
        // A wave's growth has a slope too. Without it, each row would be left standing off to one side.
        const double rising = growth * wave.slope / (2 * PI * vec2_length(wave.turns_per_metre));
#pragma omp simd
        for (size_t row = 0; row < lattice.row_count; row++) {
            const double angle = 2 * PI * (phase + wave.turns_per_metre.y * lattice.y[row]);
            const double swing = height * maths_sin(angle);
            slope_x[row] += slope.x * swing - rising * maths_cos(angle);
            slope_y[row] += slope.y * swing;
        }
    }
    const double per_height = 2 / ripples->size.y;
#pragma omp simd
    for (size_t row = 0; row < lattice.row_count; row++) {
        // The hems flutter more than the middle, which therefore reaches further downwind.
        const double edge = lattice.y[row] * per_height, gain = (0.93 + 0.16 * edge * edge) / 2;
        // The row's direction is +X turned about the crest, by Cayley's formula. Turning about the crest, and not about
        // Y, is what keeps a slanted wave from shearing the cloth.
        const double a = slope_x[row] * gain, b = slope_y[row] * gain, step = length / (1 + a * a + b * b);
        walk->x[row] += (1 - a * a + b * b) * step;
        walk->y[row] -= 2 * a * b * step;
        walk->z[row] += 2 * a * step;
    }
}

// What a column spends, on average, in rising and falling over slanted crests, as a share of its length.
static double column_loss(const Ripples *ripples) {
    double loss = 0;
    for (size_t i = 0; i < ripples->count; i++) {
        const Ripple wave = ripples->waves[i];
        const double slope = wave.slope * wave.turns_per_metre.y / vec2_length(wave.turns_per_metre);
        loss += slope * slope / 4;
    }
    return loss;
}

void ripples_apply(const Ripples *ripples, Lattice lattice, Vec3 *points) {
    Walk walk;
    for (size_t row = 0; row < lattice.row_count; row++) {
        walk.x[row] = walk.z[row] = 0;
        walk.y[row] = lattice.y[row];
    }
    const double loss = column_loss(ripples);
    const int steps = 1 + (int)(40 / lattice.column_count);
    for (size_t column = 0; column < lattice.column_count; column++) {
        for (int step = 0; column > 0 && step < steps; step++) {
            const double length = (lattice.x[column] - lattice.x[column - 1]) / steps;
            walk_on(ripples, lattice, lattice.x[column - 1] + (step + 0.5) * length, length, &walk);
        }
        const double along = lattice.x[column] / ripples->size.x, grown = envelope(along, ripples->onset);
        const double belly = ripples->belly * maths_smoothstep(1.3 * along), shrink = loss * grown * grown;
        for (size_t row = 0; row < lattice.row_count; row++) {
            const double edge = 2 * lattice.y[row] / ripples->size.y;
            *points++ =
                (Vec3){walk.x[row], walk.y[row] - shrink * lattice.y[row], walk.z[row] + belly * (0.6 - edge * edge)};
        }
    }
}
