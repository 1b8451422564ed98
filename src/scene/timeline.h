// Reads the actions, decides when each starts, and hands them to their objects.
#pragma once

#include "scene/scene.h"

// `objects` is the scene's own, followed by its camera, light and wind. `timeline` is a list of `const Json *`.
bool timeline_read(Scene *scene, const SceneRules *rules, ObjectDef *objects, size_t object_count, List timeline,
                   Error *error);
