// The cloth model against closed forms, conservation laws and brute force.
#include "check.h"
#include "pierce.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/threads.h"
#include "base/wide.h"
#include "models/cloth/cloth.h"

#include <string.h>

#define STEP (1.0 / 120)
#define G 9.81

static const Fabric COTTON = {0.15, 5000, 60, 0.028, 0.004, 0.5, 1.2};
static const Fabric CHAIN = {0.15, 1e6, 60, 0, 0, 0.5, 0};
static const Vec3 EARTH = {0, -G, 0}, NOWHERE = {0, 0, 0};
static const Quat LEVEL = {0.70710678118654757, -0.70710678118654757, 0, 0};

enum { MOST = 48 * 48 };

typedef struct Sheet {
    ClothDef def;
    Cloth *cloth;
    int count;
    Vec3 at[MOST];
} Sheet;

static Sheet *sheet_shaped(ClothDef def, Vec3 position, Quat rotation) {
    Sheet *const sheet = NEW(Sheet);
    sheet->count = def.columns * def.rows;
    for (int i = 0; i < sheet->count; i++) {
        const int column = i % def.columns, row = i / def.columns;
        const Vec3 flat = {(column / (def.columns - 1.0) - 0.5) * def.size.x,
                           (row / (def.rows - 1.0) - 0.5) * def.size.y, 0};
        sheet->at[i] = def.positions ? def.positions[i] : vec3_add(position, quat_rotate(rotation, flat));
    }
    def.positions = sheet->at;
    sheet->def = def;
    sheet->cloth = cloth_create(&def);
    return sheet;
}

static Sheet *square(int side, Fabric fabric, Vec3 position, Quat rotation) {
    return sheet_shaped((ClothDef){side, side, {1, 1}, fabric, .stir = 0.004, .meets_cloth = true}, position, rotation);
}

static void discard(Sheet *sheet) {
    cloth_destroy(sheet->cloth);
    free(sheet);
}

// Pins particles from `first` on, where they are.
static void pin(Sheet *sheet, int first, int spacing) {
    ClothPin pins[MOST];
    size_t count = 0;
    for (int i = first; i < sheet->count; i += spacing) {
        pins[count++] = (ClothPin){(uint32_t)i, sheet->at[i]};
    }
    cloth_hold(sheet->cloth, pins, count);
}

static void run(Sheet *sheet, int steps, Vec3 gravity, const Obstacle *obstacles, size_t count) {
    for (int i = 0; i < steps; i++) {
        cloth_step(&sheet->cloth, 1, &(ClothStep){STEP, gravity, obstacles, count});
    }
    cloth_positions(sheet->cloth, 1, sheet->at);
    assert_true(cloth_is_sound(sheet->cloth));
}

static double share_of_mass(const Sheet *sheet, int i) {
    const int columns = sheet->def.columns, rows = sheet->def.rows, column = i % columns, row = i / columns;
    return (column % (columns - 1) ? 1 : 0.5) * (row % (rows - 1) ? 1 : 0.5) / ((columns - 1) * (rows - 1));
}

static Vec3 centre_of_mass(const Sheet *sheet) {
    Vec3 centre = {0};
    for (int i = 0; i < sheet->count; i++) {
        centre = vec3_add_scaled(centre, sheet->at[i], share_of_mass(sheet, i));
    }
    return centre;
}

static double fastest(const Sheet *sheet) {
    static Vec3 before[MOST];
    cloth_positions(sheet->cloth, 0, before);
    double most = 0;
    for (int i = 0; i < sheet->count; i++) {
        most = fmax(most, vec3_distance(before[i], sheet->at[i]) / STEP);
    }
    return most;
}

static Obstacle still(ObstacleShape shape, Vec3 half_size, Vec3 position, Quat rotation) {
    const Pose pose = {position, rotation, {1, 1, 1}};
    return (Obstacle){shape, half_size, NULL, pose, pose};
}

static Obstacle floor_at(double height) {
    return still(OBSTACLE_PLANE, (Vec3){5, 5, 0}, (Vec3){0, height, 0}, LEVEL);
}

static Vec3 steady(const void *velocity, Vec3 place) {
    (void)place;
    return *(const Vec3 *)velocity;
}

TEST(free_fall_is_exact_near_the_origin_and_far_from_it) {
    for (int far = 0; far < 100000; far = far * 100 + 50) {
        Sheet *const sheet =
            sheet_shaped((ClothDef){9, 8, {1, 1}, CHAIN, .substeps = 64}, (Vec3){far, far, far}, LEVEL);
        run(sheet, 120, EARTH, NULL, 0);
        const double n = 120 * 64, h = STEP / 64;
        assert_near(far - centre_of_mass(sheet).y, G * h * h * n * (n + 1) / 2, 1e-3);
        assert_near(cloth_strain(sheet->cloth, sheet->at, NULL).largest, 0, 1e-5);
        discard(sheet);
    }
}

TEST(a_level_sheet_falls_at_its_terminal_velocity) {
    Sheet *const sheet = sheet_shaped((ClothDef){12, 12, {1, 1}, COTTON}, NOWHERE, LEVEL);
    run(sheet, 240, EARTH, NULL, 0);
    const double before = centre_of_mass(sheet).y;
    run(sheet, 120, EARTH, NULL, 0);
    assert_near(before - centre_of_mass(sheet).y, 1.414935, 1e-3);
    discard(sheet);
}

TEST(a_hanging_strip_swings_with_the_period_of_a_chain) {
    Vec3 start[2 * 33];
    for (int i = 0; i < 2 * 33; i++) {
        const int row = i / 2;
        start[i] = (Vec3){0.03 * (i % 2), row / 32.0, 0.02 * j0(2.404826 * sqrt(row / 32.0))};
    }
    Sheet *const sheet = sheet_shaped((ClothDef){2, 33, {0.03, 1}, CHAIN, start, .substeps = 32}, NOWHERE, LEVEL);
    pin(sheet, 64, 1);
    double crossings[8];
    for (int step = 0, found = 0; found < 5; step++) {
        const double before = centre_of_mass(sheet).z;
        run(sheet, 1, EARTH, NULL, 0);
        const double after = centre_of_mass(sheet).z;
        if (before * after < 0) {
            crossings[found++] = (step + before / (before - after)) * STEP;
        }
        assert_true(step < 1000);
    }
    assert_near((crossings[4] - crossings[0]) / 2, 1.668368, 0.005);
    discard(sheet);
}

TEST(a_slack_strip_hangs_in_a_catenary) {
    Vec3 start[2 * 41];
    for (int i = 0; i < 2 * 41; i++) {
        const int row = i / 2;
        start[i] = (Vec3){row / 40.0, -sqrt(0.11) * (1 - fabs(row / 20.0 - 1)), 0.03 * (i % 2)};
    }
    Fabric fabric = CHAIN;
    fabric.drag = 1.2;
    Sheet *const sheet = sheet_shaped((ClothDef){2, 41, {0.03, 1.2}, fabric, start, .substeps = 32}, NOWHERE, LEVEL);
    cloth_hold(sheet->cloth, (ClothPin[]){{0, start[0]}, {1, start[1]}, {80, start[80]}, {81, start[81]}}, 4);
    run(sheet, 900, EARTH, NULL, 0);
    assert_near(-sheet->at[40].y, 0.292344, 0.001);
    discard(sheet);
}

// A beam of length L, held level, droops by L^4 / (8 c^3) for a bending length c.
TEST(a_cantilever_droops_by_its_bending_length_on_any_grid) {
    for (int rows = 12; rows < 30; rows += 10) {
        const double cell = 0.1 / (rows - 1.5);
        Fabric fabric = COTTON;
        fabric.bend = 0.15;
        Sheet *const sheet =
            sheet_shaped((ClothDef){4, rows, {0.06, cell * (rows - 1)}, fabric, .substeps = 256}, NOWHERE, LEVEL);
        pin(sheet, 4 * (rows - 2), 1);
        run(sheet, 300, EARTH, NULL, 0);
        assert_near(-sheet->at[1].y / (1e-4 / (8 * 0.15 * 0.15 * 0.15)), 1, 0.05);
        discard(sheet);
    }
}

// A sheet of weight w and length L stretches by w L^2 / (2 k).
TEST(a_soft_fabric_stretches_alike_on_any_grid) {
    for (int side = 8; side < 40; side *= 2) {
        Fabric fabric = COTTON;
        fabric.stretch = 150;
        fabric.damping = 1;
        Sheet *const sheet =
            sheet_shaped((ClothDef){side, side, {1, 1}, fabric, .substeps = 64}, NOWHERE, QUAT_IDENTITY);
        pin(sheet, side * (side - 1), 1);
        double mean = 0; // Of a bounce that little damps.
        for (int step = 0; step < 300; step++) {
            run(sheet, 1, EARTH, NULL, 0);
            mean += (-0.5 - sheet->at[side / 2].y) / 300;
        }
        assert_near(mean / (0.15 * G / 300), 1, 0.04);
        discard(sheet);
    }
}

TEST(without_outside_forces_momentum_stays_and_energy_does_not_grow) {
    static Vec3 before[MOST];
    Fabric fabric = COTTON;
    fabric.drag = 0;
    Sheet *const sheet =
        sheet_shaped((ClothDef){21, 20, {1, 1}, fabric, .stir = 1, .meets_cloth = true}, NOWHERE, LEVEL);
    cloth_hold(sheet->cloth, &(ClothPin){0, vec3_add(sheet->at[0], (Vec3){-0.004, 0.004, 0})}, 1);
    run(sheet, 1, NOWHERE, NULL, 0);
    cloth_hold(sheet->cloth, NULL, 0);
    Vec3 first = {0};
    double least = INFINITY;
    for (int second = 0; second < 4; second++) {
        const Vec3 from = centre_of_mass(sheet);
        run(sheet, 120, NOWHERE, NULL, 0);
        const Vec3 velocity = vec3_sub(centre_of_mass(sheet), from);
        first = second == 0 ? velocity : first;
        assert_true(vec3_length(first) > 0.01);
        assert_near(vec3_distance(velocity, first), 0, 2e-4);
        cloth_positions(sheet->cloth, 0, before);
        double energy = 0;
        for (int i = 0; i < sheet->count; i++) {
            energy += share_of_mass(sheet, i) * pow(vec3_distance(sheet->at[i], before[i]) / STEP, 2) / 2;
        }
        assert_true(energy < least * 1.05);
        least = fmin(least, energy);
    }
    discard(sheet);
}

// It slides at g (sin a - mu cos a) once that is positive.
TEST(friction_follows_coulomb) {
    for (int slides = 0; slides < 2; slides++) {
        const double slope = slides ? 0.65 : 0.35;
        Fabric fabric = COTTON;
        fabric.drag = 0;
        Sheet *const sheet = square(10, fabric, NOWHERE, LEVEL);
        const Obstacle floor = floor_at(0);
        run(sheet, 120, (Vec3){G * sin(slope), -G * cos(slope), 0}, &floor, 1);
        assert_near(centre_of_mass(sheet).x, fmax(G * (sin(slope) - 0.5 * cos(slope)) / 2, 0), 0.01);
        discard(sheet);
    }
}

TEST(a_moving_solid_carries_cloth) {
    Sheet *const sheet = square(10, COTTON, NOWHERE, LEVEL);
    Obstacle table = still(OBSTACLE_BOX, (Vec3){3, 0.1, 3}, (Vec3){0, -0.11, 0}, QUAT_IDENTITY);
    for (int step = 1; step <= 120; step++) {
        table.from = table.to;
        table.to.position = (Vec3){pow(step * STEP, 2), 0.5 * pow(step * STEP, 2) - 0.11, 0};
        run(sheet, 1, EARTH, &table, 1);
    }
    assert_near(vec3_distance(centre_of_mass(sheet), (Vec3){1, 0.5, 0}), 0, 0.02);
    discard(sheet);
}

// By brute force: how many threads of `a` pass through triangles of `b`.
static int crossings(const Sheet *a, const Sheet *b) {
    const int across = a->def.columns, other = b->def.columns;
    int count = 0;
    for (int i = 0; i < a->count - across; i++) {
        for (int j = 0; j < b->count - other; j++) {
            if (i % across == across - 1 || j % other == other - 1 || vec3_distance(a->at[i], b->at[j]) > 0.2) {
                continue;
            }
            for (int k = 0; k < 4; k++) {
                count += pierces(a->at[i], a->at[i + (k / 2 ? across : 1)], b->at[j], b->at[j + (k % 2 ? other : 1)],
                                 b->at[j + other + 1]);
            }
        }
    }
    return count;
}

TEST(a_sheet_dropped_on_its_edge_piles_up_without_passing_through_itself) {
    const Obstacle floor = floor_at(-0.8);
    const Quat tilted = quat_about(vec3_unit((Vec3){0.2, 0, 1}), 0.4);
    for (int meets = 0; meets < 2; meets++) {
        Sheet *const sheet = sheet_shaped((ClothDef){30, 30, {1, 1}, COTTON, NULL, 0.1, meets}, NOWHERE, tilted);
        int count = 0;
        for (int i = 0; i < 12; i++) {
            run(sheet, 15, EARTH, &floor, 1);
            count += crossings(sheet, sheet);
        }
        assert_int_equal(count == 0, meets);
        discard(sheet);
    }
}

// Steps two unlike sheets onto a ball, and a third far away, in wind; returns a hash of all three.
static uint64_t drop_three(int steps, int *crossed) {
    const Obstacle obstacles[] = {floor_at(-0.5),
                                  still(OBSTACLE_SPHERE, (Vec3){0.25, 0.25, 0.25}, (Vec3){0, -0.25, 0}, LEVEL)};
    Sheet *const sheets[] = {square(24, COTTON, (Vec3){0, 0.1, 0}, LEVEL),
                             square(13, COTTON, (Vec3){3, 0.2, 0}, QUAT_IDENTITY),
                             square(19, COTTON, (Vec3){0.1, 0.3, 0.05}, LEVEL)};
    Cloth *const cloths[] = {sheets[0]->cloth, sheets[1]->cloth, sheets[2]->cloth};
    pin(sheets[1], 12 * 13, 12);
    cloth_blow(cloths[1], steady, &(Vec3){1, 0, 4});
    uint64_t hash = 0;
    for (int step = 0; step < steps; step++) {
        cloth_step(cloths, 3, &(ClothStep){STEP, EARTH, obstacles, 2});
        for (int i = 0; i < 3; i++) {
            cloth_positions(cloths[i], 1, sheets[i]->at);
            hash = hash_bytes(hash, sheets[i]->at, (size_t)sheets[i]->count * sizeof(Vec3));
        }
        *crossed += step % 20 == 19 ? crossings(sheets[0], sheets[2]) + crossings(sheets[2], sheets[0]) : 0;
    }
    assert_true(sheets[2]->at[9 * 19 + 9].y > sheets[0]->at[12 * 24 + 14].y);
    for (int i = 0; i < 3; i++) {
        discard(sheets[i]);
    }
    return hash;
}

TEST(sheets_rest_on_each_other_with_the_same_bits_for_any_width_and_thread_count) {
    for (int level = WIDE_BASELINE; level <= WIDE_AVX512; level++) {
        int crossed = 0;
        wide_limit((WideLevel)level);
        threads_limit(1 + level);
        assert_int_equal(drop_three(120, &crossed), 0xd04bdee566ecb2b2);
        assert_int_equal(crossed, 0);
    }
    threads_limit(0);
}

// How deep the sheet's triangles go into the solid, judged at many points of each.
static double deepest(const Sheet *sheet, const Obstacle *obstacle) {
    const int across = sheet->def.columns;
    double depth = -INFINITY;
    for (int i = 0; i < sheet->count - across; i++) {
        for (int k = 0; k < 25 && i % across < across - 1; k++) {
            const int u = k % 5, v = k / 5, corner = u > v ? i + 1 : i + across;
            Vec3 point = vec3_lerp(sheet->at[i], sheet->at[corner], MAX(u, v) / 4.0);
            point = vec3_add_scaled(point, vec3_sub(sheet->at[i + across + 1], sheet->at[corner]), MIN(u, v) / 4.0);
            depth = fmax(depth, -obstacle_nearest(obstacle, &obstacle->to, point, 0.05, 1).distance);
        }
    }
    return depth;
}

static Shell *cube_shell(double half) {
    Vec3f corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = vec3_narrow(box_corner((Box){{-half, -half, -half}, {half, half, half}}, i));
    }
    static const uint32_t TRIANGLES[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7,
                                         2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 0, 1, 2, 2, 2};
    return shell_create(corners, TRIANGLES, 14); // The last two have no area.
}

TEST(cloth_clears_every_shape_and_comes_to_rest) {
    Shell *const shell = cube_shell(0.2);
    for (int shape = OBSTACLE_SPHERE; shape <= OBSTACLE_SHELL; shape++) {
        const Quat turned = quat_about((Vec3){0, 1, 0}, 0.3);
        Obstacle obstacles[] = {still((ObstacleShape)shape, (Vec3){0.2, 0.2, 0.2}, (Vec3){0, 0.2, 0}, turned),
                                floor_at(0)};
        obstacles[0].shell = shell;
        Obstacle judge = obstacles[0];
        judge.shape = shape == OBSTACLE_SHELL ? OBSTACLE_BOX : judge.shape;
        Sheet *const sheet = square(26, COTTON, (Vec3){0.02, 0.6, 0}, LEVEL);
        for (int i = 0; i < 24; i++) {
            run(sheet, 30, EARTH, obstacles, 2);
            assert_true(deepest(sheet, &judge) < 0);
            assert_true(deepest(sheet, &obstacles[1]) < 0);
        }
        assert_near(deepest(sheet, &judge), 0, 0.02);
        assert_near(fastest(sheet), 0, 0.005);
        discard(sheet);
    }
    shell_destroy(shell);
}

TEST(bending_in_lumps_is_as_stiff_as_bending_in_every_substep) {
    double droop[2];
    for (int near = 0; near < 2; near++) {
        Fabric fabric = COTTON;
        fabric.bend = 0.1;
        Sheet *const sheet = sheet_shaped((ClothDef){4, 12, {0.06, 0.11}, fabric, .substeps = 128}, NOWHERE, LEVEL);
        pin(sheet, 4 * 10, 1);
        // Close enough to the fixed end for a contact to be watched, but never touched.
        const Obstacle ball = still(OBSTACLE_SPHERE, (Vec3){0.02, 0.02, 0.02}, (Vec3){0, 0.03, -0.035}, LEVEL);
        run(sheet, 300, EARTH, &ball, (size_t)near);
        droop[near] = -sheet->at[1].y;
        discard(sheet);
    }
    assert_true(droop[0] > 0.005);
    assert_near(droop[0] / droop[1], 1, 0.01);
}

TEST(a_shell_is_as_far_as_the_box_that_it_bounds) {
    Shell *const shell = cube_shell(0.5);
    const Pose pose = {{1, 2, 3}, quat_about(vec3_unit((Vec3){1, 2, 3}), 1), {1, 0.3, 2}};
    const Obstacle box = {OBSTACLE_BOX, {0.5, 0.5, 0.5}, NULL, pose, pose},
                   mesh = {OBSTACLE_SHELL, {0}, shell, pose, pose};
    for (uint64_t i = 0; i < 2000; i++) {
        const Vec3 point = {3 * hash_noise(1, i) - 0.5, 3 * hash_noise(2, i) + 0.5, 3 * hash_noise(3, i) + 1.5};
        const Nearest exact = obstacle_nearest(&box, &pose, point, 0.1, 9),
                      found = obstacle_nearest(&mesh, &pose, point, 0.1, 9);
        assert_near(found.distance, fabs(exact.distance), 1e-12);
        const Box around = box_add(box_empty(), point);
        assert_int_equal(obstacle_nears(&mesh, &pose, around, 0.1, 0.4), fabs(exact.distance) < 0.4);
        assert_near(vec3_dot(found.normal, exact.normal), copysign(1, exact.distance), 1e-9);
    }
    shell_destroy(shell);
}

TEST(a_start_through_a_solid_is_told_from_a_start_on_one) {
    Shell *const shell = cube_shell(0.2);
    Obstacle cube = still(OBSTACLE_SHELL, NOWHERE, NOWHERE, QUAT_IDENTITY);
    cube.shell = shell;
    const Obstacle obstacles[] = {floor_at(0), still(OBSTACLE_SPHERE, (Vec3){0.2, 0.2, 0.2}, NOWHERE, LEVEL), cube};
    Sheet *const upright = square(30, COTTON, NOWHERE, QUAT_IDENTITY);
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        Sheet *const lying = square(30, COTTON, (Vec3){0, i ? 0.201 : 0, 0}, LEVEL);
        assert_true(cloth_is_caught(upright->cloth, &obstacles[i]));
        assert_false(cloth_is_caught(lying->cloth, &obstacles[i]));
        discard(lying);
    }
    discard(upright);
    shell_destroy(shell);
}

TEST(a_gale_leaves_the_sheet_whole) {
    Sheet *const sheet = square(16, COTTON, NOWHERE, QUAT_IDENTITY);
    pin(sheet, 15 * 16, 15);
    cloth_blow(sheet->cloth, steady, &(Vec3){3000, 0, 10000});
    run(sheet, 120, EARTH, NULL, 0);
    assert_true(centre_of_mass(sheet).z > 0.3);
    assert_near(cloth_strain(sheet->cloth, sheet->at, NULL).mean, 0, 0.05);
    discard(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall_is_exact_near_the_origin_and_far_from_it),
        cmocka_unit_test(a_level_sheet_falls_at_its_terminal_velocity),
        cmocka_unit_test(a_hanging_strip_swings_with_the_period_of_a_chain),
        cmocka_unit_test(a_slack_strip_hangs_in_a_catenary),
        cmocka_unit_test(a_cantilever_droops_by_its_bending_length_on_any_grid),
        cmocka_unit_test(a_soft_fabric_stretches_alike_on_any_grid),
        cmocka_unit_test(without_outside_forces_momentum_stays_and_energy_does_not_grow),
        cmocka_unit_test(friction_follows_coulomb),
        cmocka_unit_test(a_moving_solid_carries_cloth),
        cmocka_unit_test(a_sheet_dropped_on_its_edge_piles_up_without_passing_through_itself),
        cmocka_unit_test(sheets_rest_on_each_other_with_the_same_bits_for_any_width_and_thread_count),
        cmocka_unit_test(cloth_clears_every_shape_and_comes_to_rest),
        cmocka_unit_test(bending_in_lumps_is_as_stiff_as_bending_in_every_substep),
        cmocka_unit_test(a_shell_is_as_far_as_the_box_that_it_bounds),
        cmocka_unit_test(a_start_through_a_solid_is_told_from_a_start_on_one),
        cmocka_unit_test(a_gale_leaves_the_sheet_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
