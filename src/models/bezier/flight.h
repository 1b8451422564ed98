// How a flag answers the air: the few slowly changing numbers from which its shape follows.
// Vectors are in the flag's own space, where the pole is along Y.
#pragma once

#include "base/vector.h"

typedef struct Air {
    Vec3 wind;    // As the flag feels it, in m/s.
    Vec3 gravity; // In m/s^2.
} Air;

typedef struct Attitude {
    double yaw;     // About the pole, from +X toward -Z, in radians. It is never wrapped.
    double trail;   // The same for the fly, which follows the hoist round.
    double droop;   // 0 straight out, 1 hanging along the pole toward -Y, -1 toward +Y.
    double upright; // 1 when -Y is down, -1 when +Y is.
    double vigour;  // 0 in still air, nearing 1 in a gale.
} Attitude;

typedef struct Flight {
    Attitude attitude;
    double travel; // How far the waves have run, in widths of the flag. It never decreases.
    double roll;   // The same for the folds, in turns of their phase.
} Flight;

// An attitude follows its aim, which follows the air. Two stages make even a sudden change of wind start gently.
typedef struct Response {
    Attitude aim, attitude;
} Response;

// At rest in air that has never changed.
Response flight_settled(Air air);

// One step of STEP_SECONDS for a flag `width` metres wide. Stable for any finite air.
Response flight_respond(Response response, Air air, double width);

// One step later, with the given attitude: integrates the phases.
Flight flight_step(Flight flight, Attitude attitude, double width);

Attitude attitude_lerp(Attitude a, Attitude b, double t);
Flight flight_lerp(Flight a, Flight b, double t);
