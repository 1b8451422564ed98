// The pages of PDF files, through Poppler.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "draw/image.h"

// Keeps the last file that it read open. Thread-safe: its users take turns. Errors name the file.
typedef struct PdfReader PdfReader;

PdfReader *pdf_reader_create(void);
void pdf_reader_destroy(PdfReader *reader);

// The libraries that draw pages, with their versions. Release with free().
char *pdf_libraries(void);

// Fails for a file that is missing, damaged, has no pages or needs a password.
bool pdf_count(PdfReader *reader, const char *path, int *pages, Error *error);

// In points, as a viewer shows it. Pages count from 0.
bool pdf_measure(PdfReader *reader, const char *path, int page, Vec2 *size, Error *error);

// The whole page on white paper, filling the image.
Image *pdf_draw(PdfReader *reader, const char *path, int page, int width, int height, Error *error);
