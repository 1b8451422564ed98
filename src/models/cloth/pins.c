// Pins, and a tether from each particle to the nearest one (Kim, Chentanez and Müller, "Long Range Attachments", 2012).
#include "base/wide.h"
#include "models/cloth/sheet.h"

// A taut tether takes the weight off the threads, and the sheet then swings like so many separate pendulums. With a
// little slack, tethers only catch jerks and the load that gathers at a lone pin.
static const double SLACK = 1.012;

// To every second particle of a row, which have consecutive slots, where the pin is the nearest so far.
static void offer_tether(const Cloth *cloth, const Pin *pin, int first_column, int row) {
    const int32_t first = sheet_slot(cloth, first_column, row), anchor = pin->slot;
    const int count = (cloth->columns - first_column + 1) / 2,
              left = first_column - (int)pin->particle % cloth->columns;
    const int rows_apart = row - (int)pin->particle / cloth->columns;
    const float width = (float)(cloth->cell.x * SLACK), up = (float)(rows_apart * cloth->cell.y * SLACK);
    float *const tether = cloth->tether + first;
    int32_t *const anchor_slot = cloth->anchor_slot + first;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float across = (float)(left + 2 * i) * width, length = sqrtf(across * across + up * up);
        const int32_t nearer = -(length < tether[i]);
        anchor_slot[i] = (anchor & nearer) | (anchor_slot[i] & ~nearer);
        tether[i] = MIN(length, tether[i]);
    }
}

static void tie_tethers(Cloth *cloth) {
    if (!cloth->tether) {
        cloth->anchor = sheet_vectors(cloth);
        cloth->tether = sheet_floats(cloth);
        cloth->anchor_slot = ARENA_NEW(&cloth->arena, int32_t, (size_t)cloth->slots);
    }
    for (int slot = 0; slot < cloth->slots; slot++) {
        cloth->tether[slot] = INFINITY;
    }
    for (size_t i = 0; i < cloth->pins.count; i++) {
        const Pin *const pin = &cloth->pins.items[i];
        for (int plane = 0; plane < PLANES; plane++) {
            for (int row = plane / 2; row < cloth->rows; row += 2) {
                offer_tether(cloth, pin, plane % 2, row);
            }
        }
    }
}

static void replace_pins(Cloth *cloth, const ClothPin *pins, size_t count) {
    for (size_t i = 0; i < cloth->pins.count; i++) {
        cloth->weight[cloth->pins.items[i].slot] = sheet_free_weight(cloth, cloth->pins.items[i].particle);
    }
    ARRAY_RESIZE(cloth->pins, count);
    for (size_t i = 0; i < count; i++) {
        const int particle = (int)pins[i].particle;
        const int32_t slot = sheet_slot(cloth, particle % cloth->columns, particle / cloth->columns);
        cloth->pins.items[i] = (Pin){.slot = slot, .particle = pins[i].particle, .from = sheet_place(cloth, slot)};
        cloth->weight[slot] = 0;
    }
    tie_tethers(cloth);
    cloth->pins_move = true;
}

void cloth_hold(Cloth *cloth, const ClothPin *pins, size_t count) {
    bool same = count == cloth->pins.count;
    for (size_t i = 0; same && i < count; i++) {
        same = pins[i].particle == cloth->pins.items[i].particle;
    }
    if (!same) {
        replace_pins(cloth, pins, count);
    }
    for (size_t i = 0; i < count; i++) {
        Pin *const pin = &cloth->pins.items[i];
        pin->to = pins[i].place;
        cloth->pins_move |= vec3_distance(pin->from, pin->to) > 0;
    }
}

void pins_move(Cloth *cloth, double fraction) {
    for (size_t i = 0; i < cloth->pins.count; i++) {
        Pin *const pin = &cloth->pins.items[i];
        const Vec3f place = vec3_narrow(vec3_sub(vec3_lerp(pin->from, pin->to, fraction), cloth->origin));
        vectors_set(cloth->position, pin->slot, place);
        vectors_set(cloth->guess, pin->slot, place);
        vectors_set(cloth->motion, pin->slot,
                    vec3_narrow(vec3_scale(vec3_sub(pin->to, pin->from), 1.0 / cloth->substeps)));
        pin->from = fraction == 1 ? pin->to : pin->from;
    }
    if (cloth->pins_move && cloth->pins.count > 0) {
        for (int slot = 0; slot < cloth->slots; slot++) {
            vectors_set(cloth->anchor, slot, vectors_get(cloth->position, cloth->anchor_slot[slot]));
        }
    }
    cloth->pins_move &= fraction < 1;
}

INLINE void pull_tether(Vectors position, Vectors anchor, const float *tether, ptrdiff_t slot) {
    const Vec3f place = vectors_get(position, slot), out = vec3f_sub(place, vectors_get(anchor, slot));
    const float excess = 1 - tether[slot] / (sqrtf(vec3f_dot(out, out)) + 1e-20F);
    vectors_set(position, slot, vec3f_add_scaled(place, out, -MAX(excess, 0.0F)));
}

WIDE_KERNEL(pull_tethers, (const Cloth *cloth), (cloth)) {
    const Vectors position = cloth->position, anchor = cloth->anchor;
    const float *const tether = cloth->tether;
    const ptrdiff_t slots = cloth->slots;
#pragma omp simd
    for (ptrdiff_t slot = 0; slot < slots; slot++) {
        pull_tether(position, anchor, tether, slot);
    }
}

void pins_pull_tethers(Cloth *cloth) {
    if (cloth->pins.count > 0) {
        pull_tethers(cloth);
    }
}
