// One drag: a leaf that follows a finger and then falls, simulated at the fixed step and kept as samples.
#pragma once

#include "models/curl/swing.h"
#include "objects/book/block.h"

typedef struct Gesture {
    const Action *action;
    int leaf;
    Vec2 held;
    ARRAY(CurlSwing) samples; // One for each step from the action's start. The last holds from then on.
    bool lands_left;          // For a leaf that stays held, the side that it is nearer to.
    Ticks ends;               // When it lands, or comes to rest in the finger.
    Ticks hurried;            // From then on the samples play faster, so as to be over at `ends`.
} Gesture;

// Where the finger is, in the block's axes.
Vec2 gesture_finger(const Block *block, const Action *action, Ticks time);

// The point of the flat leaf that a finger takes hold of.
Vec2 gesture_grasp(const Block *block, Vec2 finger);

// `gesture` has its action, leaf and held point.
void gesture_simulate(Gesture *gesture, const Block *block, CurlSwing start);

bool gesture_holds(const Gesture *gesture);

// Makes a falling leaf land by `deadline`, leaving its motion up to `from` as it is.
void gesture_hurry(Gesture *gesture, Ticks from, Ticks deadline);

CurlSwing gesture_swing(const Gesture *gesture, Ticks time);
