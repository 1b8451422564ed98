#include "golden/outcome.h"

#include <stdio.h>

const char *const VERDICT_NAMES[] = {"same",       "tolerated", "written",    "removed", "different", "missing",
                                     "unrecorded", "pointer",   "unreadable", "orphan",  "error"};
const char *const SIDE_NAMES[] = {"expected", "actual", "difference"};

static const char *keep(Outcomes *outcomes, const char *text) {
    return text ? arena_format(&outcomes->arena, "%s", text) : NULL;
}

void outcomes_add(Outcomes *outcomes, Outcome outcome) {
    outcome.scene = keep(outcomes, outcome.scene);
    outcome.frame = keep(outcomes, outcome.frame);
    outcome.message = keep(outcomes, outcome.message);
    outcome.command = keep(outcomes, outcome.command);
    ARRAY_PUSH(outcomes->all, outcome);
    outcomes->counts[outcome.verdict]++;
    outcomes->failures += verdict_fails(outcome.verdict);
    if (outcome.message && outcome.verdict != VERDICT_ERROR && outcome.verdict != VERDICT_TOLERATED) {
        fprintf(stderr, "%s%s%s%s: %s\n", verdict_fails(outcome.verdict) ? "FAIL " : "", outcome.scene,
                outcome.frame ? "/" : "", outcome.frame ? outcome.frame : "", outcome.message);
    }
}

void outcomes_add_error(Outcomes *outcomes, const char *scene, const Error *error) {
    char *const message = memory_format("%s%s%s", error->place, error->place[0] ? ": " : "", error->message);
    outcomes_add(outcomes, (Outcome){.scene = scene, .verdict = VERDICT_ERROR, .message = message, .seconds = -1});
    free(message);
}

const char *outcomes_summary(Arena *arena, const Outcomes *outcomes) {
    const char *text = "";
    for (size_t i = 0; i < VERDICT_COUNT; i++) {
        if (outcomes->counts[i]) {
            text = arena_format(arena, "%s%s%zu %s", text, text[0] ? ", " : "", outcomes->counts[i], VERDICT_NAMES[i]);
        }
    }
    return text[0] ? text : "nothing to do";
}

void outcomes_free(Outcomes *outcomes) {
    free(outcomes->all.items);
    arena_free(&outcomes->arena);
}
