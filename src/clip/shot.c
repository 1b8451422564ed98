#include "clip/shot.h"

#include <string.h>

bool recipe_add(Arena *arena, Recipe *recipe, const Json *set, Error *error) {
    if (!set) {
        return true;
    }
    if (set->type != JSON_OBJECT) {
        return json_fail(set, error, "expected an object of names and values, such as {\"wire\": \"screw\"}");
    }
    Override *const all = ARENA_NEW(arena, Override, recipe->override_count + set->count);
    for (size_t i = 0; i < recipe->override_count; i++) {
        all[i] = recipe->overrides[i];
    }
    for (size_t i = 0; i < set->count; i++) {
        all[recipe->override_count++] = (Override){.name = set->children[i]->key, .value = set->children[i]};
    }
    recipe->overrides = all;
    return true;
}

// An object at the same place as `like`, with room for `capacity` members that stay where they are.
static Json *empty_like(Arena *arena, const Json *like, size_t capacity) {
    Json *const object = arena_copy(arena, like, 1, sizeof(Json));
    object->type = JSON_OBJECT;
    object->count = 0;
    object->children = ARENA_NEW(arena, Json *, capacity);
    return object;
}

static bool is_shot_key(const char *key) {
    const Field *field = SHOT_TABLE.fields;
    while (field->name && strcmp(field->name, key) != 0) {
        field++;
    }
    return field->name != NULL;
}

// Parts the entry's own keys from those of its scene.
static bool split(Arena *arena, const Json *entry, Json *own, Json *scene, Error *error) {
    if (entry->type == JSON_STRING) {
        own->children[own->count] = arena_copy(arena, entry, 1, sizeof(Json));
        own->children[own->count]->parent = entry;
        own->children[own->count++]->key = "scene";
        return true;
    }
    if (entry->type != JSON_OBJECT) {
        return json_fail(entry, error, "expected a scene, or the name of a scene file");
    }
    for (size_t i = 0; i < entry->count; i++) {
        Json *const side = is_shot_key(entry->children[i]->key) ? own : scene;
        side->children[side->count++] = entry->children[i];
    }
    return true;
}

// The parent's variables that the shot does not define itself, as overrides.
static void inherit_variables(Arena *arena, const Scene *parent, const Json *inline_fields, Recipe *recipe) {
    const Json *const vars = json_get(parent->source, "vars");
    const Json *const own = json_get(inline_fields, "vars") ? inline_fields : recipe->root;
    const size_t count = vars ? vars->count : 0;
    Override *const all = ARENA_NEW(arena, Override, recipe->override_count + count);
    for (size_t i = 0; i < recipe->override_count; i++) {
        all[i] = recipe->overrides[i];
    }
    for (size_t i = 0; i < count; i++) {
        const Json *const variable = vars->children[i];
        if (!json_get(json_get(own, "vars"), variable->key)) {
            all[recipe->override_count++] =
                (Override){.name = arena_format(arena, "vars.%s", variable->key), .value = variable, .optional = true};
        }
    }
    recipe->overrides = all;
}

static void choose_length(Transition *transition) {
    static const Ticks LENGTHS[] = {
        [TRANSITION_CUT] = 0, [TRANSITION_FADE] = TICKS_PER_SECOND / 2, [TRANSITION_CURL] = TICKS_PER_SECOND};
    if (transition->type == TRANSITION_CUT || !json_get(transition->source, "for")) {
        transition->length = LENGTHS[transition->type];
    }
}

bool shot_read(Arena *arena, const Json *entry, const Scene *parent, Inputs *inputs, ShotFields *fields, Recipe *recipe,
               Error *error) {
    Json *const own = empty_like(arena, entry, entry->count + 1), *const scene = empty_like(arena, entry, entry->count);
    if (!split(arena, entry, own, scene, error) || !field_read_table(arena, &SHOT_TABLE, own, fields, error)) {
        return false;
    }
    choose_length(&fields->transition);
    *recipe = (Recipe){.root = scene};
    if (fields->scene.text) {
        inputs_add(inputs, fields->scene.resolved);
        recipe->root = json_read(arena, fields->scene.resolved, error);
        if (!recipe->root || !recipe_add(arena, recipe, scene, error)) {
            return json_blame(fields->scene.source, error);
        }
    }
    inherit_variables(arena, parent, scene, recipe);
    return recipe_add(arena, recipe, fields->set, error);
}
