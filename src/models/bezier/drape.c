#include "models/bezier/drape.h"

#include "base/wide.h"

enum { BATCH = 64 };

// A meander whose heading passed about 2.1 radians would cross itself.
static const double WIDEST_HEADING = 1.8;

// The base's heading out of the flag's plane, `along` of the way from the hoist to the top edge.
INLINE double heading(const Folds *folds, double along) {
    const double depth = fabs(folds->depth);
    // Folds narrow toward the top edge, where the rulings are long.
    const double swing = maths_sin(2 * PI * (folds->count * along * (0.85 + 0.15 * along) - folds->phase));
    // Deep folds have flat sides and round ends.
    const double squareness = 1.6 * depth * depth * depth * depth;
    const double wave = swing * sqrt((1 + squareness) / (1 + squareness * swing * swing));
    const double width = WIDEST_HEADING * depth * (1.6 - depth * (0.95 - 0.35 * depth));
    const double ease = (0.3 - 0.22 * depth) / folds->count;
    return width * wave * along / sqrt(along * along + ease * ease);
}

// The base is walked on the unit sphere, by longitude from straight down and latitude out of the flag's plane.
WIDE_KERNEL(walk_base, (Drape * drape), (drape)) {
    enum { HALVES = 2 * DRAPE_STEPS + 1 };
    double ahead[HALVES], aside[HALVES], longitude[DRAPE_STEPS + 1], latitude[DRAPE_STEPS + 1];
    const Folds folds = drape->folds;
#pragma omp simd
    for (int i = 0; i < HALVES; i++) {
        const double angle = heading(&folds, i / (HALVES - 1.0));
        ahead[i] = maths_cos(angle);
        aside[i] = maths_sin(angle);
    }
    longitude[0] = latitude[0] = 0;
    for (int i = 0; i < DRAPE_STEPS; i++) {
        const double sixth = drape->step / 6;
        latitude[i + 1] = latitude[i] + sixth * (aside[2 * i] + 4 * aside[2 * i + 1] + aside[2 * i + 2]);
        const double middle = (latitude[i] + latitude[i + 1]) / 2, square = middle * middle;
        const double secant = 1 + square * (0.5 + square * 5 / 24);
        longitude[i + 1] = longitude[i] + sixth * secant * (ahead[2 * i] + 4 * ahead[2 * i + 1] + ahead[2 * i + 2]);
    }
#pragma omp simd
    for (int i = 0; i <= DRAPE_STEPS; i++) {
        const double out = maths_sin(longitude[i]), down = maths_cos(longitude[i]);
        const double off = maths_sin(latitude[i]), level = maths_cos(latitude[i]);
        drape->ruling[i].x = level * out;
        drape->ruling[i].y = -level * down;
        drape->ruling[i].z = off;
        drape->turning[i].x = ahead[2 * i] * down - aside[2 * i] * off * out;
        drape->turning[i].y = ahead[2 * i] * out + aside[2 * i] * off * down;
        drape->turning[i].z = aside[2 * i] * level;
    }
}

void drape_prepare(Drape *drape, Folds folds) {
    drape->folds = folds;
    // Ripples can carry a point a little past the top edge.
    drape->step = maths_atan2(folds.size.x, folds.rise / 2) / DRAPE_STEPS;
    walk_base(drape);
}

// Hermite's cubic, so that even the finest net sees no facets.
INLINE Vec3 on_cone(const Drape *drape, double angle, double radius, double height) {
    const double place = angle / drape->step;
    const int index = (int)MIN(place, DRAPE_STEPS - 1);
    const double t = MIN(place - index, 1), s = 1 - t;
    const Vec3 *const ruling = drape->ruling + index, *const turning = drape->turning + index;
    const Vec3 across = vec3_add_scaled(vec3_scale(turning[0], s), turning[1], t);
    const Vec3 bulge = vec3_add_scaled(vec3_scale(turning[0], s), turning[1], -t);
    const Vec3 chord = vec3_add_scaled(ruling[0], vec3_sub(ruling[1], ruling[0]), t * t * (1 + 2 * s));
    const Vec3 within = vec3_add_scaled(chord, bulge, s * t * drape->step);
    const Vec3 direction = vec3_add_scaled(within, across, (place - index - t) * drape->step);
    // Height along the cone's normal stretches the cloth on the folds' crests, and along Z on their sides. The mean of
    // the two is better than either.
    const Vec3 upward = vec3_add(vec3_cross(direction, across), (Vec3){0, 0, 1});
    return vec3_add_scaled(vec3_scale(direction, radius), upward, height / 2);
}

WIDE_KERNEL(drape_batch, (const Drape *drape, Vec3 *points, size_t count), (drape, points, count)) {
    const double up = drape->folds.depth < 0 ? -1 : 1;
    const double apex_x = drape->folds.lead, apex_y = drape->folds.size.y / 2 + drape->folds.rise;
    const double gather = drape->folds.gather / MAX(drape->folds.size.x, drape->folds.size.y);
    double angle[BATCH], radius[BATCH];
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double out = points[i].x - apex_x, below = apex_y - up * points[i].y;
        angle[i] = maths_atan2(out, below);
        radius[i] = sqrt(out * out + below * below);
    }
    for (size_t i = 0; i < count; i++) {
        if (angle[i] > 0) {
            const Vec3 point = on_cone(drape, angle[i], radius[i], points[i].z);
            points[i] = (Vec3){apex_x + point.x / (1 + gather * fabs(point.y)), up * (apex_y + point.y), point.z};
        }
    }
}

void drape_apply(const Drape *drape, Vec3 *points, size_t count) {
    for (size_t first = 0; first < count; first += BATCH) {
        drape_batch(drape, points + first, MIN(count - first, (size_t)BATCH));
    }
}
