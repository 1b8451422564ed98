// The scene's wind: a velocity that the timeline can change, with seeded gusts that are carried downwind.
#pragma once

#include "scene/scene.h"

extern const ObjectType WIND_TYPE;

enum { WIND_EDDIES = 8 };

// One of the plane waves whose sum is the turbulence.
typedef struct Eddy {
    Vec3 turns_per_metre;
    double turns_per_second; // As the air itself sees it.
    double phase;            // In turns.
    double surge;            // Its share of the change in speed.
    Vec3 swirl;              // The axis about which it turns the wind, and by how much.
} Eddy;

// The air at one moment. A plain value.
typedef struct Wind {
    Ticks time;
    Vec3 velocity; // The mean, in m/s.
    double gust;   // As a fraction of the speed.
    int seed;
    Vec3 carried;             // The mean velocity's integral since time 0, in metres.
    Eddy eddies[WIND_EDDIES]; // From the seed.
} Wind;

// At a whole step at or before time 0. The wind of time 0 has blown for ever.
Wind wind_start(const ObjectDef *def, Ticks time);

// One step later.
Wind wind_step(const ObjectDef *def, const Wind *wind);

// The velocity at a place in the world, gusts included. Smooth in place and time; zero when the mean is zero.
// Its part along the mean is within `gust` times the mean. The smallest eddies are over a metre long, so a dense
// sheet can sample it every 20 cm and interpolate.
Vec3 wind_at(const Wind *wind, Vec3 place);
