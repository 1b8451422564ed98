// A sheet and the steps that fold it, each planned when it is added.
#pragma once

#include "models/fold/step.h"

// Every step keeps its faces, so their total bounds the memory.
enum { SEQUENCE_MOST_STEPS = 2000, SEQUENCE_MOST_FACES = 400000 };

// Start with `initial` set and the rest zeroed.
typedef struct Sequence {
    Paper initial;
    ARRAY(FoldStep) steps;
    ARRAY(size_t) standing; // The steps that have not been unfolded.
    size_t face_total;
} Sequence;

// On failure the sequence is unchanged, and the error says why the paper cannot do that.
bool sequence_add(Sequence *sequence, const FoldRequest *request, Error *error);

// The paper after `count` steps. Valid until the next is added.
const Paper *sequence_paper(const Sequence *sequence, size_t count);

void sequence_free(Sequence *sequence);
