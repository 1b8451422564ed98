// A flag's Flight as a function of time. Its few numbers are integrated in fixed steps from time 0, on demand, so the
// automatic camera can look ahead at them without the world being stepped.
#pragma once

#include "models/bezier/flight.h"
#include "objects/object.h"

typedef struct Course {
    const Scene *scene;
    const Motion *motion;
    double width;
    Ticks loop; // Its period, or 0.

    // Where the integration has got to.
    Wind wind;
    Response response;
    Attitude first;
    Flight before, flight; // A step before the wind's time, and at it.
} Course;

// Sets the members after `loop` from those up to it.
void course_start(Course *course);

// Costs a little for each step since the last call, or since time 0 when going back. `time` is not negative.
Flight course_at(Course *course, Ticks time);

// The flight at the end of the loop, where the attitude is as at its start but the phases have run on.
Flight course_loop_end(Course *course);
