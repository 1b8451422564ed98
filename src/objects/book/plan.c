#include "objects/book/plan.h"

#include "base/interrupt.h"
#include "objects/book/gesture.h"
#include "objects/book/riffle.h"

#include <string.h>

enum { MOST_DRAG_SECONDS = 3600, MOST_DRAGS = 10000 };

// A finger on the other side of the spine leaves a falling leaf alone once it has only this much of its turn to go.
static const double AS_GOOD_AS_LANDED = 0.1;

// A leaf that is still falling when a turn starts lands within this share of the next leaf's flight.
static const double LANDING_SHARE = 0.5;

// A drag or a turn: the one with an action.
typedef struct Move {
    Ticks start;
    Gesture gesture;
    Riffle riffle;
    bool caught; // The next move took its leaf over.
} Move;

struct Plan {
    const Block *block;
    int open;
    int turned; // Once all the moves so far are over.
    ARRAY(Move) moves;
    bool *dragged;
    Ticks drag_time;
    int drag_count;
    PlanSummary summary;
};

static bool is_airborne(const Move *move, Ticks time) {
    return move->gesture.action && (gesture_holds(&move->gesture) || time < move->gesture.ends);
}

// The last move, if it leaves a leaf in the air at `time`. No earlier one can, because each hurries the one before.
static Move *still_airborne(Plan *plan, Ticks time) {
    Move *const last = plan->moves.count > 0 ? &plan->moves.items[plan->moves.count - 1] : NULL;
    return last && is_airborne(last, time) ? last : NULL;
}

static void include_leaves(Plan *plan, int first, int last, Ticks settles) {
    plan->summary.fewest_turned = MIN(plan->summary.fewest_turned, MIN(first, last));
    plan->summary.most_turned = MAX(plan->summary.most_turned, MAX(first, last) + 1);
    plan->summary.settles = settles;
}

static bool fail_past_end(const Plan *plan, const Json *place, int wanted, Error *error) {
    const int spare = wanted < 0 ? plan->turned : plan->block->leaves - plan->turned;
    return json_fail(place, error, "cannot turn %s leaf: this needs %d, and %d of the book's %d %s %s",
                     wanted < 0 ? "back past the first" : "past the last", abs(wanted), spare, plan->block->leaves,
                     spare == 1 ? "is" : "are", wanted < 0 ? "turned" : "left to turn");
}

static bool catches(const Gesture *falling, Ticks time, Vec2 finger) {
    const double leftward = turn_leftward(gesture_swing(falling, time).turn);
    const bool nearly_down = (falling->lands_left ? 1 - leftward : leftward) < AS_GOOD_AS_LANDED;
    return gesture_holds(falling) || !nearly_down || falling->lands_left == (finger.x < 0);
}

static bool add_drag(Plan *plan, const Action *action, Error *error) {
    plan->drag_time += action->length;
    if (plan->drag_time > MOST_DRAG_SECONDS * TICKS_PER_SECOND || ++plan->drag_count > MOST_DRAGS) {
        return json_fail(action->source, error, "a book can have at most %d drags, lasting %d s in all", MOST_DRAGS,
                         MOST_DRAG_SECONDS);
    }
    // Before its start, so that an action of no length gives its first point too.
    const Vec2 finger = gesture_finger(plan->block, action, action->start - 1);
    const bool backward = finger.x < 0;
    Gesture gesture = {.action = action, .leaf = plan->turned - backward, .held = gesture_grasp(plan->block, finger)};
    CurlSwing start = {.turn.backward = backward};
    Move *const before = still_airborne(plan, action->start);
    if (before && catches(&before->gesture, action->start, finger)) {
        before->caught = true;
        gesture.leaf = before->gesture.leaf;
        gesture.held = before->gesture.held;
        start = gesture_swing(&before->gesture, action->start);
    } else if (before) {
        gesture_hurry(&before->gesture, action->start, action_end(action));
    }
    if (gesture.leaf < 0 || gesture.leaf >= plan->block->leaves) {
        return fail_past_end(plan, json_nearest(action->source, "path"), backward ? -1 : 1, error);
    }
    gesture_simulate(&gesture, plan->block, start);
    plan->turned = gesture.leaf + gesture.lands_left;
    plan->dragged[gesture.leaf] = true;
    include_leaves(plan, gesture.leaf, gesture.leaf, gesture.ends);
    ARRAY_PUSH(plan->moves, (Move){.start = action->start, .gesture = gesture});
    return true;
}

// A leaf that is held, or is falling against the turn, becomes its first.
static bool add_turn(Plan *plan, const Action *action, Error *error) {
    const int leaves = ((const TurnFields *)action->fields)->leaves;
    if (leaves == 0) {
        return true;
    }
    Move *const before = still_airborne(plan, action->start);
    const bool takes_over = before && (gesture_holds(&before->gesture) || before->gesture.lands_left == (leaves < 0));
    CurlTurn from = {0};
    if (takes_over) {
        before->caught = true;
        plan->turned = before->gesture.leaf + (leaves < 0);
        from = gesture_swing(&before->gesture, action->start).turn;
    }
    if (plan->turned + leaves < 0 || plan->turned + leaves > plan->block->leaves) {
        return fail_past_end(plan, json_nearest(action->source, "leaves"), leaves, error);
    }
    const Riffle riffle = riffle_plan(plan->block, action, plan->turned, takes_over ? &from : NULL);
    if (before && !takes_over) {
        const Ticks allowed = (Ticks)(LANDING_SHARE * (double)riffle_flight(&riffle));
        gesture_hurry(&before->gesture, action->start, action->start + allowed);
    }
    plan->turned += leaves;
    include_leaves(plan, riffle.first, plan->turned - (leaves > 0), action_end(action));
    ARRAY_PUSH(plan->moves, (Move){.start = action->start, .riffle = riffle});
    return true;
}

Plan *plan_create(const Block *block, int open, Actions actions, Error *error) {
    Plan *const plan = NEW(Plan);
    *plan = (Plan){.block = block, .open = open, .turned = open, .summary = {open, open, 0}};
    plan->dragged = NEW_ARRAY(bool, (size_t)block->leaves);
    for (size_t i = 0; i < actions.count; i++) {
        const Action *const action = &actions.items[i];
        if (!interrupt_check(error) || (action->verb == &VERB_DRAG && !add_drag(plan, action, error)) ||
            (action->verb == &VERB_TURN && !add_turn(plan, action, error))) {
            plan_destroy(plan);
            return NULL;
        }
    }
    return plan;
}

void plan_destroy(Plan *plan) {
    if (plan) {
        for (size_t i = 0; i < plan->moves.count; i++) {
            free(plan->moves.items[i].gesture.samples.items);
        }
        free(plan->moves.items);
        free(plan->dragged);
        free(plan);
    }
}

PlanSummary plan_summary(const Plan *plan) {
    return plan->summary;
}

bool plan_drags(const Plan *plan, int leaf) {
    return plan->dragged[leaf];
}

static AirborneLeaf gesture_leaf(const Gesture *gesture, Ticks time) {
    return (AirborneLeaf){gesture_swing(gesture, time).turn, gesture->lands_left};
}

static Leaves move_leaves(const Plan *plan, const Move *move, Ticks time) {
    const Gesture *const gesture = &move->gesture;
    if (!gesture->action) {
        return riffle_leaves(&move->riffle, time);
    }
    if (!is_airborne(move, time)) {
        return (Leaves){.left = gesture->leaf + gesture->lands_left, .right = gesture->leaf + gesture->lands_left};
    }
    return (Leaves){.left = gesture->leaf,
                    .right = gesture->leaf + 1,
                    .airborne = {gesture_leaf(gesture, time)},
                    .touched = gesture_holds(gesture) || time <= action_end(gesture->action),
                    .held_leaf = gesture->leaf,
                    .held = gesture->held,
                    .finger = gesture_finger(plan->block, gesture->action, time)};
}

static void add_falling_leaf(Leaves *leaves, const Gesture *falling, Ticks time) {
    if (falling->leaf == leaves->left - 1) {
        memmove(leaves->airborne + 1, leaves->airborne, (size_t)(leaves->right - leaves->left) * sizeof(AirborneLeaf));
        leaves->left--;
    } else if (falling->leaf == leaves->right) {
        leaves->right++;
    } else {
        return;
    }
    leaves->airborne[falling->leaf - leaves->left] = gesture_leaf(falling, time);
}

Leaves plan_leaves(const Plan *plan, Ticks time) {
    size_t begun = 0;
    for (size_t end = plan->moves.count; begun < end;) {
        const size_t middle = (begun + end) / 2;
        if (plan->moves.items[middle].start <= time) {
            begun = middle + 1;
        } else {
            end = middle;
        }
    }
    if (begun == 0) {
        return (Leaves){.left = plan->open, .right = plan->open};
    }
    Leaves leaves = move_leaves(plan, &plan->moves.items[begun - 1], time);
    const Move *const before = begun > 1 ? &plan->moves.items[begun - 2] : NULL;
    if (before && !before->caught && is_airborne(before, time)) {
        add_falling_leaf(&leaves, &before->gesture, time);
    }
    return leaves;
}
