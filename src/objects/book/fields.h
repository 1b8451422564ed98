// A book and its actions as the user writes them.
#pragma once

#include "assets/text.h"
#include "objects/material.h"

typedef enum Paper { PAPER_PAPER, PAPER_PLASTIC, PAPER_BOARD } Paper;
typedef enum Layout { LAYOUT_SPREAD, LAYOUT_SINGLE } Layout;
typedef enum Binding { BINDING_LEFT, BINDING_RIGHT, BINDING_TOP } Binding;
typedef enum Arrangement { ARRANGEMENT_STACK, ARRANGEMENT_ROW, ARRANGEMENT_GRID } Arrangement;
typedef enum Corner { CORNER_TOP, CORNER_MIDDLE, CORNER_BOTTOM } Corner;

typedef struct TextPageFields {
    const Json *source;
    const char *text;
    double size;
    Color color, background;
    TextAlign align;
    bool bold;
    Path font;
} TextPageFields;

// One of the two is set.
typedef struct PageEntry {
    Path path;
    TextPageFields text;
} PageEntry;

// At most one is set.
typedef struct PagesField {
    Path path;
    List entries;
    int samples;
} PagesField;

typedef struct BookSettings {
    Placement placement;
    PagesField pages;
    const char *range;
    Vec2 size;
    double thickness;
    Paper paper, cover;
    Layout layout;
    Binding binding;
    Mix arrangement;
    int open;
    double gutter;
    bool cone, finger;
    Material material;
} BookSettings;

typedef struct DragFields {
    const Json *source;
    List path; // Of Vec2.
    bool hold;
} DragFields;

typedef struct TurnFields {
    const Json *source;
    int leaves;
    Corner corner;
} TurnFields;

extern const FieldTable BOOK_TABLE;
extern const Verb VERB_DRAG, VERB_TURN;
