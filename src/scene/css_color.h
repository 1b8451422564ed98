// Colours as CSS writes them: #rgb, #rgba, #rrggbb, #rrggbbaa, or a name in any letter case.
#pragma once

#include "base/color.h"
#include "base/error.h"

bool css_color_parse(const char *text, Color *color, Error *error);
