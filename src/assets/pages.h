// The pages of a book, from images, folders, PDFs, text or built-in samples. They are drawn when they are asked for.
#pragma once

#include "assets/text.h"
#include "base/file.h"
#include "base/vector.h"

enum { PAGES_MOST = 20000, PAGES_LONGEST_SIDE = 4096 };

// Pages count from 0. Building is for one thread; from pages_check on, any may use it.
typedef struct Pages Pages;

Pages *pages_create(void);
void pages_destroy(Pages *pages);

// Appends an image, a PDF or a folder, and adds what it reads to `inputs`. Only images' headers are read.
bool pages_add_path(Pages *pages, const char *path, Inputs *inputs, Error *error);

// `style.size` is a fraction of the page's height. The text and the font's path must outlive the pages.
bool pages_add_text(Pages *pages, const char *text, TextStyle style, Color paper, Error *error);

bool pages_add_samples(Pages *pages, int count, Error *error);

// Keeps the pages that a text such as "1,4-7,10-" names, counting from 1, in its order.
bool pages_select(Pages *pages, const char *range, Error *error);

int pages_count(const Pages *pages);

// Width over height of the first page that has a shape of its own, or else 3/4.
bool pages_shape(Pages *pages, double *shape, Error *error);

// Reads pages `first` to `last` in full, so that a broken one is found before it is needed.
bool pages_check(Pages *pages, int first, int last, Error *error);

// How many texels high to draw a page on a leaf of this shape that is seen `pixels` high: a step of a ladder, and no
// more than an image has.
int pages_fitted_height(const Pages *pages, int page, double shape, double pixels);

// An opaque picture of white paper with the page fitted in its middle. It is the caller's to change.
Image *pages_draw(Pages *pages, int page, int width, int height, Error *error);
