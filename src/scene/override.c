#include "scene/override.h"

#include "base/suggest.h"
#include "scene/variables.h"

#include <string.h>

typedef struct Resolver {
    Expander expander;
    const FieldTable *const *tables;
    size_t table_count;
    const Json *declared; // The file's own `vars`, or NULL.
    Json *vars;
} Resolver;

static void place_on_command_line(Json *value, const char *option) {
    value->place = value->key_place = (JsonPlace){.file = option};
    for (size_t i = 0; i < value->count; i++) {
        place_on_command_line(value->children[i], option);
    }
}

bool override_parse(Arena *arena, const char *text, Override *override, Error *error) {
    const char *const equals = strchr(text, '=');
    if (!equals || equals == text) {
        return error_input(error, "--set takes NAME=VALUE, not \"%.100s\"", text);
    }
    const char *const name = arena_format(arena, "%.*s", (int)(equals - text), text);
    const char *const typed = arena_format(arena, "%s", equals + 1);
    Error ignored;
    Json *value = json_parse(arena, "", typed, strlen(typed), &ignored);
    if (!value) {
        value = json_new(arena, JSON_STRING, (JsonPlace){0});
        value->string = typed;
    } else if (value->type == JSON_NUMBER) {
        value->string = typed; // Where text is wanted, title=1.10 means what was typed.
    }
    place_on_command_line(value, arena_format(arena, "--set %.100s", name));
    *override = (Override){.name = name, .value = value};
    return true;
}

bool override_index(const char *text, size_t *index) {
    const size_t digits = strspn(text, "0123456789");
    *index = strtoul(text, NULL, 10);
    return digits && digits < 10 && !text[digits];
}

static bool is_top_level(const Resolver *resolver, const char *name) {
    for (size_t i = 0; i < resolver->table_count; i++) {
        if (field_find(resolver->tables[i], name)) {
            return true;
        }
    }
    return false;
}

static void remove_child(Json *parent, size_t index) {
    parent->count--;
    for (size_t i = index; i < parent->count; i++) {
        parent->children[i] = parent->children[i + 1];
        parent->children[i]->index = i;
    }
}

// Where `step` is among the parent's children; their count if it is new.
static bool find_step(const Json *parent, const char *step, const Override *override, size_t *index, Error *error) {
    const Json *const member = json_get(parent, step);
    *index = member ? member->index : parent->count;
    if (!step[0]) {
        error_set(error, STATUS_INPUT, "the path has an empty part");
    } else if (parent->type != JSON_OBJECT && parent->type != JSON_ARRAY) {
        error_set(error, STATUS_INPUT, "%s has no part \"%.100s\"", json_type_name(parent->type), step);
    } else if (parent->type == JSON_ARRAY && (!override_index(step, index) || *index > parent->count)) {
        error_set(error, STATUS_INPUT, "a list of %zu has no item \"%.100s\"; items count from 0", parent->count, step);
    } else {
        return true;
    }
    error_prefix(error, "cannot set \"%.200s\"", override->name);
    json_place_error(override->value->key_place, error);
    return false;
}

static void put_child(Arena *arena, Json *parent, size_t index, const char *step, Json *child) {
    const char *const key = parent->type == JSON_OBJECT ? step : NULL;
    if (index == parent->count) {
        json_append(arena, parent, key, child);
    } else {
        child->parent = parent;
        child->key = key;
        child->index = index;
        parent->children[index] = child;
    }
}

static bool apply(Expander *expander, Json *parent, const char *path, const Override *override) {
    Json *const value = variables_copy(expander, override->value);
    char *rest = arena_format(expander->arena, "%s", path);
    for (int depth = 0; value && depth < JSON_DEEPEST; depth++) {
        const char *const step = strsep(&rest, ".");
        size_t index = 0;
        if (!find_step(parent, step, override, &index, expander->error)) {
            return false;
        }
        if (value->type == JSON_NULL && (!rest || index == parent->count)) {
            if (index < parent->count) {
                remove_child(parent, index);
            }
            return true;
        }
        if (!rest) {
            put_child(expander->arena, parent, index, step, value);
            return true;
        }
        if (index == parent->count) {
            put_child(expander->arena, parent, index, step, json_new(expander->arena, JSON_OBJECT, value->place));
            parent->children[index]->implied = true;
        }
        parent = parent->children[index];
    }
    return value && json_fail(override->value, expander->error, "the path has more than %d parts", JSON_DEEPEST);
}

static const char *first_step(Arena *arena, const char *path) {
    return arena_format(arena, "%.*s", (int)strcspn(path, "."), path);
}

// The override's path within `vars`, or NULL if it is for a field.
static const char *variable_path(const Resolver *resolver, const Override *override) {
    if (strncmp(override->name, "vars.", 5) == 0) {
        return override->name + 5;
    }
    const char *const first = first_step(resolver->expander.arena, override->name);
    const bool declared = json_get(resolver->vars, first);
    return declared || (variables_is_name(override->name) && !is_top_level(resolver, first)) ? override->name : NULL;
}

static bool check_names(const Resolver *resolver, Error *error) {
    for (size_t i = 0; i < resolver->vars->count; i++) {
        const Json *const variable = resolver->vars->children[i];
        if (!variables_is_name(variable->key)) {
            error_set(error, STATUS_INPUT,
                      "\"%.100s\" cannot name a variable; use letters, then digits, \"_\" or \"-\"", variable->key);
            return json_blame_key(variable, error);
        }
        if (is_top_level(resolver, variable->key)) {
            error_set(error, STATUS_INPUT, "\"%s\" is a top-level field, so it cannot name a variable", variable->key);
            return json_blame_key(variable, error);
        }
    }
    return true;
}

// A name that is neither declared nor used is a slip, which would otherwise change nothing and say nothing.
static bool check_used(const Resolver *resolver, const Override *override, Error *error) {
    const char *const path = variable_path(resolver, override);
    const char *const name = path ? first_step(resolver->expander.arena, path) : "";
    const Json *const variable = json_get(resolver->vars, name);
    if (override->optional || !variable || json_get(resolver->declared, name) ||
        resolver->expander.used[variable->index]) {
        return true;
    }
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; resolver->declared && i < resolver->declared->count; i++) {
        suggestion_offer(&suggestion, resolver->declared->children[i]->key);
    }
    for (size_t table = 0; table < resolver->table_count; table++) {
        for (size_t i = 0; field_at(resolver->tables[table], i); i++) {
            suggestion_offer(&suggestion, field_at(resolver->tables[table], i)->name);
        }
    }
    error_set(error, STATUS_INPUT, "the scene has no variable or top-level field \"%.100s\"%s", name,
              suggestion.best ? suggestion_text(&suggestion) : "");
    json_place_error(override->value->key_place, error);
    return false;
}

// Stands in for a value's parents, so that messages keep their path and files their folder after those are gone.
static void copy_ancestry(Arena *arena, const Json *value, Json *copy) {
    for (; value->parent; value = value->parent) {
        const JsonPlace place = {.file = arena_format(arena, "%s", value->parent->place.file)};
        Json *const parent = json_new(arena, value->parent->type, place);
        copy->key = value->key ? arena_format(arena, "%s", value->key) : NULL;
        copy->index = value->index;
        copy->parent = parent;
        copy = parent;
    }
}

static bool declare_variables(Resolver *resolver, const Json *root, const Override *overrides, size_t count) {
    Expander *const expander = &resolver->expander;
    const Json *const declared = resolver->declared;
    if (declared && declared->type != JSON_OBJECT) {
        return json_fail(declared, expander->error, "expected an object, not %s", json_type_name(declared->type));
    }
    resolver->vars =
        declared ? variables_copy(expander, declared) : json_new(expander->arena, JSON_OBJECT, root->place);
    if (!resolver->vars) {
        return false;
    }
    resolver->vars->parent = root;
    resolver->vars->key = "vars";
    for (size_t i = 0; i < count; i++) {
        const char *const path = variable_path(resolver, &overrides[i]);
        if (strcmp(overrides[i].name, "vars") == 0) {
            return json_fail(overrides[i].value, expander->error, "set each variable by its own name");
        }
        if (path && !apply(expander, resolver->vars, path, &overrides[i])) {
            return false;
        }
    }
    variables_declare(expander, resolver->vars);
    return check_names(resolver, expander->error);
}

// The root with the overridden variables in place of its own, sharing the other members.
static Json with_variables(const Resolver *resolver, const Json *root) {
    Json whole = *root;
    whole.children = ARENA_RAW(resolver->expander.arena, Json *, root->count + 1);
    whole.count = 0;
    for (size_t i = 0; i < root->count; i++) {
        if (root->children[i] != resolver->declared) {
            whole.children[whole.count++] = root->children[i];
        }
    }
    whole.children[whole.count] = resolver->vars;
    whole.count += resolver->vars->count > 0;
    return whole;
}

Json *override_resolve(Arena *arena, const Json *root, const FieldTable *const *tables, size_t table_count,
                       const Override *overrides, size_t override_count, Error *error) {
    if (override_count > SCENE_MOST_OVERRIDES) {
        error_set(error, STATUS_INPUT, "more than the limit of %d overrides", SCENE_MOST_OVERRIDES);
        return NULL;
    }
    Resolver resolver = {{.arena = arena, .error = error}, tables, table_count, json_get(root, "vars"), NULL};
    if (!declare_variables(&resolver, root, overrides, override_count)) {
        return NULL;
    }
    const Json whole = with_variables(&resolver, root);
    Json *const copy = variables_copy(&resolver.expander, &whole);
    bool done = copy;
    for (size_t i = 0; done && i < override_count; i++) {
        done = variable_path(&resolver, &overrides[i]) ||
               apply(&resolver.expander, copy, overrides[i].name, &overrides[i]);
    }
    for (size_t i = 0; done && i < override_count; i++) {
        done = check_used(&resolver, &overrides[i], error);
    }
    if (done) {
        copy_ancestry(arena, root, copy);
    }
    return done ? copy : NULL;
}
