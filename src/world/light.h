// The scene's one light.
#pragma once

#include "draw/draw_list.h"
#include "scene/scene.h"

extern const ObjectType LIGHT_TYPE;

bool light_check(const ObjectDef *def, Error *error);
Light light_at(const ObjectDef *def, Ticks time);
