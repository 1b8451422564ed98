#include "objects/mesh/sight.h"

#include "base/wide.h"

#include <stdio.h>
#include <string.h>

enum { LANES = 8, LIGHT_SAMPLES = 384 };

#define CAMERA_SPACING atof(getenv("SP") ? getenv("SP") : "1")
#define BIASV atof(getenv("BIAS") ? getenv("BIAS") : "1")

typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), aligned(4)));
typedef int32_t Masks __attribute__((vector_size(LANES * sizeof(float)), aligned(4)));

static const Floats LANE_OFFSETS = {0, 1, 2, 3, 4, 5, 6, 7};

// Takes a point to (x, y, z) / w, in samples. Greater z is farther, and is linear across the picture.
typedef struct Projection {
    Vec3 rows[4];
    double offsets[4];
} Projection;

// Samples lie at whole coordinates.
typedef struct Grid {
    int width, height, stride;
    float *depths;
    float slack, reach;
} Grid;

// The samples from (x0, y0) to (x1, y1), both included.
typedef struct Window {
    int x0, y0, x1, y1;
} Window;

WIDE_KERNEL(project, (const Projection *projection, const Vec3f *from, Vec3f *to, size_t count), (projection, from, to, count)) {
    float m[4][4];
    for (int row = 0; row < 4; row++) {
        m[row][0] = (float)projection->rows[row].x;
        m[row][1] = (float)projection->rows[row].y;
        m[row][2] = (float)projection->rows[row].z;
        m[row][3] = (float)projection->offsets[row];
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float x = from[i].x, y = from[i].y, z = from[i].z;
        const float scale = 1 / (m[3][0] * x + m[3][1] * y + m[3][2] * z + m[3][3]);
        to[i].x = (m[0][0] * x + m[0][1] * y + m[0][2] * z + m[0][3]) * scale;
        to[i].y = (m[1][0] * x + m[1][1] * y + m[1][2] * z + m[1][3]) * scale;
        to[i].z = (m[2][0] * x + m[2][1] * y + m[2][2] * z + m[2][3]) * scale;
    }
}

INLINE float least(float a, float b, float c) {
    return MIN(MIN(a, b), c);
}

INLINE float greatest(float a, float b, float c) {
    return MAX(MAX(a, b), c);
}

INLINE float twice_area(Vec3f a, Vec3f b, Vec3f c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// The last sample at or before a coordinate, from -1 to `count`.
INLINE int sample_below(float coordinate, int count) {
    return (int)MIN(MAX(coordinate + 1, 0.0F), (float)count + 1) - 1;
}

// The samples within a triangle's box, with `margin` more on every side.
INLINE Window window_of(Grid grid, Vec3f a, Vec3f b, Vec3f c, int margin) {
    const Window all = {sample_below(least(a.x, b.x, c.x), grid.width) + 1 - margin,
                        sample_below(least(a.y, b.y, c.y), grid.height) + 1 - margin,
                        sample_below(greatest(a.x, b.x, c.x), grid.width) + margin,
                        sample_below(greatest(a.y, b.y, c.y), grid.height) + margin};
    return (Window){MAX(all.x0, 0), MAX(all.y0, 0), MIN(all.x1, grid.width - 1), MIN(all.y1, grid.height - 1)};
}

// A triangle as linear functions of the offset from its first corner: two of its barycentric weights, times twice its
// area, and its depth.
typedef struct Plane {
    Vec3f origin;
    Vec2f second, third, depth;
    float area;
} Plane;

INLINE Plane plane_of(Vec3f a, Vec3f b, Vec3f c) {
    const Vec2f second = {c.y - a.y, a.x - c.x}, third = {a.y - b.y, b.x - a.x};
    const float area = twice_area(a, b, c), to_b = (b.z - a.z) / area, to_c = (c.z - a.z) / area;
    return (Plane){a, second, third, {second.x * to_b + third.x * to_c, second.y * to_b + third.y * to_c}, area};
}

// A run of samples along a row.
typedef struct Run {
    Masks inside;
    Floats depths;
    Floats *stored;
} Run;

// A sample is inside when the triangle comes within `reach` of it along both axes.
INLINE Run run_at(Grid grid, const Plane *plane, int x, int y, float reach) {
    const Floats across = LANE_OFFSETS + ((float)x - plane->origin.x);
    const float up = (float)y - plane->origin.y;
    const Vec2f b = plane->second, c = plane->third;
    const Floats second = across * b.x + up * b.y, third = across * c.x + up * c.y;
    return (Run){(second >= -reach * (fabsf(b.x) + fabsf(b.y))) & (third >= -reach * (fabsf(c.x) + fabsf(c.y))) &
                     (second + third <= plane->area + reach * (fabsf(b.x + c.x) + fabsf(b.y + c.y))),
                 across * plane->depth.x + (up * plane->depth.y + plane->origin.z),
                 (Floats *)&grid.depths[(ptrdiff_t)y * grid.stride + x]};
}

INLINE void fill(Grid grid, Vec3f a, Vec3f b, Vec3f c) {
    const Window window = window_of(grid, a, b, c, 0);
    const Plane plane = plane_of(a, b, c);
    // A long, slanting sliver would take long and hide little.
    if (plane.area < 1e-3F || (float)(window.x1 - window.x0) * (float)(window.y1 - window.y0) > 16 * plane.area + 512) {
        return;
    }
    for (int x = window.x0; x <= window.x1; x += LANES) {
        for (int y = window.y0; y <= window.y1; y++) {
            const Run run = run_at(grid, &plane, x, y, 0);
            const Masks wins = run.inside & (run.depths < *run.stored);
            *run.stored = (Floats)(((Masks)run.depths & wins) | ((Masks)*run.stored & ~wins));
        }
    }
}

INLINE bool may_show(Grid grid, Vec3f a, Vec3f b, Vec3f c) {
    const Window window = window_of(grid, a, b, c, 1);
    const Plane plane = plane_of(a, b, c);
    for (int x = window.x0; x <= window.x1; x += LANES) {
        Masks open = {0};
        for (int y = window.y0; y <= window.y1; y++) {
            const Run run = run_at(grid, &plane, x, y, grid.reach);
            open |= run.inside & (*run.stored > run.depths - grid.slack) & (*run.stored > least(a.z, b.z, c.z) - grid.slack);
        }
        open &= LANE_OFFSETS <= (float)(window.x1 - x);
        uint64_t words[LANES / 2];
        memcpy(words, &open, sizeof words);
        if (words[0] | words[1] | words[2] | words[3]) {
            return true;
        }
    }
    return false;
}

WIDE_KERNEL(find_seen, (Sight * sight, const Mesh *mesh, Grid grid), (sight, mesh, grid)) {
    const Vec3f *const points = sight->projected.items;
    uint32_t *const seen = sight->seen.items;
    size_t facing = 0, count = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *const corner = mesh->triangles[i].corner;
        seen[facing] = i;
        facing += twice_area(points[corner[0]], points[corner[1]], points[corner[2]]) > 0;
    }
    for (size_t i = 0; i < facing; i++) {
        const uint32_t *const corner = mesh->triangles[seen[i]].corner;
        fill(grid, points[corner[0]], points[corner[1]], points[corner[2]]);
    }
    for (size_t i = 0; i < facing; i++) {
        const uint32_t *const corner = mesh->triangles[seen[i]].corner;
        seen[count] = seen[i];
        count += may_show(grid, points[corner[0]], points[corner[1]], points[corner[2]]);
    }
    sight->seen.count = count;
    if (getenv("STAT")) fprintf(stderr, "%dx%d verts %zu tris %zu facing %zu seen %zu\n", grid.width, grid.height, mesh->vertex_count, mesh->triangle_count, facing, count);
}

static double row_at(const Projection *projection, int row, Vec3 point) {
    return vec3_dot(projection->rows[row], point) + projection->offsets[row];
}

// Samples the part of the picture that holds the bounds, out to `reach` from its centre.
static void look(Sight *sight, const Mesh *mesh, Box bounds, Projection projection, Vec2 reach) {
    Box covered = box_empty();
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = box_corner(bounds, i);
        const Vec3 seen = {row_at(&projection, 0, corner), row_at(&projection, 1, corner), 0};
        covered = box_add(covered, vec3_scale(seen, 1 / row_at(&projection, 3, corner)));
    }
    const double first[2] = {floor(maths_clamp(covered.low.x, -reach.x, reach.x)) - 1, floor(maths_clamp(covered.low.y, -reach.y, reach.y)) - 1};
    for (int row = 0; row < 2; row++) {
        projection.rows[row] = vec3_add_scaled(projection.rows[row], projection.rows[3], -first[row]);
        projection.offsets[row] -= first[row] * projection.offsets[3];
    }
    Grid grid = {.width = (int)(maths_clamp(covered.high.x, -reach.x, reach.x) - first[0]) + 3,
                 .height = (int)(maths_clamp(covered.high.y, -reach.y, reach.y) - first[1]) + 3};
    grid.stride = grid.width + LANES;
    grid.slack = (float)BIASV; grid.reach=(float)atof(getenv("R")?getenv("R"):"1");
    ARRAY_RESIZE(sight->depths, (size_t)grid.stride * (size_t)grid.height);
    ARRAY_RESIZE(sight->projected, mesh->vertex_count);
    ARRAY_RESERVE(sight->seen, mesh->triangle_count);
    grid.depths = sight->depths.items;
    memset(grid.depths, 0x7f, sight->depths.count * sizeof *grid.depths); // Each becomes 3 x 10^38.
    project(&projection, mesh->positions, sight->projected.items, mesh->vertex_count);
    find_seen(sight, mesh, grid);
}

// Makes a row measure a posed point along `axis`, from `origin`.
static void set_row(Projection *projection, int row, Pose pose, Vec3 origin, Vec3 axis) {
    projection->rows[row] = vec3_mul(quat_rotate(quat_inverse(pose.rotation), axis), pose.scale);
    projection->offsets[row] = vec3_dot(vec3_sub(pose.position, origin), axis);
}

void sight_from_camera(Sight *sight, const Mesh *mesh, Box bounds, Pose pose, const Camera *camera, int width, int height) {
    const Vec2 reach = {width / (2 * CAMERA_SPACING), height / (2 * CAMERA_SPACING)};
    const double focal = reach.y * maths_cos(camera->fov / 2) / maths_sin(camera->fov / 2);
    Projection projection = {0};
    set_row(&projection, 0, pose, camera->position, quat_rotate(camera->rotation, (Vec3){focal, 0, 0}));
    set_row(&projection, 1, pose, camera->position, quat_rotate(camera->rotation, (Vec3){0, focal, 0}));
    set_row(&projection, 3, pose, camera->position, quat_rotate(camera->rotation, (Vec3){0, 0, -1}));
    const double distance = row_at(&projection, 3, box_centre(bounds));
    for (int i = 0; i < 8; i++) {
        // What reaches the camera's own plane cannot be projected.
        if (row_at(&projection, 3, box_corner(bounds, i)) <= fabs(distance) / 20) {
            sight_of_all(sight, mesh);
            return;
        }
    }
    // This makes a unit of depth as long as the space between samples, at the mesh's centre.
    projection.offsets[2] = -focal * distance;
    look(sight, mesh, bounds, projection, reach);
}

void sight_from_light(Sight *sight, const Mesh *mesh, Box bounds, Pose pose, Vec3 toward) {
    const double density = LIGHT_SAMPLES / vec3_length(vec3_mul(box_size(bounds), pose.scale));
    const Vec3 centre = pose_apply(pose, box_centre(bounds)), right = vec3_scale(vec3_perpendicular(toward), density);
    Projection projection = {.offsets = {[3] = 1}};
    set_row(&projection, 0, pose, centre, right);
    set_row(&projection, 1, pose, centre, vec3_cross(toward, right));
    set_row(&projection, 2, pose, centre, vec3_scale(toward, -density));
    look(sight, mesh, bounds, projection, (Vec2){LIGHT_SAMPLES, LIGHT_SAMPLES});
}

void sight_of_all(Sight *sight, const Mesh *mesh) {
    ARRAY_RESIZE(sight->seen, mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        sight->seen.items[i] = i;
    }
}

void sight_free(Sight *sight) {
    free(sight->projected.items);
    free(sight->depths.items);
    free(sight->seen.items);
}
