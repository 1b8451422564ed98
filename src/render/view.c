#include "render/view.h"

#include "base/wide.h"

View view_make(Camera camera, int width, int height) {
    return (View){camera, width, height, height / 2.0 * maths_cos(camera.fov / 2) / maths_sin(camera.fov / 2)};
}

Affine affine_between(Pose object, Vec3 eye, Quat orientation) {
    const Quat back = quat_multiply(quat_inverse(object.rotation), orientation);
    return (Affine){{vec3_mul(quat_rotate(back, (Vec3){1, 0, 0}), object.scale),
                     vec3_mul(quat_rotate(back, (Vec3){0, 1, 0}), object.scale),
                     vec3_mul(quat_rotate(back, (Vec3){0, 0, 1}), object.scale)},
                    quat_rotate(quat_inverse(orientation), vec3_sub(object.position, eye))};
}

void affine_store(const Affine *map, Vec4f rows[3]) {
    const double shifts[] = {map->shift.x, map->shift.y, map->shift.z};
    for (int i = 0; i < 3; i++) {
        rows[i] = (Vec4f){(float)map->row[i].x, (float)map->row[i].y, (float)map->row[i].z, (float)shifts[i]};
    }
}

INLINE Projected project(const View *view, Vec3 point) {
    const double inverse = 1 / MAX(-point.z, VIEW_NEAR), scale = view->focal * inverse;
    return (Projected){(float)(view->width / 2.0 + point.x * scale), (float)(view->height / 2.0 - point.y * scale),
                       (float)(VIEW_NEAR * inverse)};
}

Projected view_project(const View *view, Vec3 point) {
    return project(view, point);
}

bool view_clip_segment(Vec3 *from, Vec3 *to) {
    const double a = -from->z - VIEW_NEAR, b = -to->z - VIEW_NEAR;
    if ((a < 0) != (b < 0)) {
        *(a < 0 ? from : to) = vec3_lerp(*from, *to, a / (a - b));
    }
    return a >= 0 || b >= 0;
}

WIDE_KERNEL(project_all,
            (View view, Affine map, const Vec3f *restrict from, size_t count, Projected *restrict to, Box *box),
            (view, map, from, count, to, box)) {
    float left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY, farthest = INFINITY;
#pragma omp simd reduction(min : left, top, farthest) reduction(max : right, bottom)
    for (size_t i = 0; i < count; i++) {
        const Vec3 seen = affine_apply(&map, (Vec3){from[i].x, from[i].y, from[i].z});
        const Projected point = project(&view, seen);
        const float depth = -seen.z >= VIEW_NEAR ? point.depth : 0;
        to[i].x = point.x;
        to[i].y = point.y;
        to[i].depth = depth;
        left = MIN(left, point.x);
        right = MAX(right, point.x);
        top = MIN(top, point.y);
        bottom = MAX(bottom, point.y);
        farthest = MIN(farthest, depth);
    }
    *box = (Box){{left, top, farthest}, {right, bottom, 1}};
}

Rect view_project_mesh(const View *view, const Affine *to_view, const Mesh *mesh, Projected *points) {
    Box box;
    project_all(*view, *to_view, mesh->positions, mesh->vertex_count, points, &box);
    return box.low.z > 0 ? view_pixels(view, box) : (Rect){0, 0, view->width, view->height};
}

Rect view_pixels(const View *view, Box box) {
    const Rect rect = {
        (int)maths_clamp(box.low.x - 1, 0, view->width), (int)maths_clamp(box.low.y - 1, 0, view->height),
        (int)maths_clamp(box.high.x + 2, 0, view->width), (int)maths_clamp(box.high.y + 2, 0, view->height)};
    return rect_is_empty(rect) ? (Rect){0} : rect;
}
