#include "objects/object.h"

static const Field PLACEMENT_FIELDS[] = {
    {FIELD(Placement, position, FIELD_VEC3), .initial = "[0, 0, 0]", .animated = true,
     .help = "Where its origin is, in metres."},
    {FIELD(Placement, rotation, FIELD_ROTATION), .initial = "[0, 0, 0]", .animated = true,
     .help = "Its orientation: degrees about X, Y and Z, an axis and angle, or a quaternion."},
    {FIELD(Placement, scale, FIELD_SCALE), .initial = "1", .min = 1e-6, .max = FIELD_LARGEST, .animated = true,
     .help = "One factor, or one for each of its own axes."},
    {FIELD(Placement, wireframe, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Draws the edges of its triangles."},
    {FIELD(Placement, normals, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Draws its normals as short lines."},
    {0},
};

const FieldTable PLACEMENT_TABLE = {.size = sizeof(Placement), .fields = PLACEMENT_FIELDS};

double moment_pixels(const Moment *moment, Vec3 place, double metres) {
    const Camera *const camera = &moment->camera;
    const double depth = -quat_rotate(quat_inverse(camera->rotation), vec3_sub(place, camera->position)).z;
    const double visible = 2 * MAX(depth, 1e-6) * maths_sin(camera->fov / 2) / maths_cos(camera->fov / 2);
    return metres / visible * moment->height;
}

void extent_add(Extent *extent, Vec3 point) {
    ARRAY_PUSH(extent->points, point);
}

void extent_add_box(Extent *extent, Pose pose, Box local) {
    for (int corner = 0; corner < 8; corner++) {
        extent_add(extent, pose_apply(pose, box_corner(local, corner)));
    }
}

Box extent_bounds(const Extent *extent) {
    Box box = box_empty();
    for (size_t i = 0; i < extent->points.count; i++) {
        box = box_add(box, extent->points.items[i]);
    }
    return box;
}
