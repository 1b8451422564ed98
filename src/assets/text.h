// Text as pixels. It is never read as markup, and the fonts and settings of the system do not change it.
#pragma once

#include "base/error.h"
#include "draw/image.h"

enum { TEXT_LONGEST = 20000 }; // Bytes.

typedef enum TextAlign { TEXT_LEFT, TEXT_CENTER, TEXT_RIGHT } TextAlign;

typedef struct TextStyle {
    const char *font; // The path of a font file, tried before DejaVu Sans for each character. May be NULL.
    double size;      // Of the em, in pixels.
    Color color;
    bool bold;
    TextAlign align; // Of the lines within the block.
    double wrap;     // The widest line, in pixels; 0 for no wrapping. A word that is wider is broken.
    double leading;  // From one baseline to the next, in ems; 0 for the font's own.
} TextStyle;

// All are thread-safe. They fail for text that is not UTF-8, is too long, or has a character that no font has (it is
// named), and with STATUS_ENVIRONMENT when DejaVu Sans is not installed.

// The size of the block, in pixels: its widest line, and all its lines. Line breaks are the same at every scale.
bool text_measure(const char *text, const TextStyle *style, double *width, double *height, Error *error);

// The factor, at most 1, by which `style->size` must be multiplied for no word to be broken.
bool text_word_scale(const char *text, const TextStyle *style, double *scale, Error *error);

// Measures the block after making `style->size` smaller, if need be, until it is at most `room` pixels high.
bool text_fit(const char *text, TextStyle *style, double room, double *width, double *height, Error *error);

// Draws the block over an image that is not shared yet, with its top left corner at (x, y).
bool text_draw(Image *image, double x, double y, const char *text, const TextStyle *style, Error *error);

// A card of one colour with the text in its middle, made smaller than `style->size` if it would not fit between the
// margins. `style->wrap` is not used.
Image *text_card(int width, int height, Color paper, const char *text, const TextStyle *style, Error *error);
