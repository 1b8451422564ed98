#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, Status status, const char *format, ...) {
    Error fresh = {.status = status}; // The arguments may point into the old message.
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void error_prefix(Error *error, const char *format, ...) {
    char joined[2 * sizeof error->message + 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(joined, sizeof error->message, format, arguments);
    va_end(arguments);
    const size_t length = strlen(joined);
    snprintf(joined + length, sizeof joined - length, ": %s", error->message);
    memcpy(error->message, joined, sizeof error->message - 1);
}

void error_print(const Error *error) {
    fprintf(stderr, "%s: error: %s\n", error->place[0] ? error->place : "foldreel", error->message);
}

static _Atomic bool muted;

void error_mute_notes(bool mute) {
    muted = mute;
}

void error_note(const char *format, ...) {
    if (muted) {
        return;
    }
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "foldreel: note: %s\n", message);
}
