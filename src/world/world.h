// A scene's objects, camera, light and wind at some time. It is used by one thread at a time.
#pragma once

#include "objects/object.h"

// The object types, camera, light and wind. The caller may add `verbs` and `extras`.
SceneRules world_rules(void);

typedef struct World World;

// Loads assets and finds every error that can be found without stepping. `scene` and `inputs` outlive the world.
World *world_create(const Scene *scene, Inputs *inputs, Error *error);
void world_destroy(World *world);

// The scene's own, or the default.
Ticks world_duration(const World *world);

// Makes these worlds' automatic cameras frame all their motions alike. Call before drawing any of them.
void world_share_framing(World *const *worlds, size_t count);

// Makes an automatic camera keep the objects out of that share of the picture's height, at the top. Call before
// drawing.
void world_leave_headroom(World *world, double share);

// Steps to `time`, drawing nothing. Time never goes back: make a new world for that.
bool world_advance(World *world, Ticks time, Error *error);

// Clears the list and fills it with the present time's picture. The world must outlive the drawing of the list.
bool world_draw(World *world, int width, int height, Quality quality, DrawList *list, Error *error);

// The present geometry of the scene's object number `index`, into a zeroed snapshot that the caller frees.
bool world_snapshot(World *world, size_t index, Snapshot *snapshot, Error *error);

// Writes the present state in a format that a kind defines, chosen by the path's extension. An error unless exactly
// one object has that format.
bool world_write(World *world, const char *path, FILE *stream, Error *error);

// An object's named number at any time. False when there is no such object or name.
bool world_value(const World *world, const char *id, const char *name, Ticks time, double *value);
