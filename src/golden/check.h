// Compares scenes' frames with their goldens, or brings the goldens up to date.
#pragma once

#include "clip/clip.h"
#include "golden/store.h"

// Lasts for a whole batch.
typedef struct Check {
    const char *golden;
    const char *report; // May be NULL.
    bool update;
    const Tolerance *tolerance; // The user's own, which holds in every environment. May be NULL.
    Renderer *renderer;
    const char *environment;
    const char *other_environment; // The last one for which the measured tolerance was used, or NULL.
    Outcomes outcomes;
} Check;

typedef struct CheckedScene {
    const char *name, *path;
    const char *command; // Checks this scene alone.
    Clip *clip;
    const Inputs *inputs;
} CheckedScene;

// Adds the outcomes, and the report's pictures. False only if the scene could not be checked to its end.
bool check_scene(Check *check, const CheckedScene *scene, Error *error);

// Looks at the goldens of scenes other than these, of which there is at least one. They are orphans if their scene's
// file is gone, or if `all` says that there are no other scenes.
bool check_other_scenes(Check *check, const CheckedScene *scenes, size_t count, bool all, Error *error);

// Does what the check that wrote `check->report` would have done with --update, for the named scenes or for all.
bool check_accept(Check *check, const char *const *scenes, size_t count, Error *error);
