// Lines and convex polygons in a plane.
#pragma once

#include "base/memory.h"
#include "base/vector.h"

// The points p with normal . p = offset. The normal has unit length and points to the positive side.
typedef struct Line {
    Vec2 normal;
    double offset;
} Line;

// Convex and counter-clockwise, or empty. It does not own its points.
typedef struct Polygon {
    const Vec2 *points;
    size_t count;
    Vec2 low, high;
} Polygon;

// A height that is linear over the plane.
typedef struct Ramp {
    Vec2 slope;
    double base;
} Ramp;

INLINE double ramp_at(Ramp ramp, Vec2 point) {
    return vec2_dot(ramp.slope, point) + ramp.base;
}

INLINE double line_distance(Line line, Vec2 point) {
    return vec2_dot(line.normal, point) - line.offset;
}

INLINE Vec2 line_mirror(Line line, Vec2 point) {
    return vec2_sub(point, vec2_scale(line.normal, 2 * line_distance(line, point)));
}

INLINE Line line_reversed(Line line) {
    return (Line){vec2_scale(line.normal, -1), -line.offset};
}

// `normal` may have any length but zero.
INLINE Line line_across(Vec2 point, Vec2 normal) {
    const Vec2 unit = vec2_scale(normal, 1 / vec2_length(normal));
    return (Line){unit, vec2_dot(unit, point)};
}

// Positive on the left of the way from a to b.
INLINE Line line_through(Vec2 a, Vec2 b) {
    return line_across(a, (Vec2){a.y - b.y, b.x - a.x});
}

// The line that mirrors a onto b; positive on a's side.
INLINE Line line_between(Vec2 a, Vec2 b) {
    return line_across(vec2_lerp(a, b, 0.5), vec2_sub(a, b));
}

Vec2 segment_nearest(Vec2 a, Vec2 b, Vec2 point);

// Positive when the points run counter-clockwise. They need not be convex.
double polygon_area(const Vec2 *points, size_t count);

// Reverses the points if they run clockwise.
Polygon polygon_of(Vec2 *points, size_t count);

// Going by its mean width.
INLINE bool polygon_is_wider(const Polygon *polygon, double width) {
    return polygon_area(polygon->points, polygon->count) > width * vec2_distance(polygon->low, polygon->high);
}

// Positive inside.
Line polygon_side(const Polygon *polygon, size_t index);

// How far the point is inside the nearest side; negative outside.
double polygon_depth(const Polygon *polygon, Vec2 point);

// The part on the line's positive side; empty unless it reaches more than `tolerance` into that side.
Polygon polygon_clip(Arena *arena, const Polygon *polygon, Line line, double tolerance);
Polygon polygon_common(Arena *arena, const Polygon *a, const Polygon *b, double tolerance);

// Both are false for shapes that only touch, to within `tolerance`.
bool polygon_overlaps(const Polygon *a, const Polygon *b, double tolerance);
bool polygon_meets_segment(const Polygon *polygon, Vec2 a, Vec2 b, double tolerance);

// A shape of any kind, as polygons that do not overlap.
typedef struct Pieces {
    Polygon items[32];
    size_t count;
} Pieces;

// A piece is left whole if there may be no room for its parts.
void pieces_subtract(Arena *arena, Pieces *pieces, const Polygon *cover, double tolerance);
