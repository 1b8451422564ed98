// Cloth that has come to rest is left exactly as it is until something disturbs it. That costs nothing to simulate, and
// lets the renderer and the encoder keep what they have.
#include "base/hash.h"
#include "base/wide.h"
#include "models/cloth/sheet.h"

// A sheet is at rest once no particle has strayed this far, as a share of its diagonal, in the time that a pendulum as
// long takes to swing through this phase, in radians.
static const double STRAY = 0.0005, PHASE = 1.2;

uint64_t rest_surroundings(const ClothStep *step) {
    uint64_t hash = hash_bytes(0, &step->gravity, sizeof step->gravity);
    for (size_t i = 0; i < step->obstacle_count; i++) {
        const Obstacle *const obstacle = &step->obstacles[i];
        const uintptr_t kind[] = {obstacle->shape, (uintptr_t)obstacle->shell};
        hash = hash_bytes(hash_bytes(hash, kind, sizeof kind), &obstacle->half_size, sizeof obstacle->half_size);
    }
    return hash;
}

static bool is_jostled(Cloth *cloth, const Obstacle *obstacle) {
    const double travel = obstacle_travel(obstacle);
    if (travel == 0) {
        return false;
    }
    tiles_update(cloth);
    const Box box = box_moved(cloth->tile_tree.nodes[0].box, cloth->origin);
    return obstacle_nears(obstacle, &obstacle->from, box, cloth->span, travel + 2 * cloth->span);
}

WIDE_KERNEL(find_strays, (Cloth cloth, float most_square, int *strays), (cloth, most_square, strays)) {
    const ptrdiff_t slots = cloth.slots;
    int found = 0;
#pragma omp simd reduction(| : found)
    for (ptrdiff_t slot = 0; slot < slots; slot++) {
        const float x = cloth.position.x[slot] - cloth.resting.x[slot],
                    y = cloth.position.y[slot] - cloth.resting.y[slot],
                    z = cloth.position.z[slot] - cloth.resting.z[slot];
        found |= x * x + y * y + z * z > most_square;
    }
    *strays = found;
}

bool rest_update(Cloth *cloth, const ClothStep *step, uint64_t surroundings) {
    const double diagonal =
        vec2_length((Vec2){cloth->cell.x * (cloth->columns - 1), cloth->cell.y * (cloth->rows - 1)});
    const bool changed = surroundings != cloth->surroundings;
    cloth->surroundings = surroundings;
    cloth->touches_expire |= changed;
    bool disturbed = changed || cloth->windy || cloth->pins_move;
    for (size_t i = 0; i < step->obstacle_count && !disturbed; i++) {
        disturbed = is_jostled(cloth, &step->obstacles[i]);
    }
    int strays = disturbed;
    if (!disturbed) {
        find_strays(*cloth, (float)(STRAY * diagonal * STRAY * diagonal), &strays);
    }
    if (strays) {
        sheet_copy(cloth, cloth->position, cloth->resting);
    }
    cloth->rested = strays ? 0 : cloth->rested + step->seconds;
    return cloth->rested * sqrt(vec3_length(step->gravity) / diagonal) > PHASE;
}
