// The sphere of directions, cut into cells by a grid on each face of a cube round it.
#pragma once

#include "base/memory.h"
#include "base/vector.h"

#include <stdint.h>

// Cells with consecutive numbers, from `first` up to but not including `end`.
typedef struct CellRun {
    uint32_t first, end;
} CellRun;

typedef ARRAY(CellRun) CellRuns;

// `side` is the number of cells along each edge of the cube.
static inline size_t cube_map_size(int side) {
    return 6 * (size_t)side * (size_t)side;
}

// The direction is not zero.
uint32_t cube_map_cell(int side, Vec3 direction);

// Replaces `runs` with cells that cover, once each and whatever the rounding, all directions d for which
// d . wall <= 0 for every one of the unit vectors `walls`.
void cube_map_cover(int side, const Vec3 *walls, size_t wall_count, CellRuns *runs);
