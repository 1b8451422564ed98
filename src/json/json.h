// JSON values that know where they were written. Comments, trailing commas and a byte-order mark are accepted;
// duplicate keys, trailing text and numbers that are not finite are errors.
#pragma once

#include "base/memory.h"

#include <stdio.h>

enum { JSON_MOST_BYTES = 32 << 20, JSON_MOST_VALUES = 2000000, JSON_DEEPEST = 64 };

typedef enum JsonType { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonType;

typedef struct JsonPlace {
    const char *file;
    int line, column; // From 1; 0 for a value that came from the command line.
} JsonPlace;

// Lives in the arena that it was parsed into.
typedef struct Json {
    JsonType type;
    JsonPlace place, key_place;
    const struct Json *parent;
    const char *key; // In its parent, if that is an object.
    size_t index;    // In its parent.
    bool boolean;
    bool implied; // An object that nobody wrote, made to hold an override.
    double number;
    const char *string;
    const char *pattern; // Set on a string that has been through scene/variables.h, which describes it.
    size_t count;        // Of an array's or object's children.
    struct Json **children;
} Json;

// `file` is the name for messages.
Json *json_parse(Arena *arena, const char *file, const char *text, size_t size, Error *error);
Json *json_read(Arena *arena, const char *path, Error *error);

// NULL when `object` is NULL, is no object, or lacks the key.
const Json *json_get(const Json *object, const char *key);

// The member if it is there, or else `object`: the best place for a message about it.
const Json *json_nearest(const Json *object, const char *key);

// Gives an error that is already filled the value's place, and puts its path ("objects.flag.size") before the message.
// Does nothing for NULL, or to an error that has a place.
void json_locate(const Json *value, Error *error);

// Both have the value false: a new error about the input at `value`, and one from a lower layer placed there.
#define json_fail(value, error, ...) (error_set((error), STATUS_INPUT, __VA_ARGS__), json_blame((value), (error)))
#define json_blame(value, error) (json_locate((value), (error)), error_failed())

// The same for a message about a member's key: it is placed there, after the path of the member's parent.
void json_locate_key(const Json *member, Error *error);
#define json_blame_key(member, error) (json_locate_key((member), (error)), error_failed())

// Sets the error's place alone.
void json_place_error(JsonPlace place, Error *error);

// "a number", "text", "a list" and so on, for messages.
const char *json_type_name(JsonType type);

// An object's members sorted by key, for many look-ups in a large object. `object` may be NULL.
typedef struct JsonIndex {
    size_t count;
    const Json **members;
} JsonIndex;

JsonIndex json_index(Arena *arena, const Json *object);

// The member whose key is the first `length` bytes of `key`, or NULL.
const Json *json_index_find(JsonIndex index, const char *key, size_t length);

// An empty value, and a new last child for an array or object made by json_new or json_parse. `key` is not copied.
Json *json_new(Arena *arena, JsonType type, JsonPlace place);
void json_append(Arena *arena, Json *parent, const char *key, Json *child);

// The fewest digits that read back as the same number.
typedef struct JsonDigits {
    char text[32];
} JsonDigits;

JsonDigits json_digits(double number);

// Writes text as a JSON string, with its quotes.
void json_write_string(FILE *stream, const char *text);
