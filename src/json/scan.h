// The pass before cJSON, which knows no comments, records no places and cannot say what is wrong.
#pragma once

#include "json/json.h"

// Where each key and value starts, in the order written.
typedef struct JsonPlaces {
    ARRAY(JsonPlace) starts;
} JsonPlaces;

// Checks the syntax and the limits, and blanks comments, trailing commas and a byte-order mark in `text`, which is
// followed by a NUL.
bool json_scan(const char *file, char *text, size_t size, JsonPlaces *places, Error *error);

// The bytes in the well-formed UTF-8 character that starts `text`, or 0.
size_t json_character_size(const char *text);
