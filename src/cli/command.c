#include "cli/command.h"

#include "base/interrupt.h"
#include "base/maths.h"
#include "base/suggest.h"

#include <stdint.h>
#include <string.h>

static const Option HELP[] = {{"help", NULL, "Show this help", 'h'}, {0}};

// `word` starts with a dash, and its name or letter is the first `length` bytes.
static bool is_spelled(const Option *option, const char *word, size_t length) {
    if (word[1] != '-') {
        return option->letter == word[1];
    }
    return strlen(option->name) == length - 2 && strncmp(option->name, word + 2, length - 2) == 0;
}

static const Option *find_option(Arena *arena, const Command *command, const char *word, size_t length, Error *error) {
    const char *const typed = arena_format(arena, "%.*s", (int)strcspn(word, "="), word);
    Suggestion suggestion = {.word = typed + strspn(typed, "-")};
    const Option *found = NULL;
    for (size_t group = 0; group <= COMMAND_OPTION_GROUPS; group++) {
        const Option *option = group < COMMAND_OPTION_GROUPS ? command->options[group] : HELP;
        for (; option && option->name; option++) {
            if (word[1] != '-' && strcmp(option->name, suggestion.word) == 0) { // Not -o with the value "utput".
                error_set(error, STATUS_INPUT, "write %s with two dashes: -%s", typed, typed);
                return NULL;
            }
            found = is_spelled(option, word, length) ? option : found;
            suggestion_offer(&suggestion, option->name);
        }
    }
    if (!found) {
        error_set(error, STATUS_INPUT, "%s has no option \"%s\"; %s", command->name, typed,
                  suggestion.best ? arena_format(arena, "did you mean \"--%s\"?", suggestion.best)
                                  : arena_format(arena, "see foldreel %s --help", command->name));
    }
    return found;
}

// Moves `index` past a value that is a word of its own.
static bool parse_option(Arguments *arguments, const Command *command, int count, char *const *words, int *index,
                         Error *error) {
    const char *const word = words[*index];
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word, "=") : 2;
    const Option *const option = find_option(&arguments->arena, command, word, length, error);
    if (!option) {
        return false;
    }
    const char *value = word[length] ? word + length + is_long : NULL;
    if (value && !option->value) {
        return error_input(error, "--%s takes no value", option->name);
    }
    if (!value && option->value) {
        if (++*index == count) {
            return error_input(error, "%s needs a value: %s", word, option->value);
        }
        value = words[*index];
    }
    ARRAY_PUSH(arguments->options, (Given){option, value ? value : ""});
    return true;
}

bool arguments_parse(Arguments *arguments, const Command *command, int count, char *const *words, Error *error) {
    bool options_ended = false;
    for (int i = 0; i < count; i++) {
        if (options_ended || words[i][0] != '-' || !words[i][1]) {
            ARRAY_PUSH(arguments->words, words[i]);
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
        } else if (!parse_option(arguments, command, count, words, &i, error)) {
            return false;
        }
    }
    const size_t given = arguments->words.count;
    if (arguments_value(arguments, "help") || (given >= command->least_words && given <= command->most_words)) {
        return true;
    }
    return error_input(error, "too %s arguments; usage: foldreel %s %s", given < command->least_words ? "few" : "many",
                       command->name, command->usage);
}

void arguments_free(Arguments *arguments) {
    free((void *)arguments->words.items);
    free(arguments->options.items);
    arena_free(&arguments->arena);
}

const char *arguments_value(const Arguments *arguments, const char *name) {
    for (size_t i = arguments->options.count; i-- > 0;) {
        if (strcmp(arguments->options.items[i].option->name, name) == 0) {
            return arguments->options.items[i].value;
        }
    }
    return NULL;
}

const char **arguments_values(Arguments *arguments, const char *name, size_t *count) {
    const char **const values = ARENA_NEW(&arguments->arena, const char *, arguments->options.count);
    *count = 0;
    for (size_t i = 0; i < arguments->options.count; i++) {
        if (strcmp(arguments->options.items[i].option->name, name) == 0) {
            values[(*count)++] = arguments->options.items[i].value;
        }
    }
    return values;
}

static bool read_number(const Arguments *arguments, const char *name, double min, double max, bool whole, double *value,
                        Error *error) {
    const char *const text = arguments_value(arguments, name);
    if (!text) {
        return true;
    }
    char *rest = NULL;
    const double number = strtod(text, &rest);
    if (rest == text || *rest || !(number >= min && number <= max) || (whole && number != floor(number))) {
        return error_input(error, "--%s takes a %snumber from %.15g to %.15g, not \"%s\"", name, whole ? "whole " : "",
                           min, max, text);
    }
    *value = number;
    return true;
}

bool arguments_integer(const Arguments *arguments, const char *name, int min, int max, int *value, Error *error) {
    double number = *value;
    const bool read = read_number(arguments, name, min, max, true, &number, error);
    *value = (int)number;
    return read;
}

bool arguments_number(const Arguments *arguments, const char *name, double min, double max, double *value,
                      Error *error) {
    return read_number(arguments, name, min, max, false, value, error);
}

bool arguments_choice(const Arguments *arguments, const char *name, const char *const *choices, int *index,
                      Error *error) {
    const char *const text = arguments_value(arguments, name);
    char listed[512] = "";
    for (int i = 0; text && choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *index = i;
            return true;
        }
        const size_t used = strlen(listed);
        snprintf(listed + used, sizeof listed - used, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    }
    return !text || error_input(error, "--%s takes %s, not \"%s\"", name, listed, text);
}

static void print_option(const Option *option, FILE *stream) {
    enum { HELP_COLUMN = 28 };
    int used = option->letter ? fprintf(stream, "  -%c, ", option->letter) : fprintf(stream, "      ");
    used += fprintf(stream, "--%s %s", option->name, option->value ? option->value : "");
    fprintf(stream, "%*s%s\n", MAX(HELP_COLUMN - used, 1), "", option->help);
}

void command_print_help(const Command *command, FILE *stream) {
    fprintf(stream, "Usage: foldreel %s %s\n\n%s\n\nOptions:\n", command->name, command->usage, command->summary);
    for (size_t group = 0; group < COMMAND_OPTION_GROUPS; group++) {
        for (const Option *option = command->options[group]; option && option->name; option++) {
            print_option(option, stream);
        }
    }
    print_option(HELP, stream);
    if (command->details) {
        fprintf(stream, "\n%s", command->details);
    }
}

void command_report(const Error *failure, Error *batch) {
    if (failure->message[0] && !interrupt_signal()) { // A signal is reported once, by main.
        error_print(failure);
    }
    *batch = (Error){.status = MAX(batch->status, failure->status)};
}
