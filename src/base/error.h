// Diagnostics. A function that can fail returns false or NULL and fills the caller's Error.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// The program's exit statuses.
typedef enum Status {
    STATUS_DONE = 0,
    STATUS_DIFFERENT = 1,   // `check` found a difference.
    STATUS_INPUT = 2,       // Bad usage or input.
    STATUS_ENVIRONMENT = 3, // The environment or a write failed.
} Status;

// Owns its text, so it outlives whatever it is about.
typedef struct Error {
    Status status;
    char place[1024]; // "scene.json:12:7", or empty.
    char message[2048];
} Error;

void error_set(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);

// These fill the error and have the value false, for `return error_input(error, ...)`.
#define error_input(error, ...) (error_set((error), STATUS_INPUT, __VA_ARGS__), error_failed())
#define error_environment(error, ...) (error_set((error), STATUS_ENVIRONMENT, __VA_ARGS__), error_failed())

// Visible to the static analyser, which does not follow variadic calls.
static inline bool error_failed(void) {
    return false;
}

// Puts "CONTEXT: " before the message.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Writes "PLACE: error: MESSAGE" to stderr.
void error_print(const Error *error);

// Writes "foldreel: note: ..." to stderr, for something the user should know that is no failure.
void error_note(const char *format, ...) PRINTF_LIKE(1);

// Turns notes off or on, around work that is done twice.
void error_mute_notes(bool mute);
