#include "models/fold/polygon.h"

Vec2 segment_nearest(Vec2 a, Vec2 b, Vec2 point) {
    const Vec2 along = vec2_sub(b, a);
    const double square = vec2_dot(along, along);
    return vec2_lerp(a, b, square > 0 ? maths_clamp(vec2_dot(vec2_sub(point, a), along) / square, 0, 1) : 0);
}

double polygon_area(const Vec2 *points, size_t count) {
    double twice = 0;
    for (size_t i = 2; i < count; i++) {
        twice += vec2_cross(vec2_sub(points[i - 1], points[0]), vec2_sub(points[i], points[0]));
    }
    return twice / 2;
}

Polygon polygon_of(Vec2 *points, size_t count) {
    Polygon polygon = {points, count, {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    if (polygon_area(points, count) < 0) {
        for (size_t i = 0; i < count / 2; i++) {
            const Vec2 kept = points[i];
            points[i] = points[count - 1 - i];
            points[count - 1 - i] = kept;
        }
    }
    for (size_t i = 0; i < count; i++) {
        polygon.low = (Vec2){MIN(polygon.low.x, points[i].x), MIN(polygon.low.y, points[i].y)};
        polygon.high = (Vec2){MAX(polygon.high.x, points[i].x), MAX(polygon.high.y, points[i].y)};
    }
    return polygon;
}

Line polygon_side(const Polygon *polygon, size_t index) {
    return line_through(polygon->points[index], polygon->points[index + 1 < polygon->count ? index + 1 : 0]);
}

double polygon_depth(const Polygon *polygon, Vec2 point) {
    double depth = polygon->count ? INFINITY : -INFINITY;
    for (size_t i = 0; i < polygon->count; i++) {
        const double distance = line_distance(polygon_side(polygon, i), point);
        depth = MIN(depth, distance);
    }
    return depth;
}

static bool reaches(const Polygon *polygon, Line line, double tolerance) {
    for (size_t i = 0; i < polygon->count; i++) {
        if (line_distance(line, polygon->points[i]) > tolerance) {
            return true;
        }
    }
    return false;
}

Polygon polygon_clip(Arena *arena, const Polygon *polygon, Line line, double tolerance) {
    if (!reaches(polygon, line, tolerance)) {
        return polygon_of(NULL, 0);
    }
    Vec2 *const points = ARENA_RAW(arena, Vec2, 2 * polygon->count);
    size_t count = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const Vec2 a = polygon->points[i], b = polygon->points[(i + 1) % polygon->count];
        const double from = line_distance(line, a), to = line_distance(line, b);
        if (from >= -tolerance) {
            points[count++] = a;
        }
        if (MIN(from, to) < -tolerance && MAX(from, to) > tolerance) {
            points[count++] = vec2_lerp(a, b, from / (from - to));
        }
    }
    return polygon_of(points, count);
}

Polygon polygon_common(Arena *arena, const Polygon *a, const Polygon *b, double tolerance) {
    Polygon common = *a;
    for (size_t i = 0; i < b->count; i++) {
        common = polygon_clip(arena, &common, polygon_side(b, i), tolerance);
    }
    return common;
}

static bool inside_every_side(const Polygon *sides, const Polygon *other, double tolerance) {
    for (size_t i = 0; i < sides->count; i++) {
        if (!reaches(other, polygon_side(sides, i), tolerance)) {
            return false;
        }
    }
    return true;
}

static bool boxes_overlap(const Polygon *a, const Polygon *b) {
    return a->low.x < b->high.x && b->low.x < a->high.x && a->low.y < b->high.y && b->low.y < a->high.y;
}

bool polygon_overlaps(const Polygon *a, const Polygon *b, double tolerance) {
    return boxes_overlap(a, b) && inside_every_side(a, b, tolerance) && inside_every_side(b, a, tolerance);
}

bool polygon_meets_segment(const Polygon *polygon, Vec2 a, Vec2 b, double tolerance) {
    const Polygon segment = polygon_of((Vec2[]){a, b}, 2);
    return vec2_distance(a, b) > tolerance && polygon_overlaps(polygon, &segment, tolerance);
}

void pieces_subtract(Arena *arena, Pieces *pieces, const Polygon *cover, double tolerance) {
    for (size_t i = pieces->count; i-- > 0;) {
        Polygon rest = pieces->items[i];
        if (pieces->count + cover->count > COUNT_OF(pieces->items) || !polygon_overlaps(&rest, cover, tolerance)) {
            continue;
        }
        pieces->items[i] = pieces->items[--pieces->count];
        for (size_t side = 0; side < cover->count; side++) {
            const Line line = polygon_side(cover, side);
            const Polygon outside = polygon_clip(arena, &rest, line_reversed(line), tolerance);
            if (outside.count) {
                pieces->items[pieces->count++] = outside;
                rest = polygon_clip(arena, &rest, line, tolerance);
            }
        }
    }
}
