#include "base/pose.h"

Quat quat_about(Vec3 axis, double angle) {
    const Vec3 part = vec3_scale(axis, maths_sin(angle / 2));
    return (Quat){maths_cos(angle / 2), part.x, part.y, part.z};
}

Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z) {
    // Each row is the answer times one of its own components; the one with the largest is well conditioned.
    const Quat rows[4] = {
        {1 + x.x + y.y + z.z, y.z - z.y, z.x - x.z, x.y - y.x},
        {y.z - z.y, 1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z},
        {z.x - x.z, x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y},
        {x.y - y.x, z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z},
    };
    const double diagonal[4] = {rows[0].w, rows[1].x, rows[2].y, rows[3].z};
    int best = 0;
    for (int row = 1; row < 4; row++) {
        best = diagonal[row] > diagonal[best] ? row : best;
    }
    return quat_unit(rows[best]);
}

Quat quat_looking_from(Vec3 from) {
    const Vec3 back = vec3_length(from) > 0 ? vec3_unit(from) : (Vec3){0, 0, 1};
    const Vec3 level = vec3_cross((Vec3){0, 1, 0}, back);
    const Vec3 right = vec3_length(level) > 1e-9 ? vec3_unit(level) : (Vec3){1, 0, 0};
    return quat_from_axes(right, vec3_cross(back, right), back);
}

Quat quat_multiply(Quat a, Quat b) {
    const Vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    const Vec3 part = vec3_add_scaled(vec3_add_scaled(vec3_cross(u, v), v, a.w), u, b.w);
    return (Quat){a.w * b.w - vec3_dot(u, v), part.x, part.y, part.z};
}

Quat quat_unit(Quat q) {
    const double length = sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    return length > 0 ? (Quat){q.w / length, q.x / length, q.y / length, q.z / length} : QUAT_IDENTITY;
}

Quat quat_slerp(Quat a, Quat b, double t) {
    if (t == 0 || t == 1) {
        return t == 0 ? a : b;
    }
    const Quat turn = quat_multiply(b, quat_inverse(a));
    const Vec3 axis = vec3_scale((Vec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    const double angle = 2 * maths_atan2(vec3_length(axis), fabs(turn.w));
    return quat_multiply(quat_about(vec3_unit(axis), t * angle), a);
}

Box pose_apply_box(Pose pose, Box local) {
    Box placed = box_empty();
    for (int corner = 0; corner < 8 && !box_is_empty(local); corner++) {
        placed = box_add(placed, pose_apply(pose, box_corner(local, corner)));
    }
    return placed;
}
