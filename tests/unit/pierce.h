// Whether a segment passes through a triangle, from the signs of tetrahedra's volumes.
#pragma once

#include "base/vector.h"

static inline double volume(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), vec3_sub(d, a));
}

static inline bool pierces(Vec3 p, Vec3 q, Vec3 a, Vec3 b, Vec3 c) {
    const double side = volume(p, q, a, b);
    return volume(a, b, c, p) * volume(a, b, c, q) < -1e-24 && side * volume(p, q, b, c) > 0 &&
           side * volume(p, q, c, a) > 0;
}
