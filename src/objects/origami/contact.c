// Shadows are translucent patches just above a layer. Each is cut away where another is darker, so they do not add up.
#include "objects/origami/contact.h"

// With more edges in view, or more patches on one face, flaps are too small for their shadows to be made out.
enum { MOST_CASTERS = 2048, MOST_PATCHES = 256 };

enum { FADE_TEXELS = 64 };

// A shadow is gone when its flap has risen by this many of its widths; the shadow map has it by then.
static const double REACH = 3;

typedef struct Caster {
    const SeenFace *seen;
    Vec3 from, to, outward;
    double strength;
} Caster;

// Over it, the shadow's depth runs linearly between 0 and 1.
typedef struct Patch {
    Polygon shape;
    Ramp depth;
} Patch;

typedef struct Patches {
    Arena *arena;
    const Sight *sight;
    const ContactStyle *style;
    Patch *items; // On the face in hand.
    size_t count;
    Vec3f *positions;
    Vec2f *uvs;
    Triangle *triangles;
    size_t vertex_count, triangle_count, room;
} Patches;

Image *contact_create_fade(void) {
    Image *const image = image_create(FADE_TEXELS, 1);
    for (int i = 0; i < FADE_TEXELS; i++) {
        const double depth = (double)i / (FADE_TEXELS - 1);
        image->pixels[i] = (Rgba){0, 0, 0, (uint8_t)maths_nearest(255 * depth * depth * (0.5 + 0.5 * depth))};
    }
    return image;
}

static bool lies_along(const Caster *caster, Vec3 point, double tolerance) {
    return vec3_distance(caster->from, point) + vec3_distance(point, caster->to) <
           vec3_distance(caster->from, caster->to) + tolerance;
}

// Whether a higher edge of its pile already casts its shadow.
static bool is_repeated(const Caster *casters, size_t count, const Caster *caster, double tolerance) {
    for (size_t i = count; i-- > 0 && casters[i].seen->pile == caster->seen->pile;) {
        if (vec3_dot(casters[i].outward, caster->outward) > 0.999 && casters[i].strength >= caster->strength - 1e-6 &&
            lies_along(&casters[i], caster->from, tolerance) && lies_along(&casters[i], caster->to, tolerance)) {
            return true;
        }
    }
    return false;
}

// The edges in view where paper ends or folds back.
static size_t find_casters(const Sight *sight, double width, Caster *casters) {
    const Posture *const posture = sight->posture;
    const PaperCorner *const corners = posture->paper->corners.items;
    size_t count = 0;
    for (const SeenFace *seen = sight->faces; seen < sight->faces + sight->face_count; seen++) {
        const PaperFace *const face = &posture->paper->faces.items[seen->face];
        const Vec3 normal = posture->normals[seen->face];
        for (size_t i = face->first; i < face->first + face->count; i++) {
            const size_t twin = corners[i].twin;
            Caster caster = {seen, posture->places[corners[i].vertex], posture->places[corners[corners[i].next].vertex],
                             .strength =
                                 twin == PAPER_NONE ? 1 : -vec3_dot(normal, posture->normals[corners[twin].face])};
            caster.outward = vec3_unit(vec3_cross(vec3_sub(caster.to, caster.from), normal));
            if (caster.strength <= 0 || !sight_shows_edge(sight, seen, i, width) ||
                is_repeated(casters, count, &caster, posture->paper->tolerance)) {
                continue;
            }
            if (count == MOST_CASTERS) {
                return 0;
            }
            casters[count++] = caster;
        }
    }
    return count;
}

static void make_room(Patches *patches, size_t more) {
    if (patches->vertex_count + more > patches->room) {
        const Patches old = *patches;
        patches->room = 2 * (old.room + more);
        patches->positions = ARENA_RAW(old.arena, Vec3f, patches->room);
        patches->uvs = ARENA_RAW(old.arena, Vec2f, patches->room);
        patches->triangles = ARENA_RAW(old.arena, Triangle, patches->room);
        for (size_t i = 0; i < old.vertex_count; i++) {
            patches->positions[i] = old.positions[i];
            patches->uvs[i] = old.uvs[i];
        }
        for (size_t i = 0; i < old.triangle_count; i++) {
            patches->triangles[i] = old.triangles[i];
        }
    }
}

// The depth is `strength` at `point`, and falls by `fall` of that for each metre.
static void add_patch(Patches *patches, const SeenFace *ground, Polygon shape, Vec2 point, Vec2 fall, double strength) {
    const double width = patches->style->width;
    for (size_t i = 0; i < ground->piece_count && patches->count < MOST_PATCHES; i++) {
        if (polygon_is_wider(&ground->pieces[i], width / 20) &&
            polygon_overlaps(&shape, &ground->pieces[i], width / 20)) {
            patches->items[patches->count++] =
                (Patch){polygon_common(patches->arena, &shape, &ground->outline, width / 1000),
                        {vec2_scale(fall, -strength), strength * (1 + vec2_dot(fall, point))}};
            return;
        }
    }
}

// Where no other patch is darker. Of two that are equal, the earlier is kept.
static Pieces darkest_part(const Patches *patches, const Patch *patch) {
    const double width = patches->style->width, tolerance = width / 1000;
    Pieces pieces = {{patch->shape}, 1};
    for (const Patch *other = patches->items; other < patches->items + patches->count && pieces.count; other++) {
        if (other == patch || !polygon_overlaps(&patch->shape, &other->shape, tolerance)) {
            continue;
        }
        const Vec2 slope = vec2_sub(other->depth.slope, patch->depth.slope);
        const double length = vec2_length(slope);
        const double excess =
            ramp_at(other->depth, patch->shape.points[0]) - ramp_at(patch->depth, patch->shape.points[0]);
        if (length * width > 1e-6) {
            const Line equal = {vec2_scale(slope, 1 / length), (patch->depth.base - other->depth.base) / length};
            const Polygon darker = polygon_clip(patches->arena, &other->shape, equal, tolerance);
            pieces_subtract(patches->arena, &pieces, &darker, tolerance);
        } else if (excess > (other < patch ? -1e-4 : 1e-4)) {
            pieces_subtract(patches->arena, &pieces, &other->shape, tolerance);
        }
    }
    return pieces;
}

static void add_triangles(Patches *patches, const SeenFace *ground, const Patch *patch) {
    const PaperPlane *const pile = &patches->sight->piles[ground->pile];
    const double level = ground->level + patches->style->thickness / 2;
    const Pieces pieces = darkest_part(patches, patch);
    for (const Polygon *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        make_room(patches, piece->count);
        const uint32_t first = (uint32_t)patches->vertex_count;
        for (uint32_t i = 0; i < piece->count; i++) {
            patches->uvs[first + i] = (Vec2f){(float)ramp_at(patch->depth, piece->points[i]), 0.5F};
            patches->positions[first + i] =
                vec3_narrow(vec3_add_scaled(plane_place(pile, piece->points[i]), pile->up, level));
        }
        for (uint32_t i = 2; i < piece->count; i++) {
            patches->triangles[patches->triangle_count++] = (Triangle){{first, first + i - 1, first + i}};
        }
        patches->vertex_count += piece->count;
    }
}

// Shadows are longer away from the light.
static double width_toward(const ContactStyle *style, Vec3 direction) {
    return style->width * (1 - 0.6 * vec3_dot(direction, style->light));
}

// A band outside the edge, and a triangle beyond each of its ends.
static void add_shadow(Patches *patches, const Caster *caster, const SeenFace *ground, double strength) {
    const PaperPlane *const pile = &patches->sight->piles[ground->pile];
    const double width = width_toward(patches->style, caster->outward);
    const Vec2 ends[] = {plane_project(pile, caster->from), plane_project(pile, caster->to)};
    if (vec2_distance(ends[0], ends[1]) < width / 1000) {
        return;
    }
    const Vec2 left = line_through(ends[0], ends[1]).normal;
    const Vec2 out = vec2_scale(left, vec3_dot(plane_direction(pile, left), caster->outward) > 0 ? width : -width);
    Vec2 band[] = {ends[0], ends[1], vec2_add(ends[1], out), vec2_add(ends[0], out)};
    add_patch(patches, ground, polygon_of(band, 4), ends[0], vec2_scale(out, 1 / (width * width)), strength);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const Vec2 along = vec2_scale((Vec2){left.y, -left.x}, i ? 1 : -1);
        const double length = width_toward(patches->style, plane_direction(pile, along));
        const Vec2 on = vec2_scale(along, length);
        Vec2 cap[] = {ends[i], vec2_add(ends[i], on), vec2_add(ends[i], out)};
        const Vec2 fall = vec2_add(vec2_scale(along, 1 / length), vec2_scale(out, 1 / (width * width)));
        add_patch(patches, ground, polygon_of(cap, 3), ends[i], fall, strength);
    }
}

// From 1, for an edge that lies on top of the ground's pile, to 0 for one that is under it or well clear of it.
static double closeness(const Patches *patches, const Caster *caster, const SeenFace *ground) {
    const PaperPlane *const piles = patches->sight->piles, *const pile = &piles[ground->pile];
    const double cosine = vec3_dot(piles[caster->seen->pile].up, pile->up);
    const double from = plane_height(pile, caster->from), to = plane_height(pile, caster->to);
    const double above = caster->seen->level - ground->level + MIN(from, to);
    // The strips of one curve are in different piles at the same level, and cast nothing on each other.
    if (cosine < 0.8 || MIN(above, caster->seen->level - ground->level) < patches->style->thickness / 2) {
        return 0;
    }
    return maths_smoothstep((cosine - 0.8) / 0.2) *
           maths_smoothstep(1 - MAX(from, to) / (REACH * patches->style->width));
}

// Whether more of it shows than the slivers at a pile's edge.
static bool is_broad(const SeenFace *seen, double width) {
    for (const Polygon *piece = seen->pieces; piece < seen->pieces + seen->piece_count; piece++) {
        if (polygon_is_wider(piece, width)) {
            return true;
        }
    }
    return false;
}

void contact_draw(const Sight *sight, const ContactStyle *style, Image *fade, Pose pose, DrawList *list) {
    Caster *const casters = ARENA_RAW(&list->arena, Caster, MOST_CASTERS);
    const size_t count = find_casters(sight, style->width / 4, casters);
    Patches patches = {
        .arena = &list->arena, .sight = sight, .style = style, .items = ARENA_RAW(&list->arena, Patch, MOST_PATCHES)};
    for (const SeenFace *ground = sight->faces; ground < sight->faces + sight->face_count; ground++) {
        const bool broad = is_broad(ground, style->width / 10);
        for (size_t i = 0; i < count && broad; i++) {
            const double strength = casters[i].strength * closeness(&patches, &casters[i], ground);
            if (strength > 0.1) {
                add_shadow(&patches, &casters[i], ground, strength);
            }
        }
        for (size_t i = 0; i < patches.count; i++) {
            add_triangles(&patches, ground, &patches.items[i]);
        }
        patches.count = 0;
    }
    const Surface shade = {.color = {1, 1, 1, style->darkness}, .texture = fade, .unlit = true};
    const Mesh mesh = {patches.vertex_count, patches.triangle_count, patches.positions, .uvs = patches.uvs,
                       .triangles = patches.triangles};
    if (mesh.triangle_count) {
        draw_list_add(list, &(DrawItem){mesh, pose, shade, shade, .casts_no_shadow = true});
    }
}
