// The scene format, described from its tables. `shot` describes what an item of `shots` may hold beyond a scene's
// fields.
#pragma once

#include "scene/scene.h"

// A JSON Schema (draft 7). It checks each value alone, so a scene that it accepts may still be refused.
Json *describe_schema(Arena *arena, const SceneRules *rules, const FieldTable *shot);

// Every field, as a Markdown page.
void describe_reference(FILE *stream, const SceneRules *rules, const FieldTable *shot);

// A verb, and the objects that take it.
typedef struct VerbUse {
    const Verb *verb;
    const char *takers; // Their types' names, with commas. Empty for a verb that takes no object.
} VerbUse;

// The types of `objects`, then the camera, light and wind. Ends with NULL.
const ObjectType **describe_types(Arena *arena, const SceneRules *rules);

// Every verb once. Ends with a NULL verb.
VerbUse *describe_verbs(Arena *arena, const SceneRules *rules);

// The type of the top-level field of that name, for "camera", "light" and "wind"; otherwise NULL.
const ObjectType *describe_reserved(const SceneRules *rules, const char *name);
