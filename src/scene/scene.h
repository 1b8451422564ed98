// A scene file, validated and unchanging. The tables that it is read by are handed in.
#pragma once

#include "scene/field.h"

enum {
    SCENE_LARGEST_SIDE = 8192,
    SCENE_MOST_SECONDS = 86400,
    SCENE_MOST_OBJECTS = 1000,
    SCENE_MOST_ACTIONS = 100000,
    SCENE_MOST_OVERRIDES = 1000,
};

typedef enum Ease { EASE_SMOOTH, EASE_LINEAR, EASE_IN, EASE_OUT } Ease;

typedef struct Verb {
    const char *name, *help;
    const FieldTable *fields; // Beyond do, object, for, ease, at and with.
    double seconds;           // The default for `for`.
    Ease ease;                // The default for `ease`.
    const char *occupies;     // Two of an object's actions that occupy the same thing may not overlap. May be NULL.
    bool background;          // It never delays later actions.
    bool moves;               // Its fields start with MoveFields.
} Verb;

// `set`, which every object takes. Its action's `fields` is the object's settings struct with the new values,
// and with the action as its `source`.
extern const Verb VERB_SET;

typedef struct Action {
    const Verb *verb;
    const Json *source;
    size_t index; // In the timeline.
    Ticks start, length;
    Ease ease;
    const void *fields; // The struct that the verb's table describes.
} Action;

// Sorted by start, then by index.
typedef struct Actions {
    size_t count;
    const Action *items;
} Actions;

typedef struct ObjectType {
    const char *name, *help;
    const FieldTable *fields;
    const Verb *const *verbs; // Beyond `set`. Ends with NULL; may be NULL.
} ObjectType;

typedef struct ObjectDef {
    const char *id;
    const ObjectType *type;
    const Json *source;   // NULL for a camera, light or wind that the file leaves out.
    const void *settings; // The struct that the type's table describes, before any action.
    Actions actions;
    const struct Tracks *tracks;
} ObjectDef;

typedef struct Mark {
    const char *name;
    Ticks time;
} Mark;

typedef struct SceneRules {
    const ObjectType *const *types; // Ends with NULL.
    const ObjectType *camera, *light, *wind;
    const Verb *const *verbs; // Those that take no object, beyond wait and mark. Ends with NULL; may be NULL.
    const FieldTable *extras; // More top-level fields. May be NULL.
} SceneRules;

typedef struct Scene {
    const Json *source; // With variables and overrides applied.
    Counts size;
    Rate fps;
    Ticks duration; // 0 when the file leaves it out.
    Ticks last_end; // Of all actions; -1 when there are none.
    Vec3 gravity;
    size_t object_count;
    const ObjectDef *objects; // In the file's order.
    ObjectDef camera, light, wind;
    Actions actions; // Those that take no object.
    size_t mark_count;
    const Mark *marks;
    const void *extras; // The struct that the rules' `extras` describes.
    Arena arena;
} Scene;

// A variable's name or a dotted path, and its value, in which variables are expanded. A path's null removes the field.
typedef struct Override {
    const char *name;
    const Json *value;
    bool optional; // Without this, naming a variable that the scene neither declares nor uses is an error.
} Override;

// "NAME=VALUE", where VALUE is JSON or else a string.
bool override_parse(Arena *arena, const char *text, Override *override, Error *error);

// "30", "29.97" or "30000/1001".
bool rate_parse(const char *text, Rate *rate, Error *error);

// Copies what it needs of `root`, which it does not change. Later overrides win. Paths are relative to the file that
// they are written in.
Scene *scene_create(const Json *root, const SceneRules *rules, const Override *overrides, size_t override_count,
                    Error *error);
void scene_destroy(Scene *scene);

// The top-level fields that every scene has, and those that every action has.
extern const FieldTable SCENE_TABLE, ACTION_TABLE;
extern const Verb VERB_WAIT, VERB_MARK;

// NULL when there is none.
const ObjectDef *scene_find_object(const Scene *scene, const char *id);

// Fills the type's settings struct as the `set` actions leave it at `time`. Thread-safe; logarithmic in their number.
void scene_settings_at(const ObjectDef *object, Ticks time, void *settings);

// Maps 0 to 1 onto itself.
double ease_apply(Ease ease, double fraction);

// Eased: 0 up to the start and 1 from the end. An action of no length is complete at its start.
double action_progress(const Action *action, Ticks time);

static inline Ticks action_end(const Action *action) {
    return action->start + action->length;
}
