#include "objects/cloth/reach.h"

enum { SAMPLES_A_SIDE = 5, SAMPLES = SAMPLES_A_SIDE * SAMPLES_A_SIDE };

static const Vec3 DOWN = {0, -1, 0};

// How long a sheet that nothing catches is kept in view.
static const double WATCHED_FALL_SECONDS = 0.4;

typedef struct Forecast {
    Rig *rig;
    const Stage *stage;
    Ticks time;
    Extent *extent;
    Vec3 wind, down;
    double gust, gravity;
    double air; // Drag for each (m/s)^2, as an acceleration.
} Forecast;

static uint32_t sample_particle(const Rig *rig, int sample) {
    const int column = sample % SAMPLES_A_SIDE * (rig->grid.x - 1) / (SAMPLES_A_SIDE - 1);
    return (uint32_t)(sample / SAMPLES_A_SIDE * (rig->grid.y - 1) / (SAMPLES_A_SIDE - 1) * rig->grid.x + column);
}

static void place_samples(Rig *rig, Ticks time, Vec3 points[SAMPLES]) {
    rig_pose(rig, time);
    for (int sample = 0; sample < SAMPLES; sample++) {
        points[sample] = rig_place(rig, sample_particle(rig, sample));
    }
}

static Vec3 facing(const Vec3 points[SAMPLES]) {
    const Vec3 right = points[SAMPLES_A_SIDE - 1], top = points[SAMPLES - SAMPLES_A_SIDE];
    return vec3_unit(vec3_cross(vec3_sub(right, points[0]), vec3_sub(top, points[0])));
}

// The top of the highest solid that lies under the whole of `footprint` and below its top, or -INFINITY.
static double ground_under(const Forecast *forecast, Box footprint) {
    double ground = -INFINITY;
    for (size_t i = 0; i < forecast->stage->object_count; i++) {
        const Object *const other = &forecast->stage->objects[i];
        Collider collider;
        if (other->kind->collider && other->kind->collider(other, forecast->time, &collider)) {
            const Box own = {vec3_scale(collider.half_size, -1), collider.half_size};
            const Box box = pose_apply_box(motion_pose(other->motion, forecast->time), own);
            const bool covers = box.low.x <= footprint.low.x && box.high.x >= footprint.high.x &&
                                box.low.z <= footprint.low.z && box.high.z >= footprint.high.z;
            ground = covers && box.high.y <= footprint.high.y + 1e-3 ? MAX(ground, box.high.y) : ground;
        }
    }
    return ground;
}

static void add_above(const Forecast *forecast, Vec3 point, double ground) {
    extent_add(forecast->extent, (Vec3){point.x, MAX(point.y, ground), point.z});
}

// A point can be no further from a pin than it is on the flat sheet.
typedef struct Leash {
    ClothPin pin;
    double length;
} Leash;

enum { LEASHES = 3 };

// To the nearest pin, and to the first and the last, which are the ends of an edge.
static void find_leashes(const Rig *rig, uint32_t particle, Leash leashes[LEASHES]) {
    for (size_t i = 0; i < rig->held.count; i++) {
        const ClothPin pin = rig->held.items[i];
        const Leash leash = {pin, rig_flat_distance(rig, particle, pin.particle)};
        leashes[0] = i == 0 ? leash : leashes[0];
        leashes[1] = leash;
        leashes[2] = i == 0 || leash.length < leashes[2].length ? leash : leashes[2];
    }
}

// Where a steady pull in one direction leaves the point.
static Vec3 pulled_taut(const Leash leashes[LEASHES], Vec3 direction) {
    const Leash nearest = leashes[LEASHES - 1];
    Vec3 point = vec3_add_scaled(nearest.pin.place, direction, nearest.length);
    for (int pass = 0; pass < 4 * LEASHES; pass++) {
        const Leash leash = leashes[pass % LEASHES];
        const Vec3 out = vec3_sub(point, leash.pin.place);
        point =
            vec3_length(out) > leash.length ? vec3_add_scaled(leash.pin.place, vec3_unit(out), leash.length) : point;
    }
    return point;
}

// The shares of the broadside load below are fitted to simulations. `stiff` is where the point would be in a stiff
// sheet, and `flow` is the wind as the pins feel it.
static void add_hanging(const Forecast *forecast, const Leash leashes[LEASHES], Vec3 stiff, Vec3 flow, Vec3 normal) {
    const Vec3 pin = leashes[LEASHES - 1].pin.place, out = vec3_sub(stiff, pin);
    const Vec3 along = vec3_unit(flow), aside = vec3_cross(along, forecast->down);
    const Vec3 weight = vec3_scale(forecast->down, forecast->gravity);
    const double ground = ground_under(forecast, (Box){pin, pin}), load = forecast->air * vec3_dot(flow, flow);
    const double broadside = fabs(vec3_dot(along, normal)), streaming = MAX(vec3_dot(vec3_unit(out), along), 0);
    const double lull = MAX(1 - forecast->gust, 0.1), squall = 1 + forecast->gust;
    const Vec3 slack = vec3_add_scaled(weight, along, load * lull * lull * (0.04 + 0.4 * broadside + 0.6 * streaming));
    const Vec3 lowest = pulled_taut(leashes, vec3_unit(slack));
    add_above(forecast, lowest, ground);
    // A breeze pushes a sheet the way that it faces; a gale carries it downwind.
    const Vec3 pushed = vec3_lerp(vec3_scale(normal, vec3_dot(along, normal)), vec3_scale(along, broadside),
                                  load / (load + 8 * forecast->gravity + 1e-9));
    const Vec3 drag = vec3_add_scaled(vec3_scale(along, 0.15), pushed, 0.5);
    const Vec3 blown = vec3_unit(vec3_add_scaled(weight, drag, load * squall * squall));
    add_above(forecast, pulled_taut(leashes, vec3_unit(vec3_add(vec3_unit(slack), blown))), ground);
    const double flapping = MIN(load / (forecast->gravity + 1e-9), 1) * (0.1 + 0.3 * forecast->gust);
    const double billow =
        0.36 * maths_smoothstep(load / (5 * forecast->gravity + 1e-9)) * (1 - streaming) * leashes[LEASHES - 1].length;
    add_above(forecast, vec3_add_scaled(pin, forecast->down, -billow), ground);
    for (int side = -1; side <= 1; side += 2) {
        const double lift = (0.5 + 0.8 * broadside) * vec3_dot(blown, along);
        const Vec3 flap = vec3_add_scaled(vec3_scale(aside, side), forecast->down, -lift);
        add_above(forecast, pulled_taut(leashes, vec3_unit(vec3_add_scaled(blown, flap, flapping))), ground);
    }
    // It starts stiff and swings down from there, a little past the bottom.
    if (forecast->time - forecast->rig->object->begins < TICKS_PER_SECOND / 2 || forecast->gravity == 0) {
        const Vec3 from = vec3_unit(out), to = vec3_unit(vec3_sub(lowest, pin));
        add_above(forecast, stiff, ground);
        add_above(forecast, pulled_taut(leashes, vec3_unit(vec3_add(from, to))), ground);
        add_above(forecast, pulled_taut(leashes, vec3_unit(vec3_add_scaled(to, from, -0.25))), ground);
    }
}

static void add_held(const Forecast *forecast) {
    Rig *const rig = forecast->rig;
    const Ticks time = forecast->time, lag = TICKS_PER_SECOND / 4;
    Vec3 earlier[SAMPLES], now[SAMPLES];
    place_samples(rig, time - lag, earlier);
    place_samples(rig, time, now);
    rig_hold(rig, time);
    for (int sample = 0; sample < SAMPLES; sample++) {
        Leash leashes[LEASHES] = {0};
        find_leashes(rig, sample_particle(rig, sample), leashes);
        const Vec3 flow =
            vec3_add_scaled(forecast->wind, vec3_sub(now[sample], earlier[sample]), -1 / ticks_seconds(lag));
        add_hanging(forecast, leashes, now[sample], flow, facing(now));
    }
}

// It falls from where it was last held, drifting with the wind, and spreads or drapes where it lands.
static void add_loose(const Forecast *forecast, Ticks since) {
    Rig *const rig = forecast->rig;
    Vec3 points[SAMPLES];
    place_samples(rig, since, points);
    Box box = box_empty();
    for (int sample = 0; sample < SAMPLES; sample++) {
        box = box_add(box, points[sample]);
    }
    const Vec3 centre = box_centre(box), summit = {centre.x, box.high.y, centre.z};
    const double perch = ground_under(forecast, (Box){summit, summit}), ground = ground_under(forecast, box);
    const double radius = vec2_length(rig->size) / 2, rest = MAX(ground, perch - radius);
    const double level = fabs(vec3_dot(facing(points), DOWN));
    const double fall_speed = MIN(sqrt(forecast->gravity / (forecast->air * MAX(level, 0.2) + 1e-9)), 5);
    const double drop = perch > -INFINITY ? centre.y - rest : fall_speed * WATCHED_FALL_SECONDS;
    const double airborne = perch > -INFINITY ? (centre.y - perch) / (fall_speed + 1e-9) : WATCHED_FALL_SECONDS;
    const Vec3 drift = vec3_scale(forecast->wind, forecast->air > 0 ? 0.85 * MIN(airborne, 2) : 0);
    const double spread = perch > rest ? maths_lerp(1, 0.55, MIN((perch - rest) / radius * 1.5, 1)) : 1;
    for (int sample = 0; sample < SAMPLES; sample++) {
        if (since >= 0 || forecast->time - since < TICKS_PER_SECOND / 2) {
            extent_add(forecast->extent, points[sample]);
        }
        const Vec3 landed =
            vec3_add(vec3_add_scaled(vec3_lerp(centre, points[sample], spread), forecast->down, drop), drift);
        // An upright sheet topples to either side.
        for (int side = -1; side <= 1; side += 2) {
            const Vec3 heap = vec3_add_scaled(landed, facing(points), side * 0.4 * box_size(box).y);
            extent_add(forecast->extent, perch > -INFINITY ? (Vec3){heap.x, rest, heap.z} : landed);
        }
    }
    if (perch > -INFINITY) {
        extent_add(forecast->extent, (Vec3){centre.x, perch, centre.z});
    }
}

bool reach_is_adrift(const Rig *rig, const Stage *stage) {
    const Json *const camera = stage->scene->camera.source;
    return rig->pins.count == 0 && stage->object_count == 1 && !json_get(camera, "position") &&
           !json_get(camera, "target");
}

// Room to tumble in.
static void add_adrift(Rig *rig, Extent *extent) {
    const Vec3 centre = motion_pose(rig->object->motion, 0).position;
    const double radius = vec2_length(rig->size) / 2;
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 direction = vec3_unit(box_corner((Box){{-1, -1, -1}, {1, 1, 1}}, corner));
        extent_add(extent, vec3_add_scaled(centre, direction, radius * 1.2));
    }
}

void reach_add(Rig *rig, const Stage *stage, Ticks time, Extent *extent) {
    const Fabric fabric = cloth_fabric(rig->object->def->settings);
    const Wind wind = wind_step(&stage->scene->wind, &(Wind){.time = time - TICKS_PER_STEP});
    const double speed = vec3_length(wind.velocity), gravity = vec3_length(stage->scene->gravity);
    const Forecast forecast = {.rig = rig,
                               .stage = stage,
                               .time = time,
                               .extent = extent,
                               .wind = vec3_scale(vec3_unit(wind.velocity), MIN(speed, CLOTH_FASTEST_WIND)),
                               .down = vec3_unit(stage->scene->gravity),
                               .gust = wind.gust,
                               .gravity = gravity,
                               .air = 0.6 * fabric.drag / fabric.density};
    Ticks freed = rig->object->begins;
    for (size_t i = 0; i < rig->pins.count; i++) {
        freed = MAX(freed, rig->pins.items[i].released);
    }
    if (reach_is_adrift(rig, stage)) {
        add_adrift(rig, extent);
    } else if (time < freed) {
        add_held(&forecast);
    } else {
        add_loose(&forecast, freed);
    }
}

Vec3 reach_viewpoint(Rig *rig, const Stage *stage) {
    Vec3 points[SAMPLES];
    place_samples(rig, 0, points);
    const Vec3 normal = facing(points);
    if (fabs(normal.y) > 0.7) {
        return vec3_unit((Vec3){0.55, rig->pins.count > 0 ? 0.35 : 0.55, 1});
    }
    // A little from one side shows the depth of folds, and more shows a sheet that is blown toward the camera.
    const Vec3 front = vec3_unit((Vec3){normal.x, 0, normal.z}), right = vec3_cross(front, DOWN);
    const Vec3 wind = wind_start(&stage->scene->wind, 0).velocity;
    const double blown = MIN(fabs(vec3_dot(wind, front)), 4);
    return vec3_unit(
        vec3_add_scaled(vec3_add_scaled(front, right, 0.2 + 0.12 * blown), DOWN, -0.14 - 0.025 * blown * blown));
}
