// A reel while it plays. Its work has two halves that may run on two threads, some frames apart:
// planning steps the worlds and fills a slate, and shooting turns the slate into pixels on the renderer's thread.
#pragma once

#include "clip/sprites.h"
#include "clip/transition.h"

typedef struct Screen Screen;

typedef struct Take {
    Cast cast;
    Ticks time;                   // Played.
    struct Take *shot, *outgoing; // Of a reel of shots. The second exists during a transition.
    const Transition *transition;
    double progress;
    SpriteCache sprite_cache;
    Screen *screen; // The shooting half's own.
} Take;

// What one take shows in one picture.
typedef struct Setup {
    Take *take;
    DrawList **lists; // For each view; NULL for one with no objects.
    const struct Setup *shot, *outgoing;
    const Transition *transition;
    double progress;
    size_t first_sprite, sprite_count; // In the slate.
} Setup;

// All that one picture needs. Empty when zeroed.
typedef struct Slate {
    const Setup *root;
    ARRAY(Take *) retired; // Earlier slates may still use them, so the shooting half destroys them.
    ARRAY(DrawList *) lists;
    size_t lists_used;
    Sprites sprites;
    Arena arena;
} Slate;

// What every take of a clip shares.
typedef struct Studio {
    int width, height;
    Quality quality;
    Inputs *inputs;
    Cast spare; // Left from loading, for the take that wants it.
} Studio;

// Brings `*take`, which may be NULL, to a played time of the reel. It is replaced if it is past that time.
bool take_seek(Take **take, const Reel *reel, Ticks time, Studio *studio, Slate *slate, Error *error);

// Adds what the take now shows to the slate.
const Setup *take_plan(Take *take, const Studio *studio, Slate *slate, Error *error);

// The rest belong to the renderer's thread.

const Frame *setup_shoot(const Setup *setup, const Slate *slate, const Studio *studio, Renderer *renderer,
                         Error *error);

// Both accept NULL.
void take_destroy(Take *take);
void screen_destroy(Screen *screen);

// Destroys the takes that it retired, and empties it for another picture.
void slate_clear(Slate *slate);
void slate_free(Slate *slate);
