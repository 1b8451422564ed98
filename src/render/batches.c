#include "render/batches.h"

// Blended triangles are ordered by slabs of depth, which bounds the number of draw calls. Of opaque ones, those that
// no shadow falls on make a second slab.
enum { SLABS = 42, KEYS_PER_SLAB = 2 * TAPS_COUNT, DROPPED = SLABS * KEYS_PER_SLAB };

// Texels per pixel that one read can take. shaders/sampling.glsl has the same number.
static const float ONE_TAP_REACH = 1.5F;

// Covers the difference between our projection and the rasteriser's, in pixels.
static const float SLACK = 1.0F / 64;

typedef struct Corners {
    Projected a, b, c;
    bool whole; // None is behind the camera.
} Corners;

INLINE Corners corners_of(const Placed *placed, Triangle triangle) {
    const Projected a = placed->points[triangle.corner[0]], b = placed->points[triangle.corner[1]],
                    c = placed->points[triangle.corner[2]];
    return (Corners){a, b, c, MIN(a.depth, MIN(b.depth, c.depth)) > 0};
}

// Positive when the back is seen, since rows run downward.
INLINE float twice_area(const Corners *at) {
    return (at->b.x - at->a.x) * (at->c.y - at->a.y) - (at->b.y - at->a.y) * (at->c.x - at->a.x);
}

static bool shows_back_in_view(const Placed *placed, Triangle triangle) {
    Vec3 seen[3];
    for (int i = 0; i < 3; i++) {
        seen[i] = affine_apply(&placed->to_view, vec3_widen(placed->item->mesh.positions[triangle.corner[i]]));
    }
    return vec3_dot(seen[0], vec3_cross(vec3_sub(seen[1], seen[0]), vec3_sub(seen[2], seen[0]))) > 0;
}

// Whether the span of three coordinates, widened by `reach`, holds the centre of a pixel from `first` to `end`.
INLINE bool spans_centre(float a, float b, float c, float reach, int first, int end) {
    const float low = MAX(MIN(a, MIN(b, c)) - reach, (float)first), high = MIN(MAX(a, MAX(b, c)) + reach, (float)end);
    return low <= high && (int)(low + 0.5F) != (int)(high + 0.5F);
}

static Vec2f largest_image(const Surface *surface) {
    const Image *const a = surface->texture, *const b = surface->normal_map;
    return (Vec2f){(float)MAX(a ? a->width : 0, b ? b->width : 0), (float)MAX(a ? a->height : 0, b ? b->height : 0)};
}

// From the axes of a pixel's footprint in the texture at corner `a`. `texels` are those of the corners.
INLINE Taps taps_at(Projected a, Projected b, Projected c, const Vec2f texels[3], float per_area) {
    const float to_b = b.depth / a.depth * per_area, to_c = c.depth / a.depth * per_area;
    const float u1 = (texels[1].x - texels[0].x) * to_b, v1 = (texels[1].y - texels[0].y) * to_b;
    const float u2 = (texels[2].x - texels[0].x) * to_c, v2 = (texels[2].y - texels[0].y) * to_c;
    const float x1 = b.x - a.x, y1 = b.y - a.y, x2 = c.x - a.x, y2 = c.y - a.y;
    const float ux = u1 * y2 - u2 * y1, uy = u2 * x1 - u1 * x2, vx = v1 * y2 - v2 * y1, vy = v2 * x1 - v1 * x2;
    const float mean = (ux * ux + uy * uy + vx * vx + vy * vy) / 2, area = ux * vy - uy * vx;
    const float spread = sqrtf(MAX(mean * mean - area * area, 0)), reach = ONE_TAP_REACH * ONE_TAP_REACH;
    if (mean + spread <= reach) {
        return TAPS_ONE;
    }
    return mean + spread <= 4 * reach && mean - spread <= reach ? TAPS_TWO : TAPS_MANY;
}

// Perspective makes a footprint grow across a triangle, so it is measured at each corner.
INLINE Taps taps_needed(const Corners *at, const Vec2f *uvs, Triangle triangle, Vec2f size) {
    Vec2f texels[5];
    for (int i = 0; i < 5; i++) {
        const Vec2f uv = uvs[triangle.corner[i % 3]];
        texels[i] = (Vec2f){uv.x * size.x, uv.y * size.y};
    }
    const float per_area = 1 / twice_area(at);
    const Taps a = taps_at(at->a, at->b, at->c, texels, per_area),
               b = taps_at(at->b, at->c, at->a, texels + 1, per_area),
               c = taps_at(at->c, at->a, at->b, texels + 2, per_area);
    return MAX(a, MAX(b, c));
}

// Adds each drawn triangle's slab to its key, the farthest first.
static void add_slabs(const Placed *placed, uint8_t *keys) {
    const Mesh *const mesh = &placed->item->mesh;
    float farthest = INFINITY, nearest = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        farthest = MIN(farthest, placed->points[i].depth);
        nearest = MAX(nearest, placed->points[i].depth);
    }
    for (size_t i = 0; nearest > farthest && i < mesh->triangle_count; i++) {
        const Corners at = corners_of(placed, mesh->triangles[i]);
        const float place = ((at.a.depth + at.b.depth + at.c.depth) / 3 - farthest) / (nearest - farthest);
        const int slab = (int)maths_clamp(place * SLABS, 0, SLABS - 1);
        keys[i] = (uint8_t)(keys[i] == DROPPED ? DROPPED : keys[i] + slab * KEYS_PER_SLAB);
    }
}

static Batches gather(const Placed *placed, const uint8_t *keys, Arena *scratch) {
    const Mesh *const mesh = &placed->item->mesh;
    size_t starts[DROPPED + 2] = {0};
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        starts[keys[i] + 1]++;
    }
    Triangle *const sorted = ARENA_RAW(scratch, Triangle, mesh->triangle_count);
    Batch *const batches = ARENA_RAW(scratch, Batch, DROPPED);
    size_t count = 0;
    for (int key = 0; key < DROPPED; key++) {
        if (starts[key + 1] > 0) {
            const bool back = key % KEYS_PER_SLAB < TAPS_COUNT;
            batches[count++] = (Batch){back, placed->exposures && key >= KEYS_PER_SLAB, (Taps)(key % TAPS_COUNT),
                                       starts[key + 1], sorted + starts[key]};
        }
        starts[key + 1] += starts[key];
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        sorted[starts[keys[i]]++] = mesh->triangles[i];
    }
    return (Batches){.count = count, .items = batches};
}

Batches batches_make(const Placed *placed, Rect region, Quality quality, bool multisampled, Arena *scratch) {
    const DrawItem *const item = placed->item;
    const Mesh *const mesh = &item->mesh;
    const bool hidden[] = {item->front.hidden, item->back.hidden};
    const Vec2f sizes[] = {largest_image(&item->front), largest_image(&item->back)};
    const bool filtered = mesh->uvs && quality != QUALITY_DRAFT;
    const float reach = multisampled ? 0.5F : SLACK;
    uint8_t *const keys = ARENA_RAW(scratch, uint8_t, mesh->triangle_count);
    bool *const backs = ARENA_RAW(scratch, bool, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const Triangle triangle = mesh->triangles[i];
        const Corners at = corners_of(placed, triangle);
        const bool back = at.whole ? twice_area(&at) > 0 : shows_back_in_view(placed, triangle);
        backs[i] = back;
        if (hidden[back] || (at.whole && !(spans_centre(at.a.x, at.b.x, at.c.x, reach, region.x0, region.x1) &&
                                           spans_centre(at.a.y, at.b.y, at.c.y, reach, region.y0, region.y1)))) {
            keys[i] = DROPPED;
            continue;
        }
        Taps taps = TAPS_ONE;
        if (filtered && sizes[back].x > 0) {
            taps = at.whole ? taps_needed(&at, mesh->uvs, triangle, sizes[back]) : TAPS_MANY;
        }
        const bool exposed = placed->exposures && placed->exposures[i] == (back ? EXPOSURE_BACK : EXPOSURE_FRONT);
        keys[i] = (uint8_t)((exposed ? KEYS_PER_SLAB : 0) + (back ? 0 : TAPS_COUNT) + (int)taps);
    }
    if (item_blends(item)) {
        add_slabs(placed, keys);
    }
    Batches batches = gather(placed, keys, scratch);
    batches.backs = backs;
    return batches;
}
