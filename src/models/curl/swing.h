// How a turning leaf moves in time: after a finger, and on its own once it is let go. Times are seconds.
#pragma once

#include "models/curl/turn.h"

// A finger's speed is its mean over this long before it lifts.
#define CURL_FLICK_SECONDS 0.1

typedef struct CurlSwing {
    CurlTurn turn;
    double speed, lean_speed; // Per second.
} CurlSwing;

// One short step toward `target`, at a bounded speed however far away that is. True once it is there and at rest.
bool curl_swing_follow(CurlSwing *swing, CurlTurn target, double seconds);

// Whether a leaf that is let go will finish its turn. `place` is the finger's: 1 where the held point started, 0
// over the spine and -1 where it would land. `velocity` is that number's change per second.
bool curl_swing_goes_over(double place, double velocity);

// One short step of the fall, while the lean relaxes to `lean`. True once the leaf lies flat.
bool curl_swing_fall(CurlSwing *swing, bool over, double lean, double seconds);

CurlSwing curl_swing_lerp(CurlSwing a, CurlSwing b, double t);
