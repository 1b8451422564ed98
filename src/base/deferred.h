// Large libraries are loaded when one of their functions is first called. scripts/defer writes the stand-ins.
#pragma once

#include "base/error.h"

typedef struct Deferred {
    void *_Atomic address; // Where the stand-in jumps.
    const char *name, *library;
} Deferred;

// Their file names, ending with NULL. The array's address is NULL in a build that defers none.
extern const char *const DEFERRED_LIBRARIES[] __attribute__((weak));

// Called when a library or a function is missing, and must not return. Without one, the process aborts.
void deferred_on_failure(void (*handler)(const Error *error));

// Loads the library, and stores and returns the function's address. Thread-safe.
void *deferred_find(Deferred *function);
