#include "render/exposure.h"

#include "base/hash.h"

// In texels: how far beyond a triangle the shader's reads can reach.
static const double REACH = 1.5;

// Below this mean area in texels, testing triangles costs more than it saves.
static const double LEAST_AREA = 3;

// An edge as the bound that it puts on x in each row.
typedef struct Bound {
    double slope, offset;
    bool upper;
} Bound;

// `turn` is 1 for a triangle that runs anticlockwise, and -1 otherwise.
static Bound bound_of(Vec3 from, Vec3 to, double turn) {
    const double rise = fabs(to.y - from.y) > 1e-9 ? to.y - from.y : 1e-9, slope = (to.x - from.x) / rise;
    const bool upper = rise * turn > 0;
    return (Bound){slope, from.x - slope * from.y + (upper ? REACH : -REACH) * (1 + fabs(slope)), upper};
}

// Whether any texel of a run lies in front of a depth that starts at `depth` and grows by `slope`.
static bool is_run_shaded(const uint32_t *texels, int count, float depth, float slope) {
    int shaded = 0;
#pragma omp simd reduction(| : shaded)
    for (int i = 0; i < count; i++) {
        shaded |= (float)(int32_t)(texels[i] & SHADOW_LEVELS) < depth + slope * (float)i;
    }
    return shaded;
}

// The corners are in texels, with whole numbers at their centres, and in levels of depth.
static Exposure expose(const ShadowMap *map, const ShadowLayout *layout, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    if (!(fabs(normal.z) > 1e-3)) {
        return EXPOSURE_SHADED;
    }
    const double turn = normal.z > 0 ? 1 : -1, across = -normal.x / normal.z, down = -normal.y / normal.z;
    // The shader steps a texel off the surface before it compares.
    const double origin = a.z - across * a.x - down * a.y - SHADOW_LEVELS * layout->texel / layout->depth - 0.5;
    const Bound bounds[] = {bound_of(a, b, turn), bound_of(b, c, turn), bound_of(c, a, turn)};
    const double left = maths_clamp(MIN(a.x, MIN(b.x, c.x)) - REACH, 0, layout->width);
    const double right = maths_clamp(MAX(a.x, MAX(b.x, c.x)) + REACH, 0, layout->width - 1);
    const int last = (int)maths_clamp(MAX(a.y, MAX(b.y, c.y)) + REACH, 0, layout->height - 1);
    for (int y = (int)maths_clamp(MIN(a.y, MIN(b.y, c.y)) - REACH + 1, 0, layout->height); y <= last; y++) {
        double low = left, high = right;
        for (size_t i = 0; i < COUNT_OF(bounds); i++) {
            const double x = bounds[i].offset + bounds[i].slope * y;
            low = bounds[i].upper ? low : MAX(low, x);
            high = bounds[i].upper ? MIN(high, x) : high;
        }
        if (low <= high && is_run_shaded(map->texels.items + y * layout->width + (int)low, (int)high - (int)low + 1,
                                         (float)(origin + across * (int)low + down * y), (float)across)) {
            return EXPOSURE_SHADED;
        }
    }
    return turn > 0 ? EXPOSURE_FRONT : EXPOSURE_BACK;
}

uint64_t exposure_find(const ShadowMap *map, const ShadowLayout *layout, Placed *placed, Arena *scratch) {
    const DrawItem *const item = placed->item;
    const Mesh *const mesh = &item->mesh;
    const Vec3 size = box_size(placed->footprint.lit);
    if (item_blends(item) || item->floor || rect_is_empty(placed->footprint.pixels) ||
        size.x * size.y < LEAST_AREA * layout->texel * layout->texel * (double)mesh->triangle_count) {
        return 0;
    }
    const Affine to_map = shadow_map_from(
        layout, item->pose, (Vec3){1 / layout->texel, 1 / layout->texel, -SHADOW_LEVELS / layout->depth},
        (Vec3){(layout->width - 1) / 2.0, (layout->height - 1) / 2.0, SHADOW_LEVELS / 2.0});
    Vec3 *const points = ARENA_RAW(scratch, Vec3, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        points[i] = affine_apply(&to_map, vec3_widen(mesh->positions[i]));
    }
    placed->exposures = ARENA_RAW(scratch, uint8_t, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *const corner = mesh->triangles[i].corner;
        placed->exposures[i] = (uint8_t)expose(map, layout, points[corner[0]], points[corner[1]], points[corner[2]]);
    }
    return hash_bytes(0, placed->exposures, mesh->triangle_count);
}
