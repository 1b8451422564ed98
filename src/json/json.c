#include "json/json.h"

#include <string.h>

const Json *json_get(const Json *object, const char *key) {
    for (size_t i = 0; object && object->type == JSON_OBJECT && i < object->count; i++) {
        if (strcmp(object->children[i]->key, key) == 0) {
            return object->children[i];
        }
    }
    return NULL;
}

const Json *json_nearest(const Json *object, const char *key) {
    const Json *const member = json_get(object, key);
    return member ? member : object;
}

void json_place_error(JsonPlace place, Error *error) {
    if (place.line) {
        snprintf(error->place, sizeof error->place, "%.990s:%d:%d", place.file, place.line, place.column);
    } else {
        snprintf(error->place, sizeof error->place, "%s", place.file);
    }
}

static void append_path(const Json *value, char *path, size_t size) {
    if (!value || !value->parent) {
        return;
    }
    append_path(value->parent, path, size);
    const size_t used = strlen(path);
    if (value->key) {
        snprintf(path + used, size - used, "%s%.100s", used ? "." : "", value->key);
    } else {
        snprintf(path + used, size - used, "%s%zu", used ? "." : "", value->index);
    }
}

// A field's default has no file, and leaves the error for an outer value to place.
static void locate(const Json *named, JsonPlace place, Error *error) {
    if (error->place[0] || !place.file || !place.file[0]) {
        return;
    }
    char path[512] = "";
    append_path(named, path, sizeof path);
    if (path[0]) {
        error_prefix(error, "%s", path);
    }
    json_place_error(place, error);
}

void json_locate(const Json *value, Error *error) {
    if (value) {
        locate(value, value->place, error);
    }
}

void json_locate_key(const Json *member, Error *error) {
    locate(member->parent, member->key_place, error);
}

const char *json_type_name(JsonType type) {
    static const char *const NAMES[] = {"null", "true or false", "a number", "text", "a list", "an object"};
    return NAMES[type];
}

static int compare_members(const void *first, const void *second) {
    const Json *const a = *(const Json *const *)first, *const b = *(const Json *const *)second;
    const int order = strcmp(a->key, b->key);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

JsonIndex json_index(Arena *arena, const Json *object) {
    if (!object || object->type != JSON_OBJECT) {
        return (JsonIndex){0};
    }
    const JsonIndex index = {object->count, arena_copy(arena, object->children, object->count, sizeof(Json *))};
    qsort(index.members, index.count, sizeof(Json *), compare_members);
    return index;
}

const Json *json_index_find(JsonIndex index, const char *key, size_t length) {
    for (size_t low = 0, high = index.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = strncmp(index.members[middle]->key, key, length);
        if (order == 0 && !index.members[middle]->key[length]) {
            return index.members[middle];
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

Json *json_new(Arena *arena, JsonType type, JsonPlace place) {
    Json *const value = ARENA_NEW(arena, Json, 1);
    value->type = type;
    value->place = value->key_place = place;
    return value;
}

void json_append(Arena *arena, Json *parent, const char *key, Json *child) {
    // The room doubles whenever the count reaches a power of two, so it need not be stored.
    if ((parent->count & (parent->count - 1)) == 0) {
        Json **const children = ARENA_RAW(arena, Json *, parent->count ? 2 * parent->count : 1);
        parent->children =
            parent->count ? memcpy(children, parent->children, parent->count * sizeof(Json *)) : children;
    }
    child->parent = parent;
    child->key = key;
    child->index = parent->count;
    parent->children[parent->count++] = child;
}
