// The geometry of the "curl" transition: a whole picture peeled away like a page, from its bottom right corner.
#pragma once

#include "draw/draw_list.h"

// Fills an empty list for a frame of the page's size. At a progress of 0 it shows the page exactly, and at 1 nothing.
// What the page has left is transparent but for its shadow.
void page_turn_draw(DrawList *list, Image *page, double progress);
