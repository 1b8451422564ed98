// Which times of a clip are checked.
#pragma once

#include "clip/clip.h"

// Its marks; or without any, its start, its end, and three times in the middle of its actions. In order of time.
// NULL on failure.
const Mark *moments_choose(Arena *arena, Clip *clip, size_t *count, Error *error);
