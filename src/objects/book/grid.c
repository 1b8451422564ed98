#include "objects/book/strips.h"

enum { MOST_LINES = 256 };

// The gap after a line that is `near` from one end of the spine and `far` from the other, all in widths. A taut cone
// turns the paper by ten radians for each radian about its apex, and a chord across a third of a radian is 0.5% short.
static double line_gap(LeafUse use, double near, double far, double least) {
    if (use != LEAF_IS_DRAGGED) {
        return use == LEAF_RESTS ? 0.25 : MAX(1.0 / 32, near / 24);
    }
    return MIN(MAX(0.085 * near, least), MIN(0.022 * far, MAX(0.023, (near - 0.5) / 24)));
}

// From 0 to `length`, across the leaf or from its edge to its middle. Returns how many gaps there are.
static int space_lines(double *lines, LeafUse use, Vec2 size, bool across) {
    const double height = size.y / size.x, length = across ? 1 : height / 2;
    int gaps = 0;
    for (lines[0] = 0; lines[gaps] < length * (1 - 1e-9) && gaps + 1 < MOST_LINES; gaps++) {
        const double near = lines[gaps];
        const double far = across ? vec2_length((Vec2){near, height / 2}) : height - near;
        lines[gaps + 1] = near + line_gap(use, near, far, across ? 0.0007 : 0.002);
    }
    for (int i = 0; i <= gaps; i++) {
        lines[i] = lines[i] / lines[gaps] * (across ? size.x : size.y / 2);
    }
    return gaps;
}

LeafMesh leaf_grid(Arena *arena, Vec2 size, LeafUse use) {
    const double half = size.y / 2;
    double across[MOST_LINES], inward[MOST_LINES];
    const int columns = space_lines(across, use, size, true) + 1, middle = space_lines(inward, use, size, false);
    LeafMesh mesh = {.flat = ARENA_RAW(arena, Vec2, (size_t)(columns * (2 * middle + 1))),
                     .triangles = ARENA_RAW(arena, Triangle, (size_t)(4 * middle * (columns - 1)))};
    for (int row = 0; row <= 2 * middle; row++) {
        const double y = row < middle ? inward[row] - half : half - inward[2 * middle - row];
        for (int column = 0; column < columns; column++) {
            const uint32_t here = (uint32_t)mesh.vertex_count++, above = here + (uint32_t)columns;
            mesh.flat[here] = (Vec2){across[column], y};
            if (row < 2 * middle && column + 1 < columns) {
                // Diagonals point at the nearer end of the spine, as the rulings do where they are crowded.
                const bool rising = row < middle;
                mesh.triangles[mesh.triangle_count++] = (Triangle){{here, here + 1, rising ? above + 1 : above}};
                mesh.triangles[mesh.triangle_count++] = (Triangle){{rising ? here : here + 1, above + 1, above}};
            }
        }
    }
    return mesh;
}
