// Variables. "$name" alone is the variable's value, of any type; ${name} in text is its text; $$ is a dollar.
//
// Expansion fills in the variables that it knows and leaves the rest, so it can be repeated with more of them.
// A string that held a dollar then has two forms. `string` is the plain text. In `pattern`, every literal dollar is
// doubled, so a single one always starts a name that was left: an unknown variable, which is an error once a field
// reads it (FIELD_JSON does not), or a live value. Live values are ${time} and names with a dot, such as ${m.t}.
// To show them, walk variables_pattern(json_get(source, "text")) with variables_next_piece.
#pragma once

#include "json/json.h"

// Literal text, or the name between "${" and "}". Not NUL-terminated.
typedef struct Piece {
    const char *text;
    size_t length;
    bool is_name;
} Piece;

// For a string, or for a number from the command line.
const char *variables_pattern(const Json *text);

// Takes the next piece and moves `pattern` past it. False at the end.
bool variables_next_piece(const char **pattern, Piece *piece);

// The pattern that stands for exactly this text: each dollar doubled.
char *variables_quote(Arena *arena, const char *text);

// Letters, digits, "_" and "-", starting with a letter or "_". Anything outside ASCII counts as a letter.
bool variables_is_name(const char *text);

// Fails if the value is a string in which an unknown variable was left.
bool variables_check(const Json *value, Error *error);

// Begin with {.arena, .error}, which copies values as they are.
typedef struct Expander {
    Arena *arena;
    Error *error;
    bool expanding;
    JsonIndex variables;
    bool *used, *active; // By a variable's index.
    bool hidden;         // Variables are noted as used, but left in place.
    size_t depth, values, bytes;
    const char *last_file, *last_file_copy;
} Expander;

// Expands these variables from now on. `vars` is an object, and outlives the expander.
void variables_declare(Expander *expander, const Json *vars);

// A copy of `value` in the expander's arena. A scene that is written inside `shots` is left for its own
// expansion, in which its `vars`, its `set` and its views may give the variables other values.
Json *variables_copy(Expander *expander, const Json *value);
