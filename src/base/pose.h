// Rotations and placements. Angles are radians.
#pragma once

#include "base/vector.h"

// Of unit length wherever it means a rotation.
typedef struct Quat {
    double w, x, y, z;
} Quat;

// Scales, then rotates, then translates.
typedef struct Pose {
    Vec3 position;
    Quat rotation;
    Vec3 scale;
} Pose;

#define QUAT_IDENTITY ((Quat){1, 0, 0, 0})
#define POSE_IDENTITY ((Pose){{0, 0, 0}, {1, 0, 0, 0}, {1, 1, 1}})

// `axis` has unit length.
Quat quat_about(Vec3 axis, double angle);

// The rotation that takes X, Y and Z to these orthonormal, right-handed axes.
Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z);

// Upright, with its +Z along `from`, so that it looks back from there. From straight above, its +Y is the world's -Z.
Quat quat_looking_from(Vec3 from);

// Rotates by b, then by a.
Quat quat_multiply(Quat a, Quat b);
Quat quat_unit(Quat q);

// The short way at constant speed; exact at t = 0 and t = 1.
Quat quat_slerp(Quat a, Quat b, double t);

INLINE Quat quat_inverse(Quat q) {
    return (Quat){q.w, -q.x, -q.y, -q.z};
}

INLINE Vec3 quat_rotate(Quat q, Vec3 v) {
    const Vec3 axis = {q.x, q.y, q.z};
    const Vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

INLINE Vec3 pose_apply(Pose pose, Vec3 local) {
    return vec3_add(pose.position, quat_rotate(pose.rotation, vec3_mul(local, pose.scale)));
}

INLINE Vec3 pose_undo(Pose pose, Vec3 world) {
    return vec3_div(quat_rotate(quat_inverse(pose.rotation), vec3_sub(world, pose.position)), pose.scale);
}

// The axis-aligned box round a placed box.
Box pose_apply_box(Pose pose, Box local);
