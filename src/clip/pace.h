// How the time that is played maps to a scene's own: a late start, holds and slow motion.
#pragma once

#include "clip/fields.h"

typedef struct Knot {
    Ticks played, scene;
} Knot;

// Straight between the knots, and at full speed after the last.
typedef struct Pace {
    size_t count;
    const Knot *knots;
    const Ticks *hold_starts; // The played time at which each of the scene's holds begins.
} Pace;

// The scene lasts `duration` by its own time, and has those marks.
bool pace_read(Arena *arena, const ClipFields *fields, Ticks duration, const Mark *marks, size_t mark_count, Pace *pace,
               Error *error);

Ticks pace_duration(const Pace *pace);
Ticks pace_scene_time(const Pace *pace, Ticks played);

// When a scene's time is first reached; 0 for one before the start.
Ticks pace_played_time(const Pace *pace, Ticks scene);

// Fails, listing the marks that there are, when none has the name.
bool marks_find(const Mark *marks, size_t count, const char *name, Ticks *time, Error *error);
