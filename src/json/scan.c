#include "json/scan.h"

#include <ctype.h>
#include <glib.h>
#include <string.h>

enum { LONGEST_NUMBER = 63 }; // cJSON reads no more.

typedef enum Expected { EXPECT_VALUE, EXPECT_KEY, EXPECT_COLON, EXPECT_COMMA, EXPECT_END } Expected;

typedef struct Scanner {
    char *next, *end;
    JsonPlace place; // Of `next`.
    Expected expected;
    char *comma; // The last token, if it was a comma.
    size_t depth, values;
    struct {
        char closer;
        JsonPlace place;
    } open[JSON_DEEPEST];
    JsonPlaces *places;
    Error *error;
} Scanner;

#define scan_fail(scanner, place, ...)                                                                                 \
    (error_set((scanner)->error, STATUS_INPUT, __VA_ARGS__), json_place_error((place), (scanner)->error),              \
     error_failed())

size_t json_character_size(const char *text) {
    const unsigned char *const bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    const size_t size = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    unsigned code = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const unsigned LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return bytes[0] >= 0xc0 && bytes[0] < 0xf8 && code >= LEAST[size] && code <= 0x10ffff && !surrogate ? size : 0;
}

// Columns count characters, as editors do.
static void advance(Scanner *scanner, size_t count) {
    for (; count; count--, scanner->next++) {
        if (*scanner->next == '\n' || (*scanner->next == '\r' && scanner->next[1] != '\n')) {
            scanner->place.line++;
            scanner->place.column = 1;
        } else if ((*scanner->next & 0xc0) != 0x80) {
            scanner->place.column++;
        }
    }
}

static void blank(Scanner *scanner, size_t count) {
    advance(scanner, count);
    memset(scanner->next - count, ' ', count);
}

static bool skip_space(Scanner *scanner) {
    for (;;) {
        advance(scanner, strspn(scanner->next, " \t\r\n"));
        if (strncmp(scanner->next, "//", 2) == 0) {
            blank(scanner, strcspn(scanner->next, "\r\n"));
        } else if (strncmp(scanner->next, "/*", 2) == 0) {
            const char *const close = memmem(scanner->next + 2, (size_t)(scanner->end - scanner->next - 2), "*/", 2);
            if (!close) {
                return scan_fail(scanner, scanner->place, "this comment is never closed");
            }
            blank(scanner, (size_t)(close + 2 - scanner->next));
        } else {
            return true;
        }
    }
}

// The code in a \uXXXX, or -1.
static long escaped_code(const char *text) {
    char digits[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (text[0] != '\\' || text[1] != 'u' || !isxdigit((unsigned char)text[2 + i])) {
            return -1;
        }
        digits[i] = text[2 + i];
    }
    return strtol(digits, NULL, 16);
}

static bool scan_escape(Scanner *scanner) {
    const char letter = scanner->next[1];
    const long code = escaped_code(scanner->next);
    if (letter && strchr("\"\\/bfnrt", letter)) {
        advance(scanner, 2);
    } else if (code < 0) {
        return scan_fail(scanner, scanner->place, "unknown escape; write a backslash as \\\\, and a path with /");
    } else if (code > 0 && (code & 0xf800) != 0xd800) {
        advance(scanner, 6);
    } else if ((code & 0xfc00) == 0xd800 && (escaped_code(scanner->next + 6) & 0xfc00) == 0xdc00) {
        advance(scanner, 12);
    } else {
        return scan_fail(scanner, scanner->place, "%.6s is not a character that text can hold", scanner->next);
    }
    return true;
}

static bool scan_string(Scanner *scanner) {
    const JsonPlace start = scanner->place;
    advance(scanner, 1);
    while (*scanner->next != '"') {
        const size_t size = json_character_size(scanner->next);
        if (scanner->next == scanner->end || *scanner->next == '\n' || *scanner->next == '\r') {
            return scan_fail(scanner, start, "this text has no closing quote on its line");
        }
        if (!size) {
            return scan_fail(scanner, scanner->place, "this text is not UTF-8; save the file as UTF-8");
        }
        if ((unsigned char)*scanner->next < ' ' && *scanner->next != '\t') {
            return scan_fail(scanner, scanner->place, "text cannot hold the control character %d", *scanner->next);
        }
        if (*scanner->next != '\\') {
            advance(scanner, size);
        } else if (!scan_escape(scanner)) {
            return false;
        }
    }
    advance(scanner, 1);
    return true;
}

static size_t word_size(const char *text) {
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || (text[size] && strchr("+-._$", text[size]))) {
        size++;
    }
    return size;
}

static bool fail_expected(Scanner *scanner, const char *wanted) {
    const char *const next = scanner->next;
    const size_t word = word_size(next), character = json_character_size(next);
    if (next == scanner->end) {
        return scan_fail(scanner, scanner->place, "expected %s, but the file ends", wanted);
    }
    if (!character || (unsigned char)*next < ' ') {
        return scan_fail(scanner, scanner->place, "expected %s, not the byte 0x%02x", wanted, (unsigned char)*next);
    }
    if (*next == '"') {
        return scan_fail(scanner, scanner->place, "expected %s before this text", wanted);
    }
    if (character > 1) { // It may be invisible, or pass for a space, a quote or a minus.
        return scan_fail(scanner, scanner->place, "expected %s, not \"%.*s\" (U+%04X)", wanted, (int)character, next,
                         g_utf8_get_char(next));
    }
    const int shown = word > 40 ? 40 : word ? (int)word : 1;
    return scan_fail(scanner, scanner->place, "expected %s, not \"%.*s\"", wanted, shown, next);
}

// The end of one or more digits, or NULL.
static const char *after_digits(const char *text) {
    return isdigit((unsigned char)*text) ? text + strspn(text, "0123456789") : NULL;
}

static const char *after_number(const char *text) {
    text += *text == '-';
    text = *text == '0' ? text + 1 : after_digits(text);
    if (text && *text == '.') {
        text = after_digits(text + 1);
    }
    if (text && (*text == 'e' || *text == 'E')) {
        text = after_digits(text + 1 + (text[1] == '+' || text[1] == '-'));
    }
    return text;
}

static bool scan_word(Scanner *scanner) {
    const char *const word = scanner->next;
    const size_t size = word_size(word);
    const bool keyword = (size == 4 && (strncmp(word, "true", 4) == 0 || strncmp(word, "null", 4) == 0)) ||
                         (size == 5 && strncmp(word, "false", 5) == 0);
    if (!keyword && after_number(word) != word + size) {
        const bool numeric = size && (isdigit((unsigned char)*word) || strchr("+-.", *word));
        return fail_expected(scanner, numeric ? "a number such as 0.5" : "a value (text goes in double quotes)");
    }
    if (size > LONGEST_NUMBER) {
        return scan_fail(scanner, scanner->place, "this number is longer than the limit of %d digits", LONGEST_NUMBER);
    }
    advance(scanner, size);
    return true;
}

static char closer(const Scanner *scanner) {
    return (char)(scanner->depth ? scanner->open[scanner->depth - 1].closer : 0);
}

static bool scan_value(Scanner *scanner) {
    const char first = *scanner->next;
    if (++scanner->values > JSON_MOST_VALUES) {
        return scan_fail(scanner, scanner->place, "more than the limit of %d values", JSON_MOST_VALUES);
    }
    ARRAY_PUSH(scanner->places->starts, scanner->place);
    if (first != '{' && first != '[') {
        scanner->expected = scanner->depth ? EXPECT_COMMA : EXPECT_END;
        return first == '"' ? scan_string(scanner) : scan_word(scanner);
    }
    if (scanner->depth == JSON_DEEPEST) {
        return scan_fail(scanner, scanner->place, "nested deeper than the limit of %d levels", JSON_DEEPEST);
    }
    scanner->open[scanner->depth].closer = first == '{' ? '}' : ']';
    scanner->open[scanner->depth++].place = scanner->place;
    scanner->expected = first == '{' ? EXPECT_KEY : EXPECT_VALUE;
    advance(scanner, 1);
    return true;
}

static bool scan_token(Scanner *scanner) {
    const char first = *scanner->next;
    const bool in_object = closer(scanner) == '}';
    const Expected item = in_object ? EXPECT_KEY : EXPECT_VALUE;
    char *const comma = scanner->comma;
    scanner->comma = NULL;
    if (scanner->depth && first == closer(scanner) &&
        (scanner->expected == EXPECT_COMMA || scanner->expected == item)) {
        if (comma) {
            *comma = ' ';
        }
        scanner->expected = --scanner->depth ? EXPECT_COMMA : EXPECT_END;
    } else if (scanner->expected == EXPECT_VALUE) {
        return scan_value(scanner);
    } else if (scanner->expected == EXPECT_KEY && first == '"') {
        ARRAY_PUSH(scanner->places->starts, scanner->place);
        scanner->expected = EXPECT_COLON;
        return scan_string(scanner);
    } else if (scanner->expected == EXPECT_COLON && first == ':') {
        scanner->expected = EXPECT_VALUE;
    } else if (scanner->expected == EXPECT_COMMA && first == ',') {
        scanner->comma = scanner->next;
        scanner->expected = item;
    } else {
        const char *const wanted[] = {[EXPECT_KEY] = "a name in double quotes",
                                      [EXPECT_COLON] = "\":\"",
                                      [EXPECT_COMMA] = in_object ? "\",\" or \"}\"" : "\",\" or \"]\"",
                                      [EXPECT_END] = "the end of the file"};
        return fail_expected(scanner, wanted[scanner->expected]);
    }
    advance(scanner, 1);
    return true;
}

bool json_scan(const char *file, char *text, size_t size, JsonPlaces *places, Error *error) {
    Scanner scanner = {.next = text, .end = text + size, .place = {file, 1, 1}, .places = places, .error = error};
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) {
        memset(text, ' ', 3);
        scanner.next += 3;
    } else if (strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0) {
        return scan_fail(&scanner, scanner.place, "the file is UTF-16; save it as UTF-8");
    }
    while (skip_space(&scanner)) {
        if (scanner.next == scanner.end && scanner.expected == EXPECT_END) {
            return true;
        }
        if (scanner.next == scanner.end && scanner.depth) {
            return scan_fail(&scanner, scanner.open[scanner.depth - 1].place, "this \"%c\" is never closed",
                             closer(&scanner) == '}' ? '{' : '[');
        }
        if (!scan_token(&scanner)) {
            break;
        }
    }
    return false;
}
