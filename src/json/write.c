#include "json/write.h"

#include "json/scan.h"

#include <assert.h>
#include <string.h>

enum { LINE_WIDTH = 110 };

JsonDigits json_digits(double number) {
    JsonDigits digits;
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits.text, sizeof digits.text, "%.*g", precision, number);
        if (strtod(digits.text, NULL) == number) {
            break;
        }
    }
    return digits;
}

void json_write_string(FILE *stream, const char *text) {
    fputc('"', stream);
    while (*text) {
        const size_t size = json_character_size(text);
        if (!size) {
            fputs("\\ufffd", stream);
        } else if (*text == '"' || *text == '\\') {
            fprintf(stream, "\\%c", *text);
        } else if ((unsigned char)*text < ' ') {
            fprintf(stream, "\\u%04x", (unsigned)*text);
        } else {
            fwrite(text, 1, size, stream);
        }
        text += size ? size : 1;
    }
    fputc('"', stream);
}

Json *json_add(Arena *arena, Json *parent, const char *key, JsonType type) {
    Json *const child = json_new(arena, type, (JsonPlace){0});
    if (parent) {
        json_append(arena, parent, key, child);
    }
    return child;
}

void json_add_text(Arena *arena, Json *parent, const char *key, const char *text) {
    if (text) {
        json_add(arena, parent, key, JSON_STRING)->string = text;
    }
}

void json_add_number(Arena *arena, Json *parent, const char *key, double number) {
    json_add(arena, parent, key, JSON_NUMBER)->number = number;
}

void json_add_bool(Arena *arena, Json *parent, const char *key, bool boolean) {
    json_add(arena, parent, key, JSON_BOOL)->boolean = boolean;
}

Json *json_add_parsed(Arena *arena, Json *parent, const char *key, const char *text) {
    Error error;
    Json *const child = json_parse(arena, "", text, strlen(text), &error);
    assert(child);
    json_append(arena, parent, key, child);
    return child;
}

// About how long the value is on one line. It stops counting once that is too long.
static size_t flat_width(const Json *value) {
    size_t width = (value->key ? strlen(value->key) + 4 : 0) + 2;
    width += value->type == JSON_NUMBER ? strlen(json_digits(value->number).text)
             : value->string            ? strlen(value->string) + 2
                                        : 4;
    for (size_t i = 0; i < value->count && width <= LINE_WIDTH; i++) {
        width += flat_width(value->children[i]);
    }
    return width;
}

static void write_value(FILE *stream, const Json *value, int indent);

static void write_children(FILE *stream, const Json *value, int indent) {
    const bool flat = !value->count || (indent && (size_t)indent + flat_width(value) <= LINE_WIDTH);
    fputc(value->type == JSON_OBJECT ? '{' : '[', stream);
    for (size_t i = 0; i < value->count; i++) {
        fprintf(stream, "%s%s%*s", i ? "," : "", flat ? "" : "\n", flat ? i > 0 : indent + 2, "");
        if (value->type == JSON_OBJECT) {
            json_write_string(stream, value->children[i]->key);
            fputs(": ", stream);
        }
        write_value(stream, value->children[i], indent + 2);
    }
    fprintf(stream, "%s%*s%c", flat ? "" : "\n", flat ? 0 : indent, "", value->type == JSON_OBJECT ? '}' : ']');
}

static void write_value(FILE *stream, const Json *value, int indent) {
    if (value->type == JSON_OBJECT || value->type == JSON_ARRAY) {
        write_children(stream, value, indent);
    } else if (value->type == JSON_STRING) {
        json_write_string(stream, value->pattern ? value->pattern : value->string);
    } else if (value->type == JSON_NUMBER) {
        fputs(json_digits(value->number).text, stream);
    } else {
        fputs(value->type == JSON_NULL ? "null" : value->boolean ? "true" : "false", stream);
    }
}

void json_write(FILE *stream, const Json *value) {
    write_value(stream, value, 0);
    fputc('\n', stream);
}
