// What a scene file says about the clip round its world.
#pragma once

#include "scene/scene.h"

// Three rows of three, from the top left.
typedef enum Place { PLACE_TOP = 1, PLACE_CENTER = 4, PLACE_BOTTOM = 7 } Place;

// The start of a caption and of an overlay.
typedef struct Mount {
    const Json *source;
    int place;
    Vec2 offset;
    Ticks fade;
} Mount;

typedef struct Caption {
    Mount mount;
    const char *text;
    double size;
    Color color, backing;
    bool bold, across;
    Path font;
} Caption;

typedef struct Overlay {
    Mount mount;
    Path image;
    double height, opacity;
    Color color, backing;
} Overlay;

typedef enum GradientShape { GRADIENT_LINEAR, GRADIENT_RADIAL } GradientShape;

typedef struct Gradient {
    const Json *source;
    int gradient;
    List colors; // Of Color.
    double angle;
    Vec2 center;
} Gradient;

typedef struct BackgroundField {
    Path name; // Of a colour or a file.
    List colors;
    Gradient gradient;
} BackgroundField;

typedef struct ViewField {
    const Json *source;
    const char *label;
    const Json *set;
} ViewField;

typedef struct TimeField {
    Ticks seconds;
    const char *mark; // NULL when seconds are given.
} TimeField;

typedef struct Hold {
    const Json *source;
    TimeField at;
    Ticks length;
    const char *caption;
} Hold;

typedef struct SlowMotion {
    const Json *source;
    TimeField from, to;
    double speed;
} SlowMotion;

typedef struct ClipFields {
    const Json *source;
    BackgroundField background;
    const char *title, *subtitle;
    Color text_color;
    Path font;
    bool captions;
    List overlays; // Of Overlay.
    List views;    // Of ViewField.
    List shots;    // Of const Json *.
    TimeField start;
    List holds;       // Of Hold.
    List slow_motion; // Of SlowMotion.
    Path audio;
} ClipFields;

typedef enum TransitionType { TRANSITION_CUT, TRANSITION_FADE, TRANSITION_CURL } TransitionType;

typedef struct Transition {
    const Json *source;
    int type;
    Ticks length;
} Transition;

// The keys of a shot that are not a scene's.
typedef struct ShotFields {
    const Json *source;
    Path scene;
    const Json *set;
    Transition transition;
} ShotFields;

enum { MOST_SHOTS = 2000 };

extern const FieldTable SHOT_TABLE;
extern const Verb VERB_CAPTION, VERB_OVERLAY;

// A caption with no text and every other field at its default.
Caption caption_default(const Json *source);
