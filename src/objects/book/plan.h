// The whole motion of a book's leaves, worked out from its actions before anything is drawn.
#pragma once

#include "objects/book/block.h"

enum { MOST_AIRBORNE = 16 };

typedef struct AirborneLeaf {
    CurlTurn turn;
    bool lands_left;
} AirborneLeaf;

// Leaves before `left` lie on the left, and those from `right` on the right.
typedef struct Leaves {
    int left, right;
    AirborneLeaf airborne[MOST_AIRBORNE]; // Those between.
    bool touched;                         // A finger is down, holding `held` on the flat leaf `held_leaf`.
    int held_leaf;
    Vec2 held, finger;
} Leaves;

typedef struct PlanSummary {
    int fewest_turned, most_turned; // The leaves from the first up to the second are those that ever move.
    Ticks settles;
} PlanSummary;

typedef struct Plan Plan;

// Fails for turning past either end of the book. `block` and the actions must outlive the plan.
Plan *plan_create(const Block *block, int open, Actions actions, Error *error);
void plan_destroy(Plan *plan);

PlanSummary plan_summary(const Plan *plan);
bool plan_drags(const Plan *plan, int leaf);

// A function of time alone. Thread-safe.
Leaves plan_leaves(const Plan *plan, Ticks time);

// From 0 on the right to 1 on the left.
static inline double turn_leftward(CurlTurn turn) {
    return turn.backward ? 1 - turn.progress : turn.progress;
}
