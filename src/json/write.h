// Building JSON and printing it.
#pragma once

#include "json/json.h"

// Each adds a last child to `parent`. `key` is NULL in a list. Keys and text are not copied.
Json *json_add(Arena *arena, Json *parent, const char *key, JsonType type);        // A NULL parent makes a root.
void json_add_text(Arena *arena, Json *parent, const char *key, const char *text); // NULL text adds nothing.
void json_add_number(Arena *arena, Json *parent, const char *key, double number);
void json_add_bool(Arena *arena, Json *parent, const char *key, bool boolean);
Json *json_add_parsed(Arena *arena, Json *parent, const char *key, const char *text); // Of JSON known to be good.

// Indented, with short lists and objects on one line, and a final line end. A string with a pattern is written as that.
void json_write(FILE *stream, const Json *value);
