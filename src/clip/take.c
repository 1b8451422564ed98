#include "clip/take.h"

#include "world/world.h"

static void retire(Take **take, Slate *slate) {
    if (*take) {
        ARRAY_PUSH(slate->retired, *take);
    }
    *take = NULL;
}

static bool create(Take **take, const Reel *reel, Studio *studio, Error *error) {
    Cast cast = studio->spare;
    if (cast.reel == reel) {
        studio->spare = (Cast){0};
    } else {
        if (reel->views.count) {
            cast_free(&studio->spare);
        }
        if (!cast_create(&cast, reel, studio->inputs, error)) {
            cast_free(&cast);
            return false;
        }
    }
    const double headroom =
        cast.count && reel->scene->object_count ? sprites_headroom(&cast, (double)studio->width / studio->height) : 0;
    for (size_t i = 0; i < cast.count; i++) {
        world_leave_headroom(cast.worlds[i], headroom);
    }
    *take = NEW(Take);
    (*take)->cast = cast;
    return true;
}

// At a rate that does not divide the ticks, two frames' times may differ by one tick less than a frame's own.
static size_t find_shot(const Reel *reel, Ticks time) {
    size_t index = reel->shots.count - 1;
    while (reel->shots.items[index].start > time + 1) {
        index--;
    }
    return index;
}

// The shot before runs on past its end during a transition, as a film's does under a dissolve.
static bool seek_shots(Take *take, Ticks time, Studio *studio, Slate *slate, Error *error) {
    const Shot *const shot = &take->cast.reel->shots.items[find_shot(take->cast.reel, time)];
    const Ticks into = MAX(time - shot->start, 0);
    const bool blending = into < shot->transition.length;
    if (take->shot && take->shot->cast.reel != shot->reel) {
        retire(&take->outgoing, slate);
        take->outgoing = take->shot;
        take->shot = NULL;
    }
    take->transition = &shot->transition;
    if (blending) {
        take->progress = (double)into / (double)shot->transition.length;
    } else {
        retire(&take->outgoing, slate);
    }
    return (!blending ||
            take_seek(&take->outgoing, shot[-1].reel, MAX(time - shot[-1].start, 0), studio, slate, error)) &&
           take_seek(&take->shot, shot->reel, into, studio, slate, error);
}

bool take_seek(Take **take, const Reel *reel, Ticks time, Studio *studio, Slate *slate, Error *error) {
    if (*take && ((*take)->cast.reel != reel || (*take)->time > time)) {
        retire(take, slate);
    }
    if (!*take && !create(take, reel, studio, error)) {
        return false;
    }
    (*take)->time = time;
    const Ticks scene_time = pace_scene_time(&reel->pace, time);
    for (size_t i = 0; i < (*take)->cast.count; i++) {
        if (!world_advance((*take)->cast.worlds[i], scene_time, error)) {
            return false;
        }
    }
    return reel->shots.count == 0 || seek_shots(*take, scene_time, studio, slate, error);
}

static DrawList *next_list(Slate *slate) {
    if (slate->lists_used == slate->lists.count) {
        ARRAY_PUSH(slate->lists, NEW(DrawList));
    }
    return slate->lists.items[slate->lists_used++];
}

static bool plan_views(Setup *setup, const Studio *studio, Slate *slate, Error *error) {
    const Cast *const cast = &setup->take->cast;
    setup->lists = ARENA_NEW(&slate->arena, DrawList *, cast->count);
    for (size_t i = 0; i < cast->count; i++) {
        const int width =
            reel_panel_edge(cast->reel, i + 1, studio->width) - reel_panel_edge(cast->reel, i, studio->width);
        setup->lists[i] = cast->reel->views.items[i].scene->object_count ? next_list(slate) : NULL;
        if (setup->lists[i] &&
            !world_draw(cast->worlds[i], width, studio->height, studio->quality, setup->lists[i], error)) {
            return false;
        }
    }
    return true;
}

const Setup *take_plan(Take *take, const Studio *studio, Slate *slate, Error *error) {
    Setup *const setup = ARENA_NEW(&slate->arena, Setup, 1);
    *setup = (Setup){
        .take = take, .transition = take->transition, .progress = take->progress, .first_sprite = slate->sprites.count};
    if (!sprites_add(&slate->sprites, &take->sprite_cache, &take->cast, take->time, studio->width, studio->height,
                     error) ||
        !plan_views(setup, studio, slate, error)) {
        return NULL;
    }
    setup->sprite_count = slate->sprites.count - setup->first_sprite;
    if (take->outgoing) {
        setup->outgoing = take_plan(take->outgoing, studio, slate, error);
        if (!setup->outgoing) {
            return NULL;
        }
    }
    setup->shot = take->shot ? take_plan(take->shot, studio, slate, error) : NULL;
    return setup->shot || !take->shot ? setup : NULL;
}

void take_destroy(Take *take) {
    if (take) {
        take_destroy(take->shot);
        take_destroy(take->outgoing);
        screen_destroy(take->screen);
        sprite_cache_free(&take->sprite_cache);
        cast_free(&take->cast);
        free(take);
    }
}

void slate_clear(Slate *slate) {
    while (slate->retired.count) {
        take_destroy(slate->retired.items[--slate->retired.count]);
    }
    while (slate->lists_used) {
        draw_list_clear(slate->lists.items[--slate->lists_used]);
    }
    sprites_clear(&slate->sprites);
    arena_reset(&slate->arena);
    slate->root = NULL;
}

void slate_free(Slate *slate) {
    slate_clear(slate);
    for (size_t i = 0; i < slate->lists.count; i++) {
        draw_list_free(slate->lists.items[i]);
        free(slate->lists.items[i]);
    }
    free((void *)slate->lists.items);
    free((void *)slate->retired.items);
    free(slate->sprites.items);
    arena_free(&slate->arena);
}
