#include "check.h"
#include "pierce.h"

#include "base/hash.h"
#include "base/ticks.h"
#include "base/wide.h"
#include "models/bezier/drape.h"
#include "models/bezier/flag.h"
#include "models/bezier/spline.h"

static const Vec3 DOWN = {0, -9.81, 0};

static double chance(double low, double high) {
    static uint64_t drawn;
    return maths_lerp(low, high, hash_noise(2, drawn++));
}

static FlagDef usual_flag(int patches_x, int patches_y, int samples) {
    FlagDef def = {{1.5, 1}, patches_x, patches_y, samples, .clearance = 0.015, .wave_count = 4};
    for (size_t i = 0; i < def.wave_count; i++) {
        def.waves[i] = flag_natural_wave(i);
    }
    return def;
}

// Half have waves of any kind that a scene can ask for.
static FlagDef random_flag(void) {
    static const int PATCHES[] = {1, 1, 2, 3, 3, 4, 6, 9, 14, 20, 37};
    FlagDef def = usual_flag(PATCHES[(int)chance(0, 11)], PATCHES[(int)chance(0, 11)], (int)chance(1, 8));
    def.size.y = def.size.x * exp(chance(-2.5, 1.5));
    if (chance(0, 1) < 0.5) {
        def.wave_count = (size_t)chance(0, 7);
        for (size_t i = 0; i < def.wave_count; i++) {
            def.waves[i] = (FlagWave){exp(chance(-3, 1)), chance(0, PI / 2), chance(-1.3, 1.3), 1, chance(0, 1)};
        }
    }
    return def;
}

static Flight flying(double wind, double travel) {
    return (Flight){flight_settled((Air){{wind, 0, 0}, DOWN}).attitude, travel, 0.9 * travel};
}

static Flight random_flight(void) {
    Flight flight = flying(chance(0, 1) < 0.2 ? 0 : exp(chance(-1, 4)), chance(0, 50));
    flight.attitude.droop *= chance(0, 1) < 0.2 ? -1 : 1;
    flight.attitude.yaw = chance(-4, 4);
    flight.attitude.trail = flight.attitude.yaw + chance(-0.5, 0.5);
    return flight;
}

static Vec3 at(FlagGrid grid, size_t column, size_t row) {
    return grid.points[row * grid.columns + column];
}

static Vec3 de_casteljau(const Vec3 points[4], double t) {
    Vec3 level[4] = {points[0], points[1], points[2], points[3]};
    for (int count = 3; count > 0; count--) {
        for (int i = 0; i < count; i++) {
            level[i] = vec3_lerp(level[i], level[i + 1], t);
        }
    }
    return level[0];
}

static Vec3 cubic_curve(double t) {
    return (Vec3){1 + 2 * t, t * t - 3 * t, 4 * t * t * t - t};
}

TEST(a_spline_reproduces_any_cubic) {
    for (int patches = 1; patches <= 9; patches++) {
        Arena arena = {0};
        const SplineAxis axis = spline_axis(&arena, patches, 5);
        Vec3 net[12], bezier[28], samples[46];
        for (size_t i = 0; i < axis.node_count; i++) {
            net[i] = cubic_curve(axis.nodes[i]);
        }
        spline_interpolate(&axis, net, 1);
        spline_blend(axis.to_bezier, net, 1, bezier);
        spline_blend(axis.to_samples, bezier, 1, samples);
        for (int i = 0; i <= 5 * patches; i++) {
            assert_near(vec3_distance(samples[i], cubic_curve(i / (5.0 * patches))), 0, 1e-12);
        }
        arena_free(&arena);
    }
}

TEST(the_mesh_lies_on_the_bezier_patches) {
    const FlagDef def = usual_flag(5, 3, 4);
    FlagSurface *const flag = flag_create(&def);
    const FlagGrid mesh = flag_shape(flag, flying(3, 0.7)), net = flag_control_points(flag);
    assert_true(mesh.columns == 21 && mesh.rows == 13 && net.columns == 16 && net.rows == 10);
    for (size_t row = 0; row + 1 < mesh.rows; row++) {
        for (size_t column = 0; column + 1 < mesh.columns; column++) {
            Vec3 across[4];
            for (size_t i = 0; i < 4; i++) {
                across[i] =
                    de_casteljau(&net.points[(row / 4 * 3 + i) * 16 + column / 4 * 3], (double)(column % 4) / 4);
            }
            assert_near(vec3_distance(de_casteljau(across, row % 4 / 4.0), at(mesh, column, row)), 0, 1e-12);
        }
    }
    flag_destroy(flag);
}

// A cubic's derivatives at its end are differences of its last Bezier points.
static void assert_smooth_join(const Vec3 *join, ptrdiff_t stride) {
    const Vec3 arriving = vec3_sub(join[0], join[-stride]), leaving = vec3_sub(join[stride], join[0]);
    const Vec3 bend_before = vec3_sub(arriving, vec3_sub(join[-stride], join[-2 * stride]));
    const Vec3 bend_after = vec3_sub(vec3_sub(join[2 * stride], join[stride]), leaving);
    assert_near(vec3_distance(arriving, leaving), 0, 1e-12);
    assert_near(vec3_distance(bend_before, bend_after), 0, 1e-12);
}

TEST(first_and_second_derivatives_agree_at_every_join) {
    for (int trial = 0; trial < 60; trial++) {
        const FlagDef def = random_flag();
        FlagSurface *const flag = flag_create(&def);
        flag_shape(flag, random_flight());
        const FlagGrid net = flag_control_points(flag);
        for (size_t i = 0; i < net.rows * net.columns; i++) {
            const size_t column = i % net.columns, row = i / net.columns;
            if (column % 3 == 0 && column > 0 && column + 1 < net.columns) {
                assert_smooth_join(&net.points[i], 1);
            }
            if (row % 3 == 0 && row > 0 && row + 1 < net.rows) {
                assert_smooth_join(&net.points[i], (ptrdiff_t)net.columns);
            }
        }
        flag_destroy(flag);
    }
}

TEST(rows_keep_their_length_and_the_hoist_its_place) {
    for (int trial = 0; trial < 400; trial++) {
        const FlagDef def = random_flag();
        FlagSurface *const flag = flag_create(&def);
        for (int pose = 0; pose < 8; pose++) {
            const FlagGrid mesh = flag_shape(flag, random_flight());
            for (size_t row = 0; row < mesh.rows; row++) {
                double length = 0;
                for (size_t column = 1; column < mesh.columns; column++) {
                    length += vec3_distance(at(mesh, column - 1, row), at(mesh, column, row));
                }
                assert_near(length / def.size.x, 1, 0.02);
                const Vec3 hoist = {-def.size.x / 2, (flag_place(flag, 0, row).y - 0.5) * def.size.y, 0};
                assert_near(vec3_distance(at(mesh, 0, row), hoist), 0, 1e-12);
            }
        }
        flag_destroy(flag);
    }
}

TEST(the_cone_keeps_every_length) {
    for (int trial = 0; trial < 200; trial++) {
        Drape drape;
        drape_prepare(&drape,
                      (Folds){{1.5, 1}, .rise = 0.2, .depth = chance(-1, 1), .count = 2.4, .phase = chance(0, 1)});
        const double x = chance(0.01, 1.49), y = chance(-0.49, 0.49), bearing = chance(0, PI), step = 1e-4;
        Vec3 ends[2] = {{x, y, 0}, {x + step * cos(bearing), y + step * sin(bearing), 0}};
        drape_apply(&drape, ends, 2);
        assert_near(vec3_distance(ends[0], ends[1]) / step, 1, 0.003);
    }
}

// Every row's edge against both triangles of every cell that is near in space and not on the sheet.
static int count_crossings(FlagGrid mesh) {
    if (mesh.columns == 0) {
        return -1;
    }
    int crossings = 0;
    for (size_t cell = 0; cell + mesh.columns < mesh.rows * mesh.columns; cell++) {
        const Vec3 *const low = &mesh.points[cell], *const high = low + mesh.columns;
        for (size_t edge = 0; edge + 1 < mesh.rows * mesh.columns && (cell + 1) % mesh.columns; edge++) {
            const Vec3 *const ends = &mesh.points[edge];
            if (fabs(ends->y - low->y) > 0.08 || fabs(ends->z - low->z) > 0.08 || (edge + 1) % mesh.columns == 0 ||
                (labs(ends - low) <= 1 || labs(ends - high) <= 1)) {
                continue;
            }
            crossings += pierces(ends[0], ends[1], low[0], low[1], high[0]) +
                         pierces(ends[0], ends[1], low[1], high[1], high[0]);
        }
    }
    return crossings;
}

TEST(a_limp_flag_hangs_clear_of_itself_and_the_pole) {
    const FlagDef def = usual_flag(28, 20, 2);
    FlagSurface *const flag = flag_create(&def);
    for (int trial = 0; trial < 12; trial++) {
        const bool still = trial < 8;
        const FlagGrid mesh = flag_shape(flag, flying(still ? 0 : 0.5 * (trial - 7), trial * 0.14));
        assert_int_equal(count_crossings(mesh), 0);
        for (size_t i = 0; mesh.columns > 0 && i < mesh.rows * mesh.columns; i++) {
            const Vec3 point = mesh.points[i];
            const double along = flag_place(flag, i % mesh.columns, 0).x * 1.5;
            assert_true(along < 2 * def.clearance || hypot(point.x + 0.75, point.z) > def.clearance);
            assert_true(!still || point.x + 0.75 < 0.5);
        }
        // The far corner hangs by the diagonal. A sheared sheet would reach 2.5.
        assert_true(!still || fabs(0.5 - at(mesh, mesh.columns - 1, 0).y - hypot(1.5, 1)) < 0.15);
    }
    flag_destroy(flag);
}

static double crest_between(FlagSurface *flag, FlagGrid mesh, size_t row, double from, double to) {
    double crest = from, highest = -INFINITY;
    for (size_t column = 0; column < mesh.columns; column++) {
        const double along = flag_place(flag, column, row).x;
        if (along >= from && along <= to && at(mesh, column, row).z > highest) {
            highest = at(mesh, column, row).z;
            crest = along;
        }
    }
    return crest;
}

TEST(a_wave_runs_downwind_at_its_speed_and_slant) {
    FlagDef def = usual_flag(40, 8, 20);
    def.wave_count = 1;
    def.waves[0] = (FlagWave){.wavelength = 0.25, .amplitude = 0.6, .slant = 0.2, .speed = 2};
    FlagSurface *const flag = flag_create(&def);
    FlagGrid mesh = flag_shape(flag, flying(1e4, 0));
    const double middle = crest_between(flag, mesh, 80, 0.5, 0.75);
    const double top = crest_between(flag, mesh, 160, middle - 0.125, middle + 0.125);
    assert_near((middle - top) * 1.5, 0.5 * tan(0.2), 0.015);
    mesh = flag_shape(flag, flying(1e4, 0.03));
    assert_near(crest_between(flag, mesh, 80, middle - 0.06, middle + 0.18) - middle, 0.06, 0.005);
    flag_destroy(flag);
}

// The speed 2 + sin(8 sin(0.15 t)), whose integrals were found by quadrature.
TEST(the_phase_is_the_integral_of_the_speed) {
    const Attitude unit = {.vigour = 1};
    const double per_second = flight_step((Flight){unit}, unit, 1.5).travel * STEPS_PER_SECOND;
    Flight flight = {.attitude.vigour = 2.0 / 3};
    double phases[61];
    for (int step = 1; step <= 60 * STEPS_PER_SECOND; step++) {
        flight = flight_step(flight, (Attitude){.vigour = (2 + sin(8 * sin(0.15 * step * STEP_SECONDS))) / 3}, 1.5);
        if (step % STEPS_PER_SECOND == 0) {
            phases[step / STEPS_PER_SECOND] = 3 * flight.travel / per_second;
        }
    }
    assert_near(phases[1], 2.530735953493, 2e-5);
    assert_near(phases[10], 22.695019205065, 2e-5);
    assert_near(phases[60], 124.628700612861, 2e-5);
}

TEST(a_sudden_change_of_wind_moves_the_cloth_without_a_jump) {
    static const Vec3 WINDS[] = {{8, 0, 0}, {-8, 0, 0}, {0, 0, 0}, {0, 0, 1e4}, {1, 30, 0}, {6, 0, 0}};
    const FlagDef def = usual_flag(28, 20, 1);
    FlagSurface *const flag = flag_create(&def);
    Response response = flight_settled((Air){WINDS[0], DOWN});
    Flight flight = {response.attitude};
    Vec3 corner = {0}, velocity = {0};
    for (int step = 0; step < 6 * 480; step++) {
        const Vec3 wind = WINDS[step / 480];
        response = flight_respond(response, (Air){wind, DOWN}, 1.5);
        flight = flight_step(flight, response.attitude, 1.5);
        const Vec3 next = at(flag_shape(flag, flight), 28, 0), moved = vec3_sub(next, corner);
        if (step > 1) {
            assert_near(vec3_length(moved), 0, 0.09);
            assert_near(vec3_distance(moved, velocity), 0, 0.025);
        }
        if (step % 480 == 479 && wind.y == 0) {
            assert_true(vec3_dot(vec3_sub(next, (Vec3){-0.75, 0, 0}), wind) >= vec3_length(wind));
        }
        corner = next;
        velocity = moved;
    }
    flag_destroy(flag);
}

TEST(every_vector_width_gives_the_same_bits) {
    const FlagDef def = usual_flag(28, 20, 3);
    FlagSurface *const flag = flag_create(&def);
    uint64_t hashes[3];
    for (WideLevel level = WIDE_BASELINE; level <= WIDE_AVX512; level++) {
        wide_limit(level);
        const FlagGrid mesh = flag_shape(flag, flying(3, 1.7));
        hashes[level] = hash_bytes(0, mesh.points, mesh.rows * mesh.columns * sizeof(Vec3));
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
    flag_destroy(flag);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spline_reproduces_any_cubic),
        cmocka_unit_test(the_mesh_lies_on_the_bezier_patches),
        cmocka_unit_test(first_and_second_derivatives_agree_at_every_join),
        cmocka_unit_test(rows_keep_their_length_and_the_hoist_its_place),
        cmocka_unit_test(the_cone_keeps_every_length),
        cmocka_unit_test(a_limp_flag_hangs_clear_of_itself_and_the_pole),
        cmocka_unit_test(a_wave_runs_downwind_at_its_speed_and_slant),
        cmocka_unit_test(the_phase_is_the_integral_of_the_speed),
        cmocka_unit_test(a_sudden_change_of_wind_moves_the_cloth_without_a_jump),
        cmocka_unit_test(every_vector_width_gives_the_same_bits),
    };
    return cmocka_run_group_tests_name("flag", tests, NULL, NULL);
}
