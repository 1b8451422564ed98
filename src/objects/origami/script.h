// An origami object's actions as planned steps, and which of them is under way at a time.
#pragma once

#include "models/fold/sequence.h"
#include "objects/origami/fields.h"

// One action. A crease is two steps; the rest are one.
typedef struct Cue {
    const Action *action;
    size_t first_step, end_step;
} Cue;

// Empty when zeroed.
typedef struct Script {
    Sequence sequence;
    ARRAY(Cue) cues;
} Script;

// Plans every action. A refusal is placed at its action, and names the step and the reason.
bool script_plan(Script *script, const ObjectDef *def, Inputs *inputs, Error *error);
void script_free(Script *script);

// How many cues have ended by then.
size_t script_done(const Script *script, Ticks time);

// The paper after that many cues.
const Paper *script_paper(const Script *script, size_t done);

// The arrays go in the arena.
Posture script_posture(Arena *arena, const Script *script, Ticks time);
