#include "objects/book/riffle.h"

// A leaf's flight takes this long if it can, but never more than this share of the action.
static const double FLIGHT_SECONDS = 1.1, FLIGHT_SHARE = 0.72;

static const double LEAST_LAG = 0.1, MOST_LAG = 0.7;

// Leaves that bend differently keep apart only if one's free edge stays behind the other's root.
static const double UNLIKE_LAG = 0.55;

static double start_of(const Riffle *riffle, int index) {
    const double first_wait = index > 0 ? riffle->first_lag - riffle->lag : 0;
    const double last_wait = index > 1 && index == riffle->count - 1 ? riffle->last_lag - riffle->lag : 0;
    return index * riffle->lag + first_wait + last_wait;
}

static double span_of(const Riffle *riffle) {
    return start_of(riffle, riffle->count - 1) + 1;
}

Riffle riffle_plan(const Block *block, const Action *action, int turned, const CurlTurn *airborne) {
    static const double LEANS[] = {[CORNER_TOP] = CURL_CORNER, [CORNER_MIDDLE] = 0, [CORNER_BOTTOM] = -CURL_CORNER};
    const TurnFields *const fields = action->fields;
    const int count = abs(fields->leaves), way = fields->leaves < 0 ? -1 : 1;
    const int first = turned - (way < 0), last = first + way * (count - 1);
    const double flights = MAX(ticks_seconds(action->length) / FLIGHT_SECONDS, 1 / FLIGHT_SHARE);
    const double lag = maths_clamp((flights - 1) / MAX(count - 1, 1), LEAST_LAG, MOST_LAG);
    const bool first_unlike = airborne || block_paper(block, first) != block_paper(block, first + way);
    const bool last_unlike = block_paper(block, last) != block_paper(block, last - way);
    return (Riffle){
        .action = action,
        .first = first,
        .count = count,
        .backward = way < 0,
        .lean = LEANS[fields->corner] * (block->binding == BINDING_RIGHT ? -1 : 1),
        .lag = lag,
        .first_lag = first_unlike ? MAX(lag, UNLIKE_LAG) : lag,
        .last_lag = last_unlike ? MAX(lag, UNLIKE_LAG) : lag,
        .takes_over = airborne != NULL,
        .from = airborne ? *airborne : (CurlTurn){0},
    };
}

Ticks riffle_flight(const Riffle *riffle) {
    return (Ticks)((double)riffle->action->length / span_of(riffle));
}

static CurlTurn turn_of(const Riffle *riffle, int index, double clock) {
    // The action's ease softens only the first start and the last landing, so each of several leaves has some more.
    const double linear = maths_clamp(clock - start_of(riffle, index), 0, 1);
    const double share = riffle->count > 1 ? maths_lerp(linear, maths_smoothstep(linear), 0.6) : linear;
    if (index > 0 || !riffle->takes_over) {
        return (CurlTurn){.progress = share, .lean = riffle->lean, .backward = riffle->backward};
    }
    const CurlTurn from = riffle->from;
    return (CurlTurn){maths_lerp(from.progress, from.backward == riffle->backward, share),
                      maths_lerp(from.lean, riffle->lean, share), from.tension * (1 - share), from.backward};
}

Leaves riffle_leaves(const Riffle *riffle, Ticks time) {
    const double progress = action_progress(riffle->action, time), clock = progress * span_of(riffle);
    int landed = progress < 1 ? (int)MAX((clock - 1 - 2 * UNLIKE_LAG) / riffle->lag, 0) : riffle->count;
    while (landed < riffle->count && clock >= start_of(riffle, landed) + 1) {
        landed++;
    }
    int started = MAX(landed, riffle->takes_over);
    while (started < riffle->count && clock > start_of(riffle, started)) {
        started++;
    }
    const int left = riffle->backward ? riffle->first + 1 - started : riffle->first + landed;
    Leaves leaves = {.left = left, .right = left + started - landed};
    for (int index = landed; index < started; index++) {
        leaves.airborne[riffle->backward ? started - 1 - index : index - landed] =
            (AirborneLeaf){turn_of(riffle, index, clock), !riffle->backward};
    }
    return leaves;
}
