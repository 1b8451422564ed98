#include "objects/mesh/radii.h"

static const double LARGEST_RADIUS = 3; // In sizes of the mesh.

// Least-squares sums over the edges at a vertex, in the axes of its tangent plane.
typedef struct Fit {
    Vec3 u, v;
    Vec2 steps[2]; // The rows of the sum of step x step.
    Vec2 turns[2]; // Likewise, of (change of normal) x step.
} Fit;

static void add_edge(Fit *fit, const Mesh *mesh, uint32_t from, uint32_t to) {
    const Vec3 edge = vec3_sub(vec3_widen(mesh->positions[to]), vec3_widen(mesh->positions[from]));
    const Vec3 turn = vec3_sub(vec3_widen(mesh->normals[to]), vec3_widen(mesh->normals[from]));
    const Vec2 step = {vec3_dot(edge, fit->u), vec3_dot(edge, fit->v)};
    const Vec2 weighted = vec2_scale(step, 1 / (vec3_dot(edge, edge) + 1e-30));
    for (int row = 0; row < 2; row++) {
        fit->steps[row] = vec2_add(fit->steps[row], vec2_scale(weighted, row ? step.y : step.x));
        fit->turns[row] = vec2_add(fit->turns[row], vec2_scale(weighted, vec3_dot(turn, row ? fit->v : fit->u)));
    }
}

// With S the shape operator, this is (S S^T + least^2)^(-1/2): a saddle counts as a dome, and a flat as a wide one.
static Radii radii_of(const Fit *fit, double least) {
    const double xx = fit->steps[0].x + 1e-6, xy = fit->steps[0].y, yy = fit->steps[1].y + 1e-6;
    Vec2 shape[2];
    for (int row = 0; row < 2; row++) {
        const Vec2 turn = fit->turns[row];
        shape[row] = vec2_scale((Vec2){turn.x * yy - turn.y * xy, turn.y * xx - turn.x * xy}, 1 / (xx * yy - xy * xy));
    }
    const double a = vec2_dot(shape[0], shape[0]) + least * least, b = vec2_dot(shape[0], shape[1]);
    const double c = vec2_dot(shape[1], shape[1]) + least * least;
    const double root = sqrt(MAX(a * c - b * b, least * least * MAX(a, c) / 2)), trace = sqrt(a + c + 2 * root);
    const Vec3 axes[3] = {fit->u, fit->v, vec3_cross(fit->u, fit->v)};
    const Vec3 images[3] = {vec3_add_scaled(vec3_scale(fit->u, c + root), fit->v, -b),
                            vec3_add_scaled(vec3_scale(fit->v, a + root), fit->u, -b), vec3_scale(axes[2], 2 * root)};
    Vec3 rows[3] = {0};
    for (int i = 0; i < 3; i++) {
        const Vec3 image = vec3_scale(images[i], 1 / (root * trace));
        rows[0] = vec3_add_scaled(rows[0], image, axes[i].x);
        rows[1] = vec3_add_scaled(rows[1], image, axes[i].y);
        rows[2] = vec3_add_scaled(rows[2], image, axes[i].z);
    }
    return (Radii){{vec3_narrow(rows[0]), vec3_narrow(rows[1]), vec3_narrow(rows[2])}};
}

void radii_measure(const Mesh *mesh, double size, Radii *radii) {
    Fit *const fits = NEW_ARRAY(Fit, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        fits[i].u = vec3_perpendicular(vec3_widen(mesh->normals[i]));
        fits[i].v = vec3_cross(vec3_widen(mesh->normals[i]), fits[i].u);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *const corner = mesh->triangles[i].corner;
        for (int k = 0; k < 3; k++) {
            add_edge(&fits[corner[k]], mesh, corner[k], corner[(k + 1) % 3]);
            add_edge(&fits[corner[k]], mesh, corner[k], corner[(k + 2) % 3]);
        }
    }
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        radii[i] = radii_of(&fits[i], 1 / (LARGEST_RADIUS * size));
    }
    free(fits);
}

// Sliding a and b over their surfaces until their normals agree must leave the blend where it is:
// (1 - t) R_a (n - n_a) + t R_b (n - n_b) = 0.
Vec3 radii_blend(const Radii *first, Vec3 first_normal, const Radii *second, Vec3 second_normal, double t) {
    const Vec3 apart = vec3_sub(second_normal, first_normal);
    Vec3 rows[3], shift = {0};
    for (int i = 0; i < 3; i++) {
        rows[i] = vec3_lerp(vec3_widen(first->rows[i]), vec3_widen(second->rows[i]), t);
    }
    for (int i = 0; i < 3; i++) {
        const double pull = t * vec3_dot(vec3_widen(second->rows[i]), apart);
        shift = vec3_add_scaled(shift, vec3_cross(rows[(i + 1) % 3], rows[(i + 2) % 3]), pull);
    }
    // Where the two are flat in nearly the same direction, the answer may lie far from both normals.
    const double volume = vec3_dot(rows[0], vec3_cross(rows[1], rows[2]));
    const double divisor = MAX(volume, sqrt(vec3_dot(shift, shift) / (vec3_dot(apart, apart) + 1e-30)));
    return vec3_unit(vec3_add_scaled(first_normal, shift, divisor > 0 ? 1 / divisor : 0));
}
