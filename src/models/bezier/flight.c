#include "models/bezier/flight.h"

#include "base/ticks.h"

// In this wind, in m/s, drag equals weight on Earth, and the flag stands half way out.
static const double LIFTING_WIND = 2.6;
// In this wind its vigour is one half.
static const double LIVELY_WIND = 6;

// Small flags are quick and large ones stately, as pendulums are.
static double tempo(double width) {
    return maths_clamp(sqrt(1.5 / width), 0.25, 2);
}

// Drag and weight, for each kilogram.
static Vec3 pull(Air air) {
    return vec3_add_scaled(air.gravity, air.wind, 9.81 * vec3_length(air.wind) / (LIFTING_WIND * LIFTING_WIND));
}

static double across_pole(Vec3 force) {
    return sqrt(force.x * force.x + force.z * force.z);
}

// Shallow folds hardly lower the fly. A flag in the wind does stand that proud, but one that hangs from a leaning pole
// must fold deeply enough to point at the ground.
static double droop_of(Air air) {
    const Vec3 force = pull(air);
    const double droop = maths_atan2(-force.y, across_pole(force) + 1e-6) / (PI / 2);
    const double weight = across_pole(air.gravity), drag = across_pole(vec3_sub(force, air.gravity));
    const double deepening = 2.5 * weight / (weight + drag + 1e-6);
    return droop * (1 + deepening) / (1 + deepening * fabs(droop));
}

// The small terms decide the cases of no force at all: straight out along +X.
static Attitude balance(Air air) {
    const Vec3 force = pull(air);
    const double yaw = maths_atan2(-force.z, force.x + 1e-9), speed = vec3_length(air.wind);
    return (Attitude){
        .yaw = yaw,
        .trail = yaw,
        .droop = droop_of(air),
        .upright = 1 - 2 * maths_smoothstep(2 * air.gravity.y / (vec3_length(air.gravity) + 1e-6)),
        .vigour = speed / (speed + LIVELY_WIND),
    };
}

Response flight_settled(Air air) {
    return (Response){balance(air), balance(air)};
}

// The short way round, except that a wind from nearly behind always swings the flag the same way: gusts cannot make it
// dither, and a flag along +X turns away from the usual camera.
static double turn_toward(double from, double to) {
    const double preference = 0.5;
    return to - from - 2 * PI * maths_nearest((to - from - preference) / (2 * PI));
}

Response flight_respond(Response response, Air air, double width) {
    const double seconds = STEP_SECONDS * tempo(width);
    const Attitude wanted = balance(air);
    // A limp flag has nothing to turn it, and keeps its bearing.
    const double sideways = across_pole(pull(air)), grip = sideways / (sideways + 4);
    const double turn = turn_toward(response.aim.yaw, wanted.yaw);
    Response next = {
        .aim = attitude_lerp(response.aim, wanted, 6 * seconds),
        .attitude = attitude_lerp(response.attitude, response.aim, 6 * seconds),
    };
    next.aim.yaw = next.aim.trail = response.aim.yaw + 4 * seconds * grip * turn / sqrt(1 + turn * turn);
    next.attitude.trail = maths_lerp(response.attitude.trail, response.attitude.yaw, 6 * seconds);
    return next;
}

// Real ripples outrun any frame rate in a strong wind, so their speed levels off with the vigour.
Flight flight_step(Flight flight, Attitude attitude, double width) {
    const Attitude middle = attitude_lerp(flight.attitude, attitude, 0.5);
    const double run = 2.3 * middle.vigour * tempo(width) * STEP_SECONDS;
    // Folds that hang still do not roll over one another.
    const double freedom = 1 - 0.85 * middle.droop * middle.droop;
    return (Flight){attitude, flight.travel + run, flight.roll + 0.9 * freedom * run};
}

Attitude attitude_lerp(Attitude a, Attitude b, double t) {
    return (Attitude){maths_lerp(a.yaw, b.yaw, t), maths_lerp(a.trail, b.trail, t), maths_lerp(a.droop, b.droop, t),
                      maths_lerp(a.upright, b.upright, t), maths_lerp(a.vigour, b.vigour, t)};
}

Flight flight_lerp(Flight a, Flight b, double t) {
    return (Flight){attitude_lerp(a.attitude, b.attitude, t), maths_lerp(a.travel, b.travel, t),
                    maths_lerp(a.roll, b.roll, t)};
}
