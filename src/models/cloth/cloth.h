// Rectangular sheets of particles, stepped by XPBD with small steps (Macklin et al., "Small Steps in Physics
// Simulation", 2019). Metres, kilograms and seconds, in world space. Particles are numbered row by row from the bottom
// left. The results have the same bits for any thread count, instruction set and compiler.
#pragma once

#include "models/cloth/obstacle.h"

// None of these depends on the grid.
typedef struct Fabric {
    double density;  // kg/m^2, above 0.
    double stretch;  // Stiffness along the threads in N/m, above 0.
    double shear;    // Stiffness against skewing the weave in N/m, above 0.
    double bend;     // Peirce's bending length: the cube root of rigidity over weight, on Earth.
    double damping;  // How fast neighbours' velocities even out, in m^2/s.
    double friction; // Coulomb's coefficient, against solids and cloth.
    double drag;     // The drag coefficient broadside on. 0 is a vacuum.
} Fabric;

typedef struct ClothDef {
    int columns, rows; // At least 2 each.
    Vec2 size;
    Fabric fabric;
    const Vec3 *positions; // Where each particle starts.
    double stir;           // The speed of a seeded ripple to start with, without which a flat sheet never buckles.
    bool meets_cloth;      // Collides with itself, and with other sheets that do.
    int substeps;          // In each step. 0 chooses enough for the grid, the fabric and the load.
} ClothDef;

typedef struct ClothPin {
    uint32_t particle;
    Vec3 place;
} ClothPin;

typedef struct Cloth Cloth;

Cloth *cloth_create(const ClothDef *def);
void cloth_destroy(Cloth *cloth);

// Holds these particles, each named once, and no others. They reach their places at the end of the next step.
void cloth_hold(Cloth *cloth, const ClothPin *pins, size_t count);

// Samples the air's velocity at a lattice of places on the sheet, for the steps to come. The air is still until then.
// Speeds are capped at CLOTH_FASTEST_WIND.
void cloth_blow(Cloth *cloth, Vec3 (*velocity_at)(const void *context, Vec3 place), const void *context);
#define CLOTH_FASTEST_WIND 40.0

typedef struct ClothStep {
    double seconds; // The same in every step.
    Vec3 gravity;
    const Obstacle *obstacles;
    size_t obstacle_count;
} ClothStep;

// Steps the sheets together. Those that are too far apart to meet are shared between threads.
void cloth_step(Cloth *const *cloths, size_t count, const ClothStep *step);

// False once the numbers have overflowed, after which the sheet no longer moves.
bool cloth_is_sound(const Cloth *cloth);

// Whether the sheet is so deep in the solid, at its first pose, that pushing it out would tear it.
bool cloth_is_caught(const Cloth *cloth, const Obstacle *obstacle);

// Every particle's place, from the start of the last step (`blend` 0) to its end (1).
void cloth_positions(const Cloth *cloth, double blend, Vec3 *positions);

typedef struct Strain {
    double mean, largest;
} Strain;

// |length / rest - 1| over the edges of mesh_grid's triangles. `each` may be NULL; otherwise it gets the mean of the
// edges at each particle.
Strain cloth_strain(const Cloth *cloth, const Vec3 *positions, float *each);
