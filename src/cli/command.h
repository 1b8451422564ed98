// A command is a file, command_NAME.c, that defines NAME_COMMAND with its own options and help.
#pragma once

#include "base/memory.h"

#include <stdio.h>

typedef struct Option {
    const char *name;  // Without its dashes.
    const char *value; // What the help calls its value, such as "WxH". NULL for a switch.
    const char *help;  // One line.
    char letter;       // Its short form, or 0.
} Option;

typedef struct Given {
    const Option *option;
    const char *value;
} Given;

// What followed the command's name. Empty when zeroed.
typedef struct Arguments {
    ARRAY(const char *) words; // Those that are not options.
    ARRAY(Given) options;      // In the order given.
    Arena arena;               // For what a command makes of them.
} Arguments;

enum { COMMAND_OPTION_GROUPS = 6 };

typedef struct Command {
    const char *name;
    const char *usage;   // What follows the name, such as "SCENE... [options]".
    const char *summary; // One line, for the list of commands.
    const char *details; // Whole lines for its own help, such as examples. May be NULL.
    size_t least_words;
    size_t most_words;                            // SIZE_MAX for any number.
    const Option *options[COMMAND_OPTION_GROUPS]; // Each ends with a zeroed option.
    // A failure's error is printed by the caller and gives the exit status. A command that has already said all that
    // there is to say leaves the message empty.
    bool (*run)(Arguments *arguments, Error *error);
} Command;

// Takes "--name value", "--name=value" and "-n value" anywhere before a "--". Every command has the switch "help".
bool arguments_parse(Arguments *arguments, const Command *command, int count, char *const *words, Error *error);
void arguments_free(Arguments *arguments);

// The last value given ("" for a switch), or NULL.
const char *arguments_value(const Arguments *arguments, const char *name);

// Every value given, in the arguments' arena.
const char **arguments_values(Arguments *arguments, const char *name, size_t *count);

// These leave the result alone when the option is absent. `choices` ends with NULL.
bool arguments_integer(const Arguments *arguments, const char *name, int min, int max, int *value, Error *error);
bool arguments_number(const Arguments *arguments, const char *name, double min, double max, double *value,
                      Error *error);
bool arguments_choice(const Arguments *arguments, const char *name, const char *const *choices, int *index,
                      Error *error);

void command_print_help(const Command *command, FILE *stream);

// For a batch that goes on past failures: prints one, and raises `batch`'s status to its own with no message.
void command_report(const Error *failure, Error *batch);
