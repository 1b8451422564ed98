#include "models/curl/swing.h"

// Rates are per second, and speeds are in turns per second.
static const double FOLLOW_RATE = 30, TENSE_RATE = 10, RELAX_RATE = 5, FASTEST = 1.9, FASTEST_LEAN = 2.5;

// The leaf goes over if the finger, coasting for this long, would pass this place.
static const double COAST_SECONDS = 0.25, THRESHOLD = 0.1;

static const double GRAVITY = 3.4, AIR_DRAG = 1.2;

// The air under a landing leaf holds its speed to TOUCHDOWN, plus CUSHION times the way that is left.
static const double TOUCHDOWN = 0.3, CUSHION = 9;

// A critically damped spring, stepped implicitly so that it cannot overshoot.
static void pull(double *value, double *speed, double target, double rate, double fastest, double seconds) {
    const double stiffness = 1 + rate * seconds;
    const double free = (*speed + rate * rate * seconds * (target - *value)) / (stiffness * stiffness);
    *speed = maths_clamp(free, -fastest, fastest);
    *value += *speed * seconds;
}

static void stay_in_range(CurlSwing *swing) {
    const double progress = maths_clamp(swing->turn.progress, 0, 1);
    swing->speed = progress == swing->turn.progress ? swing->speed : 0;
    swing->turn.progress = progress;
    swing->turn.lean = maths_clamp(swing->turn.lean, -1, 1);
}

bool curl_swing_follow(CurlSwing *swing, CurlTurn target, double seconds) {
    CurlTurn *const turn = &swing->turn;
    pull(&turn->progress, &swing->speed, target.progress, FOLLOW_RATE, FASTEST, seconds);
    pull(&turn->lean, &swing->lean_speed, target.lean, FOLLOW_RATE, FASTEST_LEAN, seconds);
    turn->tension = maths_lerp(turn->tension, target.tension, TENSE_RATE * seconds);
    stay_in_range(swing);
    const double distance =
        fabs(target.progress - turn->progress) + fabs(target.lean - turn->lean) + fabs(target.tension - turn->tension);
    const bool arrived = distance < 1e-5 && fabs(swing->speed) + fabs(swing->lean_speed) < 1e-3;
    if (arrived) {
        *swing = (CurlSwing){.turn = target};
    }
    return arrived;
}

bool curl_swing_goes_over(double place, double velocity) {
    return place + velocity * COAST_SECONDS < THRESHOLD;
}

bool curl_swing_fall(CurlSwing *swing, bool over, double lean, double seconds) {
    const double way = over ? 1 : -1, goal = over ? 1 : 0;
    const double falling = way * swing->speed + (GRAVITY - AIR_DRAG * way * swing->speed) * seconds;
    const double cushioned = TOUCHDOWN + CUSHION * fabs(goal - swing->turn.progress);
    swing->speed = way * MIN(falling, MIN(cushioned, FASTEST));
    swing->turn.progress += swing->speed * seconds;
    pull(&swing->turn.lean, &swing->lean_speed, lean, RELAX_RATE, FASTEST_LEAN, seconds);
    swing->turn.tension *= 1 - RELAX_RATE * seconds;
    stay_in_range(swing);
    return swing->turn.progress == goal;
}

CurlSwing curl_swing_lerp(CurlSwing a, CurlSwing b, double t) {
    return (CurlSwing){
        .turn = {maths_lerp(a.turn.progress, b.turn.progress, t), maths_lerp(a.turn.lean, b.turn.lean, t),
                 maths_lerp(a.turn.tension, b.turn.tension, t), a.turn.backward},
        .speed = maths_lerp(a.speed, b.speed, t),
        .lean_speed = maths_lerp(a.lean_speed, b.lean_speed, t),
    };
}
