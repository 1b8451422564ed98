#include "base/file.h"
#include "json/scan.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

typedef struct Converter {
    Arena *arena, scratch;
    const JsonPlace *place; // The next key's or value's.
    Error *error;
} Converter;

static const char *copy_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1, 1);
}

static JsonType type_of(const cJSON *item) {
    return cJSON_IsObject(item)   ? JSON_OBJECT
           : cJSON_IsArray(item)  ? JSON_ARRAY
           : cJSON_IsString(item) ? JSON_STRING
           : cJSON_IsNumber(item) ? JSON_NUMBER
           : cJSON_IsBool(item)   ? JSON_BOOL
                                  : JSON_NULL;
}

static bool check_unique_keys(Converter *converter, const Json *object) {
    arena_reset(&converter->scratch);
    const JsonIndex index = json_index(&converter->scratch, object);
    for (size_t i = 1; i < index.count; i++) {
        const Json *const first = index.members[i - 1], *const second = index.members[i];
        if (strcmp(first->key, second->key) == 0) {
            error_set(converter->error, STATUS_INPUT, "\"%.100s\" is given twice; the first is on line %d", first->key,
                      first->key_place.line);
            return json_blame_key(second, converter->error);
        }
    }
    return true;
}

static bool convert(Converter *converter, const cJSON *item, Json *value) {
    value->type = type_of(item);
    value->place = *converter->place++;
    value->boolean = cJSON_IsTrue(item);
    value->number = value->type == JSON_NUMBER ? item->valuedouble : 0;
    value->string = value->type == JSON_STRING ? copy_text(converter->arena, item->valuestring) : NULL;
    if (!isfinite(value->number)) {
        return json_fail(value, converter->error, "this number is too large");
    }
    for (const cJSON *member = item->child; member; member = member->next) {
        Json *const child = json_new(converter->arena, JSON_NULL, *converter->place);
        const bool keyed = value->type == JSON_OBJECT;
        converter->place += keyed;
        json_append(converter->arena, value, keyed ? copy_text(converter->arena, member->string) : NULL, child);
        if (!convert(converter, member, child)) {
            return false;
        }
    }
    return value->type != JSON_OBJECT || check_unique_keys(converter, value);
}

static Json *parse_scanned(Arena *arena, const char *text, const JsonPlace *places, Error *error) {
    cJSON *const tree = cJSON_Parse(text);
    if (!tree) {
        error_set(error, STATUS_ENVIRONMENT, "out of memory while reading \"%s\"", places->file);
        return NULL;
    }
    Converter converter = {.arena = arena, .place = places, .error = error};
    Json *const root = json_new(arena, JSON_NULL, *places);
    const bool converted = convert(&converter, tree, root);
    arena_free(&converter.scratch);
    cJSON_Delete(tree);
    return converted ? root : NULL;
}

Json *json_parse(Arena *arena, const char *file, const char *text, size_t size, Error *error) {
    if (size > JSON_MOST_BYTES) {
        error_set(error, STATUS_INPUT, "\"%s\" is larger than the limit of %d MB", file, JSON_MOST_BYTES >> 20);
        return NULL;
    }
    char *const plain = memcpy(NEW_ARRAY(char, size + 1), text, size);
    JsonPlaces places = {0};
    Json *const root = json_scan(copy_text(arena, file), plain, size, &places, error)
                           ? parse_scanned(arena, plain, places.starts.items, error)
                           : NULL;
    free(places.starts.items);
    free(plain);
    return root;
}

Json *json_read(Arena *arena, const char *path, Error *error) {
    size_t size = 0;
    char *const text = file_read(path, JSON_MOST_BYTES, &size, error);
    Json *const root = text ? json_parse(arena, path, text, size, error) : NULL;
    free(text);
    return root;
}
