// Frozen turbulence: a fixed pattern of eddies that the mean wind carries past, and that changes slowly on its way.
#include "objects/wind.h"

#include "base/hash.h"

typedef struct WindSettings {
    const Json *source;
    Vec3 velocity;
    double gust;
    int seed;
} WindSettings;

static const Field WIND_FIELDS[] = {
    {FIELD(WindSettings, velocity, FIELD_VEC3), .initial = "[5, 0, 0]", .animated = true,
     .help = "The mean velocity of the air, in metres a second."},
    {FIELD(WindSettings, gust, FIELD_NUMBER), .initial = "0.5", .min = 0, .max = 2, .animated = true,
     .help = "How far gusts take the speed from the mean, as a fraction of it."},
    {FIELD(WindSettings, seed, FIELD_INTEGER), .initial = "0", .min = 0, .max = INT32_MAX,
     .help = "Chooses the pattern of gusts."},
    {0},
};

static const FieldTable WIND_TABLE = {.size = sizeof(WindSettings), .fields = WIND_FIELDS};

const ObjectType WIND_TYPE = {.name = "wind", .help = "The air that flags and cloth feel.", .fields = &WIND_TABLE};

// Long eddies make gusts; short ones push across the wind, which is what shakes a sheet that lies along it.
// The surges sum to 1.
static const struct {
    double metres, surge, swirl;
} EDDY_SIZES[WIND_EDDIES] = {
    {27, 0.33, 0.10},  {17, 0.28, 0.10},  {10, 0.19, 0.09},  {6.1, 0.10, 0.09},
    {3.7, 0.04, 0.11}, {2.6, 0.03, 0.12}, {1.8, 0.02, 0.12}, {1.3, 0.01, 0.10},
};

static Eddy seeded_eddy(int seed, int index) {
    double dice[6];
    for (size_t i = 0; i < COUNT_OF(dice); i++) {
        dice[i] = hash_noise((uint64_t)seed, (size_t)index * COUNT_OF(dice) + i) - 0.5;
    }
    // Neighbours in size lie far apart in bearing, so a wind from any side meets eddies of every size.
    const double bearing = index * 1.2 + 0.6 * dice[0];
    const Vec3 direction = vec3_unit((Vec3){maths_cos(bearing), 1.2 * dice[1], maths_sin(bearing)});
    return (Eddy){
        .turns_per_metre = vec3_scale(direction, (1 + 0.3 * dice[2]) / EDDY_SIZES[index].metres),
        .turns_per_second = 0.3 / sqrt(EDDY_SIZES[index].metres),
        .phase = dice[3],
        .surge = EDDY_SIZES[index].surge,
        .swirl =
            vec3_scale(vec3_unit((Vec3){1.6 * dice[4], index % 2 ? 1 : -1, 1.6 * dice[5]}), EDDY_SIZES[index].swirl),
    };
}

Wind wind_start(const ObjectDef *def, Ticks time) {
    WindSettings settings;
    scene_settings_at(def, 0, &settings);
    Wind wind = {.time = time, .velocity = settings.velocity, .gust = settings.gust, .seed = settings.seed};
    wind.carried = vec3_scale(wind.velocity, ticks_seconds(time));
    for (int i = 0; i < WIND_EDDIES; i++) {
        wind.eddies[i] = seeded_eddy(wind.seed, i);
    }
    return wind;
}

Wind wind_step(const ObjectDef *def, const Wind *wind) {
    Wind next = *wind;
    next.time += TICKS_PER_STEP;
    WindSettings settings;
    scene_settings_at(def, MAX(next.time, 0), &settings);
    next.velocity = settings.velocity;
    next.gust = settings.gust;
    // Up to time 0 it is worked out afresh, so that one object's pre-roll cannot change another's gusts.
    next.carried = next.time <= 0
                       ? vec3_scale(next.velocity, ticks_seconds(next.time))
                       : vec3_add_scaled(wind->carried, vec3_add(wind->velocity, next.velocity), STEP_SECONDS / 2);
    return next;
}

// A Bernoulli polynomial: within 4% of sin(2 pi turns), never over 1, with three continuous derivatives.
INLINE double cheap_wave(double turns) {
    const double t = turns - maths_nearest(turns), square = t * t;
    return 0.8517 * t * (1 - 4 * square) * (7 - 12 * square);
}

Vec3 wind_at(const Wind *wind, Vec3 place) {
    const Vec3 upwind = vec3_sub(place, wind->carried);
    const double seconds = ticks_seconds(wind->time);
    double surge = 0;
    Vec3 swirl = {0};
    for (int i = 0; i < WIND_EDDIES; i++) {
        const Eddy *const eddy = &wind->eddies[i];
        const double wave =
            cheap_wave(vec3_dot(eddy->turns_per_metre, upwind) + eddy->turns_per_second * seconds + eddy->phase);
        surge += eddy->surge * wave;
        swirl = vec3_add_scaled(swirl, eddy->swirl, wave);
    }
    const Vec3 change = vec3_add_scaled(vec3_cross(swirl, wind->velocity), wind->velocity, surge);
    return vec3_add_scaled(wind->velocity, change, wind->gust);
}
