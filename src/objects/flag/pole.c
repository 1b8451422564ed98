#include "objects/flag/pole.h"

enum { AROUND = 16, BALL_RINGS = 10 };

// A circle of vertices. Its radius, and its height above the flag, are in radii of the pole.
typedef struct Ring {
    Vec2 place, normal;
    bool gilded;
} Ring;

double pole_radius(Vec2 flag_size) {
    return 0.0125 * sqrt(flag_size.x * flag_size.y);
}

static Mesh turn_rings(Arena *arena, const Ring *rings, size_t count, Vec3 origin, double unit) {
    Mesh mesh = mesh_grid(arena, AROUND + 1, (int)count);
    Vec3f *const positions = ARENA_RAW(arena, Vec3f, mesh.vertex_count);
    Vec3f *const normals = ARENA_RAW(arena, Vec3f, mesh.vertex_count);
    Rgba *const paint = ARENA_RAW(arena, Rgba, mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const Ring ring = rings[i / (AROUND + 1)];
        // The seam is at the back.
        const double angle = 2 * PI * (double)(i % (AROUND + 1) % AROUND) / AROUND;
        const double x = -maths_sin(angle), z = -maths_cos(angle);
        positions[i] =
            vec3_narrow(vec3_add_scaled(origin, (Vec3){x * ring.place.x, ring.place.y, z * ring.place.x}, unit));
        normals[i] = vec3_narrow(vec3_unit((Vec3){x * ring.normal.x, ring.normal.y, z * ring.normal.x}));
        paint[i] = ring.gilded ? (Rgba){240, 186, 70, 255} : (Rgba){0};
    }
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.paint = paint;
    mesh.uvs = NULL;
    return mesh;
}

Mesh pole_mesh(Arena *arena, Vec2 flag_size, double length) {
    const double radius = pole_radius(flag_size), foot = -length / radius;
    const double ball_radius = 2.2, ball_height = 5.6;
    const Ring shaft[] = {
        {{0, foot}, {0, -1}, false},    {{0.9, foot}, {0, -1}, false}, {{1, foot + 0.1}, {1, 0}, false},
        {{1, 1.6}, {1, 0}, false},      {{1.35, 1.65}, {1, -1}, true}, {{1.55, 2.0}, {1, 0}, true},
        {{1.35, 2.35}, {1, 1.2}, true}, {{0.75, 2.7}, {1, 1}, true},   {{0.55, 3.2}, {1, 0}, true},
    };
    Ring rings[COUNT_OF(shaft) + BALL_RINGS];
    for (size_t i = 0; i < COUNT_OF(shaft); i++) {
        rings[i] = shaft[i];
    }
    for (size_t i = 0; i < BALL_RINGS; i++) {
        const double from_top = 0.89 * PI * (double)(BALL_RINGS - 1 - i) / (BALL_RINGS - 1);
        const Vec2 outward = {maths_sin(from_top), maths_cos(from_top)};
        rings[COUNT_OF(shaft) + i] =
            (Ring){{ball_radius * outward.x, ball_height + ball_radius * outward.y}, outward, true};
    }
    return turn_rings(arena, rings, COUNT_OF(rings), (Vec3){-flag_size.x / 2, flag_size.y / 2, 0}, radius);
}
