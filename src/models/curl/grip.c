#include "models/curl/grip.h"

enum { RESIDUALS = 4, MOST_ITERATIONS = 24, BISECTIONS = 8 };

// A corner that rolls round a cone moves toward the middle of the page, so only a cylinder could follow a level drag
// exactly. The corner may slip from the finger by this many widths to keep its cone.
static const double SLIP = 0.036;

// A miss, in widths, that is not worth tightening the roll for.
static const double CLOSE = 0.025;

// Too weak to move the held point, they settle what the finger leaves open: lie flat, and lean naturally.
static const double FLAT_WEIGHT = 0.02, LEAN_WEIGHT = 0.008;

typedef struct Fit {
    CurlTurn turn;
    double residuals[RESIDUALS], cost;
} Fit;

static Vec2 held_place(const CurlGrip *grip, CurlTurn turn) {
    const Curl curl = curl_of_turn(grip->leaf, turn);
    const Vec3 place = curl_point(&curl, grip->held);
    return (Vec2){place.x, place.y};
}

static CurlTurn tabled_turn(const CurlGrip *grip, int row, int column) {
    return (CurlTurn){row / (CURL_GRIP_PROGRESSES - 1.0), 2 * column / (CURL_GRIP_LEANS - 1.0) - 1, 0, grip->backward};
}

void curl_grip_start(CurlGrip *grip, CurlLeaf leaf, Vec2 held, bool backward) {
    grip->leaf = leaf;
    grip->held = held;
    grip->backward = backward;
    for (int row = 0; row < CURL_GRIP_PROGRESSES; row++) {
        for (int column = 0; column < CURL_GRIP_LEANS; column++) {
            grip->places[row][column] = held_place(grip, tabled_turn(grip, row, column));
        }
    }
}

double curl_grip_lean(const CurlGrip *grip) {
    return CURL_CORNER * grip->held.y / (grip->leaf.size.y / 2);
}

// The region is where two discs about the ends of the spine overlap. Its corners are the held point's resting places.
Vec2 curl_grip_reach(const CurlGrip *grip, Vec2 finger) {
    const double half = grip->leaf.size.y / 2;
    for (int end = -1; end <= 1; end += 2) {
        const Vec2 anchor = {0, end * half}, other = {0, -end * half};
        const double tether = vec2_distance(grip->held, anchor), distance = vec2_distance(finger, anchor);
        const Vec2 pulled = distance > tether ? vec2_lerp(anchor, finger, tether / distance) : finger;
        if (vec2_distance(pulled, other) <= vec2_distance(grip->held, other)) {
            return pulled;
        }
    }
    return (Vec2){copysign(grip->held.x, finger.x), grip->held.y};
}

static Fit fit_at(const CurlGrip *grip, Vec2 target, CurlTurn turn, Vec2 place) {
    const Vec2 miss = vec2_scale(vec2_sub(place, target), 1 / grip->leaf.size.x);
    Fit fit = {.turn = turn,
               .residuals = {miss.x, miss.y, FLAT_WEIGHT * turn.progress * (1 - turn.progress),
                             LEAN_WEIGHT * (turn.lean - curl_grip_lean(grip))}};
    for (int i = 0; i < RESIDUALS; i++) {
        fit.cost += fit.residuals[i] * fit.residuals[i];
    }
    return fit;
}

static Fit fit_moved(const CurlGrip *grip, Vec2 target, CurlTurn from, Vec2 change) {
    const CurlTurn turn = {maths_clamp(from.progress + change.x, 0, 1), maths_clamp(from.lean + change.y, -1, 1),
                           from.tension, grip->backward};
    return fit_at(grip, target, turn, held_place(grip, turn));
}

// One Levenberg-Marquardt step in progress and lean.
static Vec2 descent(const CurlGrip *grip, Vec2 target, const Fit *fit, double damping) {
    const Vec2 probe = {fit->turn.progress > 0.5 ? -1e-5 : 1e-5, fit->turn.lean > 0 ? -1e-5 : 1e-5};
    const Fit further = fit_moved(grip, target, fit->turn, (Vec2){probe.x, 0});
    const Fit leaning = fit_moved(grip, target, fit->turn, (Vec2){0, probe.y});
    Vec2 diagonal = {damping, damping}, gradient = {0, 0};
    double coupling = 0;
    for (int i = 0; i < RESIDUALS; i++) {
        const Vec2 slope = {(further.residuals[i] - fit->residuals[i]) / probe.x,
                            (leaning.residuals[i] - fit->residuals[i]) / probe.y};
        diagonal = vec2_add(diagonal, (Vec2){slope.x * slope.x, slope.y * slope.y});
        gradient = vec2_add(gradient, vec2_scale(slope, fit->residuals[i]));
        coupling += slope.x * slope.y;
    }
    const double determinant = diagonal.x * diagonal.y - coupling * coupling;
    const Vec2 step = {(coupling * gradient.y - diagonal.y * gradient.x) / determinant,
                       (coupling * gradient.x - diagonal.x * gradient.y) / determinant};
    const bool at_tautest = fabs(fit->turn.lean) == 1 && step.y * fit->turn.lean > 0;
    return at_tautest ? (Vec2){-gradient.x / diagonal.x, 0} : step;
}

static Fit refine(const CurlGrip *grip, Vec2 target, Fit fit) {
    double damping = 1e-3;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        const Vec2 step = descent(grip, target, &fit, damping);
        if (vec2_length(step) < 1e-5) {
            break;
        }
        const Fit next = fit_moved(grip, target, fit.turn, step);
        damping *= next.cost < fit.cost ? 0.3 : 6;
        fit = next.cost < fit.cost ? next : fit;
    }
    return fit;
}

static Fit best_fit(const CurlGrip *grip, Vec2 target, CurlTurn before) {
    Fit guess = {.cost = INFINITY};
    for (int row = 0; row < CURL_GRIP_PROGRESSES; row++) {
        for (int column = 0; column < CURL_GRIP_LEANS; column++) {
            const Fit fit = fit_at(grip, target, tabled_turn(grip, row, column), grip->places[row][column]);
            guess = fit.cost < guess.cost ? fit : guess;
        }
    }
    const Fit fresh = refine(grip, target, guess);
    const Fit continued = refine(grip, target, fit_moved(grip, target, before, (Vec2){0, 0}));
    return fresh.cost < continued.cost ? fresh : continued;
}

static double miss_of(const Fit *fit) {
    return vec2_length((Vec2){fit->residuals[0], fit->residuals[1]});
}

static Fit refit(const CurlGrip *grip, Vec2 target, CurlTurn from, double tension) {
    from.tension = tension;
    return refine(grip, target, fit_moved(grip, target, from, (Vec2){0, 0}));
}

// With the least tension that comes close, for a finger that pulls the leaf along its spine.
static Fit tighten(const CurlGrip *grip, Vec2 target, Fit loose) {
    Fit tight = refit(grip, target, refit(grip, target, loose.turn, 0.3).turn, 1);
    for (int i = 0; i < BISECTIONS; i++) {
        const Fit between = refit(grip, target, tight.turn, (loose.turn.tension + tight.turn.tension) / 2);
        *(miss_of(&between) > MAX(CLOSE, miss_of(&tight) + CLOSE / 8) ? &loose : &tight) = between;
    }
    return tight;
}

CurlTurn curl_grip_solve(const CurlGrip *grip, Vec2 finger, CurlTurn before) {
    if (grip->leaf.flexibility == 0) {
        const double progress = maths_acos((grip->backward ? -finger.x : finger.x) / grip->held.x) / PI;
        return (CurlTurn){.progress = progress, .lean = before.lean, .backward = grip->backward};
    }
    const Vec2 target = curl_grip_reach(grip, finger);
    before.tension = 0;
    const Fit loose = best_fit(grip, target, before);
    const Fit exact = miss_of(&loose) > CLOSE ? tighten(grip, target, loose) : loose;
    CurlTurn natural = exact.turn;
    natural.lean = curl_grip_lean(grip);
    if ((natural.lean - exact.turn.lean) * natural.lean <= 0) {
        return exact.turn;
    }
    const double room = MAX(SLIP - miss_of(&exact), 0) * grip->leaf.size.x;
    const double slip = maths_clamp(held_place(grip, natural).y - target.y, -room, room);
    return refit(grip, (Vec2){target.x, target.y + slip}, exact.turn, exact.turn.tension).turn;
}
