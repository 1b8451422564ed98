#include "draw/draw_list.h"

enum { IMAGES_PER_ITEM = 4 };

typedef struct ItemImages {
    Image *images[IMAGES_PER_ITEM];
} ItemImages;

static ItemImages images_of(const DrawItem *item) {
    return (ItemImages){{item->front.texture, item->front.normal_map, item->back.texture, item->back.normal_map}};
}

void draw_list_add(DrawList *list, const DrawItem *item) {
    if (item->mesh.triangle_count == 0) {
        return;
    }
    for (int i = 0; i < IMAGES_PER_ITEM; i++) {
        image_retain(images_of(item).images[i]);
    }
    ARRAY_PUSH(list->items, *item);
}

void draw_list_add_line(DrawList *list, DrawLine line) {
    ARRAY_PUSH(list->lines, line);
}

void draw_list_clear(DrawList *list) {
    for (size_t item = 0; item < list->items.count; item++) {
        for (int i = 0; i < IMAGES_PER_ITEM; i++) {
            image_release(images_of(&list->items.items[item]).images[i]);
        }
    }
    list->items.count = 0;
    list->lines.count = 0;
    arena_reset(&list->arena);
}

void draw_list_free(DrawList *list) {
    draw_list_clear(list);
    free(list->items.items);
    free(list->lines.items);
    arena_free(&list->arena);
    *list = (DrawList){0};
}
