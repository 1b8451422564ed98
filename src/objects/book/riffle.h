// One `turn` action: leaves that follow each other over, each the same way, so that none can cross another.
#pragma once

#include "objects/book/plan.h"

// Lags are in units of one leaf's flight.
typedef struct Riffle {
    const Action *action;
    int first, count; // The first leaf to go, and how many do.
    bool backward;
    double lean;
    double lag, first_lag, last_lag; // Between leaves, after the first and before the last.
    bool takes_over;                 // The first leaf is already in the air, as `from` says.
    CurlTurn from;
} Riffle;

// `turned` is how many leaves are on the left, counting one that is taken over as on the side that it is leaving.
// `airborne` is that leaf's turn, or NULL.
Riffle riffle_plan(const Block *block, const Action *action, int turned, const CurlTurn *airborne);

// About how long one leaf is in the air.
Ticks riffle_flight(const Riffle *riffle);

Leaves riffle_leaves(const Riffle *riffle, Ticks time);
