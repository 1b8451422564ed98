// A contact sheet: a clip's pictures at some moments, in labelled rows.
#pragma once

#include "clip/clip.h"

enum { SHEET_MOST_PICTURES = 400, SHEET_LONGEST_SIDE = 16000 };

typedef struct Sheet {
    const Mark *moments; // In the order shown. One that has no name is labelled with its time alone.
    size_t count;
    int columns; // 0 for as many as suit a page.
    bool labels;
} Sheet;

// Each picture has the clip's size. The paper is white, or transparent if the clip is.
Image *sheet_draw(const Sheet *sheet, Clip *clip, Renderer *renderer, Error *error);
