#include "objects/cloth/skin.h"

#include <string.h>

static Counts refined(Counts grid, int cuts) {
    return (Counts){(grid.x - 1) * cuts + 1, (grid.y - 1) * cuts + 1};
}

Mesh skin_grid(Skin *skin, Counts grid, int cuts) {
    Mesh *const mesh = &skin->grids[cuts - 1];
    if (mesh->vertex_count == 0) {
        *mesh = mesh_grid(&skin->arena, refined(grid, cuts).x, refined(grid, cuts).y);
    }
    return *mesh;
}

// The weights of four items in a line for a point between the middle two, on a Catmull-Rom spline. It passes through
// the particles, so it bulges away from the solids that they lie on. Past an end, the line goes straight on.
static void spline_weights(float t, bool first, bool last, float weights[4]) {
    const float s = 1 - t, before = -0.5F * t * s * s, after = -0.5F * t * t * s;
    weights[0] = first ? 0 : before;
    weights[1] = s + (first ? 0 : -2 * before) + (last ? 0 : after);
    weights[2] = t + (first ? 0 : before) + (last ? 0 : -2 * after);
    weights[3] = last ? 0 : after;
}

// Refines a line of `count` items, each of `width` floats.
static void refine_line(const float *restrict from, int count, size_t width, int cuts, float *restrict to) {
    for (int i = 0; i < count - 1; i++) {
        const float *const b = from + (size_t)i * width, *const c = b + width;
        const float *const a = i > 0 ? b - width : b, *const d = i < count - 2 ? c + width : c;
        for (int cut = 0; cut < cuts; cut++, to += width) {
            float weights[4];
            spline_weights((float)cut / (float)cuts, i == 0, i == count - 2, weights);
#pragma omp simd
            for (size_t k = 0; k < width; k++) {
                to[k] = weights[0] * a[k] + weights[1] * b[k] + weights[2] * c[k] + weights[3] * d[k];
            }
        }
    }
    memcpy(to, from + (size_t)(count - 1) * width, width * sizeof(float));
}

static const float *refine(const float *values, size_t width, Counts grid, int cuts, Arena *arena) {
    const Counts fine = refined(grid, cuts);
    const size_t row_width = (size_t)fine.x * width;
    float *const rows = ARENA_RAW(arena, float, row_width *(size_t)grid.y);
    float *const all = ARENA_RAW(arena, float, row_width *(size_t)fine.y);
    for (size_t row = 0; row < (size_t)grid.y; row++) {
        refine_line(values + row * (size_t)grid.x * width, grid.x, width, cuts, rows + row * row_width);
    }
    refine_line(rows, grid.y, row_width, cuts, all);
    return all;
}

// From the points a whole cell away along the threads, so that neither the cells nor their diagonals show.
static const Vec3f *grid_normals(const Vec3f *points, Counts grid, int reach, Arena *arena) {
    Vec3f *const normals = ARENA_RAW(arena, Vec3f, (size_t)(grid.x * grid.y));
    for (int row = 0; row < grid.y; row++) {
        for (int column = 0; column < grid.x; column++) {
            const Vec3f *const here = &points[row * grid.x + column];
            const Vec3 across =
                vec3_sub(vec3_widen(here[MIN(reach, grid.x - 1 - column)]), vec3_widen(here[-MIN(reach, column)]));
            const Vec3 up = vec3_sub(vec3_widen(here[MIN(reach, grid.y - 1 - row) * grid.x]),
                                     vec3_widen(here[-MIN(reach, row) * grid.x]));
            const Vec3 normal = vec3_cross(across, up);
            normals[here - points] = vec3_dot(normal, normal) > 0 ? vec3_narrow(vec3_unit(normal)) : (Vec3f){0, 0, 1};
        }
    }
    return normals;
}

// Takes a sixteenth of the fourth difference from a line of items. That removes a zigzag from one particle to the next,
// which is the grid showing through in a tight fold, and leaves wider curves as they are.
static void relax_line(const float *restrict from, int count, size_t width, float *restrict to) {
    memcpy(to, from, (size_t)count * width * sizeof(float));
    for (size_t middle = 1; middle + 1 < (size_t)count; middle++) {
        const float before = middle > 1 ? 1 : 0, after = middle + 2 < (size_t)count ? 1 : 0; // The ends stay.
#pragma omp simd
        for (size_t i = middle * width; i < (middle + 1) * width; i++) {
            const float bend = (from[i - width] - 2 * from[i] + from[i + width]) / 16;
            to[i - width] -= before * bend;
            to[i] += 2 * bend;
            to[i + width] -= after * bend;
        }
    }
}

static const float *relax(const float *values, size_t width, Counts grid, Arena *arena) {
    const size_t row_width = width * (size_t)grid.x;
    float *const rows = ARENA_RAW(arena, float, row_width *(size_t)grid.y);
    float *const all = ARENA_RAW(arena, float, row_width *(size_t)grid.y);
    for (size_t row = 0; row < (size_t)grid.y; row++) {
        relax_line(values + row * row_width, grid.x, width, rows + row * row_width);
    }
    relax_line(rows, grid.y, row_width, all);
    return all;
}

static const float *smooth(const float *values, size_t width, Counts grid, int cuts, Arena *arena) {
    return refine(relax(values, width, grid, arena), width, grid, cuts, arena);
}

static Rgba heat_color(double heat) {
    const Color stops[] = {COLOR_HEX(0x2c4fb8), COLOR_HEX(0x2aa7c9), COLOR_HEX(0x62c462), COLOR_HEX(0xf6d543),
                           COLOR_HEX(0xd8332b)};
    const int spans = (int)COUNT_OF(stops) - 1;
    const double place = maths_clamp(heat, 0, 1) * spans;
    const int stop = MIN((int)place, spans - 1);
    return color_bytes(color_lerp(stops[stop], stops[stop + 1], place - stop));
}

Mesh skin_mesh(Skin *skin, Counts grid, int cuts, const Vec3f *particles, const float *heat, Arena *arena) {
    Mesh mesh = skin_grid(skin, grid, cuts);
    mesh.positions = (const Vec3f *)smooth((const float *)particles, 3, grid, cuts, arena);
    mesh.normals = grid_normals(mesh.positions, refined(grid, cuts), cuts, arena);
    if (heat) {
        const float *const fine = smooth(heat, 1, grid, cuts, arena);
        Rgba *const paint = ARENA_RAW(arena, Rgba, mesh.vertex_count);
        for (size_t i = 0; i < mesh.vertex_count; i++) {
            paint[i] = heat_color(fine[i]);
        }
        mesh.paint = paint;
    }
    return mesh;
}
