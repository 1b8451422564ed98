#include "models/cloth/sheet.h"

#include "base/hash.h"

#include <string.h>

static int whole_lanes(int count) {
    return (count + LANES - 1) / LANES * LANES;
}

float *sheet_floats(Cloth *cloth) {
    float *const room = ARENA_NEW(&cloth->arena, float, (size_t)cloth->slots + LANES);
    return room + (LANES - (uintptr_t)room / sizeof(float) % LANES) % LANES;
}

Vectors sheet_vectors(Cloth *cloth) {
    return (Vectors){sheet_floats(cloth), sheet_floats(cloth), sheet_floats(cloth)};
}

void sheet_copy(const Cloth *cloth, Vectors from, Vectors to) {
    const size_t size = (size_t)cloth->slots * sizeof(float);
    memcpy(to.x, from.x, size);
    memcpy(to.y, from.y, size);
    memcpy(to.z, from.z, size);
}

// A particle on a border stands for half as much cloth.
float sheet_free_weight(const Cloth *cloth, uint32_t particle) {
    const int column = (int)particle % cloth->columns, row = (int)particle / cloth->columns;
    return (column == 0 || column == cloth->columns - 1 ? 2.0F : 1.0F) *
           (row == 0 || row == cloth->rows - 1 ? 2.0F : 1.0F);
}

// A few waves across the sheet, the same for any grid. Each has whole periods, so they carry no momentum.
static double ripple(double u, double v) {
    double sum = 0;
    for (int wave = 0; wave < 6; wave++) {
        const int across = 1 + wave, up = wave % 3 - 1;
        sum += maths_sin(2 * PI * (across * u + up * v + hash_noise(0, (uint64_t)wave)));
    }
    return sum / 3;
}

static void place_particles(Cloth *cloth, const ClothDef *def) {
    const Vec3 *const start = def->positions;
    const int columns = def->columns, count = columns * def->rows;
    const Vec3 normal =
        vec3_unit(vec3_cross(vec3_sub(start[columns - 1], start[0]), vec3_sub(start[columns], start[0])));
    cloth->origin = start[def->rows / 2 * columns + columns / 2];
    for (int slot = 0; slot < cloth->slots; slot++) {
        cloth->weight[slot] = -1;
        cloth->exposure[slot] = 1;
    }
    for (int particle = 0; particle < count; particle++) {
        const int column = particle % columns, row = particle / columns;
        const int32_t slot = sheet_slot(cloth, column, row);
        const Vec3f place = vec3_narrow(vec3_sub(start[particle], cloth->origin));
        const double speed = def->stir * ripple(column / (columns - 1.0), row / (def->rows - 1.0));
        vectors_set(cloth->position, slot, place);
        vectors_set(cloth->earlier, slot, place);
        vectors_set(cloth->motion, slot, vec3_narrow(vec3_scale(normal, speed * cloth->substep)));
        cloth->weight[slot] = sheet_free_weight(cloth, (uint32_t)particle);
    }
}

Cloth *cloth_create(const ClothDef *def) {
    Cloth *const cloth = NEW(Cloth);
    cloth->columns = def->columns;
    cloth->rows = def->rows;
    cloth->cell = (Vec2){def->size.x / (def->columns - 1), def->size.y / (def->rows - 1)};
    cloth->span = vec2_length(cloth->cell);
    cloth->fabric = def->fabric;
    cloth->bending_substep = weave_longest_substep(cloth);
    cloth->meets_cloth = def->meets_cloth;
    cloth->fixed_substeps = def->substeps;
    cloth->sound = true;
    cloth->substep = 1;
    cloth->stride = (def->columns + 1) / 2 + 1;
    cloth->guard = whole_lanes(cloth->stride + 1);
    cloth->plane_slots = whole_lanes(cloth->stride * ((def->rows + 1) / 2));
    cloth->slots = PLANES * (cloth->guard + cloth->plane_slots) + cloth->guard;
    cloth->position = sheet_vectors(cloth);
    cloth->earlier = sheet_vectors(cloth);
    cloth->resting = sheet_vectors(cloth);
    cloth->motion = sheet_vectors(cloth);
    cloth->guess = sheet_vectors(cloth);
    cloth->push = sheet_vectors(cloth);
    cloth->wind = sheet_vectors(cloth);
    cloth->weight = sheet_floats(cloth);
    cloth->exposure = sheet_floats(cloth);
    place_particles(cloth, def);
    tiles_create(cloth);
    return cloth;
}

void cloth_destroy(Cloth *cloth) {
    if (cloth) {
        free(cloth->pins.items);
        free(cloth->pairs.items);
        free(cloth->runs.items);
        free(cloth->tile_tree.nodes);
        arena_free(&cloth->arena);
        free(cloth);
    }
}

bool cloth_is_sound(const Cloth *cloth) {
    return cloth->sound;
}

static void keep_origin_near(Cloth *cloth) {
    const Vec3f middle = vectors_get(cloth->position, sheet_slot(cloth, cloth->columns / 2, cloth->rows / 2));
    if (vec3_length(vec3_widen(middle)) < cloth->span * MAX(cloth->columns, cloth->rows) / 8) {
        return;
    }
    cloth->origin = vec3_add(cloth->origin, vec3_widen(middle));
    for (int slot = 0; slot < cloth->slots; slot++) {
        vectors_add(cloth->position, slot, vec3f_scale(middle, cloth->weight[slot] < 0 ? 0 : -1));
    }
    cloth->touches_expire = cloth->pins_move = true;
    cloth->tiles_fresh = false;
}

void sheet_begin_step(Cloth *cloth, int substeps, double seconds) {
    if (substeps != cloth->substeps) {
        const float ratio = (float)(seconds / substeps / cloth->substep);
        for (int slot = 0; slot < cloth->slots; slot++) {
            vectors_set(cloth->motion, slot, vec3f_scale(vectors_get(cloth->motion, slot), ratio));
        }
        cloth->fastest *= ratio;
        cloth->substeps = substeps;
        cloth->substep = seconds / substeps;
    }
    keep_origin_near(cloth);
    cloth->age += seconds;
    sheet_copy(cloth, cloth->position, cloth->earlier);
}

void cloth_positions(const Cloth *cloth, double blend, Vec3 *positions) {
    for (int row = 0; row < cloth->rows; row++) {
        for (int column = 0; column < cloth->columns; column++) {
            const int32_t slot = sheet_slot(cloth, column, row);
            const Vec3 earlier = vec3_add(cloth->origin, vec3_widen(vectors_get(cloth->earlier, slot)));
            *positions++ = vec3_add_scaled(earlier, vec3_sub(sheet_place(cloth, slot), earlier), blend);
        }
    }
}

Strain cloth_strain(const Cloth *cloth, const Vec3 *positions, float *each) {
    static const int ENDS[6][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {-1, -1}};
    const double rests[3] = {cloth->cell.x, cloth->cell.y, cloth->span};
    Strain strain = {0};
    double all_edges = 0;
    for (int particle = 0; particle < cloth->columns * cloth->rows; particle++) {
        double sum = 0, edges = 0;
        for (int i = 0; i < 6; i++) {
            const int column = particle % cloth->columns + ENDS[i][0], row = particle / cloth->columns + ENDS[i][1];
            if (column >= 0 && column < cloth->columns && row >= 0 && row < cloth->rows) {
                const double length = vec3_distance(positions[particle], positions[row * cloth->columns + column]);
                const double edge = fabs(length / rests[i % 3] - 1);
                strain.largest = MAX(strain.largest, edge);
                sum += edge;
                edges++;
            }
        }
        strain.mean += sum;
        all_edges += edges;
        if (each) {
            each[particle] = (float)(sum / edges);
        }
    }
    strain.mean /= all_edges;
    return strain;
}
