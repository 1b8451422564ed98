// Where an object is at any time: its `position`, `rotation` and `scale`, and the actions that change them.
#pragma once

#include "draw/draw_list.h"
#include "scene/scene.h"

extern const Verb VERB_MOVE;

typedef struct Motion Motion;

// Follows those of the actions that are a `set` of position, rotation or scale, or whose verb `moves`.
Motion *motion_create(Pose start, Actions actions, Error *error);
void motion_destroy(Motion *motion);

// A function of time alone, defined before 0 and after the end too. Thread-safe.
Pose motion_pose(const Motion *motion, Ticks time);

// Adds the lines that the actions ask for to explain their wires. `size` is the object's, in metres.
void motion_draw(const Motion *motion, Ticks time, double size, DrawList *list);
