#include "models/curl/turn.h"

// How far the apex is beyond the spine's end, in widths: at a lean of 1, and how much further at a lean of a half.
static const double NEAREST_APEX = 0.022, APEX_RETREAT = 0.4;

// Tight enough to bring a corner within a few hundredths of a width of wherever a sharp crease could put it.
static const double TAUT_FLEXIBILITY = 4.8, TENSE_FLEXIBILITY = 3;

// How far the roll has travelled, from 0 to 1. It lifts the paper by the square of the distance that it has entered,
// so it is hurried at both ends to make the paper move at a steady pace.
static double roll_travel(double progress, double flexibility) {
    const double hurried = sqrt(progress) / (sqrt(progress) + sqrt(1 - progress));
    return maths_lerp(progress, hurried, MIN(flexibility, 0.7));
}

Curl curl_of_turn(CurlLeaf leaf, CurlTurn turn) {
    const double progress = maths_clamp(turn.progress, 0, 1);
    Curl curl = {.angle = PI * progress};
    if (leaf.flexibility > 0 && progress > 0 && progress < 1) {
        const double pull = fabs(turn.lean);
        const double nearest = leaf.size.y / 2 + NEAREST_APEX * leaf.size.x;
        const double taper = -turn.lean / maths_lerp(APEX_RETREAT * leaf.size.x, nearest, pull);
        const double reach = curl_reach(taper, leaf.size);
        const double tense = maths_lerp(leaf.flexibility, TENSE_FLEXIBILITY, turn.tension);
        const double flexibility = maths_lerp(tense, TAUT_FLEXIBILITY, pull * pull * pull * pull);
        const double length = reach / flexibility;
        const double front = maths_lerp(reach, -length, roll_travel(progress, flexibility));
        curl = (Curl){.taper = taper,
                      .curvature = PI / length,
                      .from = MAX(front, 0),
                      .to = MIN(front + length, reach),
                      .angle = PI * MAX(-front, 0) / length};
    }
    if (turn.backward) {
        curl.angle = PI - curl.angle;
        curl.curvature = -curl.curvature;
    }
    return curl;
}
