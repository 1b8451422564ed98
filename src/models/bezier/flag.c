// The wanted shape is rippled, draped and turned about the pole; the patches are then passed through it. What they
// could not follow is left out of it beforehand, since it would alias.
#include "models/bezier/flag.h"

#include "models/bezier/drape.h"
#include "models/bezier/spline.h"

#include "base/wide.h"

// The waves' slopes are scaled to sum to no more than this, or the cloth would loop through itself.
static const double STEEPEST = 1.5;

struct FlagSurface {
    FlagDef def; // With the waves as the patches can show them.
    SplineAxis across, up;
    Lattice lattice; // The nodes.
    double grading;  // 0 for even patches, to 1.
    double pleating; // 0 for patches too few to fold, to 1.
    double deepest;  // The folds' depth when limp.
    double roll_rate;
    Vec3 *net, *bezier_columns, *sample_columns, *net_rows, *bezier_rows, *vertices, *control_points;
    Arena arena;
};

FlagWave flag_natural_wave(size_t index) {
    static const FlagWave FIRST[] = {
        {0.58, 0.84, 0.52, 1.00, 0.10},
        {0.31, 0.33, 0.22, 0.86, 0.55},
        {0.22, 0.20, 0.58, 0.90, 0.30},
        {0.15, 0.13, 0.05, 0.70, 0.80},
    };
    const size_t round = index / COUNT_OF(FIRST);
    const double finer = 1 / (1 + 0.7 * (double)round);
    FlagWave wave = FIRST[index % COUNT_OF(FIRST)];
    wave.wavelength *= finer;
    wave.amplitude *= finer * finer * finer;
    wave.slant *= round % 2 ? -1 : 1;
    wave.phase += 0.38 * (double)round;
    return wave;
}

static Vec2 graded(const FlagSurface *flag, Vec2 even) {
    return (Vec2){maths_lerp(even.x, even.x * even.x * (1.7 - 0.7 * even.x), 0.7 * flag->grading),
                  maths_lerp(even.y, maths_smoothstep(even.y), 0.45 * flag->grading)};
}

Vec2 flag_place(const FlagSurface *flag, size_t column, size_t row) {
    return graded(flag, (Vec2){(double)column / (double)(flag->across.to_samples.count - 1),
                               (double)row / (double)(flag->up.to_samples.count - 1)});
}

// The nearest rate that makes whole turns over `span`, and at least one if it was going to move at all.
static double looping_rate(double rate, double span) {
    const double turns = rate * span;
    return span > 1e-9 ? MAX(round(turns), turns > 0.1 ? 1 : 0) / span : rate;
}

// If even the longest wave is too short for the patches, all are lengthened; any that are still too short fade out.
static void fit_waves(FlagDef *def) {
    const double shortest = 3.2 / (def->patches_x + 1.6), most_turns_up = 0.1 + 0.09 * def->patches_y;
    double longest = shortest * 1e-6, total = 0;
    for (size_t i = 0; i < def->wave_count; i++) {
        longest = MAX(longest, def->waves[i].wavelength);
    }
    for (size_t i = 0; i < def->wave_count; i++) {
        FlagWave *const wave = &def->waves[i];
        wave->wavelength *= MAX(shortest / longest, 1);
        wave->amplitude *= maths_smoothstep(4 * wave->wavelength / shortest - 3);
        const double steepest = maths_atan2(most_turns_up * wave->wavelength * def->size.x, def->size.y);
        wave->slant = maths_clamp(wave->slant, -steepest, steepest);
        wave->speed = looping_rate(wave->speed / wave->wavelength, def->loop_travel) * wave->wavelength;
        total += wave->amplitude;
    }
    for (size_t i = 0; i < def->wave_count; i++) {
        def->waves[i].amplitude *= STEEPEST / MAX(total, STEEPEST);
    }
}

static Lattice node_lattice(FlagSurface *flag) {
    double *const x = ARENA_RAW(&flag->arena, double, flag->across.node_count);
    double *const y = ARENA_RAW(&flag->arena, double, flag->up.node_count);
    for (size_t i = 0; i < flag->across.node_count; i++) {
        x[i] = graded(flag, (Vec2){flag->across.nodes[i], 0}).x * flag->def.size.x;
    }
    for (size_t i = 0; i < flag->up.node_count; i++) {
        y[i] = (graded(flag, (Vec2){0, flag->up.nodes[i]}).y - 0.5) * flag->def.size.y;
    }
    return (Lattice){flag->across.node_count, flag->up.node_count, x, y};
}

static double worst_row_error(FlagGrid grid, double width) {
    double worst = 0;
    for (const Vec3 *row = grid.points; row < grid.points + grid.rows * grid.columns; row += grid.columns) {
        double length = 0;
        for (size_t column = 1; column < grid.columns; column++) {
            length += vec3_distance(row[column - 1], row[column]);
        }
        worst = MAX(worst, fabs(length / width - 1));
    }
    return worst;
}

// Rows through nodes have exactly their length, but those between them cut the corners of deep folds. With few patches
// up the flag, the folds are made shallower until that is well within 2%.
static void limit_folds(FlagSurface *flag) {
    enum { PHASES = 8, ENOUGH_PATCHES = 16 };
    flag->deepest = maths_lerp(0.78, 1, flag->pleating);
    for (int phase = 0; phase < PHASES && flag->def.patches_y < ENOUGH_PATCHES; phase++) {
        FlagSurface trial = *flag;
        trial.roll_rate = 1;
        const Flight limp = {.attitude = {.droop = 1, .upright = 1}, .roll = (double)phase / PHASES};
        while (trial.deepest > 0.1 && worst_row_error(flag_shape(&trial, limp), flag->def.size.x) > 0.011) {
            trial.deepest -= 0.03;
        }
        flag->deepest = trial.deepest;
    }
}

FlagSurface *flag_create(const FlagDef *def) {
    FlagSurface *const flag = NEW(FlagSurface);
    Arena *const arena = &flag->arena;
    flag->def = *def;
    fit_waves(&flag->def);
    flag->across = spline_axis(arena, def->patches_x, def->samples);
    flag->up = spline_axis(arena, def->patches_y, def->samples);
    const double resolution = MIN(def->patches_x, 1.5 * def->patches_y);
    flag->grading = maths_clamp((resolution - 1) / 8, 0, 1);
    flag->pleating = maths_clamp((resolution - 1) / 23, 0, 1);
    flag->roll_rate = looping_rate(1, def->loop_roll);
    flag->lattice = node_lattice(flag);
    const size_t net_rows = flag->up.node_count, columns = flag->across.to_samples.count;
    flag->net = ARENA_RAW(arena, Vec3, net_rows * flag->across.node_count);
    flag->bezier_columns = ARENA_RAW(arena, Vec3, net_rows * flag->across.to_bezier.count);
    flag->sample_columns = ARENA_RAW(arena, Vec3, net_rows * columns);
    flag->net_rows = ARENA_RAW(arena, Vec3, net_rows * MAX(columns, flag->across.to_bezier.count));
    flag->bezier_rows = ARENA_RAW(arena, Vec3, flag->up.to_bezier.count * columns);
    flag->vertices = ARENA_RAW(arena, Vec3, flag->up.to_samples.count * columns);
    flag->control_points = ARENA_RAW(arena, Vec3, flag->up.to_bezier.count * flag->across.to_bezier.count);
    limit_folds(flag);
    return flag;
}

void flag_destroy(FlagSurface *flag) {
    if (flag) {
        arena_free(&flag->arena);
        free(flag);
    }
}

Vec2 flag_size(const FlagSurface *flag) {
    return flag->def.size;
}

static double fraction(double turns) {
    return turns - floor(turns);
}

static void ripple(FlagSurface *flag, Flight flight) {
    const FlagDef *const def = &flag->def;
    const Attitude attitude = flight.attitude;
    // Ripples would push hanging folds into one another.
    const double slack = 1 - attitude.droop * attitude.droop;
    const double strength = slack * slack * slack * 1.4 * attitude.vigour / (attitude.vigour + 0.25);
    Ripples ripples = {.size = def->size, .count = def->wave_count, .onset = 0.16 + 0.6 * fabs(attitude.droop)};
    for (size_t i = 0; i < def->wave_count; i++) {
        const FlagWave wave = def->waves[i];
        const double along = 1 / (wave.wavelength * def->size.x);
        ripples.waves[i] = (Ripple){
            .turns_per_metre = {along, along * attitude.upright * maths_sin(wave.slant) / maths_cos(wave.slant)},
            .phase = fraction(wave.phase - flight.travel * wave.speed / wave.wavelength),
            .slope = wave.amplitude * strength,
        };
    }
    const double breath = maths_sin(2 * PI * fraction(flight.travel * looping_rate(0.23, def->loop_travel)));
    ripples.belly = MIN(def->size.x, def->size.y) * strength * attitude.vigour * (0.06 + 0.04 * breath);
    ripples_apply(&ripples, flag->lattice, flag->net);
}

static void drape(FlagSurface *flag, Flight flight) {
    const Vec2 size = flag->def.size;
    const double droop = flight.attitude.droop, square = droop * droop;
    const double roll = fraction(flight.roll * flag->roll_rate);
    const double tallness = MAX(1.5 * size.y / size.x, 1);
    const Folds folds = {
        .size = size,
        .rise = size.x * tallness * sqrt(sqrt(tallness)) * (0.13 + 0.27 * (1 - flag->pleating) + 0.12 * (1 - square)),
        .lead = flag->def.clearance,
        .depth = droop * flag->deepest,
        .gather = square * square * maths_lerp(1.1, 0.36, sqrt(flag->pleating)),
        .count = maths_lerp(0.8, 1.6 + 0.8 * square, flag->pleating),
        // A single fold cannot roll without swinging the whole flag aside, so it only sways.
        .phase = flag->pleating > 0.3 ? roll + 0.1 : 0.07 * maths_sin(2 * PI * roll) - 0.15,
    };
    Drape cone;
    drape_prepare(&cone, folds);
    drape_apply(&cone, flag->net, flag->lattice.column_count * flag->lattice.row_count);
}

// Leaves each node as its offset from its row's place on the hoist.
WIDE_KERNEL(swing, (FlagSurface * flag, Attitude attitude), (flag, attitude)) {
    const Lattice lattice = flag->lattice;
    // A limp flag turns as one bundle.
    const double lag = (attitude.trail - attitude.yaw) * (1 - attitude.droop * attitude.droop) / flag->def.size.x;
    for (size_t column = 0; column < lattice.column_count; column++) {
        Vec3 *const points = flag->net + column * lattice.row_count;
#pragma omp simd
        for (size_t row = 0; row < lattice.row_count; row++) {
            const double x = points[row].x, z = points[row].z;
            const double yaw = attitude.yaw + lag * sqrt(x * x + z * z);
            const double cosine = maths_cos(yaw), sine = maths_sin(yaw);
            points[row].x = x * cosine + z * sine;
            points[row].y -= lattice.y[row];
            points[row].z = z * cosine - x * sine;
        }
    }
}

WIDE_KERNEL(measure_rows, (const Vec3 *columns, size_t count, size_t rows, double *restrict lengths),
            (columns, count, rows, lengths)) {
    for (size_t column = 1; column < count; column++, columns += rows) {
#pragma omp simd
        for (size_t row = 0; row < rows; row++) {
            const double x = columns[rows + row].x - columns[row].x, y = columns[rows + row].y - columns[row].y;
            const double z = columns[rows + row].z - columns[row].z;
            lengths[row] += sqrt(x * x + y * y + z * z);
        }
    }
}

static void hang_rows(const FlagSurface *flag, const double *lengths, Vec3 *columns, size_t count) {
    const size_t rows = flag->lattice.row_count;
    for (size_t row = 0; row < rows; row++) {
        const Vec3 hoist = {-flag->def.size.x / 2, flag->lattice.y[row], 0};
        const double scale = flag->def.size.x / lengths[row];
        columns[row] = hoist;
        for (size_t i = rows + row; i < count * rows; i += rows) {
            columns[i] = vec3_add_scaled(hoist, columns[i], scale);
        }
    }
}

// Makes the node rows into curves, and scales each about the hoist until its samples are as long as the flag is wide.
static void fit_rows(FlagSurface *flag) {
    const SplineAxis *const across = &flag->across;
    const size_t rows = flag->lattice.row_count;
    spline_interpolate(across, flag->net, rows);
    spline_blend(across->to_bezier, flag->net, rows, flag->bezier_columns);
    spline_blend(across->to_samples, flag->bezier_columns, rows, flag->sample_columns);
    double lengths[RIPPLES_MOST_ROWS] = {0};
    measure_rows(flag->sample_columns, across->to_samples.count, rows, lengths);
    hang_rows(flag, lengths, flag->bezier_columns, across->to_bezier.count);
    hang_rows(flag, lengths, flag->sample_columns, across->to_samples.count);
}

// From columns that hold the node rows to rows of Bezier points.
static void fit_columns(FlagSurface *flag, const Vec3 *columns, size_t count, Vec3 *bezier_rows) {
    spline_transpose(columns, count, flag->up.node_count, flag->net_rows);
    spline_interpolate(&flag->up, flag->net_rows, count);
    spline_blend(flag->up.to_bezier, flag->net_rows, count, bezier_rows);
}

FlagGrid flag_shape(FlagSurface *flag, Flight flight) {
    const size_t columns = flag->across.to_samples.count;
    ripple(flag, flight);
    drape(flag, flight);
    swing(flag, flight.attitude);
    fit_rows(flag);
    fit_columns(flag, flag->sample_columns, columns, flag->bezier_rows);
    spline_blend(flag->up.to_samples, flag->bezier_rows, columns, flag->vertices);
    return (FlagGrid){columns, flag->up.to_samples.count, flag->vertices};
}

FlagGrid flag_control_points(FlagSurface *flag) {
    fit_columns(flag, flag->bezier_columns, flag->across.to_bezier.count, flag->control_points);
    return (FlagGrid){flag->across.to_bezier.count, flag->up.to_bezier.count, flag->control_points};
}
