// Seen on a face of the cube, great circles are straight lines, so a cone of directions is a convex polygon.
#include "models/minkowski/cube_map.h"

static const double MARGIN = 1e-9; // Far more than rounding can move a line.

enum { MOST_CORNERS = 24 };

typedef struct Polygon {
    int count;
    Vec2 corners[2 * MOST_CORNERS];
} Polygon;

// The vector in a face's own axes: z points out through the face.
static Vec3 in_face(int face, Vec3 vector) {
    const Vec3 turned = face < 2   ? (Vec3){vector.y, vector.z, vector.x}
                        : face < 4 ? (Vec3){vector.z, vector.x, vector.y}
                                   : vector;
    return (Vec3){turned.x, turned.y, face & 1 ? -turned.z : turned.z};
}

static uint32_t index_of(int side, double coordinate) {
    return (uint32_t)maths_clamp((coordinate + 1) / 2 * side, 0, side - 1);
}

static uint32_t row_start(int side, int face, uint32_t row) {
    return ((uint32_t)(face * side) + row) * (uint32_t)side;
}

uint32_t cube_map_cell(int side, Vec3 direction) {
    int best = 0;
    for (int face = 1; face < 6; face++) {
        best = in_face(face, direction).z > in_face(best, direction).z ? face : best;
    }
    const Vec3 at = in_face(best, direction);
    return row_start(side, best, index_of(side, at.y / at.z)) + index_of(side, at.x / at.z);
}

static void clip(const Polygon *polygon, Vec3 wall, Polygon *rest) {
    Vec2 last = polygon->corners[polygon->count - 1];
    double last_height = wall.x * last.x + wall.y * last.y + wall.z - MARGIN;
    rest->count = 0;
    for (int i = 0; i < polygon->count; i++) {
        const Vec2 next = polygon->corners[i];
        const double height = wall.x * next.x + wall.y * next.y + wall.z - MARGIN;
        if ((height <= 0) != (last_height <= 0)) {
            rest->corners[rest->count++] = vec2_lerp(last, next, last_height / (last_height - height));
        }
        if (height <= 0) {
            rest->corners[rest->count++] = next;
        }
        last = next;
        last_height = height;
    }
}

// The least and greatest x that the polygon has between two heights.
static Vec2 span_between(const Polygon *polygon, double bottom, double top) {
    Vec2 span = {INFINITY, -INFINITY};
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        const bool rises = polygon->corners[before].y < polygon->corners[i].y;
        const Vec2 low = polygon->corners[rises ? before : i], high = polygon->corners[rises ? i : before];
        if (high.y >= bottom && low.y <= top) {
            const double from = low.y < bottom ? maths_lerp(low.x, high.x, (bottom - low.y) / (high.y - low.y)) : low.x;
            const double to = high.y > top ? maths_lerp(low.x, high.x, (top - low.y) / (high.y - low.y)) : high.x;
            span = (Vec2){MIN(span.x, MIN(from, to)), MAX(span.y, MAX(from, to))};
        }
    }
    return span;
}

static void add_rows(int side, int face, const Polygon *polygon, CellRuns *runs) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        low = MIN(low, polygon->corners[i].y);
        high = MAX(high, polygon->corners[i].y);
    }
    for (uint32_t row = index_of(side, low); row <= index_of(side, high); row++) {
        const Vec2 span = span_between(polygon, 2.0 * row / side - 1, 2.0 * (row + 1) / side - 1);
        if (span.x <= span.y) {
            const uint32_t start = row_start(side, face, row);
            ARRAY_PUSH(*runs, (CellRun){start + index_of(side, span.x), start + index_of(side, span.y) + 1});
        }
    }
}

void cube_map_cover(int side, const Vec3 *walls, size_t wall_count, CellRuns *runs) {
    ARRAY_RESIZE(*runs, 0); // Never NULL, so that callers can point at its end.
    for (int face = 0; face < 6; face++) {
        Polygon polygons[2];
        polygons[0].count = 4;
        for (int i = 0; i < 4; i++) {
            polygons[0].corners[i] = (Vec2){i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1};
        }
        // Leaving out walls once the polygon is full only covers more.
        size_t done = 0;
        for (; done < wall_count && polygons[done % 2].count > 0 && polygons[done % 2].count < MOST_CORNERS; done++) {
            clip(&polygons[done % 2], in_face(face, walls[done]), &polygons[1 - done % 2]);
        }
        if (polygons[done % 2].count > 0) {
            add_rows(side, face, &polygons[done % 2], runs);
        }
    }
}
