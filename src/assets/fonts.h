// The fonts that text may use: DejaVu Sans and the files that a scene names, never those that happen to be installed.
#pragma once

#include "base/error.h"

#include <pango/pangocairo.h>

typedef struct Fonts {
    PangoFontMap *map;
    PangoContext *context; // Without hinting, and in one language whatever the locale.
    char *families;        // In order of preference, for a font description.
} Fonts;

// Pango's objects are used by one thread at a time. Hold the lock from fonts_find until done with what it gave.
void fonts_lock(void);
void fonts_unlock(void);

// `path` may be NULL. The result lives as long as the process.
const Fonts *fonts_find(const char *path, bool bold, Error *error);
