#include "scene/variables.h"

#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

typedef struct Text {
    ARRAY(char) bytes;
} Text;

const char *variables_pattern(const Json *text) {
    return text->pattern ? text->pattern : text->string;
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' || (text[length] & 0x80) ||
           (length && (isdigit((unsigned char)text[length]) || text[length] == '-'))) {
        length++;
    }
    return length;
}

bool variables_is_name(const char *text) {
    return text[0] && !text[name_length(text)];
}

static bool is_reference(const char *pattern) {
    return pattern[0] == '$' && variables_is_name(pattern + 1);
}

bool variables_next_piece(const char **pattern, Piece *piece) {
    const char *const text = *pattern;
    const size_t braced = text[0] == '$' && text[1] == '{' ? strcspn(text + 2, "$}") : 0;
    if (braced && text[2 + braced] == '}') {
        *piece = (Piece){text + 2, braced, true};
        *pattern += braced + 3;
    } else if (text[0] == '$') {
        *piece = (Piece){text, 1, false};
        *pattern += text[1] == '$' ? 2 : 1;
    } else {
        *piece = (Piece){text, strcspn(text, "$"), false};
        *pattern += piece->length;
    }
    return text[0];
}

char *variables_quote(Arena *arena, const char *text) {
    char *const quoted = ARENA_NEW(arena, char, 2 * strlen(text) + 1);
    for (char *next = quoted; *text; text++) {
        *next++ = *text;
        if (*text == '$') {
            *next++ = '$';
        }
    }
    return quoted;
}

static bool is_live(Piece name) {
    return memchr(name.text, '.', name.length) || strncmp(name.text, "time}", 5) == 0 ||
           strncmp(name.text, "time:", 5) == 0;
}

static bool fail_unknown(const Json *value, Piece name, Error *error) {
    char word[101];
    snprintf(word, sizeof word, "%.*s", (int)name.length, name.text);
    Suggestion suggestion = {.word = word};
    for (const Json *scope = value; scope; scope = scope->parent) {
        const Json *const vars = json_get(scope, "vars");
        for (size_t i = 0; vars && vars->type == JSON_OBJECT && i < vars->count; i++) {
            suggestion_offer(&suggestion, vars->children[i]->key);
        }
    }
    return json_fail(value, error, "unknown variable \"%s\"%s", word,
                     suggestion.best ? suggestion_text(&suggestion)
                                     : "; declare it in \"vars\", or write $$ for a dollar");
}

bool variables_check(const Json *value, Error *error) {
    const char *pattern = value->pattern ? value->pattern : "";
    if (is_reference(pattern)) {
        return fail_unknown(value, (Piece){pattern + 1, strlen(pattern + 1), true}, error);
    }
    for (Piece piece; variables_next_piece(&pattern, &piece);) {
        if (piece.is_name && !is_live(piece)) {
            return fail_unknown(value, piece, error);
        }
    }
    return true;
}

void variables_declare(Expander *expander, const Json *vars) {
    expander->expanding = true;
    expander->variables = json_index(expander->arena, vars);
    expander->used = ARENA_NEW(expander->arena, bool, vars->count);
    expander->active = ARENA_NEW(expander->arena, bool, vars->count);
    expander->values = expander->bytes = 0;
}

// Every step of an expansion is paid for, so a few variables that double each other cannot run away.
static bool spend(Expander *expander, const Json *value, size_t values, size_t bytes) {
    expander->values += values;
    expander->bytes += bytes;
    if (expander->depth > 2 * (size_t)JSON_DEEPEST) {
        return json_fail(value, expander->error, "variables nest deeper than the limit of %d levels", 2 * JSON_DEEPEST);
    }
    return (expander->values <= JSON_MOST_VALUES && expander->bytes <= JSON_MOST_BYTES) ||
           json_fail(value, expander->error, "variables expand past the limit of %d values or %d MB", JSON_MOST_VALUES,
                     JSON_MOST_BYTES >> 20);
}

// NULL for one that is unknown or hidden.
static const Json *look_up(Expander *expander, const char *name, size_t length) {
    const Json *const variable = json_index_find(expander->variables, name, length);
    if (variable) {
        expander->used[variable->index] = true;
    }
    return expander->hidden ? NULL : variable;
}

static bool enter(Expander *expander, const Json *variable, const Json *use) {
    if (expander->active[variable->index]) {
        return json_fail(use, expander->error, "the variable \"%.100s\" is defined by itself", variable->key);
    }
    expander->active[variable->index] = true;
    expander->depth++;
    return spend(expander, use, 1, strlen(variable->key));
}

static void leave(Expander *expander, const Json *variable) {
    expander->active[variable->index] = false;
    expander->depth--;
}

static bool append(Expander *expander, const Json *value, Text *text, const char *bytes, size_t count) {
    ARRAY_RESERVE(text->bytes, text->bytes.count + count + 1);
    memcpy(text->bytes.items + text->bytes.count, bytes, count);
    text->bytes.count += count;
    text->bytes.items[text->bytes.count] = 0;
    return spend(expander, value, 0, count);
}

static bool append_pattern(Expander *expander, const Json *value, Text *text);

static bool append_name(Expander *expander, const Json *use, Piece name, Text *text) {
    const Json *const variable = look_up(expander, name.text, name.length);
    if (!variable) {
        return append(expander, use, text, "${", 2) && append(expander, use, text, name.text, name.length) &&
               append(expander, use, text, "}", 1);
    }
    if (!variable->string && variable->type != JSON_NUMBER && variable->type != JSON_BOOL) {
        return json_fail(use, expander->error, "the variable \"%.100s\" is %s, which cannot stand inside text",
                         variable->key, json_type_name(variable->type));
    }
    if (!enter(expander, variable, use)) {
        return false;
    }
    const JsonDigits digits = json_digits(variable->number);
    const char *const word = variable->type == JSON_NUMBER ? digits.text : variable->boolean ? "true" : "false";
    const bool appended =
        variable->string ? append_pattern(expander, variable, text) : append(expander, use, text, word, strlen(word));
    leave(expander, variable);
    return appended;
}

static bool append_pattern(Expander *expander, const Json *value, Text *text) {
    const char *pattern = variables_pattern(value);
    if (is_reference(pattern)) {
        return append_name(expander, value, (Piece){pattern + 1, strlen(pattern + 1), true}, text);
    }
    bool appended = append(expander, value, text, "", 0);
    for (Piece piece; appended && variables_next_piece(&pattern, &piece);) {
        appended = piece.is_name        ? append_name(expander, value, piece, text)
                   : *piece.text == '$' ? append(expander, value, text, "$$", 2)
                                        : append(expander, value, text, piece.text, piece.length);
    }
    return appended;
}

static const char *plain_text(Arena *arena, const char *pattern) {
    char *const plain = ARENA_NEW(arena, char, strlen(pattern) + 1);
    for (char *next = plain; *pattern; pattern++) {
        *next++ = *pattern;
        pattern += pattern[0] == '$' && pattern[1] == '$';
    }
    return plain;
}

static const char *copy_text(Expander *expander, const char *text) {
    const size_t size = text ? strlen(text) : 0;
    expander->bytes += size;
    return text ? arena_copy(expander->arena, text, size + 1, 1) : NULL;
}

static bool copy_string(Expander *expander, const Json *value, Json *copy) {
    const char *const pattern = variables_pattern(value);
    if (!expander->expanding || !strchr(pattern, '$')) {
        copy->string = copy_text(expander, value->string);
        copy->pattern = expander->expanding ? NULL : copy_text(expander, value->pattern);
        return true;
    }
    if (is_reference(pattern)) {
        copy->string = copy->pattern = copy_text(expander, pattern);
        return true;
    }
    Text text = {0};
    const bool expanded = append_pattern(expander, value, &text);
    if (expanded) {
        copy->pattern = arena_copy(expander->arena, text.bytes.items, text.bytes.count + 1, 1);
        copy->string = plain_text(expander->arena, copy->pattern);
    }
    free(text.bytes.items);
    return expanded;
}

static JsonPlace copy_place(Expander *expander, JsonPlace place) {
    if (place.file != expander->last_file) {
        expander->last_file = place.file;
        expander->last_file_copy = copy_text(expander, place.file);
    }
    return (JsonPlace){expander->last_file_copy, place.line, place.column};
}

// Whether this is a field of a scene that is written out inside "shots", rather than of the shot itself.
static bool is_for_inner_scene(const Json *shot, const char *key) {
    const Json *const list = shot->parent;
    return key && list && list->type == JSON_ARRAY && list->key && strcmp(list->key, "shots") == 0 &&
           strcmp(key, "set") != 0 && strcmp(key, "transition") != 0 && !json_get(shot, "scene");
}

static bool copy_children(Expander *expander, const Json *value, Json *copy) {
    const bool hidden = expander->hidden, nested = expander->depth > 0;
    expander->depth++;
    for (size_t i = 0; i < value->count; i++) {
        expander->hidden = hidden || (nested && is_for_inner_scene(value, value->children[i]->key));
        Json *const child = variables_copy(expander, value->children[i]);
        if (!child) {
            return false;
        }
        child->key_place = copy_place(expander, value->children[i]->key_place);
        json_append(expander->arena, copy, copy_text(expander, value->children[i]->key), child);
    }
    expander->depth--;
    expander->hidden = hidden;
    return true;
}

Json *variables_copy(Expander *expander, const Json *value) {
    const char *const pattern = value->type == JSON_STRING ? variables_pattern(value) : "";
    const Json *const variable = is_reference(pattern) ? look_up(expander, pattern + 1, strlen(pattern + 1)) : NULL;
    if (variable) {
        if (!enter(expander, variable, value)) {
            return NULL;
        }
        Json *const copy = variables_copy(expander, variable);
        leave(expander, variable);
        return copy;
    }
    Json *const copy = json_new(expander->arena, value->type, copy_place(expander, value->place));
    copy->boolean = value->boolean;
    copy->implied = value->implied;
    copy->number = value->number;
    const bool copied = spend(expander, value, 1, 0) &&
                        (value->string ? copy_string(expander, value, copy) : copy_children(expander, value, copy));
    return copied ? copy : NULL;
}
