// The end of a message about an unknown name: the nearest known one, or else a short list of them all.
#pragma once

#include <stddef.h>

// Begin with {.word = the unknown name}. Candidates must outlive it.
typedef struct Suggestion {
    const char *word;
    const char *best;
    size_t distance, count;
    char list[240], text[280];
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

// `candidates` ends with NULL.
void suggestion_offer_all(Suggestion *suggestion, const char *const *candidates);

// `; did you mean "x"?`, or `; choose from a, b, c` when none is near and they are few, or "". Lives in `suggestion`.
const char *suggestion_text(Suggestion *suggestion);

// All three in one, for error_input(error, "unknown shape \"%s\"%s", name, SUGGEST(name, SHAPE_NAMES)).
#define SUGGEST(unknown, candidates) suggestion_among(&(Suggestion){.word = (unknown)}, (candidates))
const char *suggestion_among(Suggestion *suggestion, const char *const *candidates);
