// Points and boxes. Mathematics is done in doubles; the float types are for drawing.
#pragma once

#include "base/maths.h"

// clang-format off
typedef struct Vec2 { double x, y; } Vec2;
typedef struct Vec3 { double x, y, z; } Vec3;
typedef struct Vec2f { float x, y; } Vec2f;
typedef struct Vec3f { float x, y, z; } Vec3f;
typedef struct Box { Vec3 low, high; } Box;

INLINE Vec2 vec2_add(Vec2 a, Vec2 b) { return (Vec2){a.x + b.x, a.y + b.y}; }
INLINE Vec2 vec2_sub(Vec2 a, Vec2 b) { return (Vec2){a.x - b.x, a.y - b.y}; }
INLINE Vec2 vec2_scale(Vec2 a, double s) { return (Vec2){a.x * s, a.y * s}; }
INLINE double vec2_dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
INLINE double vec2_cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
INLINE double vec2_length(Vec2 a) { return sqrt(vec2_dot(a, a)); }
INLINE double vec2_distance(Vec2 a, Vec2 b) { return vec2_length(vec2_sub(a, b)); }
INLINE Vec2 vec2_lerp(Vec2 a, Vec2 b, double t) { return (Vec2){maths_lerp(a.x, b.x, t), maths_lerp(a.y, b.y, t)}; }

INLINE Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINE Vec3 vec3_sub(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE Vec3 vec3_mul(Vec3 a, Vec3 b) { return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
INLINE Vec3 vec3_div(Vec3 a, Vec3 b) { return (Vec3){a.x / b.x, a.y / b.y, a.z / b.z}; }
INLINE Vec3 vec3_scale(Vec3 a, double s) { return (Vec3){a.x * s, a.y * s, a.z * s}; }
INLINE Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double s) { return vec3_add(a, vec3_scale(b, s)); }
INLINE Vec3 vec3_min(Vec3 a, Vec3 b) { return (Vec3){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)}; }
INLINE Vec3 vec3_max(Vec3 a, Vec3 b) { return (Vec3){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)}; }
INLINE double vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE double vec3_length(Vec3 a) { return sqrt(vec3_dot(a, a)); }
INLINE double vec3_distance(Vec3 a, Vec3 b) { return vec3_length(vec3_sub(a, b)); }
INLINE Vec3f vec3_narrow(Vec3 a) { return (Vec3f){(float)a.x, (float)a.y, (float)a.z}; }
INLINE Vec3 vec3_widen(Vec3f a) { return (Vec3){a.x, a.y, a.z}; }
// clang-format on

INLINE Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) {
    return (Vec3){maths_lerp(a.x, b.x, t), maths_lerp(a.y, b.y, t), maths_lerp(a.z, b.z, t)};
}

// Zero stays zero.
INLINE Vec3 vec3_unit(Vec3 a) {
    const double length = vec3_length(a);
    return vec3_scale(a, length > 0 ? 1 / length : 0);
}

// Some unit vector at right angles to `a`, which is not zero.
INLINE Vec3 vec3_perpendicular(Vec3 a) {
    return vec3_unit(fabs(a.x) > fabs(a.z) ? (Vec3){-a.y, a.x, 0} : (Vec3){0, -a.z, a.y});
}

INLINE Box box_empty(void) {
    return (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

INLINE bool box_is_empty(Box box) {
    return box.low.x > box.high.x;
}

INLINE Box box_union(Box a, Box b) {
    return (Box){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

INLINE Box box_add(Box box, Vec3 point) {
    return box_union(box, (Box){point, point});
}

INLINE Vec3 box_centre(Box box) {
    return vec3_scale(vec3_add(box.low, box.high), 0.5);
}

INLINE Vec3 box_size(Box box) {
    return vec3_sub(box.high, box.low);
}

// Corners are numbered 0 to 7.
INLINE Vec3 box_corner(Box box, int corner) {
    return (Vec3){corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                  corner & 4 ? box.high.z : box.low.z};
}
