// What is known of each golden in a scene's folder: what it was made from, and by what.
#pragma once

#include "base/file.h"
#include "render/renderer.h"
#include "scene/field.h"

#define MANIFEST_NAME "manifest.json"

typedef struct Record {
    const Json *source;
    const char *name; // The mark's.
    double seconds;
    const char *inputs, *geometry, *pixels; // Hashes.
    const char *foldreel, *environment;
} Record;

// Empty when zeroed. Its text lives in an arena.
typedef struct Manifest {
    const Json *source; // NULL when there is no file.
    int version;
    const char *scene; // Its file, as seen from the golden folder.
    List frames;       // Of Record.
    JsonIndex names, pictures;
} Manifest;

// A file that is not there gives an empty manifest.
bool manifest_read(Arena *arena, const char *path, Manifest *manifest, Error *error);
bool manifest_parse(Arena *arena, const Json *root, Manifest *manifest, Error *error);

// Leaves the file alone if it would not change.
bool manifest_write(const char *path, const char *scene, List frames, Error *error);

// NULL when there is none.
const Record *manifest_find(const Manifest *manifest, const char *name);

// Whether a golden had these pixels.
bool manifest_has_picture(const Manifest *manifest, const char *pixels);

const char *manifest_hash(Arena *arena, uint64_t hash);

// All that may change a pixel by a level: Mesa, its compiler, and the processor with the instructions that it may use.
const char *manifest_environment(Arena *arena, const Renderer *renderer);

// The same for a scene with these inputs. Releases of Poppler and Cairo draw a PDF's text differently, so for a scene
// that reads one, they are named too.
const char *manifest_scene_environment(Arena *arena, const char *environment, const Inputs *inputs);
