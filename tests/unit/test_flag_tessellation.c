#include "check.h"

#include "base/hash.h"
#include "objects/flag/tessellation.h"

static const Camera CAMERA = {{0, 0, 2.4}, {1, 0, 0, 0}, 0.7};

typedef struct Comparison {
    double worst_pixels, mean_pixels, worst_normal;
    size_t whole_triangles, seen_triangles;
} Comparison;

static Vec2 on_screen(Vec3 local, Pose pose, int height) {
    const Vec3 seen = vec3_sub(pose_apply(pose, local), CAMERA.position);
    return vec2_scale((Vec2){seen.x, seen.y}, height / (2 * tan(CAMERA.fov / 2) * -seen.z));
}

static Vec2 uv_of(const Mesh *mesh, size_t vertex) {
    return (Vec2){mesh->uvs[vertex].x, mesh->uvs[vertex].y};
}

// Searches every triangle for the point at a place on the flat sheet.
static void look_up(const Mesh *mesh, Vec2 uv, Vec3 *position, Vec3 *normal) {
    for (const Triangle *triangle = mesh->triangles; triangle < mesh->triangles + mesh->triangle_count; triangle++) {
        double weights[3];
        for (int i = 0; i < 3; i++) {
            weights[i] = vec2_cross(vec2_sub(uv_of(mesh, triangle->corner[(i + 1) % 3]), uv),
                                    vec2_sub(uv_of(mesh, triangle->corner[(i + 2) % 3]), uv));
        }
        if (MIN(weights[0], MIN(weights[1], weights[2])) > -1e-12) {
            *position = *normal = (Vec3){0};
            for (int i = 0; i < 3; i++) {
                const double share = weights[i] / (weights[0] + weights[1] + weights[2]);
                *position = vec3_add_scaled(*position, vec3_widen(mesh->positions[triangle->corner[i]]), share);
                *normal = vec3_add_scaled(*normal, vec3_widen(mesh->normals[triangle->corner[i]]), share);
            }
            return;
        }
    }
    fail_msg("no triangle covers %g, %g", uv.x, uv.y);
}

static Comparison compare(int patches, int samples, double wind, double travel, Pose pose, int height) {
    enum { PROBES = 400 };
    FlagDef def = {{1.5, 1}, patches, patches, samples, .clearance = 0.015, .wave_count = 4};
    for (size_t i = 0; i < def.wave_count; i++) {
        def.waves[i] = flag_natural_wave(i);
    }
    FlagSurface *const surface = flag_create(&def);
    const Attitude attitude = flight_settled((Air){{wind, 0, 0}, {0, -9.81, 0}}).attitude;
    const FlagGrid grid = flag_shape(surface, (Flight){attitude, travel, travel});
    Arena arena = {0}, scratch = {0};
    const Mesh whole = tessellate_whole(&arena, surface, grid);
    const Mesh seen =
        tessellate_seen(&arena, &scratch, surface, grid, pose, &(Moment){.camera = CAMERA, .height = height});
    Comparison result = {.whole_triangles = whole.triangle_count, .seen_triangles = seen.triangle_count};
    for (uint64_t probe = 0; probe < PROBES; probe++) {
        const size_t vertex = (size_t)(hash_noise(5, probe) * (double)whole.vertex_count);
        Vec3 position = {0}, normal = {0};
        look_up(&seen, uv_of(&whole, vertex), &position, &normal);
        const double pixels =
            vec2_distance(on_screen(position, pose, height), on_screen(grid.points[vertex], pose, height));
        result.worst_pixels = MAX(result.worst_pixels, pixels);
        result.mean_pixels += pixels / PROBES;
        result.worst_normal =
            MAX(result.worst_normal, vec3_distance(vec3_unit(normal), vec3_widen(whole.normals[vertex])));
    }
    arena_free(&arena);
    arena_free(&scratch);
    flag_destroy(surface);
    return result;
}

TEST(what_is_drawn_stays_within_a_fraction_of_a_pixel) {
    for (uint64_t i = 0; i < 24; i++) {
        static const int PATCHES[] = {1, 3, 8, 28};
        const Pose pose = {{0, 0, 0},
                           quat_about((Vec3){0, 1, 0}, i % 3 ? 0 : 6 * hash_noise(1, i)),
                           {1, 1 + 0.1 * (double)(i % 5), 1}};
        const int patches = PATCHES[i % 4];
        const Comparison found =
            compare(patches, 84 / patches, 15 * hash_noise(2, i), 9 * hash_noise(3, i), pose, i % 7 ? 1080 : 360);
        assert_near(found.worst_pixels, 0, 0.35);
        assert_near(found.mean_pixels, 0, 0.1);
        assert_near(found.worst_normal, 0, 0.015);
    }
}

TEST(few_triangles_are_drawn_however_many_there_are) {
    const Comparison gentle = compare(3, 20, 8, 1, POSE_IDENTITY, 1080),
                     dense = compare(20, 25, 8, 1, POSE_IDENTITY, 720);
    assert_in_range(gentle.seen_triangles, 2, gentle.whole_triangles / 2);
    assert_in_range(dense.seen_triangles, 2, dense.whole_triangles / 40);
    assert_near(dense.worst_pixels, 0, 0.4);
}

TEST(a_coarse_mesh_keeps_its_facets) {
    const Comparison coarse = compare(3, 2, 8, 1, POSE_IDENTITY, 720);
    assert_int_equal(coarse.seen_triangles, coarse.whole_triangles);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_drawn_stays_within_a_fraction_of_a_pixel),
        cmocka_unit_test(few_triangles_are_drawn_however_many_there_are),
        cmocka_unit_test(a_coarse_mesh_keeps_its_facets),
    };
    return cmocka_run_group_tests_name("flag tessellation", tests, NULL, NULL);
}
