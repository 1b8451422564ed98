// What a check found: one outcome for each frame, and one for each other thing that is wrong.
#pragma once

#include "base/memory.h"
#include "golden/compare.h"

typedef enum Verdict {
    VERDICT_SAME,
    VERDICT_TOLERATED,
    VERDICT_WRITTEN,
    VERDICT_REMOVED,
    VERDICT_DIFFERENT, // This and those after it are failures.
    VERDICT_MISSING,
    VERDICT_UNRECORDED, // The golden is there, but not in the manifest.
    VERDICT_POINTER,    // Git LFS has left a pointer in its place.
    VERDICT_UNREADABLE,
    VERDICT_ORPHAN,
    VERDICT_ERROR, // The scene or its manifest could not be used.
    VERDICT_COUNT,
} Verdict;

// The report's folders of pictures.
typedef enum Side { SIDE_EXPECTED, SIDE_ACTUAL, SIDE_DIFFERENCE, SIDE_COUNT } Side;

extern const char *const VERDICT_NAMES[VERDICT_COUNT], *const SIDE_NAMES[SIDE_COUNT];

typedef struct Outcome {
    const char *scene;
    const char *frame; // NULL for the scene as a whole.
    Verdict verdict;
    const char *message; // May be NULL when all is well.
    const char *cause;   // Of a difference: "scene", "simulation", "renderer" or "golden". Otherwise NULL.
    const char *command; // Checks this scene alone. May be NULL.
    double seconds;      // Negative when it is about no time.
    Difference difference;
    bool pictures[SIDE_COUNT]; // Which the report holds.
} Outcome;

// Empty when zeroed.
typedef struct Outcomes {
    ARRAY(Outcome) all; // Those of one scene are together.
    size_t counts[VERDICT_COUNT], failures;
    Arena arena;
} Outcomes;

// Copies its text, and prints it if there is something to say.
void outcomes_add(Outcomes *outcomes, Outcome outcome);
void outcomes_add_error(Outcomes *outcomes, const char *scene, const Error *error);

// Such as "3 same, 1 different".
const char *outcomes_summary(Arena *arena, const Outcomes *outcomes);

void outcomes_free(Outcomes *outcomes);

static inline bool verdict_fails(Verdict verdict) {
    return verdict >= VERDICT_DIFFERENT;
}
