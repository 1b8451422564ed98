// A generated daytime sky with soft clouds.
#pragma once

#include "draw/image.h"

// Opaque. The clouds are sized by the height, so every size of one shape shows the same picture. Thread-safe.
Image *sky_create(int width, int height);
