// What a table says, without reading any value.
#include "scene/field.h"

#include <string.h>

// Counts `index` down past the table's fields.
static const Field *count_down(const FieldTable *table, size_t *index) {
    const Field *const inherited = table ? count_down(table->base, index) : NULL;
    for (const Field *field = table && !inherited ? table->fields : NULL; field && field->name; field++) {
        if ((*index)-- == 0) {
            return field;
        }
    }
    return inherited;
}

const Field *field_at(const FieldTable *table, size_t index) {
    return count_down(table, &index);
}

const Field *field_find(const FieldTable *table, const char *name) {
    for (; table; table = table->base) {
        for (const Field *field = table->fields; field && field->name; field++) {
            if (strcmp(field->name, name) == 0) {
                return field;
            }
        }
    }
    return NULL;
}

static const struct {
    size_t size;
    const char *expectation;
} TYPES[] = {
    [FIELD_BOOL] = {sizeof(bool), "true or false"},
    [FIELD_INTEGER] = {sizeof(int), "a whole number"},
    [FIELD_NUMBER] = {sizeof(double), "a number"},
    [FIELD_SECONDS] = {sizeof(Ticks), "a number of seconds"},
    [FIELD_VEC2] = {sizeof(Vec2), "a list of 2 numbers"},
    [FIELD_VEC3] = {sizeof(Vec3), "a list of 3 numbers"},
    [FIELD_SCALE] = {sizeof(Vec3), "a number or a list of 3"},
    [FIELD_COUNTS] = {sizeof(Counts), "a whole number or a list of 2"},
    [FIELD_ROTATION] = {sizeof(Quat), "[x, y, z] in degrees, {\"axis\", \"angle\"} or {\"quaternion\"}"},
    [FIELD_COLOR] = {sizeof(Color), "a colour"},
    [FIELD_TEXT] = {sizeof(char *), "text"},
    [FIELD_PATH] = {sizeof(Path), "a name or path"},
    [FIELD_CHOICE] = {sizeof(int), ""},
    [FIELD_MIX] = {sizeof(Mix), ""},
    [FIELD_TABLE] = {0, "an object"},
    [FIELD_LIST] = {sizeof(List), "a list"},
    [FIELD_EITHER] = {0, ""},
    [FIELD_JSON] = {sizeof(Json *), "any value"},
};

size_t field_size(const Field *field) {
    size_t size = field->type == FIELD_TABLE ? field->table->size : TYPES[field->type].size;
    if (field->type == FIELD_EITHER) {
        size = field->size;
        for (const Field *form = field->forms; form->name; form++) {
            size = MAX(size, form->offset + field_size(form));
        }
    }
    return size;
}

Vec2 field_range(const Field *field) {
    if (field->min == 0 && field->max == 0) {
        return (Vec2){field->type == FIELD_LIST ? 0 : -FIELD_LARGEST, FIELD_LARGEST};
    }
    return (Vec2){field->min, field->max < field->min ? FIELD_LARGEST : field->max};
}

static const char *joiner(size_t index, bool last) {
    return index == 0 ? "" : last ? " or " : ", ";
}

const char *field_expectation(Arena *arena, const Field *field) {
    const char *text = TYPES[field->type].expectation;
    for (size_t i = 0; (field->type == FIELD_CHOICE || field->type == FIELD_MIX) && field->choices[i]; i++) {
        text = arena_format(arena, "%s%s\"%s\"", text, joiner(i, !field->choices[i + 1]), field->choices[i]);
    }
    for (size_t i = 0; field->type == FIELD_EITHER && field->forms[i].name; i++) {
        text = arena_format(arena, "%s%s%s", text, joiner(i, !field->forms[i + 1].name), field->forms[i].name);
    }
    return text;
}
