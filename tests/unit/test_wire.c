#include "check.h"

#include "base/hash.h"
#include "models/wire/wire.h"

static const Vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static Pose pose_at(Vec3 position, Vec3 axis, double degrees) {
    return (Pose){position, quat_about(vec3_unit(axis), maths_radians(degrees)), {1, 1, 1}};
}

static Vec3 random_vector(uint64_t seed, uint64_t index) {
    return (Vec3){hash_noise(seed, index) - 0.5, hash_noise(seed, index + 1) - 0.5, hash_noise(seed, index + 2) - 0.5};
}

static Pose random_pose(uint64_t seed) {
    return pose_at(vec3_scale(random_vector(seed, 0), 6), random_vector(seed, 3), 720 * hash_noise(seed, 6));
}

static void assert_same_point(Vec3 a, Vec3 b, double tolerance) {
    assert_near(vec3_distance(a, b), 0, tolerance);
}

static void assert_same_pose(Pose a, Pose b, double tolerance) {
    assert_same_point(pose_apply(a, X), pose_apply(b, X), tolerance);
    assert_same_point(pose_apply(a, Y), pose_apply(b, Y), tolerance);
    assert_same_point(a.position, b.position, tolerance);
}

// It is rigid, reaches its ends without a jump, and keeps one speed. A biarc heads along its own +X too.
static void assert_sound(const Wire *wire) {
    assert_same_pose(wire_pose(wire, 1e-12), wire->from, 1e-7);
    assert_same_pose(wire_pose(wire, 1 - 1e-12), wire->to, 1e-7);
    for (int i = 1; i < 40; i++) {
        const double t = i / 40.0, h = 1e-7;
        const Pose pose = wire_pose(wire, t);
        const Vec3 velocity =
            vec3_scale(vec3_sub(wire_pose(wire, t + h).position, wire_pose(wire, t - h).position), 0.5 / h);
        const Quat q = pose.rotation;
        assert_near(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z, 1, 1e-12);
        assert_near(vec3_length(velocity), wire->length, 1e-5);
        if (wire->arc_count > 0) {
            assert_same_point(vec3_unit(velocity), quat_rotate(q, X), 1e-4);
        }
    }
}

TEST(every_wire_between_random_poses_is_sound) {
    for (uint64_t seed = 0; seed < 1500; seed++) {
        const Wire wire = wire_between((WireKind)(seed % 3), random_pose(2 * seed), random_pose(2 * seed + 1));
        assert_sound(&wire);
        assert_true(wire.length <= WIRE_LONGEST * vec3_distance(wire.from.position, wire.to.position));
    }
}

TEST(a_screw_is_a_turn_about_a_fixed_line_and_a_slide_along_it) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        const Vec3 axis = vec3_unit(random_vector(seed, 10)), pivot = random_vector(seed, 20);
        const double angle = 0.1 + 3 * hash_noise(seed, 30), slide = hash_noise(seed, 31);
        Pose poses[3];
        for (int i = 0; i < 3; i++) {
            const double t = i == 2 ? 0.3 : i;
            const Quat turn = quat_about(axis, t * angle);
            poses[i] = random_pose(seed);
            poses[i].position = vec3_add(vec3_add_scaled(pivot, axis, t * slide),
                                         quat_rotate(turn, vec3_sub(poses[i].position, pivot)));
            poses[i].rotation = quat_multiply(turn, poses[i].rotation);
        }
        const Wire wire = wire_between(WIRE_SCREW, poses[0], poses[1]);
        Vec3 centre;
        assert_same_pose(wire_pose(&wire, 0.3), poses[2], 1e-12);
        assert_true(wire_screw_centre(&wire, &centre));
        assert_near(vec3_length(vec3_cross(vec3_sub(centre, pivot), axis)), 0, 1e-12);
    }
}

TEST(no_turn_and_whole_turns_make_a_straight_screw) {
    const double angles[] = {0, 1e-9, 360, 720};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        const Wire wire = wire_between(WIRE_SCREW, POSE_IDENTITY, pose_at((Vec3){2, 0, 4}, Z, angles[i]));
        Vec3 centre;
        assert_sound(&wire);
        assert_same_pose(wire_pose(&wire, 0.5), pose_at((Vec3){1, 0, 2}, Z, 0), 1e-10);
        assert_false(wire_screw_centre(&wire, &centre));
    }
}

TEST(a_half_turn_goes_the_same_way_however_it_is_written) {
    const double angles[] = {180, -180, 540};
    for (size_t i = 0; i < sizeof angles / sizeof *angles; i++) {
        const Wire wire = wire_between(WIRE_SCREW, POSE_IDENTITY, pose_at((Vec3){2, 0, 4}, Z, angles[i]));
        assert_same_pose(wire_pose(&wire, 0.5), pose_at((Vec3){1, -1, 2}, Z, 90), 1e-12);
    }
}

TEST(a_biarc_along_a_line_or_a_circle_is_that_line_or_circle) {
    const Wire line = wire_between(WIRE_BIARC, POSE_IDENTITY, pose_at((Vec3){3, 0, 0}, X, 90));
    const Wire circle = wire_between(WIRE_BIARC, POSE_IDENTITY, pose_at((Vec3){1, 1, 0}, Z, 90));
    assert_same_pose(wire_pose(&line, 1 / 3.0), pose_at(X, X, 30), 1e-12);
    assert_same_pose(wire_pose(&circle, 1 / 3.0), pose_at((Vec3){0.5, 1 - sqrt(0.75), 0}, Z, 30), 1e-12);
}

TEST(a_step_sideways_is_two_half_circles) {
    const Wire wire = wire_between(WIRE_BIARC, POSE_IDENTITY, pose_at((Vec3){0, 4, 0}, Z, 0));
    assert_int_equal(wire.fault, WIRE_SOUND);
    assert_near(wire.length, 2 * PI, 1e-12);
    assert_same_pose(wire_pose(&wire, 0.25), pose_at((Vec3){1, 1, 0}, Z, 90), 1e-12);
    assert_same_pose(wire_pose(&wire, 0.75), pose_at((Vec3){-1, 3, 0}, Z, 90), 1e-12);
}

TEST(a_biarc_to_the_same_place_turns_there) {
    const Wire wire = wire_between(WIRE_BIARC, pose_at(Y, Z, 0), pose_at(Y, Z, 120));
    assert_same_pose(wire_pose(&wire, 0.5), pose_at(Y, Z, 60), 1e-12);
}

TEST(a_target_behind_or_a_cusp_gets_a_short_smooth_loop) {
    const struct {
        double leaving, arriving;
        WireFault fault;
    } cases[] = {{180, 180, WIRE_EXPLODES}, {180, 181, WIRE_EXPLODES}, {0, 180, WIRE_CUSP},
                 {180, 0, WIRE_CUSP},       {0, 179.9, WIRE_CUSP},     {135, 45, WIRE_CUSP}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Wire wire =
            wire_between(WIRE_BIARC, pose_at((Vec3){0}, Y, cases[i].leaving), pose_at(X, Y, cases[i].arriving));
        assert_int_equal(wire.fault, cases[i].fault);
        assert_sound(&wire);
        assert_true(wire.length < 4);
        for (int arc = 0; arc < wire.arc_count; arc++) {
            assert_true(wire.arcs[arc].length > 0.04 * wire.arcs[arc].angle);
        }
    }
}

// Between them, these poses tie in every way that a user's round numbers can.
TEST(every_biarc_between_lattice_poses_is_sound) {
    for (int place = 0; place < 27; place++) {
        for (int turn = 0; turn < 24; turn++) {
            const int layer = place / 9, eighths = turn / 3;
            const Vec3 position = {place % 3 - 1, place / 3 % 3 - 1, layer - 1};
            const Wire wire =
                wire_between(WIRE_BIARC, POSE_IDENTITY, pose_at(position, (Vec3[]){X, Y, Z}[turn % 3], eighths * 45));
            assert_sound(&wire);
            assert_true(wire.length <= WIRE_LONGEST * vec3_length(position));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wire_between_random_poses_is_sound),
        cmocka_unit_test(a_screw_is_a_turn_about_a_fixed_line_and_a_slide_along_it),
        cmocka_unit_test(no_turn_and_whole_turns_make_a_straight_screw),
        cmocka_unit_test(a_half_turn_goes_the_same_way_however_it_is_written),
        cmocka_unit_test(a_biarc_along_a_line_or_a_circle_is_that_line_or_circle),
        cmocka_unit_test(a_step_sideways_is_two_half_circles),
        cmocka_unit_test(a_biarc_to_the_same_place_turns_there),
        cmocka_unit_test(a_target_behind_or_a_cusp_gets_a_short_smooth_loop),
        cmocka_unit_test(every_biarc_between_lattice_poses_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
