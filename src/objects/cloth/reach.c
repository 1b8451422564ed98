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

static Vec2 flat_place(const Rig *rig, uint32_t particle) {
    const int column = (int)particle % rig->grid.x, row = (int)particle / rig->grid.x;
    return (Vec2){column * rig->size.x / (rig->grid.x - 1), row * rig->size.y / (rig->grid.y - 1)};
}

static Vec3 facing(Rig *rig, Ticks time) {
    const Vec3 corner = rig_place(rig, 0, time);
    const Vec3 right = rig_place(rig, sample_particle(rig, SAMPLES_A_SIDE - 1), time);
    const Vec3 top = rig_place(rig, sample_particle(rig, SAMPLES - SAMPLES_A_SIDE), time);
    return vec3_unit(vec3_cross(vec3_sub(right, corner), vec3_sub(top, corner)));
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

// A point `length` from its pin, which it would lie `out` from if the sheet were stiff.
static void add_hanging(const Forecast *forecast, Vec3 pin, Vec3 out, double length, Vec3 flow, Vec3 normal) {
    const double ground = ground_under(forecast, (Box){pin, pin}), speed = vec3_length(flow);
    const Vec3 along = vec3_unit(flow), aside = vec3_cross(along, forecast->down);
    const Vec3 stiff = vec3_unit(out), weight = vec3_scale(forecast->down, forecast->gravity);
    // A sheet that lies along the wind catches little of it, and its weave resists being skewed.
    const double caught = 0.04 + 0.6 * fabs(vec3_dot(along, normal)), gusting = 1 + forecast->gust / 2;
    const Vec3 blown = vec3_add_scaled(weight, along, forecast->air * caught * speed * speed * gusting * gusting);
    const double flapping = MIN(forecast->air * speed * speed / (forecast->gravity + 1e-9), 1) * (0.15 + 0.4 * forecast->gust);
    for (int side = -1; side <= 1; side += 2) {
        const Vec3 direction = vec3_unit(vec3_add_scaled(vec3_unit(blown), aside, side * flapping));
        add_above(forecast, vec3_add_scaled(pin, direction, length), ground);
    }
    // One that stands out from its pins down the wind, like a flag, sags less in a strong one.
    const double streaming = MAX(vec3_dot(stiff, along), 0) * MIN(forecast->air * speed * speed / 150, 0.8);
    const Vec3 lowest = vec3_unit(vec3_lerp(forecast->down, stiff, streaming));
    add_above(forecast, vec3_add_scaled(pin, lowest, length), ground);
    if (streaming > 0 || forecast->time - forecast->rig->object->begins < TICKS_PER_SECOND || forecast->gravity == 0) {
        const Vec3 halfway = vec3_unit(vec3_add(stiff, lowest));
        add_above(forecast, vec3_add(pin, out), ground);
        add_above(forecast, vec3_add_scaled(pin, halfway, vec3_length(out)), ground);
    }
}

static void add_held(const Forecast *forecast) {
    Rig *const rig = forecast->rig;
    const Ticks time = forecast->time, lag = TICKS_PER_SECOND / 4;
    const Vec3 normal = facing(rig, time);
    rig_hold(rig, time, time);
    for (int sample = 0; sample < SAMPLES; sample++) {
        const uint32_t particle = sample_particle(rig, sample);
        ClothPin pin = {0};
        double length = INFINITY;
        for (size_t i = 0; i < rig->held.count; i++) {
            const double distance = vec2_distance(flat_place(rig, particle), flat_place(rig, rig->held.items[i].particle));
            pin = distance < length ? rig->held.items[i] : pin;
            length = MIN(length, distance);
        }
        const Vec3 unpulled = rig_place(rig, pin.particle, time), out = vec3_sub(rig_place(rig, particle, time), unpulled);
        const Vec3 moved = vec3_sub(unpulled, rig_place(rig, pin.particle, time - lag));
        const Vec3 flow = vec3_add_scaled(forecast->wind, moved, -1 / ticks_seconds(lag));
        // Between two pins the threads share the load, so it hangs no lower than it is cut.
        const bool between = rig->held.count > 1 && vec3_dot(out, forecast->down) > 0;
        add_hanging(forecast, pin.place, out, between ? maths_lerp(vec3_dot(out, forecast->down), length, 0.6) : length,
                    flow, normal);
    }
}

// It falls from where it was last held, drifting with the wind, and spreads or drapes where it lands.
static void add_loose(const Forecast *forecast, Ticks since) {
    Rig *const rig = forecast->rig;
    Vec3 points[SAMPLES];
    Box box = box_empty();
    for (int sample = 0; sample < SAMPLES; sample++) {
        points[sample] = rig_place(rig, sample_particle(rig, sample), since);
        box = box_add(box, points[sample]);
    }
    const Vec3 centre = box_centre(box), summit = {centre.x, box.high.y, centre.z};
    const double perch = ground_under(forecast, (Box){summit, summit}), ground = ground_under(forecast, box);
    const double radius = vec2_length(rig->size) / 2, rest = MAX(ground, perch - radius);
    const double level = fabs(vec3_dot(facing(rig, since), DOWN));
    const double fall_speed = MIN(sqrt(forecast->gravity / (forecast->air * MAX(level, 0.2) + 1e-9)), 5);
    const double drop = perch > -INFINITY ? centre.y - rest : fall_speed * WATCHED_FALL_SECONDS;
    const double airborne = perch > -INFINITY ? (centre.y - perch) / (fall_speed + 1e-9) : WATCHED_FALL_SECONDS;
    const Vec3 drift = vec3_scale(forecast->wind, forecast->air > 0 ? 0.5 * MIN(airborne, 2) : 0);
    const double spread = perch > rest ? maths_lerp(1, 0.55, MIN((perch - rest) / radius * 1.5, 1)) : 1;
    for (int sample = 0; sample < SAMPLES; sample++) {
        if (since >= 0 || forecast->time - since < TICKS_PER_SECOND / 2) {
            extent_add(forecast->extent, points[sample]);
        }
        const Vec3 landed = vec3_add(vec3_add_scaled(vec3_lerp(centre, points[sample], spread), forecast->down, drop), drift);
        extent_add(forecast->extent, (Vec3){landed.x, perch > -INFINITY ? rest : landed.y, landed.z});
    }
    if (perch > -INFINITY) {
        extent_add(forecast->extent, (Vec3){centre.x, perch, centre.z});
    }
}

bool reach_is_adrift(const Rig *rig, const Stage *stage) {
    const Json *const camera = stage->scene->camera.source;
    return rig->pins.count == 0 && stage->object_count == 1 && !json_get(camera, "position") && !json_get(camera, "target");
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
    const Forecast forecast = {.rig = rig, .stage = stage, .time = time, .extent = extent,
                               .wind = vec3_scale(vec3_unit(wind.velocity), MIN(speed, CLOTH_FASTEST_WIND)),
                               .down = vec3_unit(stage->scene->gravity), .gust = wind.gust, .gravity = gravity,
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
    const Vec3 normal = facing(rig, 0);
    if (fabs(normal.y) > 0.7) {
        return vec3_unit((Vec3){0.55, rig->pins.count > 0 ? 0.35 : 0.55, 1});
    }
    // A little from one side shows the depth of folds, and more shows a sheet that is blown toward the camera.
    const Vec3 front = vec3_unit((Vec3){normal.x, 0, normal.z}), right = vec3_cross(front, DOWN);
    const Vec3 wind = wind_start(&stage->scene->wind, 0).velocity;
    const double aside = 0.2 + 0.15 * MIN(fabs(vec3_dot(wind, front)), 4);
    return vec3_unit(vec3_add_scaled(vec3_add_scaled(front, right, aside), DOWN, -0.14));
}
