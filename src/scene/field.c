#include "scene/field.h"

#include "base/file.h"
#include "base/suggest.h"
#include "scene/css_color.h"
#include "scene/override.h"
#include "scene/variables.h"

#include <string.h>
#include <unistd.h>

static bool fail_type(Arena *arena, const Field *field, const Json *value, Error *error) {
    const char *const found = value->type == JSON_STRING   ? arena_format(arena, "the text \"%.100s\"", value->string)
                              : value->type == JSON_NUMBER ? arena_format(arena, "%s", json_digits(value->number).text)
                              : value->type == JSON_BOOL   ? (value->boolean ? "true" : "false")
                              : value->type == JSON_ARRAY  ? arena_format(arena, "a list of %zu", value->count)
                                                           : json_type_name(value->type);
    return json_fail(value, error, "expected %s, not %s", field_expectation(arena, field), found);
}

static bool fits(const Field *field, const Json *value) {
    switch (field->type) {
    case FIELD_BOOL:
        return value->type == JSON_BOOL;
    case FIELD_INTEGER:
    case FIELD_NUMBER:
    case FIELD_SECONDS:
        return value->type == JSON_NUMBER;
    case FIELD_VEC2:
    case FIELD_VEC3:
        return value->type == JSON_ARRAY && value->count == (field->type == FIELD_VEC2 ? 2 : 3);
    case FIELD_SCALE:
    case FIELD_COUNTS:
        return value->type == JSON_NUMBER ||
               (value->type == JSON_ARRAY && value->count == (field->type == FIELD_COUNTS ? 2 : 3));
    case FIELD_ROTATION:
        return value->type == JSON_OBJECT || (value->type == JSON_ARRAY && value->count == 3);
    case FIELD_TABLE:
        return value->type == JSON_OBJECT;
    case FIELD_LIST:
        return value->type == JSON_ARRAY;
    case FIELD_EITHER:
    case FIELD_JSON:
        return true;
    default:
        return value->string;
    }
}

static bool read_number(Arena *arena, const Field *field, const Json *value, double *number, Error *error) {
    const bool whole = field->type == FIELD_INTEGER || field->type == FIELD_COUNTS;
    const Vec2 range = field_range(field);
    if (value->type != JSON_NUMBER || (whole && value->number != floor(value->number))) {
        return variables_check(value, error) &&
               fail_type(arena, &(Field){.type = whole ? FIELD_INTEGER : FIELD_NUMBER}, value, error);
    }
    *number = value->number;
    return (*number >= range.x && *number <= range.y) ||
           json_fail(value, error, "%s is out of range; it must be from %s to %s", json_digits(*number).text,
                     json_digits(range.x).text, json_digits(range.y).text);
}

// One number stands for all three.
static bool read_vector(Arena *arena, const Field *field, const Json *value, Vec3 *vector, Error *error) {
    double numbers[3] = {0};
    for (size_t i = 0; i < (value->count ? value->count : 3); i++) {
        if (!read_number(arena, field, value->count ? value->children[i] : value, &numbers[i], error)) {
            return false;
        }
    }
    *vector = (Vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

static bool read_numeric(Arena *arena, const Field *field, const Json *value, void *target, Error *error) {
    Vec3 vector;
    if (!read_vector(arena, field, value, &vector, error)) {
        return false;
    }
    if (field->type == FIELD_INTEGER) {
        *(int *)target = (int)vector.x;
    } else if (field->type == FIELD_COUNTS) {
        *(Counts *)target = (Counts){(int)vector.x, (int)vector.y};
    } else if (field->type == FIELD_SECONDS) {
        *(Ticks *)target = ticks_from_seconds(vector.x);
    } else {
        memcpy(target, &vector, field_size(field));
    }
    return true;
}

typedef struct Turn {
    const Json *source;
    Vec3 axis;
    double angle;
    List quaternion;
} Turn;

static const Field TURN_FIELDS[] = {
    {FIELD(Turn, axis, FIELD_VEC3)},
    {FIELD(Turn, angle, FIELD_NUMBER)},
    {FIELD(Turn, quaternion, FIELD_LIST), .min = 4, .max = 4, .item = &(const Field){.type = FIELD_NUMBER}},
    {0},
};

static const FieldTable TURN_TABLE = {.size = sizeof(Turn), .fields = TURN_FIELDS};

static bool read_turn(Arena *arena, const Json *value, Quat *rotation, Error *error) {
    const double least_square = 1e-200;
    Turn turn;
    if (!field_read_table(arena, &TURN_TABLE, value, &turn, error)) {
        return false;
    }
    if (value->count != (turn.quaternion.count ? 1 : 2)) {
        return json_fail(value, error, "give \"axis\" and \"angle\", or \"quaternion\" alone");
    }
    if (turn.quaternion.count) {
        const double *const q = turn.quaternion.items;
        if (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3] < least_square) {
            return json_fail(json_get(value, "quaternion"), error, "a quaternion cannot be zero");
        }
        *rotation = quat_unit((Quat){q[0], q[1], q[2], q[3]});
        return true;
    }
    const double square = vec3_dot(turn.axis, turn.axis);
    if (square < least_square) {
        return json_fail(json_get(value, "axis"), error, "an axis cannot be zero");
    }
    *rotation = quat_about(vec3_scale(turn.axis, 1 / sqrt(square)), maths_radians(turn.angle));
    return true;
}

static bool read_rotation(Arena *arena, const Field *field, const Json *value, Quat *rotation, Error *error) {
    Vec3 degrees;
    if (value->type == JSON_OBJECT) {
        return read_turn(arena, value, rotation, error);
    }
    if (!read_vector(arena, field, value, &degrees, error)) {
        return false;
    }
    const Quat x = quat_about((Vec3){1, 0, 0}, maths_radians(degrees.x));
    const Quat y = quat_about((Vec3){0, 1, 0}, maths_radians(degrees.y));
    const Quat z = quat_about((Vec3){0, 0, 1}, maths_radians(degrees.z));
    *rotation = quat_multiply(z, quat_multiply(y, x));
    return true;
}

// A path is relative to the file that it is written in. One from the command line is relative to the scene, unless only
// the working folder has it, as a shell's completion would find it.
static bool read_path(Arena *arena, const Json *value, Path *path, Error *error) {
    const Json *written = value;
    while (!written->place.line && written->parent) {
        written = written->parent;
    }
    *path = (Path){value->string, file_beside(arena, written->place.file, value->string), value};
    if (written != value && access(path->resolved, F_OK) != 0 && access(path->text, F_OK) == 0) {
        path->resolved = path->text;
    }
    return value->string[0] || json_fail(value, error, "expected a name or path, not empty text");
}

static bool read_choice(const Field *field, const Json *value, void *target, Error *error) {
    for (int i = 0; field->choices[i]; i++) {
        if (strcmp(field->choices[i], value->string) != 0) {
            continue;
        }
        if (field->type == FIELD_MIX) {
            *(Mix *)target = (Mix){0};
            ((Mix *)target)->weight[i] = 1;
        } else {
            *(int *)target = i;
        }
        return true;
    }
    return json_fail(value, error, "unknown choice \"%.100s\"%s", value->string,
                     SUGGEST(value->string, field->choices));
}

// A default that does not parse is our mistake, but is reported like any other.
static Json *parse_initial(Arena *arena, const char *initial, Error *error) {
    return json_parse(arena, "", initial, strlen(initial), error);
}

static bool fill_table(Arena *arena, const FieldTable *table, void *target, Error *error);

// `target` is zeroed.
static bool fill_default(Arena *arena, const Field *field, void *target, Error *error) {
    if (field->type == FIELD_TABLE && !fill_table(arena, field->table, target, error)) {
        return false;
    }
    const Json *const initial = field->initial ? parse_initial(arena, field->initial, error) : NULL;
    if (field->initial && !(initial && field_read(arena, field, initial, target, error))) {
        error_prefix(error, "the default of \"%s\"", field->name);
        return false;
    }
    return true;
}

static bool fill_table(Arena *arena, const FieldTable *table, void *target, Error *error) {
    if (table->base && !fill_table(arena, table->base, target, error)) {
        return false;
    }
    for (const Field *field = table->fields; field && field->name; field++) {
        if (!fill_default(arena, field, (char *)target + field->offset, error)) {
            return false;
        }
    }
    return true;
}

static bool is_default(const Json *value) {
    return !value->place.file || !value->place.file[0];
}

static bool read_members(Arena *arena, const FieldTable *table, const Json *object, void *target, Error *error) {
    if (table->base && !read_members(arena, table->base, object, target, error)) {
        return false;
    }
    for (const Field *field = table->fields; field && field->name; field++) {
        const Json *const member = json_get(object, field->name);
        if (!member && field->required && !is_default(object)) {
            return json_fail(object, error, "\"%s\" is missing", field->name);
        }
        if (member && !field_read(arena, field, member, (char *)target + field->offset, error)) {
            return false;
        }
    }
    *(const Json **)target = is_default(object) ? NULL : object;
    return true;
}

static bool read_list(Arena *arena, const Field *field, const Json *value, List *list, Error *error) {
    const Vec2 range = field_range(field);
    const double count = (double)value->count;
    if (count < range.x || count > range.y) {
        const double limit = count < range.x ? range.x : range.y;
        const char *const side = range.x == range.y ? "" : count < range.x ? "at least " : "at most ";
        return json_fail(value, error, "expected %s%.0f item%s, not %zu", side, limit, limit == 1 ? "" : "s",
                         value->count);
    }
    const size_t size = MAX(field_size(field->item), field->item->size);
    char *const items = arena_zeroed(arena, value->count, size);
    *list = (List){value->count, items};
    // Every item starts from the same defaults.
    if (value->count && !fill_default(arena, field->item, items, error)) {
        return false;
    }
    for (size_t i = 1; i < value->count; i++) {
        memcpy(items + i * size, items, size);
    }
    for (size_t i = 0; i < value->count; i++) {
        if (!field_read(arena, field->item, value->children[i], items + i * size, error)) {
            return false;
        }
    }
    return true;
}

static bool read_either(Arena *arena, const Field *field, const Json *value, void *target, Error *error) {
    bool tried = false;
    Error later;
    for (const Field *form = field->forms; form->name; form++) {
        if (!fits(form, value)) {
            continue;
        }
        for (const Field *other = field->forms; other->name; other++) {
            memset((char *)target + other->offset, 0, field_size(other));
        }
        void *const place = (char *)target + form->offset;
        Error *const report = tried ? &later : error;
        if (fill_default(arena, form, place, report) && field_read(arena, form, value, place, report)) {
            return true;
        }
        tried = true;
    }
    return !tried && fail_type(arena, field, value, error);
}

// `--set position.1=2` on a list that the file leaves out arrives as {"1": 2}, and changes the default.
static bool patch_default(Arena *arena, const Field *field, Json *patch, Error *error) {
    Json *const list = field->initial && field->initial[0] == '[' ? parse_initial(arena, field->initial, error)
                                                                  : json_new(arena, JSON_ARRAY, patch->place);
    if (!list) {
        return false;
    }
    for (size_t i = 0; i < patch->count; i++) {
        size_t index = 0;
        if (!override_index(patch->children[i]->key, &index) || index > list->count) {
            return json_fail(patch, error, "a list of %zu has no item \"%.100s\"; items count from 0", list->count,
                             patch->children[i]->key);
        }
        if (index == list->count) {
            json_append(arena, list, NULL, json_new(arena, JSON_NULL, patch->place));
        }
        list->children[index] = patch->children[i];
    }
    patch->type = JSON_ARRAY;
    patch->implied = false;
    patch->count = 0;
    for (size_t i = 0; i < list->count; i++) {
        json_append(arena, patch, NULL, list->children[i]);
    }
    return true;
}

// Only its field can say what an override meant. The value is the scene's own copy, and becomes what a file would hold.
static bool settle_override(Arena *arena, const Field *field, Json *value, Error *error) {
    size_t index = 0;
    if (value->type == JSON_NUMBER && value->string && (field->type == FIELD_TEXT || field->type == FIELD_PATH)) {
        value->type = JSON_STRING;
    }
    const bool patches = value->implied && value->count && override_index(value->children[0]->key, &index);
    return !patches || patch_default(arena, field, value, error);
}

bool field_read(Arena *arena, const Field *field, const Json *value, void *target, Error *error) {
    if (field->type != FIELD_JSON &&
        !(settle_override(arena, field, (Json *)value, error) && variables_check(value, error))) {
        return false;
    }
    if (!fits(field, value)) {
        return fail_type(arena, field, value, error);
    }
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)target = value->boolean;
        return true;
    case FIELD_TEXT:
        *(const char **)target = value->string;
        return true;
    case FIELD_JSON:
        *(const Json **)target = value;
        return true;
    case FIELD_ROTATION:
        return read_rotation(arena, field, value, target, error);
    case FIELD_COLOR:
        return css_color_parse(value->string, target, error) || json_blame(value, error);
    case FIELD_PATH:
        return read_path(arena, value, target, error);
    case FIELD_CHOICE:
    case FIELD_MIX:
        return read_choice(field, value, target, error);
    case FIELD_TABLE:
        return field_check_keys(&field->table, 1, value, error) &&
               read_members(arena, field->table, value, target, error);
    case FIELD_LIST:
        return read_list(arena, field, value, target, error);
    case FIELD_EITHER:
        return read_either(arena, field, value, target, error);
    default:
        return read_numeric(arena, field, value, target, error);
    }
}

static bool fail_unknown_key(const FieldTable *const *tables, size_t table_count, const Json *member, Error *error) {
    Suggestion suggestion = {.word = member->key};
    for (size_t table = 0; table < table_count; table++) {
        for (size_t i = 0; field_at(tables[table], i); i++) {
            suggestion_offer(&suggestion, field_at(tables[table], i)->name);
        }
    }
    error_set(error, STATUS_INPUT, "unknown field \"%.100s\"%s", member->key, suggestion_text(&suggestion));
    return json_blame_key(member, error);
}

bool field_check_keys(const FieldTable *const *tables, size_t table_count, const Json *object, Error *error) {
    if (object && object->type != JSON_OBJECT) {
        return variables_check(object, error) &&
               json_fail(object, error, "expected an object, not %s", json_type_name(object->type));
    }
    for (size_t i = 0; object && i < object->count; i++) {
        bool known = false;
        for (size_t table = 0; table < table_count && !known; table++) {
            known = field_find(tables[table], object->children[i]->key);
        }
        if (!known) {
            return fail_unknown_key(tables, table_count, object->children[i], error);
        }
    }
    return true;
}

bool field_read_known(Arena *arena, const FieldTable *table, const Json *object, void *target, Error *error) {
    memset(target, 0, table->size);
    return fill_table(arena, table, target, error) && (!object || read_members(arena, table, object, target, error));
}

bool field_read_table(Arena *arena, const FieldTable *table, const Json *object, void *target, Error *error) {
    return field_check_keys(&table, 1, object, error) && field_read_known(arena, table, object, target, error);
}
