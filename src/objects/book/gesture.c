#include "objects/book/gesture.h"

#include "models/curl/grip.h"

// Nearer to the spine than this many widths, a finger would have no leverage.
static const double NEAREST_GRASP = 0.1;

// A held leaf comes to rest long before this many steps have passed.
enum { MOST_SETTLING_STEPS = 3 * STEPS_PER_SECOND };

Vec2 gesture_finger(const Block *block, const Action *action, Ticks time) {
    const List path = ((const DragFields *)action->fields)->path;
    const Vec2 *const points = path.items;
    const double place = action_progress(action, time) * (double)(path.count - 1);
    const size_t before = (size_t)place;
    const Vec2 written = vec2_lerp(points[before], points[MIN(before + 1, path.count - 1)], place - (double)before);
    const Vec2 point = block_from_object(block, written);
    return (Vec2){point.x * block->size.x, point.y * block->size.y / 2};
}

Vec2 gesture_grasp(const Block *block, Vec2 finger) {
    return (Vec2){maths_clamp(fabs(finger.x), NEAREST_GRASP * block->size.x, block->size.x),
                  maths_clamp(finger.y, -block->size.y / 2, block->size.y / 2)};
}

bool gesture_holds(const Gesture *gesture) {
    return ((const DragFields *)gesture->action->fields)->hold;
}

static Ticks sampled_until(const Gesture *gesture) {
    return gesture->action->start + (Ticks)(gesture->samples.count - 1) * TICKS_PER_STEP;
}

// Goes by the finger, not the leaf, which lags behind a flick.
static bool goes_over(const Gesture *gesture, const Block *block, bool backward) {
    const Action *const action = gesture->action;
    const Ticks window = MIN(action->length, ticks_from_seconds(CURL_FLICK_SECONDS));
    const double unit = backward ? -gesture->held.x : gesture->held.x;
    const double last = gesture_finger(block, action, action_end(action)).x / unit;
    const double earlier = gesture_finger(block, action, action_end(action) - window).x / unit;
    return curl_swing_goes_over(last, window > 0 ? (last - earlier) / ticks_seconds(window) : 0);
}

static CurlSwing follow_finger(Gesture *gesture, const Block *block, const CurlGrip *grip, CurlSwing swing) {
    const Ticks end = action_end(gesture->action);
    const Ticks latest = gesture_holds(gesture) ? end + MOST_SETTLING_STEPS * TICKS_PER_STEP : end;
    CurlTurn target = swing.turn;
    Vec2 solved_for = {INFINITY, INFINITY};
    for (bool resting = false; sampled_until(gesture) < (resting ? end : latest);) {
        const Vec2 finger = gesture_finger(block, gesture->action, sampled_until(gesture) + TICKS_PER_STEP);
        if (finger.x != solved_for.x || finger.y != solved_for.y) {
            target = curl_grip_solve(grip, finger, target);
            solved_for = finger;
        }
        resting = curl_swing_follow(&swing, target, STEP_SECONDS);
        ARRAY_PUSH(gesture->samples, swing);
    }
    return swing;
}

void gesture_simulate(Gesture *gesture, const Block *block, CurlSwing start) {
    const bool backward = start.turn.backward;
    CurlGrip grip;
    curl_grip_start(&grip, block_leaf(block, gesture->leaf), gesture->held, backward);
    if (start.turn.progress == 0) {
        start.turn.lean = curl_grip_lean(&grip);
    }
    ARRAY_PUSH(gesture->samples, start);
    CurlSwing swing = follow_finger(gesture, block, &grip, start);
    const bool over = gesture_holds(gesture) ? swing.turn.progress > 0.5 : goes_over(gesture, block, backward);
    for (bool landed = gesture_holds(gesture); !landed;) {
        landed = curl_swing_fall(&swing, over, curl_grip_lean(&grip), STEP_SECONDS);
        ARRAY_PUSH(gesture->samples, swing);
    }
    gesture->lands_left = over != backward;
    gesture->ends = gesture->hurried = sampled_until(gesture);
}

void gesture_hurry(Gesture *gesture, Ticks from, Ticks deadline) {
    if (deadline < gesture->ends) {
        gesture->hurried = MIN(from, gesture->hurried);
        gesture->ends = deadline;
    }
}

CurlSwing gesture_swing(const Gesture *gesture, Ticks time) {
    const size_t last = gesture->samples.count - 1;
    if (time >= gesture->ends) {
        return gesture->samples.items[last];
    }
    const double rush =
        time > gesture->hurried ? (double)(time - gesture->hurried) / (double)(gesture->ends - gesture->hurried) : 0;
    const double skipped = maths_smoothstep(rush) * (double)(sampled_until(gesture) - gesture->ends);
    const double place = ticks_seconds(time - gesture->action->start + (Ticks)skipped) * STEPS_PER_SECOND;
    const size_t before = MIN((size_t)place, last);
    return curl_swing_lerp(gesture->samples.items[before], gesture->samples.items[MIN(before + 1, last)],
                           place - (double)before);
}
