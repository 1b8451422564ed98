#include "base/deferred.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/suggest.h"
#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

extern const Command RENDER_COMMAND, BOOK_COMMAND, FLAG_COMMAND, MORPH_COMMAND, NEW_COMMAND, SHEET_COMMAND,
    VALIDATE_COMMAND, CHECK_COMMAND, EXPORT_COMMAND, JOIN_COMMAND, SCHEMA_COMMAND, DOCTOR_COMMAND;

// In the order of the help.
static const Command *const COMMANDS[] = {&RENDER_COMMAND, &BOOK_COMMAND,  &FLAG_COMMAND,     &MORPH_COMMAND,
                                          &NEW_COMMAND,    &SHEET_COMMAND, &VALIDATE_COMMAND, &CHECK_COMMAND,
                                          &EXPORT_COMMAND, &JOIN_COMMAND,  &SCHEMA_COMMAND,   &DOCTOR_COMMAND};

static void print_overview(FILE *stream) {
    fputs("foldreel renders books, origami, flags, cloth and morphs from a JSON timeline, with no display or GPU.\n\n"
          "Usage: foldreel COMMAND [arguments]\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        fprintf(stream, "  %-10s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    fputs("\nTo begin:\n  foldreel new flag && foldreel render flag.json\n\n"
          "`foldreel COMMAND --help` gives a command's options, and `foldreel --version` the version.\n"
          "Exit status: 0 done; 1 check found a difference; 2 bad usage or input; 3 the environment or a write "
          "failed.\n",
          stream);
}

static const Command *find_command(const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(COMMANDS[i]->name, name) == 0) {
            return COMMANDS[i];
        }
        suggestion_offer(&suggestion, COMMANDS[i]->name);
    }
    if (file_has_extension(name, ".json")) {
        error_set(error, STATUS_INPUT, "a command comes first; did you mean \"foldreel render %s\"?", name);
    } else {
        error_set(error, STATUS_INPUT, "unknown command \"%s\"%s", name,
                  suggestion.best ? suggestion_text(&suggestion) : "; see foldreel --help");
    }
    return NULL;
}

static bool run_command(const Command *command, int count, char *const *words, Error *error) {
    Arguments arguments = {0};
    bool done = arguments_parse(&arguments, command, count, words, error);
    if (done && arguments_value(&arguments, "help")) {
        command_print_help(command, stdout);
    } else if (done) {
        done = command->run(&arguments, error);
    }
    arguments_free(&arguments);
    return done;
}

static bool run(int count, char *const *words, Error *error) {
    if (count == 0) {
        print_overview(stderr);
        *error = (Error){.status = STATUS_INPUT};
        return false;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("foldreel " FOLDREEL_VERSION);
        return true;
    }
    const bool help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 || strcmp(words[0], "help") == 0;
    if (help && count == 1) {
        print_overview(stdout);
        return true;
    }
    const Command *const command = find_command(words[help], error);
    if (command && help) {
        command_print_help(command, stdout);
        return true;
    }
    return command && run_command(command, count - 1, words + 1, error);
}

static void out_of_memory(void) {
    fputs("foldreel: error: out of memory\n", stderr);
    _exit(STATUS_ENVIRONMENT);
}

static void library_missing(const Error *error) {
    error_print(error);
    _exit(STATUS_ENVIRONMENT);
}

// Pango and librsvg read these without being asked, and would choose other letter shapes or other text.
static void forget_language(void) {
    static const char *const NAMES[] = {"LANGUAGE", "PANGO_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        unsetenv(NAMES[i]);
    }
}

int main(int count, char **words) {
    forget_language();
    memory_on_exhaustion(out_of_memory);
    deferred_on_failure(library_missing);
    interrupt_watch();
    Error error = {0};
    const bool done = run(count - 1, words + 1, &error) &&
                      ((fflush(stdout) == 0 && !ferror(stdout)) ||
                       error_environment(&error, "cannot write to standard output: %s", strerror(errno)));
    if (done) {
        return STATUS_DONE;
    }
    const int stopped_by = interrupt_signal();
    if (stopped_by) {
        interrupt_check(&error); // Whatever failed, this is why.
    }
    if (error.message[0]) {
        error_print(&error);
    }
    if (stopped_by) {
        // Dying of the signal, with everything now cleaned up, is what makes a shell stop its own loop too.
        signal(stopped_by, SIG_DFL);
        raise(stopped_by);
    }
    return error.status ? (int)error.status : STATUS_ENVIRONMENT;
}
