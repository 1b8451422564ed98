// The shooting half of a take.
#include "clip/compositor.h"
#include "clip/take.h"

typedef struct Panel {
    Canvas *canvas; // NULL for a view with no objects, which shows `backdrop` and costs nothing.
    Image *backdrop;
} Panel;

struct Screen {
    size_t count;
    Panel *panels;
    Frame *tiles;
    const Reel *showing; // What the last picture was all of, or NULL.
    Compositor compositor;
    Blender blender;
};

void screen_destroy(Screen *screen) {
    if (!screen) {
        return;
    }
    for (size_t i = 0; i < screen->count; i++) {
        if (screen->panels[i].canvas) {
            canvas_destroy(screen->panels[i].canvas);
        }
        image_release(screen->panels[i].backdrop);
    }
    compositor_free(&screen->compositor);
    blender_free(&screen->blender);
    free(screen->panels);
    free(screen->tiles);
    free(screen);
}

// Each panel has its own columns of a background that spans the frame, so that there is no seam.
static bool create_panels(Screen *screen, const Setup *setup, const Studio *studio, Renderer *renderer, Error *error) {
    const Cast *const cast = &setup->take->cast;
    const View *const views = cast->reel->views.items;
    Image *whole = NULL;
    bool created = true;
    for (size_t i = 0; created && i < cast->count; i++) {
        if (i == 0 || !background_equal(&views[i].background, &views[i - 1].background)) {
            image_release(whole);
            whole = background_paint(&views[i].background, cast->pictures[i], studio->width, studio->height);
        }
        const int x0 = reel_panel_edge(cast->reel, i, studio->width);
        const int x1 = reel_panel_edge(cast->reel, i + 1, studio->width);
        Panel *const panel = &screen->panels[i];
        panel->backdrop = background_crop(whole, x0, 0, x1, studio->height);
        if (setup->lists[i]) {
            panel->canvas = canvas_create(renderer, x1 - x0, studio->height, studio->quality, panel->backdrop, error);
            created = panel->canvas != NULL;
        } else if (!panel->backdrop) {
            panel->backdrop = image_create(x1 - x0, studio->height);
        }
    }
    image_release(whole);
    return created;
}

static bool shoot_views(Screen *screen, const Setup *setup, Error *error) {
    for (size_t i = 0; i < setup->take->cast.count; i++) {
        const Panel *const panel = &screen->panels[i];
        if (!panel->canvas) {
            screen->tiles[i] = (Frame){panel->backdrop->width, panel->backdrop->height, panel->backdrop->pixels, {0}};
            continue;
        }
        const Frame *const drawn = canvas_draw(panel->canvas, setup->lists[i], error);
        if (!drawn) {
            return false;
        }
        screen->tiles[i] = *drawn;
    }
    return true;
}

static bool shoot_shots(Screen *screen, const Setup *setup, const Slate *slate, const Studio *studio,
                        Renderer *renderer, Error *error) {
    const Frame *frame = setup_shoot(setup->shot, slate, studio, renderer, error);
    if (frame && setup->outgoing) {
        const Frame *const from = setup_shoot(setup->outgoing, slate, studio, renderer, error);
        frame = from ? transition_draw(&screen->blender, renderer, studio->quality,
                                       (TransitionType)setup->transition->type, setup->progress, from, frame, error)
                     : NULL;
    } else if (screen->blender.result.pixels) {
        blender_free(&screen->blender);
    }
    if (frame) {
        screen->tiles[0] = *frame;
    }
    return frame != NULL;
}

const Frame *setup_shoot(const Setup *setup, const Slate *slate, const Studio *studio, Renderer *renderer,
                         Error *error) {
    Take *const take = setup->take;
    if (!take->screen) {
        const size_t count = MAX(take->cast.count, 1);
        take->screen = NEW(Screen);
        *take->screen = (Screen){.count = count, .panels = NEW_ARRAY(Panel, count), .tiles = NEW_ARRAY(Frame, count)};
        if (!create_panels(take->screen, setup, studio, renderer, error)) {
            return NULL;
        }
    }
    Screen *const screen = take->screen;
    if (!(setup->shot ? shoot_shots(screen, setup, slate, studio, renderer, error)
                      : shoot_views(screen, setup, error))) {
        return NULL;
    }
    const Reel *const showing = setup->outgoing ? NULL : (setup->shot ? setup->shot->take : take)->cast.reel;
    for (size_t i = 0; i < screen->count && (!showing || showing != screen->showing); i++) {
        screen->tiles[i].changed = (Rect){0, 0, screen->tiles[i].width, screen->tiles[i].height};
    }
    screen->showing = showing;
    const Sprite *const sprites = setup->sprite_count ? slate->sprites.items + setup->first_sprite : NULL;
    return compositor_draw(&screen->compositor, screen->tiles, screen->count, sprites, setup->sprite_count);
}
