// One object's exact geometry at a moment: what `export` writes and what the geometry hash covers.
#pragma once

#include "base/pose.h"
#include "draw/mesh.h"

typedef struct SnapshotPart {
    const char *name; // What follows "ID/" in the export, or NULL for the object itself.
    size_t vertex_count, triangle_count;
    const Vec3 *positions; // In world space.
    const Vec2 *uvs;       // May be NULL.
    const Triangle *triangles;
} SnapshotPart;

typedef struct SnapshotFigure {
    const char *name;
    double value;
} SnapshotFigure;

// Empty when zeroed. What the parts point to is in the arena, or lives as long as the object.
typedef struct Snapshot {
    const char *id;
    Pose pose;
    ARRAY(SnapshotPart) parts;
    ARRAY(SnapshotFigure) figures; // More members for the JSON export, such as "mean_strain".
    Arena arena;
} Snapshot;

// Adds a copy of a mesh, placed by `pose`.
void snapshot_add_mesh(Snapshot *snapshot, const char *name, const Mesh *mesh, Pose pose);

// Of the positions and triangles.
uint64_t snapshot_hash(const Snapshot *snapshot);

void snapshot_free(Snapshot *snapshot);
