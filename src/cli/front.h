// A front is a command that fills in one of scenes/fronts from its arguments, and renders it.
#pragma once

#include "cli/render.h"
#include "json/write.h"

extern const Option FRONT_OPTIONS[];

typedef struct Front {
    Arena *arena;
    const char *const *files;
    size_t file_count;
    ClipOptions options;
    Json *object, *timeline; // The scene's first object, and its empty timeline.
} Front;

// Adds a file's name as text that no variable can change.
void front_add_file(Front *front, Json *parent, const char *key, size_t index);

// Adds an action to the timeline.
Json *front_add_action(Front *front, const char *verb, double seconds);

bool front_run(Arguments *arguments, const char *name, bool (*fill)(Front *front, Error *error), Error *error);
