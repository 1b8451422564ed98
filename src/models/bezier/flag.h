// A flag as bicubic Bezier patches. Its shape is a function of a Flight alone.
// At rest it would fill `size` in the XY plane, centred on the origin, with its hoist on the -X edge.
#pragma once

#include "models/bezier/flight.h"
#include "models/bezier/ripples.h"

enum { FLAG_MOST_PATCHES = RIPPLES_MOST_ROWS - 3, FLAG_MOST_WAVES = RIPPLES_MOST_WAVES };

typedef struct FlagWave {
    double wavelength; // Along a row, in widths of the flag. Positive.
    double amplitude;  // The steepest that it tilts the cloth in a strong wind, in radians.
    double slant;      // Of its crests from upright, in radians under pi / 2. Positive leans their tops to the pole.
    double speed;      // Against Flight.travel.
    double phase;      // In turns.
} FlagWave;

typedef struct FlagDef {
    Vec2 size;
    int patches_x, patches_y; // 1 to FLAG_MOST_PATCHES.
    int samples;              // Mesh cells along each side of a patch.
    double clearance;         // The pole's radius. Folds begin outside it.
    size_t wave_count;        // Up to FLAG_MOST_WAVES.
    FlagWave waves[FLAG_MOST_WAVES];
    // The phases at the end of a loop, or zeros. Each wave's speed is nudged to fit a whole number of turns in them.
    double loop_travel, loop_roll;
} FlagDef;

// Points row by row from the bottom left.
typedef struct FlagGrid {
    size_t columns, rows;
    const Vec3 *points;
} FlagGrid;

typedef struct FlagSurface FlagSurface;

// Number `index` of a family of ever finer waves that look natural together.
FlagWave flag_natural_wave(size_t index);

FlagSurface *flag_create(const FlagDef *def);
void flag_destroy(FlagSurface *flag);

Vec2 flag_size(const FlagSurface *flag);

// Takes the shape, and returns the mesh's vertices, which last until the next call. Allocates nothing.
FlagGrid flag_shape(FlagSurface *flag, Flight flight);

// The Bezier points of the last shape: 3 patches + 1 each way, with neighbours sharing their borders.
FlagGrid flag_control_points(FlagSurface *flag);

// A vertex's place on the flat sheet, 0 to 1. Many patches are spaced closer at the hoist and the hems, where folds
// are tightest.
Vec2 flag_place(const FlagSurface *flag, size_t column, size_t row);
