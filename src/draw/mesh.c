#include "draw/mesh.h"

#include "base/wide.h"

#include <string.h>

enum { BATCH = 64 };

// A batch of triangles, laid out so that one loop handles many at once.
typedef struct Corners {
    float x[3][BATCH], y[3][BATCH], z[3][BATCH];
    float normal[3][BATCH], angle[3][BATCH];
} Corners;

Box mesh_bounds(const Mesh *mesh) {
    Box box = box_empty();
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        box = box_add(box, vec3_widen(mesh->positions[i]));
    }
    return box;
}

// atan2 for sine >= 0, within 0.002: enough for a weight.
INLINE float rough_angle(float sine, float cosine) {
    const float across = fabsf(cosine), ratio = MIN(sine, across) / (MAX(sine, across) + 1e-30F);
    const float octant = ratio * (0.7853982F + (1 - ratio) * (0.2447F + 0.0663F * ratio));
    const float quadrant = sine > across ? 1.5707963F - octant : octant;
    return cosine < 0 ? 3.1415927F - quadrant : quadrant;
}

WIDE_KERNEL(measure_corners, (Corners * batch), (batch)) {
#pragma omp simd
    for (int i = 0; i < BATCH; i++) {
        const float ux = batch->x[1][i] - batch->x[0][i], vx = batch->x[2][i] - batch->x[0][i];
        const float uy = batch->y[1][i] - batch->y[0][i], vy = batch->y[2][i] - batch->y[0][i];
        const float uz = batch->z[1][i] - batch->z[0][i], vz = batch->z[2][i] - batch->z[0][i];
        const float nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
        const float area = sqrtf(nx * nx + ny * ny + nz * nz), scale = 1 / (area + 1e-30F);
        const float shared = ux * vx + uy * vy + uz * vz;
        batch->normal[0][i] = nx * scale;
        batch->normal[1][i] = ny * scale;
        batch->normal[2][i] = nz * scale;
        batch->angle[0][i] = rough_angle(area, shared);
        batch->angle[1][i] = rough_angle(area, ux * ux + uy * uy + uz * uz - shared);
        batch->angle[2][i] = rough_angle(area, vx * vx + vy * vy + vz * vz - shared);
    }
}

static void add_batch(const Mesh *mesh, const Triangle *triangles, size_t count, Vec3f *sums) {
    Corners batch;
    for (size_t i = 0; i < BATCH; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const Vec3f point = mesh->positions[triangles[MIN(i, count - 1)].corner[corner]];
            batch.x[corner][i] = point.x;
            batch.y[corner][i] = point.y;
            batch.z[corner][i] = point.z;
        }
    }
    measure_corners(&batch);
    for (size_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            Vec3f *const sum = &sums[triangles[i].corner[corner]];
            sum->x += batch.normal[0][i] * batch.angle[corner][i];
            sum->y += batch.normal[1][i] * batch.angle[corner][i];
            sum->z += batch.normal[2][i] * batch.angle[corner][i];
        }
    }
}

void mesh_normals(const Mesh *mesh, Vec3f *normals) {
    memset(normals, 0, mesh->vertex_count * sizeof *normals);
    for (size_t first = 0; first < mesh->triangle_count; first += BATCH) {
        add_batch(mesh, mesh->triangles + first, MIN((size_t)BATCH, mesh->triangle_count - first), normals);
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const Vec3 sum = vec3_widen(normals[i]);
        normals[i] = vec3_dot(sum, sum) > 0 ? vec3_narrow(vec3_unit(sum)) : (Vec3f){0, 0, 1};
    }
}

Mesh mesh_grid(Arena *arena, int columns, int rows) {
    const uint32_t across = (uint32_t)columns, up = (uint32_t)rows;
    Vec2f *const uvs = ARENA_RAW(arena, Vec2f, (size_t)across * up);
    Triangle *const triangles = ARENA_RAW(arena, Triangle, 2 * (size_t)(across - 1) * (up - 1));
    size_t count = 0;
    for (uint32_t row = 0; row < up; row++) {
        for (uint32_t column = 0; column < across; column++) {
            const uint32_t here = row * across + column;
            uvs[here] = (Vec2f){(float)column / (float)(across - 1), (float)row / (float)(up - 1)};
            if (row + 1 < up && column + 1 < across) {
                triangles[count++] = (Triangle){{here, here + 1, here + across + 1}};
                triangles[count++] = (Triangle){{here, here + across + 1, here + across}};
            }
        }
    }
    return (Mesh){.vertex_count = (size_t)across * up, .triangle_count = count, .uvs = uvs, .triangles = triangles};
}
