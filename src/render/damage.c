#include "render/damage.h"

#include "base/hash.h"
#include "render/shadow.h"

// Items are matched in order, since order decides ties in depth. One that moved further than this counts as new.
enum { LOOK_AHEAD = 64 };

static uint64_t hash_surface(uint64_t hash, const Surface *surface) {
    const uint64_t images[] = {surface->texture ? surface->texture->id : 0,
                               surface->normal_map ? surface->normal_map->id : 0};
    const double numbers[] = {surface->specular, surface->sheen,  surface->unlit,  surface->repeat,
                              surface->mirror_u, surface->hidden, surface->scatter};
    return HASH_VALUE(HASH_VALUE(HASH_VALUE(hash, surface->color), images), numbers);
}

static uint64_t hash_vertices(uint64_t hash, const void *values, size_t size, const Mesh *mesh) {
    return hash_bytes(hash, values ? values : "", values ? size * mesh->vertex_count : 0);
}

static uint64_t hash_item(uint64_t topology, const DrawItem *item) {
    const Mesh *const mesh = &item->mesh;
    const bool flags[] = {item->casts_no_shadow, item->shadow_only, item->floor, item->skin, item->fine};
    uint64_t hash = HASH_VALUE(HASH_VALUE(HASH_VALUE(topology, item->pose), item->sink), flags);
    hash = hash_vertices(hash, mesh->positions, sizeof *mesh->positions, mesh);
    hash = hash_vertices(hash, mesh->normals, sizeof *mesh->normals, mesh);
    hash = hash_vertices(hash, mesh->uvs, sizeof *mesh->uvs, mesh);
    hash = hash_vertices(hash, mesh->paint, sizeof *mesh->paint, mesh);
    return hash_surface(hash_surface(hash, &item->front), &item->back);
}

static uint64_t hash_setting(const DrawList *list, bool multisampled) {
    const Light *const light = &list->light;
    const double numbers[] = {light->intensity, light->ambient, light->shadows, multisampled};
    return HASH_VALUE(HASH_VALUE(HASH_VALUE(HASH_VALUE(0, list->camera), light->toward), light->color), numbers);
}

static void add_footprint(Damage *damage, const Footprint *footprint) {
    damage->pixels = rect_union(damage->pixels, footprint->pixels);
    damage->lit = footprint->casts ? box_union(damage->lit, footprint->lit) : damage->lit;
}

// Finds the item among the old ones from *next on. Those that are passed over have gone.
static const Footprint *match(const History *history, uint64_t hash, size_t *next, Damage *damage) {
    for (size_t i = *next; i < MIN(history->items.count, *next + LOOK_AHEAD); i++) {
        if (history->items.items[i].hash == hash) {
            while (*next < i) {
                add_footprint(damage, &history->items.items[(*next)++]);
            }
            return &history->items.items[(*next)++];
        }
    }
    return NULL;
}

Damage damage_compare_items(History *history, const DrawList *list, const View *view, bool multisampled, Placed *placed,
                            Arena *scratch) {
    const uint64_t setting = hash_setting(list, multisampled);
    Damage damage = {.lit = box_empty()};
    size_t next = 0;
    for (size_t i = 0; i < list->items.count; i++) {
        const DrawItem *const item = &list->items.items[i];
        const uint64_t topology = hash_bytes(0, item->mesh.triangles, item->mesh.triangle_count * sizeof(Triangle));
        const uint64_t hash = HASH_VALUE(hash_item(topology, item), list->light.toward);
        const Footprint *const old = match(history, hash, &next, &damage);
        Placed *const now = &placed[i];
        *now = (Placed){.item = item, .changed = !old};
        now->to_view = affine_between(item->pose, view->camera.position, view->camera.rotation);
        if (old) {
            now->footprint = *old;
            damage.pixels = setting == history->setting ? damage.pixels : rect_union(damage.pixels, old->pixels);
        } else {
            const Box bounds = mesh_bounds(&item->mesh);
            now->footprint = (Footprint){hash,
                                         topology,
                                         0,
                                         bounds,
                                         shadow_light_bounds(&list->light, item->pose, bounds),
                                         .casts = !item->casts_no_shadow && !item->floor && !item->shadow_only};
        }
        if (!old || setting != history->setting) {
            placed_project(now, view, scratch);
            damage.pixels = rect_union(damage.pixels, now->footprint.pixels);
        }
        if (!old) {
            add_footprint(&damage, &now->footprint);
        }
        now->distance = -affine_apply(&now->to_view, box_centre(now->footprint.bounds)).z;
    }
    while (next < history->items.count) {
        add_footprint(&damage, &history->items.items[next++]);
    }
    ARRAY_RESIZE(history->items, list->items.count);
    for (size_t i = 0; i < list->items.count; i++) {
        history->items.items[i] = placed[i].footprint;
    }
    history->setting = setting;
    return damage;
}

void damage_compare_lines(History *history, const DrawList *list, Rect line_pixels, Damage *damage) {
    uint64_t hash = history->setting;
    for (size_t i = 0; i < list->lines.count; i++) {
        hash = hash_bytes(hash, &list->lines.items[i], offsetof(DrawLine, on_top) + sizeof(bool));
    }
    if (hash != history->lines) {
        damage->pixels = rect_union(damage->pixels, rect_union(history->line_pixels, line_pixels));
    }
    history->lines = hash;
    history->line_pixels = line_pixels;
}

// A convex polygon in an item's own space. Each of five cuts adds at most one corner to a box's face.
typedef struct Polygon {
    int count;
    Vec3 corner[12];
} Polygon;

// Keeps the part where normal . point + offset >= 0.
static Polygon cut(const Polygon *polygon, Vec3 normal, double offset) {
    Polygon kept = {0};
    for (int i = 0; i < polygon->count && kept.count + 2 <= (int)COUNT_OF(kept.corner); i++) {
        const Vec3 from = polygon->corner[i], to = polygon->corner[(i + 1) % polygon->count];
        const double a = vec3_dot(normal, from) + offset, b = vec3_dot(normal, to) + offset;
        if (a >= 0) {
            kept.corner[kept.count++] = from;
        }
        if ((a >= 0) != (b >= 0)) {
            kept.corner[kept.count++] = vec3_lerp(from, to, a / (a - b));
        }
    }
    return kept;
}

// The pixels of the part of an item's box that lies in a beam of the light.
static Rect pixels_in_beam(const Placed *placed, const View *view, const Light *light, Box beam) {
    static const int FACES[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    const Affine lit = affine_between(placed->item->pose, (Vec3){0}, shadow_orientation(light));
    Box box = box_empty();
    for (int face = 0; face < 6; face++) {
        Polygon polygon = {.count = 4};
        for (int i = 0; i < 4; i++) {
            polygon.corner[i] = box_corner(placed->footprint.bounds, FACES[face][i]);
        }
        polygon = cut(&polygon, lit.row[0], lit.shift.x - beam.low.x);
        polygon = cut(&polygon, lit.row[1], lit.shift.y - beam.low.y);
        polygon = cut(&polygon, vec3_scale(lit.row[0], -1), beam.high.x - lit.shift.x);
        polygon = cut(&polygon, vec3_scale(lit.row[1], -1), beam.high.y - lit.shift.y);
        for (int i = 0; i < polygon.count; i++) {
            const Vec3 seen = affine_apply(&placed->to_view, polygon.corner[i]);
            if (-seen.z < VIEW_NEAR) {
                return placed->footprint.pixels;
            }
            const Projected point = view_project(view, seen);
            box = box_add(box, (Vec3){point.x, point.y, 0});
        }
    }
    return rect_intersect(view_pixels(view, box), placed->footprint.pixels);
}

void damage_add_shadows(History *history, const DrawList *list, const View *view, const Placed *placed,
                        uint64_t shadow_setting, double blur, Damage *damage) {
    const bool laid_anew = shadow_setting != history->shadow_setting;
    history->shadow_setting = shadow_setting;
    damage->shadow = laid_anew || (shadow_setting && !box_is_empty(damage->lit));
    const Vec3 spread = {blur, blur, 0};
    const Box beam = {vec3_sub(damage->lit.low, spread), vec3_add(damage->lit.high, spread)};
    for (size_t i = 0; damage->shadow && i < list->items.count; i++) {
        if (!placed[i].changed) {
            damage->pixels =
                rect_union(damage->pixels, laid_anew ? placed[i].footprint.pixels
                                                     : pixels_in_beam(&placed[i], view, &list->light, beam));
        }
    }
}

void damage_compare_exposure(History *history, size_t index, uint64_t exposure, Damage *damage) {
    Footprint *const footprint = &history->items.items[index];
    if (footprint->exposure != exposure) {
        damage->pixels = rect_union(damage->pixels, footprint->pixels);
    }
    footprint->exposure = exposure;
}

void history_free(History *history) {
    free(history->items.items);
}
