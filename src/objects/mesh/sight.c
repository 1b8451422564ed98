#include "objects/mesh/sight.h"

#include "base/wide.h"
#include "objects/mesh/occlusion.h"

enum { LIGHT_SAMPLES = 384 };

// The renderer needs the facets between pixels for its outlines. For a shadow, each need only ask its nearest samples.
static const float CAMERA_REACH = 1, LIGHT_REACH = 0.5F;

// Takes a point to (x, y, z) / w, in samples. Greater z is farther, and is linear across the picture.
typedef struct Projection {
    Vec3 rows[4];
    double offsets[4];
} Projection;

WIDE_KERNEL(project, (const Projection *projection, const Vec3f *from, Vec3f *to, size_t count),
            (projection, from, to, count)) {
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

static double row_at(const Projection *projection, int row, Vec3 point) {
    return vec3_dot(projection->rows[row], point) + projection->offsets[row];
}

// Samples the part of the picture that holds the bounds, out to `limit` from its centre. The samples lie at whole
// distances from that limit.
static void look(Sight *sight, const Facets *facets, Box bounds, Projection projection, Vec2 limit, float reach) {
    Box covered = box_empty();
    for (int i = 0; i < 8; i++) {
        const Vec3 corner = box_corner(bounds, i);
        const Vec3 seen = {row_at(&projection, 0, corner), row_at(&projection, 1, corner),
                           row_at(&projection, 2, corner)};
        covered = box_add(covered, vec3_scale(seen, 1 / row_at(&projection, 3, corner)));
    }
    const double first[2] = {floor(maths_clamp(covered.low.x + limit.x, 0, 2 * limit.x)) - limit.x - 1,
                             floor(maths_clamp(covered.low.y + limit.y, 0, 2 * limit.y)) - limit.y - 1};
    for (int row = 0; row < 2; row++) {
        projection.rows[row] = vec3_add_scaled(projection.rows[row], projection.rows[3], -first[row]);
        projection.offsets[row] -= first[row] * projection.offsets[3];
    }
    ARRAY_RESIZE(sight->projected, facets->vertex_count);
    ARRAY_RESERVE(sight->seen, facets->count);
    project(&projection, facets->positions, sight->projected.items, facets->vertex_count);
    const Facets flat = {facets->vertex_count, facets->count, sight->projected.items, facets->items};
    const Box held = {{0, 0, covered.low.z},
                      {maths_clamp(covered.high.x, -limit.x, limit.x) - first[0] + 2,
                       maths_clamp(covered.high.y, -limit.y, limit.y) - first[1] + 2, covered.high.z}};
    arena_reset(&sight->scratch);
    sight->seen.count = occlusion_find_seen(&flat, held, reach, &sight->scratch, sight->seen.items);
}

// Makes a row measure a posed point along `axis`, from `origin`.
static void set_row(Projection *projection, int row, Pose pose, Vec3 origin, Vec3 axis) {
    projection->rows[row] = vec3_mul(quat_rotate(quat_inverse(pose.rotation), axis), pose.scale);
    projection->offsets[row] = vec3_dot(vec3_sub(pose.position, origin), axis);
}

void sight_from_camera(Sight *sight, const Facets *facets, Box bounds, Pose pose, const Camera *camera, int width,
                       int height) {
    // The samples are the pixels' centres, so no slit that the renderer looks through is missed.
    const Vec2 limit = {(width + 1) / 2.0, (height + 1) / 2.0};
    const double focal = height / 2.0 * maths_cos(camera->fov / 2) / maths_sin(camera->fov / 2);
    Projection projection = {0};
    set_row(&projection, 0, pose, camera->position, quat_rotate(camera->rotation, (Vec3){focal, 0, 0}));
    set_row(&projection, 1, pose, camera->position, quat_rotate(camera->rotation, (Vec3){0, focal, 0}));
    set_row(&projection, 3, pose, camera->position, quat_rotate(camera->rotation, (Vec3){0, 0, -1}));
    const double distance = row_at(&projection, 3, box_centre(bounds));
    for (int i = 0; i < 8; i++) {
        // What reaches the camera's own plane cannot be projected.
        if (row_at(&projection, 3, box_corner(bounds, i)) <= fabs(distance) / 20) {
            sight_of_all(sight, facets);
            return;
        }
    }
    // This makes a unit of depth as long as the space between samples, at the mesh's centre.
    projection.offsets[2] = -focal * distance;
    look(sight, facets, bounds, projection, limit, CAMERA_REACH);
}

void sight_from_light(Sight *sight, const Facets *facets, Box bounds, Pose pose, Vec3 toward) {
    const double density = LIGHT_SAMPLES / vec3_length(vec3_mul(box_size(bounds), pose.scale));
    const Vec3 centre = pose_apply(pose, box_centre(bounds)), right = vec3_scale(vec3_perpendicular(toward), density);
    Projection projection = {.offsets = {[3] = 1}};
    set_row(&projection, 0, pose, centre, right);
    set_row(&projection, 1, pose, centre, vec3_cross(toward, right));
    set_row(&projection, 2, pose, centre, vec3_scale(toward, -density));
    look(sight, facets, bounds, projection, (Vec2){LIGHT_SAMPLES, LIGHT_SAMPLES}, LIGHT_REACH);
}

void sight_of_all(Sight *sight, const Facets *facets) {
    ARRAY_RESIZE(sight->seen, facets->count);
    for (uint32_t i = 0; i < facets->count; i++) {
        sight->seen.items[i] = i;
    }
}

void sight_free(Sight *sight) {
    free(sight->projected.items);
    arena_free(&sight->scratch);
    free(sight->seen.items);
}
