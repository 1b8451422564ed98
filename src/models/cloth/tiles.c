// Neighbours on the sheet stay neighbours in space, so one tree over squares of particles serves for the whole clip.
#include "models/cloth/sheet.h"

static const float FAR_AWAY = 1e15F;

static void fill_tile(const Cloth *cloth, Tile *tile, int first_column, int first_row) {
    for (int lane = 0; lane < LANES; lane++) {
        const int column = first_column + lane % TILE_SIDE, row = first_row + lane / TILE_SIDE;
        tile->slot[lane] = column < cloth->columns && row < cloth->rows ? sheet_slot(cloth, column, row) : -1;
        tile->u[lane] = (float)(column * cloth->cell.x);
        tile->v[lane] = (float)(row * cloth->cell.y);
        tile->x[lane] = tile->y[lane] = tile->z[lane] = FAR_AWAY;
    }
}

void tiles_create(Cloth *cloth) {
    const int across = (cloth->columns + TILE_SIDE - 1) / TILE_SIDE, up = (cloth->rows + TILE_SIDE - 1) / TILE_SIDE;
    cloth->tile_count = (size_t)across * (size_t)up;
    cloth->tiles = ARENA_NEW(&cloth->arena, Tile, cloth->tile_count);
    cloth->tile_boxes = ARENA_NEW(&cloth->arena, Box, cloth->tile_count);
    for (int i = 0; i < across * up; i++) {
        fill_tile(cloth, &cloth->tiles[i], i % across * TILE_SIDE, i / across * TILE_SIDE);
        const Vec3 flat = {cloth->tiles[i].u[0], cloth->tiles[i].v[0], 0};
        cloth->tile_boxes[i] = (Box){flat, flat};
    }
    cloth->tile_tree = box_tree_create(cloth->tile_boxes, cloth->tile_count);
}

static Box update_tile(Vectors position, Tile *tile) {
    Vec3f low = vectors_get(position, tile->slot[0]), high = low;
    for (int lane = 0; lane < LANES; lane++) {
        if (tile->slot[lane] >= 0) {
            const Vec3f place = vectors_get(position, tile->slot[lane]);
            vectors_set((Vectors){tile->x, tile->y, tile->z}, lane, place);
            low = (Vec3f){MIN(low.x, place.x), MIN(low.y, place.y), MIN(low.z, place.z)};
            high = (Vec3f){MAX(high.x, place.x), MAX(high.y, place.y), MAX(high.z, place.z)};
        }
    }
    return (Box){vec3_widen(low), vec3_widen(high)};
}

void tiles_update(Cloth *cloth) {
    if (!cloth->tiles_fresh) {
        for (size_t i = 0; i < cloth->tile_count; i++) {
            cloth->tile_boxes[i] = update_tile(cloth->position, &cloth->tiles[i]);
        }
        box_tree_refit(&cloth->tile_tree, cloth->tile_boxes);
        cloth->tiles_fresh = true;
    }
}
