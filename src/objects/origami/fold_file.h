// The FOLD format of Demaine, Ku and Lang, version 1.2.
#pragma once

#include "models/fold/paper.h"
#include "json/json.h"

// Keys of our own: where a folded frame's vertices are on the sheet, the face of the frame before that each face was
// part of, and the step that made each edge.
#define FOLD_SHEET_KEY "vertices_foldreel:sheet"
#define FOLD_PARENT_KEY "faces_foldreel:parent"
#define FOLD_STEP_KEY "edges_foldreel:step"

// Builds paper from one frame of a parsed file; negative frames count from the end. The sheet's longer side becomes
// `span`. A `span` of 0 keeps the size of a file in metres, and otherwise means 1. `paper` starts zeroed, and the
// caller frees it whatever the result.
bool fold_file_read(const Json *root, int frame, double span, Paper *paper, Error *error);

// Writes the crease pattern of `last` as the key frame, and a folded frame for each of the states, which came from one
// sheet in this order. The caller checks the stream.
bool fold_file_write(FILE *stream, const Paper *last, const Paper *const *states, size_t count, Error *error);
