// A scene with all that it includes, loaded and timed: either views of one world, or shots that are reels themselves.
// It holds no world and no pixels, and does not change once loaded.
#pragma once

#include "base/file.h"
#include "clip/background.h"
#include "clip/pace.h"

typedef struct View {
    Scene *scene;
    Background background;
    const Json *label; // May be NULL.
} View;

typedef struct Shot {
    struct Reel *reel;
    Ticks start; // On a frame, in the time of the scene that lists it.
    Transition transition;
} Shot;

typedef enum NoticeKind { NOTICE_CAPTION, NOTICE_HEADING, NOTICE_OVERLAY } NoticeKind;

#define NOTICE_FOREVER INT64_MAX

// Text or an image that shows over the picture for a while.
typedef struct Notice {
    NoticeKind kind;
    bool hidden;      // It is only for the subtitles.
    Ticks start, end; // In played time.
    size_t view;      // Whose values it shows, and in whose panel unless the caption is `across`.
    Caption caption;
    const Json *text, *subtitle; // As written. Either may be NULL; only a title has a subtitle.
    const char *spoken;          // A caption's text with its live values as they are at its start.
    const Overlay *overlay;
} Notice;

typedef struct Reel {
    Scene *scene; // Before any view's values.
    ARRAY(View) views;
    ARRAY(Shot) shots;
    ARRAY(Notice) notices; // From back to front.
    ARRAY(Mark) marks;     // In played time, with its shots' marks.
    Pace pace;
    Ticks duration; // As played.
    bool transparent;
    Arena arena;
} Reel;

// The heavy part of a reel of views, which exists only while it is needed. Empty when zeroed.
typedef struct Cast {
    const Reel *reel;
    size_t count;
    struct World **worlds; // For each view.
    Image **pictures;      // Each view's background image, or NULL.
} Cast;

// `first` is given the cast of the first reel of views, so that it need not be made twice.
Reel *reel_load(const Json *root, const Override *overrides, size_t override_count, Inputs *inputs, Cast *first,
                Error *error);
void reel_destroy(Reel *reel);

static inline const ClipFields *reel_fields(const Reel *reel) {
    return reel->scene->extras;
}

// The columns of a frame at which panel `index` begins, or for the count of views at which the last one ends.
static inline int reel_panel_edge(const Reel *reel, size_t index, int width) {
    return (int)((size_t)width * index / reel->views.count);
}

// Call cast_free whatever happens.
bool cast_create(Cast *cast, const Reel *reel, Inputs *inputs, Error *error);
void cast_free(Cast *cast);
