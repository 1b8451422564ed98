#include "objects/mesh/painter.h"

#include "base/numbering.h"

enum {
    FEW_FACETS = 6000,  // Up to this many, drawing the buried ones costs less than finding them.
    SWATCH_PIXELS = 96, // The size of the copy of a texture that gives vertices their colours.
};

static const double GHOST_OPACITY = 0.3;
static const double KIND_FADE = 0.15; // The share of a morph, at each end, over which the kinds' colours fade.
// Where both solids have faces in one plane, faces of different kinds overlap. This many pixels of depth part them.
static const double KIND_SINK = 0.03;
static const Color KIND_COLORS[MINKOWSKI_KINDS] = {[MINKOWSKI_FIRST] = COLOR_HEX(0x35b558),
                                                   [MINKOWSKI_SECOND] = COLOR_HEX(0x3570e6),
                                                   [MINKOWSKI_EDGES] = COLOR_HEX(0xe5423c)};

// `pixels` is how large the texture is wanted, or zero for its full size.
static Surface surface_of(Painter *painter, const Sitting *sitting, const Link *link, SolidPart *part, Vec2 pixels) {
    Surface surface = material_surface(&sitting->material, &painter->images, pixels);
    surface.repeat = shape_is_file(link->shape->text);
    if (part->texture.original) {
        surface.texture = picture_fitted(&part->texture, pixels.x, pixels.y);
        surface.color = (Color){part->tint.r, part->tint.g, part->tint.b, surface.color.a};
    } else if (link->color) {
        surface.color = *link->color;
    }
    surface.color.a *= sitting->ghost ? GHOST_OPACITY : 1;
    return surface;
}

static DrawItem item_of(const Sitting *sitting, Mesh mesh, Surface surface, bool has_inside) {
    DrawItem item = {mesh,
                     sitting->pose,
                     surface,
                     surface,
                     .casts_no_shadow = sitting->ghost,
                     .floor = sitting->floor,
                     .intricate = sitting->intricate};
    item.back.hidden = has_inside && (sitting->ghost || !surface.texture || surface.texture->opaque);
    item.skin = item.back.hidden || sitting->ghost;
    return item;
}

// Only a plane's texture has one known size on screen, and a floor's varies too much.
static Vec2 texture_pixels(const Sitting *sitting, const Moment *moment) {
    if (!link_is(sitting->phase.to, "plane") || sitting->floor) {
        return (Vec2){0, 0};
    }
    const Vec3 size = vec3_mul(box_size(sitting->phase.to->solid->bounds), sitting->pose.scale);
    return (Vec2){moment_pixels(moment, sitting->pose.position, size.x),
                  moment_pixels(moment, sitting->pose.position, size.y)};
}

static void draw_at_rest(Painter *painter, const Sitting *sitting, const Moment *moment, DrawList *list) {
    const Solid *const solid = sitting->phase.to->solid;
    for (SolidPart *part = solid->parts; part < solid->parts + solid->part_count; part++) {
        const Surface surface = surface_of(painter, sitting, sitting->phase.to, part, texture_pixels(sitting, moment));
        // One that had to be turned outward may be a room, meant to be seen from within.
        const DrawItem item =
            item_of(sitting, part->mesh, surface, solid->polyhedron.closed && !solid->polyhedron.rewound);
        draw_list_add(list, &item);
    }
}

static Color color_of_bytes(Rgba bytes, double whole) {
    return (Color){bytes.r / whole, bytes.g / whole, bytes.b / whole, 1};
}

static int texel_index(double coordinate, int count, bool repeat) {
    return (int)maths_clamp((repeat ? coordinate - floor(coordinate) : coordinate) * count, 0, count - 1);
}

static Color color_at(const Surface *surface, const Mesh *mesh, size_t vertex) {
    if (mesh->paint && mesh->paint[vertex].a > 0) {
        return color_of_bytes(mesh->paint[vertex], 255);
    }
    const Image *const image = surface->texture;
    if (!image) {
        return surface->color;
    }
    const int x = texel_index(mesh->uvs[vertex].x, image->width, surface->repeat);
    const int y = image->height - 1 - texel_index(mesh->uvs[vertex].y, image->height, surface->repeat);
    const Rgba texel = image->pixels[(ptrdiff_t)y * image->width + x];
    const Color own = color_of_bytes(texel, MAX(texel.a, 1));
    return (Color){own.r * surface->color.r, own.g * surface->color.g, own.b * surface->color.b, 1};
}

// One end of a morph.
typedef struct End {
    const Link *link;
    Color *colors;     // That each of its solid's vertices shows.
    uint32_t *part_of; // Each vertex.
} End;

static End end_of(Painter *painter, const Sitting *sitting, const Link *link) {
    const Solid *const solid = link->solid;
    const End end = {link, ARENA_RAW(&painter->scratch, Color, solid->mesh.vertex_count),
                     ARENA_RAW(&painter->scratch, uint32_t, solid->mesh.vertex_count)};
    for (uint32_t index = 0; index < solid->part_count; index++) {
        SolidPart *const part = &solid->parts[index];
        const Surface surface = surface_of(painter, sitting, link, part, (Vec2){SWATCH_PIXELS, SWATCH_PIXELS});
        for (size_t i = 0; i < part->mesh.vertex_count; i++) {
            end.colors[part->first_vertex + i] = color_at(&surface, &part->mesh, i);
            end.part_of[part->first_vertex + i] = index;
        }
    }
    return end;
}

// A morph at one t.
typedef struct Canvas {
    const Blend *blend;
    Facets facets;
    End ends[2];
    double t;
    bool plain;        // It has one colour all over, and no texture.
    int near;          // The nearer end, whose textures are shown.
    double kind_share; // How strongly the kinds' colours show.
    uint32_t *numbers; // For picking vertices out: NUMBER_NONE for each, between uses.
    uint32_t *picked;  // The vertices that were last picked out.
} Canvas;

INLINE Vec3f between(Vec3f from, Vec3f to, float t) {
    return (Vec3f){from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t, from.z + (to.z - from.z) * t};
}

static bool is_plain(const Sitting *sitting, const Link *link) {
    const Solid *const solid = link->solid;
    return !sitting->material.texture.text && !solid->mesh.paint && solid->part_count == 1 &&
           !solid->parts[0].texture.original;
}

static Canvas canvas_of(Painter *painter, const Chain *chain, const Sitting *sitting, const Blend *blend) {
    const Phase phase = sitting->phase;
    const size_t count = blend->vertices.count;
    const Vec3f *const from = phase.from->solid->mesh.positions, *const to = phase.to->solid->mesh.positions;
    Vec3f *const positions = ARENA_RAW(&painter->scratch, Vec3f, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *const sources = blend->vertices.items[i].sources;
        positions[i] = between(from[sources[0]], to[sources[1]], (float)phase.t);
    }
    return (Canvas){
        .blend = blend,
        .facets = {count, blend->facets.count, positions, blend->facets.items},
        .ends = {end_of(painter, sitting, phase.from), end_of(painter, sitting, phase.to)},
        .t = phase.t,
        .plain = chain->coloring != COLORING_FACES && is_plain(sitting, phase.from) && is_plain(sitting, phase.to),
        .near = phase.t > 0.5,
        .kind_share = chain->coloring == COLORING_FACES ? maths_smoothstep(MIN(phase.t, 1 - phase.t) / KIND_FADE) : 0,
        .numbers = memset(ARENA_RAW(&painter->scratch, uint32_t, count), 0xff, count * sizeof(uint32_t)),
        .picked = ARENA_RAW(&painter->scratch, uint32_t, count),
    };
}

// Makes triangles of some of the facets, with the positions that they use.
static Mesh pick_out(const Canvas *canvas, const uint32_t *chosen, size_t count, Arena *arena) {
    Triangle *const triangles = ARENA_RAW(arena, Triangle, 2 * count);
    size_t triangle_count = 0;
    uint32_t vertex_count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t numbers[4];
        for (int corner = 0; corner < 4; corner++) {
            const uint32_t vertex = canvas->facets.items[chosen[i]].corner[corner];
            if (canvas->numbers[vertex] == NUMBER_NONE) {
                canvas->picked[vertex_count] = vertex;
                canvas->numbers[vertex] = vertex_count++;
            }
            numbers[corner] = canvas->numbers[vertex];
        }
        triangles[triangle_count++] = (Triangle){{numbers[0], numbers[1], numbers[2]}};
        triangles[triangle_count] = (Triangle){{numbers[0], numbers[2], numbers[3]}};
        triangle_count += numbers[3] != numbers[2];
    }
    Vec3f *const positions = ARENA_RAW(arena, Vec3f, vertex_count);
    for (size_t i = 0; i < vertex_count; i++) {
        positions[i] = canvas->facets.positions[canvas->picked[i]];
        canvas->numbers[canvas->picked[i]] = NUMBER_NONE;
    }
    return (Mesh){vertex_count, triangle_count, positions, .triangles = triangles};
}

// Over a texture, the mean of the two ends' colours is laid ever more thickly toward the middle. That comes to a
// linear blend, and hides the change from one end's texture to the other's.
static Rgba paint_of(const Canvas *canvas, const BlendVertex *vertex, bool textured) {
    const Color own = color_lerp(canvas->ends[0].colors[vertex->sources[0]], canvas->ends[1].colors[vertex->sources[1]],
                                 textured ? 0.5 : canvas->t);
    const double cover = maths_lerp(textured ? 2 * MIN(canvas->t, 1 - canvas->t) : 1, 1, canvas->kind_share);
    Color paint = color_lerp(own, KIND_COLORS[vertex->kind], canvas->kind_share / cover);
    paint.a = cover;
    return color_bytes(paint);
}

// Gives the mesh that was last picked out the rest of its arrays.
static void shade(const Canvas *canvas, const Surface *surface, Mesh *mesh, Arena *arena) {
    const Vec2f *const near_uvs = canvas->ends[canvas->near].link->solid->mesh.uvs;
    const bool mapped = surface->texture || surface->normal_map;
    Vec3f *const normals = ARENA_RAW(arena, Vec3f, mesh->vertex_count);
    Vec2f *const uvs = mapped ? ARENA_RAW(arena, Vec2f, mesh->vertex_count) : NULL;
    Rgba *const paint = canvas->plain ? NULL : ARENA_RAW(arena, Rgba, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const BlendVertex *const vertex = &canvas->blend->vertices.items[canvas->picked[i]];
        normals[i] = blend_normal(canvas->blend, vertex, canvas->t);
        if (uvs) {
            uvs[i] = near_uvs[vertex->sources[canvas->near]];
        }
        if (paint) {
            paint[i] = paint_of(canvas, vertex, surface->texture);
        }
    }
    mesh->normals = normals;
    mesh->uvs = uvs;
    mesh->paint = paint;
}

// Group g holds the facets of the nearer solid's part g / kinds that are of kind g % kinds.
static Groups group_seen(Painter *painter, const Canvas *canvas, uint32_t kinds) {
    const End *const near = &canvas->ends[canvas->near];
    const size_t count = painter->sight.seen.count, group_count = near->link->solid->part_count * kinds;
    const uint32_t *const seen = painter->sight.seen.items;
    uint32_t *const group_of = ARENA_NEW(&painter->scratch, uint32_t, count);
    for (size_t i = 0; i < count && group_count > 1; i++) {
        const BlendVertex *const vertex = &canvas->blend->vertices.items[canvas->facets.items[seen[i]].corner[0]];
        group_of[i] = near->part_of[vertex->sources[canvas->near]] * kinds + vertex->kind % kinds;
    }
    const Groups groups = groups_create(&painter->scratch, group_of, count, group_count);
    for (size_t i = 0; i < count; i++) {
        groups.items[i] = seen[groups.items[i]];
    }
    return groups;
}

static void draw_seen(Painter *painter, const Sitting *sitting, const Canvas *canvas, bool casts_shadow,
                      DrawList *list) {
    const Link *const near = canvas->ends[canvas->near].link, *const far = canvas->ends[1 - canvas->near].link;
    const Color mean = color_lerp(surface_of(painter, sitting, near, near->solid->parts, (Vec2){0, 0}).color,
                                  surface_of(painter, sitting, far, far->solid->parts, (Vec2){0, 0}).color,
                                  MIN(canvas->t, 1 - canvas->t));
    // A translucent morph stays in one piece, since each piece would show its own nearest layer.
    const uint32_t kinds = canvas->kind_share > 0 && mean.a == 1 ? MINKOWSKI_KINDS : 1;
    const Groups groups = group_seen(painter, canvas, kinds);
    for (size_t group = 0; group < near->solid->part_count * kinds; group++) {
        Surface surface = surface_of(painter, sitting, near, &near->solid->parts[group / kinds], (Vec2){0, 0});
        surface.color = canvas->plain ? mean : surface.color;
        surface.color.a = mean.a;
        Mesh mesh = pick_out(canvas, groups_items(groups, group), groups_size(groups, group), &list->arena);
        shade(canvas, &surface, &mesh, &list->arena);
        DrawItem item = item_of(sitting, mesh, surface, true);
        item.back.hidden = item.skin = true; // The sum of an open shape has faces for both of its sides.
        item.casts_no_shadow |= !casts_shadow;
        item.sink = KIND_SINK * (double)(group % kinds);
        draw_list_add(list, &item);
    }
}

static void draw_blend(Painter *painter, const Sitting *sitting, const Canvas *canvas, const Moment *moment,
                       DrawList *list) {
    Sight *const sight = &painter->sight;
    if (canvas->facets.count <= FEW_FACETS) {
        sight_of_all(sight, &canvas->facets);
        draw_seen(painter, sitting, canvas, true, list);
        return;
    }
    const Box bounds = phase_bounds(sitting->phase);
    sight_from_camera(sight, &canvas->facets, bounds, sitting->pose, &moment->camera, moment->width, moment->height);
    draw_seen(painter, sitting, canvas, false, list);
    if (list->light.shadows && !sitting->ghost) {
        sight_from_light(sight, &canvas->facets, bounds, sitting->pose, list->light.toward);
        const Mesh lit = pick_out(canvas, sight->seen.items, sight->seen.count, &list->arena);
        const Surface unseen = {.color = sitting->material.color, .hidden = true};
        const DrawItem item = {lit, sitting->pose, unseen, unseen, .floor = false};
        draw_list_add(list, &item);
    }
}

bool painter_draw(Painter *painter, const Chain *chain, const Sitting *sitting, const Moment *moment, DrawList *list,
                  Error *error) {
    if (sitting->phase.from == sitting->phase.to) {
        draw_at_rest(painter, sitting, moment, list);
        return true;
    }
    const Blend *const blend = chain_blend(chain, sitting->phase, error);
    if (!blend) {
        return false;
    }
    arena_reset(&painter->scratch);
    const Canvas canvas = canvas_of(painter, chain, sitting, blend);
    draw_blend(painter, sitting, &canvas, moment, list);
    return true;
}

void painter_free(Painter *painter) {
    material_free(&painter->images);
    sight_free(&painter->sight);
    arena_free(&painter->scratch);
}
