// Facets are taken in slabs from near to far. Between slabs the farthest depth in each tile of samples is noted,
// which rules out most later facets from their boxes alone.
#include "objects/mesh/occlusion.h"

#include "base/groups.h"
#include "base/wide.h"

#include <string.h>

enum { LANES = 8, TILE = 4, SLABS = 12 };

// How far behind the nearest surface a facet may lie and still be kept.
static const float SLACK = 0.125F;

typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), aligned(4)));
typedef int32_t Masks __attribute__((vector_size(LANES * sizeof(float)), aligned(4)));
typedef int64_t Words __attribute__((vector_size(LANES * sizeof(float))));

static const Floats LANE_OFFSETS = {0, 1, 2, 3, 4, 5, 6, 7};

typedef struct Grid {
    int width, height, stride;
    float reach;
    float *depths;
    float *tiles;   // The farthest depth in each, in rows of stride / TILE.
    float *columns; // Room for one row.
} Grid;

// The samples from (x0, y0) to (x1, y1), both included.
typedef struct Window {
    int x0, y0, x1, y1;
} Window;

// A facet that faces the viewer.
typedef struct Candidate {
    Window window; // Its box, widened to the next samples.
    float nearest;
    uint32_t number;
} Candidate;

// A facet as linear functions of the offset from its first corner: how far inside each edge, and the depth.
typedef struct Plane {
    Vec3f origin;
    float by_x[4], by_y[4], inside[4];
    Vec2f depth;
    float area; // Doubled.
} Plane;

// A run of samples along a row.
typedef struct Run {
    Masks inside;
    Floats depths;
    Floats *stored;
} Run;

INLINE bool any_is_set(Masks masks) {
    const Words words = (Words)masks;
    return words[0] | words[1] | words[2] | words[3];
}

typedef struct Corners {
    Vec3f at[4];
} Corners;

INLINE Corners corners_of(const Facets *facets, size_t number) {
    const uint32_t *const corner = facets->items[number].corner;
    const Vec3f *const points = facets->positions;
    return (Corners){{points[corner[0]], points[corner[1]], points[corner[2]], points[corner[3]]}};
}

INLINE float twice_area(const Vec3f at[4]) {
    return (at[2].x - at[0].x) * (at[3].y - at[1].y) - (at[2].y - at[0].y) * (at[3].x - at[1].x);
}

// A sample counts as inside when the facet comes within `reach` of it along both axes.
INLINE Plane plane_of(const Facets *facets, uint32_t number, float reach) {
    const Corners corners = corners_of(facets, number);
    const Vec3f *const at = corners.at;
    Plane plane = {.origin = at[0], .area = twice_area(at)};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const float by_x = at[i].y - at[(i + 1) % 4].y, by_y = at[(i + 1) % 4].x - at[i].x;
        plane.by_x[i] = by_x;
        plane.by_y[i] = by_y;
        plane.inside[i] = (at[0].x - at[i].x) * by_x + (at[0].y - at[i].y) * by_y + reach * (fabsf(by_x) + fabsf(by_y));
    }
    const float first = (at[2].z - at[0].z) / plane.area, second = (at[3].z - at[1].z) / plane.area;
    plane.depth = (Vec2f){first * (at[3].y - at[1].y) - second * (at[2].y - at[0].y),
                          second * (at[2].x - at[0].x) - first * (at[3].x - at[1].x)};
    return plane;
}

INLINE Run run_at(const Grid *grid, const Plane *plane, int x, int y) {
    const Floats across = LANE_OFFSETS + ((float)x - plane->origin.x);
    const float up = (float)y - plane->origin.y;
    Masks outside = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        outside |= across * plane->by_x[i] + plane->inside[i] < -up * plane->by_y[i];
    }
    return (Run){~outside, across * plane->depth.x + (up * plane->depth.y + plane->origin.z),
                 (Floats *)&grid->depths[(ptrdiff_t)y * grid->stride + x]};
}

INLINE void fill(const Grid *grid, const Facets *facets, Candidate candidate) {
    const Window window = candidate.window;
    const Plane plane = plane_of(facets, candidate.number, 0);
    // A long, slanting sliver would take long and hide little.
    if (plane.area < 1e-3F || (float)(window.x1 - window.x0) * (float)(window.y1 - window.y0) > 16 * plane.area + 512) {
        return;
    }
    for (int x = window.x0 + 1; x < window.x1; x += LANES) {
        for (int y = window.y0 + 1; y < window.y1; y++) {
            const Run run = run_at(grid, &plane, x, y);
            const Masks wins = run.inside & (run.depths < *run.stored);
            *run.stored = (Floats)(((Masks)run.depths & wins) | ((Masks)*run.stored & ~wins));
        }
    }
}

INLINE bool shows_at_a_sample(const Grid *grid, const Facets *facets, Candidate candidate) {
    const Window window = candidate.window;
    const Plane plane = plane_of(facets, candidate.number, grid->reach);
    for (int x = window.x0; x <= window.x1; x += LANES) {
        Masks open = {0};
        for (int y = window.y0; y <= window.y1; y++) {
            const Run run = run_at(grid, &plane, x, y);
            open |= run.inside & (*run.stored > run.depths - SLACK) & (*run.stored > candidate.nearest - SLACK);
        }
        open &= LANE_OFFSETS <= (float)(window.x1 - x);
        if (any_is_set(open)) {
            return true;
        }
    }
    return false;
}

// Most boxes span no more than three rows of tiles, and always reading three saves a branch that cannot be foreseen.
INLINE bool shows_in_a_tile(const Grid *grid, Candidate candidate) {
    const int x0 = candidate.window.x0 / TILE, x1 = candidate.window.x1 / TILE;
    const int y0 = candidate.window.y0 / TILE, y1 = candidate.window.y1 / TILE;
    Masks open = {0};
    for (int y = y0; y <= MAX(y1, y0 + 2); y++) {
        open |= *(const Floats *)&grid->tiles[(ptrdiff_t)MIN(y, y1) * (grid->stride / TILE) + x0] >
                candidate.nearest - SLACK;
    }
    open &= LANE_OFFSETS <= (float)(x1 - x0);
    return any_is_set(open) || (x1 - x0 >= LANES);
}

INLINE void note_tiles(const Grid *grid) {
    const ptrdiff_t row = grid->stride, count = row / TILE;
    for (ptrdiff_t y = 0; y * TILE < grid->height; y++) {
        const float *const restrict depths = grid->depths + y * TILE * row;
        float *const restrict tiles = grid->tiles + y * count;
        float *const restrict columns = grid->columns;
#pragma omp simd
        for (ptrdiff_t x = 0; x < row; x++) {
            columns[x] = MAX(MAX(depths[x], depths[x + row]), MAX(depths[x + 2 * row], depths[x + 3 * row]));
        }
#pragma omp simd
        for (ptrdiff_t x = 0; x < count; x++) {
            tiles[x] =
                MAX(MAX(columns[TILE * x], columns[TILE * x + 1]), MAX(columns[TILE * x + 2], columns[TILE * x + 3]));
        }
    }
}

INLINE int sample_below(float coordinate, int count) {
    const float far = 1 << 20;
    const int sample = (int)MAX(MIN(coordinate, far), -far);
    return MIN(MAX(sample, 0), count - 1);
}

// Keeps the items whose flags are set. Deciding in the same loop would make each load wait for the store before it.
INLINE size_t keep_flagged(uint32_t *restrict items, const bool *restrict flags, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        items[kept] = items[i];
        kept += flags[i];
    }
    return kept;
}

INLINE Candidate candidate_of(const Grid *grid, const Facets *facets, uint32_t number) {
    const Corners corners = corners_of(facets, number);
    const Vec3f a = corners.at[0], b = corners.at[1], c = corners.at[2], d = corners.at[3];
    const float edges[4] = {MIN(MIN(a.x, b.x), MIN(c.x, d.x)), MIN(MIN(a.y, b.y), MIN(c.y, d.y)),
                            MAX(MAX(a.x, b.x), MAX(c.x, d.x)), MAX(MAX(a.y, b.y), MAX(c.y, d.y))};
    const Window window = {sample_below(edges[0], grid->width), sample_below(edges[1], grid->height),
                           sample_below(edges[2] + 1, grid->width), sample_below(edges[3] + 1, grid->height)};
    return (Candidate){window, MIN(MIN(a.z, b.z), MIN(c.z, d.z)), number};
}

INLINE bool is_worth_filling(Window window) {
    return MIN(window.x1 - window.x0, window.y1 - window.y0) > 1;
}

// Flags the candidates that were not ruled out.
INLINE void fill_slabs(const Grid *grid, const Facets *facets, const Candidate *candidates, Groups slabs, bool *flags,
                       bool *filled) {
    for (size_t slab = 0; slab < SLABS; slab++) {
        uint32_t *const items = slabs.items + slabs.starts[slab];
        const size_t count = groups_size(slabs, slab);
        if (count > 0) {
            note_tiles(grid);
        }
        for (size_t i = 0; i < count; i++) {
            const Candidate candidate = candidates[items[i]];
            const bool shows = filled[items[i]] = shows_in_a_tile(grid, candidate);
            flags[i] = shows & is_worth_filling(candidate.window);
        }
        const size_t kept = keep_flagged(items, flags, count);
        for (size_t i = 0; i < kept; i++) {
            fill(grid, facets, candidates[items[i]]);
        }
    }
}

WIDE_KERNEL(find_seen, (const Facets *facets, Box held, Grid grid, Arena *scratch, uint32_t *seen, size_t *seen_count),
            (facets, held, grid, scratch, seen, seen_count)) {
    bool *const flags = ARENA_RAW(scratch, bool, facets->count);
    for (uint32_t i = 0; i < facets->count; i++) {
        const Corners corners = corners_of(facets, i);
        flags[i] = twice_area(corners.at) > 0;
        seen[i] = i;
    }
    const size_t count = keep_flagged(seen, flags, facets->count);
    Candidate *const candidates = ARENA_RAW(scratch, Candidate, count);
    const float first = (float)held.low.z, scale = (float)(SLABS / (held.high.z - held.low.z + 1));
    uint32_t *const slab_of = ARENA_RAW(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        candidates[i] = candidate_of(&grid, facets, seen[i]);
        slab_of[i] = (uint32_t)sample_below((candidates[i].nearest - first) * scale, SLABS);
        seen[i] = i;
    }
    bool *const filled = ARENA_RAW(scratch, bool, count);
    fill_slabs(&grid, facets, candidates, groups_create(scratch, slab_of, count, SLABS), flags, filled);
    const size_t kept = keep_flagged(seen, filled, count);
    for (size_t i = 0; i < kept; i++) {
        flags[i] = shows_at_a_sample(&grid, facets, candidates[seen[i]]);
        seen[i] = candidates[seen[i]].number;
    }
    *seen_count = keep_flagged(seen, flags, kept);
}

size_t occlusion_find_seen(const Facets *facets, Box held, float reach, Arena *scratch, uint32_t *seen) {
    Grid grid = {.width = (int)held.high.x + 1, .height = (int)held.high.y + 1, .reach = reach};
    grid.stride = (grid.width / LANES + 2) * LANES;
    const size_t samples = (size_t)grid.stride * (size_t)(grid.height + TILE);
    grid.depths = memset(ARENA_RAW(scratch, float, samples), 0x7f, samples * sizeof(float)); // Each is 3 x 10^38.
    grid.tiles = ARENA_NEW(scratch, float, samples / TILE / TILE + LANES);
    grid.columns = ARENA_RAW(scratch, float, (size_t)grid.stride);
    size_t count = 0;
    find_seen(facets, held, grid, scratch, seen, &count);
    return count;
}
