// JSON values that know where they were written. Comments, trailing commas and a byte-order mark are accepted;
// duplicate keys, trailing text and numbers that are not finite are errors.
#pragma once

#include "base/memory.h"

#include <stdio.h>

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
    bool boolean;
    double number;
    const char *string;
    size_t count; // Of an array's or object's children.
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

// Writes text as a JSON string, with its quotes.
void json_write_string(FILE *stream, const char *text);
