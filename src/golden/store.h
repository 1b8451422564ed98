// The golden folder: a folder for each scene, with a PNG for each frame and a manifest.
#pragma once

#include "base/file.h"
#include "golden/manifest.h"
#include "golden/outcome.h"

// FOLDER/SCENE and FOLDER/SCENE/FRAME.png. What a file's name cannot safely hold is written as %XX.
const char *store_folder(Arena *arena, const char *folder, const char *scene);
const char *store_picture(Arena *arena, const char *folder, const char *scene, const char *frame);
const char *store_manifest(Arena *arena, const char *folder, const char *scene);

// A folder's entries as a list of paths in order, without hidden ones. Empty if it cannot be read.
List store_list(Arena *arena, const char *folder);

// NULL, with the outcome's verdict and message set, for a golden that is missing or cannot be used.
Image *store_load(Arena *arena, const char *path, Outcome *outcome);

// Whether the file is a picture with this hash.
bool store_holds(Arena *arena, const char *path, const char *pixels);

// A scene's goldens and what is known of them.
typedef struct Shelf {
    const char *folder, *scene;
    Manifest manifest;
} Shelf;

// Reports each PNG on the shelf that is not among `frames`, a list of Record. If `remove` is set, those that the
// manifest knows by name or by pixels are removed instead: nothing else is ours to remove.
bool store_sweep_frames(Arena *arena, const Shelf *shelf, List frames, bool remove, Outcomes *outcomes, Error *error);

// Removes a scene's goldens and manifest, and its folder if that empties it.
bool store_remove_scene(Arena *arena, const Shelf *shelf, Outcomes *outcomes, Error *error);

// The path of a scene's file as a manifest records it.
const char *store_scene_path(Arena *arena, const char *folder, const char *path);
