#include "objects/origami/skin.h"

enum { FEWEST_BANDS = 2, MOST_BANDS = 6 };

// How far a thick sheet's surfaces are from its middle, in layers. The rest is air between the layers.
static const double SHELL_DEPTH = 0.4;

static const Color SHADE = COLOR_HEX(0x1c0e08), MOUNTAIN_INK = COLOR_HEX(0xd0201c), VALLEY_INK = COLOR_HEX(0x1c50c8);

// A corner and its edge, as drawn.
typedef struct Rim {
    Vec3 place, normal;
    Vec3 inward; // Across the edge, in the face.
    double length;
    double retreat; // How far the edge moves inward to meet its neighbour at a mitre.
    Rgba ink;
    bool shown;
    int bands; // In the strip that starts at it.
    bool wide; // The strip is wide enough for its ends to be seen.
} Rim;

// The middle of a face, inside its shaded border.
typedef struct Core {
    double border;
    bool shown;
} Core;

typedef struct Skin {
    const Posture *posture;
    const Paper *paper;
    const SkinStyle *style;
    Rim *rims;
    bool *on_border; // Of each vertex.
    Vec3f *positions, *normals;
    Vec2f *uvs;
    Rgba *paint;
    Triangle *triangles;
    uint32_t vertex_count;
    size_t triangle_count;
} Skin;

static uint32_t add_vertex(Skin *skin, Vec3 place, Vec3 normal, Vec2 sheet, Rgba ink) {
    const uint32_t index = skin->vertex_count++;
    skin->positions[index] = vec3_narrow(place);
    skin->normals[index] = vec3_narrow(normal);
    skin->uvs[index] = (Vec2f){(float)(sheet.x / skin->paper->size.x), (float)(sheet.y / skin->paper->size.y)};
    skin->paint[index] = ink;
    return index;
}

static void add_quad(Skin *skin, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    skin->triangles[skin->triangle_count++] = (Triangle){{a, b, c}};
    skin->triangles[skin->triangle_count++] = (Triangle){{a, c, d}};
}

static double face_offset(const Skin *skin, size_t face) {
    return (skin->posture->offsets[face] + skin->style->shell * SHELL_DEPTH) * skin->style->thickness;
}

static size_t previous_corner(const PaperFace *face, size_t corner) {
    return corner > face->first ? corner - 1 : face->first + face->count - 1;
}

// `cosine` is that of the angle between the edge's faces.
static Rgba edge_ink(const Skin *skin, const PaperCorner *corner, double cosine) {
    if (corner->twin != PAPER_NONE && (corner->kind == EDGE_MOUNTAIN || corner->kind == EDGE_VALLEY)) {
        return color_bytes(corner->kind == EDGE_MOUNTAIN ? MOUNTAIN_INK : VALLEY_INK);
    }
    // A crease that lies flat again is fainter, and has both its faces to show on.
    const double strength = corner->twin == PAPER_NONE ? 1 : corner->kind == EDGE_SEAM ? 0 : 0.7 - 0.3 * cosine;
    Color ink = SHADE;
    ink.a = skin->style->darkness * strength * (corner->step == skin->paper->step ? skin->posture->fresh : 1);
    return color_bytes(ink);
}

static void measure_edge(Skin *skin, size_t index) {
    const PaperCorner *const corners = skin->paper->corners.items, *const corner = &corners[index];
    const Vec3 *const places = skin->posture->places, normal = skin->posture->normals[corner->face];
    const Vec3 along = vec3_sub(places[corners[corner->next].vertex], places[corner->vertex]);
    Rim *const rim = &skin->rims[index];
    *rim = (Rim){.normal = normal, .inward = vec3_unit(vec3_cross(normal, along)), .length = vec3_length(along)};
    double cosine = 1;
    if (corner->twin != PAPER_NONE) {
        const size_t other = corners[corner->twin].face;
        const double sine = -vec3_dot(skin->posture->normals[other], rim->inward);
        cosine = vec3_dot(skin->posture->normals[other], normal);
        // Nearly parallel planes meet far away, so there the mitre fades out and leaves the joint to the strip.
        const double gap = face_offset(skin, other) - face_offset(skin, corner->face) * cosine;
        rim->retreat = gap * sine / fmax(sine * sine, 0.5);
    }
    rim->ink = edge_ink(skin, corner, cosine);
}

// The shift that best moves two edges inward by their retreats. Damping keeps it small where they are nearly in line.
static Vec3 mitre_shift(const Rim *a, const Rim *b) {
    const double own = 1.02, shared = vec3_dot(a->inward, b->inward), determinant = own * own - shared * shared;
    const Vec3 shift = vec3_add_scaled(vec3_scale(a->inward, (own * a->retreat - shared * b->retreat) / determinant),
                                       b->inward, (own * b->retreat - shared * a->retreat) / determinant);
    const double most = 0.3 * fmin(a->length, b->length), length = vec3_length(shift);
    return length > most ? vec3_scale(shift, most / length) : shift;
}

static void place_corner(Skin *skin, size_t index) {
    const PaperCorner *const corners = skin->paper->corners.items;
    const size_t face = corners[index].face,
                 sides[2] = {previous_corner(&skin->paper->faces.items[face], index), index};
    const Vec3 normal = skin->posture->normals[face];
    Rim *const rim = &skin->rims[index];
    const Vec3 raised = vec3_add_scaled(skin->posture->places[corners[index].vertex], normal, face_offset(skin, face));
    rim->place = vec3_add(raised, mitre_shift(&skin->rims[sides[0]], rim));
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const PaperCorner *const side = &corners[sides[i]];
        if (side->kind == EDGE_SEAM && side->twin != PAPER_NONE) {
            const Vec3 beyond = skin->posture->normals[corners[side->twin].face];
            // Only gentle turns are smoothed: a sharp one would smear its shading across a large flat face.
            rim->normal =
                vec3_add_scaled(rim->normal, beyond, maths_smoothstep((vec3_dot(beyond, normal) - 0.9) / 0.09));
        }
    }
    rim->normal = vec3_unit(rim->normal);
}

// The way in which a corner moves when both its edges move inward at unit speed.
static Vec3 inset_direction(Vec3 before, Vec3 after) {
    return vec3_scale(vec3_add(before, after), 1 / fmax(1 + vec3_dot(before, after), 1e-9));
}

static Vec3 sheet_inward(const Paper *paper, size_t corner) {
    const Vec2 normal = line_through(paper_start(paper, corner)->sheet, paper_end(paper, corner)->sheet).normal;
    return (Vec3){normal.x, normal.y, 0};
}

// The widest border, up to the style's, that leaves every edge of the face's core most of its length.
static double border_width(const Skin *skin, const PaperFace *face) {
    double width = skin->style->border;
    for (size_t i = face->first; i < face->first + face->count; i++) {
        const Rim *const rim = &skin->rims[i], *const next = &skin->rims[skin->paper->corners.items[i].next];
        const Vec3 start = inset_direction(skin->rims[previous_corner(face, i)].inward, rim->inward);
        const double shrinking = vec3_distance(start, inset_direction(rim->inward, next->inward));
        width = fmin(width, 0.7 * vec3_distance(rim->place, next->place) / fmax(shrinking, 1e-9));
    }
    return width;
}

static Core choose_shown(Skin *skin, Arena *arena, const Sight *sight, const SeenFace *seen) {
    const PaperFace *const face = &skin->paper->faces.items[seen->face];
    const double border = border_width(skin, face);
    // Sight knows nothing of mitres.
    double slack = 0;
    for (size_t i = face->first; i < face->first + face->count; i++) {
        slack = fmax(slack, 2 * fabs(skin->rims[i].retreat));
    }
    for (size_t i = face->first; i < face->first + face->count; i++) {
        skin->rims[i].shown = sight_shows_edge(sight, seen, i, border + slack);
    }
    return (Core){border, sight_shows_core(arena, seen, border - slack)};
}

static void add_face(Skin *skin, const PaperFace *face, Core middle) {
    const Paper *const paper = skin->paper;
    const double width = middle.border;
    const uint32_t core = skin->vertex_count, count = (uint32_t)face->count;
    for (size_t i = face->first; i < face->first + face->count; i++) {
        const size_t before = previous_corner(face, i);
        const Rim *const rim = &skin->rims[i];
        const Vec3 place = vec3_add_scaled(rim->place, inset_direction(skin->rims[before].inward, rim->inward), width);
        const Vec3 inset = vec3_scale(inset_direction(sheet_inward(paper, before), sheet_inward(paper, i)), width);
        add_vertex(skin, place, rim->normal, vec2_add(paper_start(paper, i)->sheet, (Vec2){inset.x, inset.y}),
                   (Rgba){rim->ink.r, rim->ink.g, rim->ink.b, 0});
    }
    for (uint32_t i = 2; i < count && middle.shown; i++) {
        skin->triangles[skin->triangle_count++] = (Triangle){{core, core + i - 1, core + i}};
    }
    for (uint32_t i = 0; i < count; i++) {
        const size_t corner = face->first + i;
        const Rim *const rim = &skin->rims[corner], *const next = &skin->rims[paper->corners.items[corner].next];
        if (!rim->shown) {
            continue;
        }
        const uint32_t from = add_vertex(skin, rim->place, rim->normal, paper_start(paper, corner)->sheet, rim->ink);
        const uint32_t to = add_vertex(skin, next->place, next->normal, paper_end(paper, corner)->sheet, rim->ink);
        add_quad(skin, from, to, core + (i + 1) % count, core + i);
    }
}

// A point of the arch from one face's corner to the other's. Arches that span more layers stand out further, so a fold
// hides those inside it.
static uint32_t add_arch_vertex(Skin *skin, size_t corner, const Rim *from, const Rim *to, double t, Vec2 sheet) {
    const Rim *const edge = &skin->rims[corner], *const twin = &skin->rims[skin->paper->corners.items[corner].twin];
    const Vec3 span = vec3_sub(to->place, from->place);
    const Vec3 outward = vec3_scale(vec3_add(edge->inward, twin->inward), -0.5);
    const double bulge = maths_sin(PI * t), across = (1 - maths_cos(PI * t)) / 2;
    const Vec3 place =
        vec3_add_scaled(vec3_lerp(from->place, to->place, across), outward, 0.3 * bulge * vec3_length(span));
    const double front = vec3_dot(span, from->normal) > 0 ? -1 : 1;
    const Vec3 normal = vec3_add_scaled(vec3_lerp(from->normal, to->normal, across), outward, front * bulge);
    // A roll that is wider than the border shows the paper's own colour in its middle.
    Rgba ink = edge->ink;
    ink.a = (uint8_t)(ink.a * (1 - 0.8 * bulge * maths_smoothstep(vec3_length(span) / (3 * skin->style->border))));
    return add_vertex(skin, place, vec3_unit(normal), sheet, ink);
}

// Closes one end of the strip whose vertices begin at `first`, or its inside would be seen through a hole. The cap is a
// cone, so that it hides those of the folds inside it.
static void add_cap(Skin *skin, size_t corner, uint32_t first, bool at_end) {
    const Rim *const rim = &skin->rims[corner];
    const size_t vertex = skin->paper->corners.items[at_end ? skin->paper->corners.items[corner].next : corner].vertex;
    if (skin->on_border[vertex] || !rim->wide) {
        return;
    }
    const uint32_t bands = (uint32_t)rim->bands;
    const Vec3 a = vec3_widen(skin->positions[first + at_end]),
               b = vec3_widen(skin->positions[first + 2 * bands + at_end]);
    const Vec3 along = vec3_cross(rim->inward, rim->normal);
    const Vec3 tip = vec3_add_scaled(vec3_lerp(a, b, 0.5), along, (at_end ? 0.2 : -0.2) * vec3_distance(a, b));
    const uint32_t middle = add_vertex(skin, tip, vec3_widen(skin->normals[first + bands]),
                                       skin->paper->vertices.items[vertex].sheet, rim->ink);
    for (uint32_t i = 0; i < bands; i++) {
        const uint32_t from = first + 2 * i + at_end, to = from + 2;
        skin->triangles[skin->triangle_count++] = (Triangle){{at_end ? from : to, at_end ? to : from, middle}};
    }
}

static void add_strip(Skin *skin, size_t corner) {
    const uint32_t first = skin->vertex_count;
    const PaperCorner *const corners = skin->paper->corners.items;
    const Rim *const rims = skin->rims;
    const size_t twin = corners[corner].twin;
    for (int i = 0; i <= rims[corner].bands; i++) {
        const double t = (double)i / rims[corner].bands;
        const uint32_t start = add_arch_vertex(skin, corner, &rims[corner], &rims[corners[twin].next], t,
                                               paper_start(skin->paper, corner)->sheet);
        const uint32_t end = add_arch_vertex(skin, corner, &rims[corners[corner].next], &rims[twin], t,
                                             paper_end(skin->paper, corner)->sheet);
        if (i > 0) {
            add_quad(skin, end - 2, start - 2, start, end);
        }
    }
    add_cap(skin, corner, first, false);
    add_cap(skin, corner, first, true);
}

// The wall between the two surfaces along the sheet's border.
static void add_cut_edge(Skin *skin, size_t corner) {
    const Rim *const from = &skin->rims[corner], *const to = &skin->rims[skin->paper->corners.items[corner].next];
    const Vec3 down = vec3_scale(from->normal, -2 * SHELL_DEPTH * skin->style->thickness);
    const Vec3 outward = vec3_scale(from->inward, -1);
    const Vec2 start = paper_start(skin->paper, corner)->sheet, end = paper_end(skin->paper, corner)->sheet;
    const uint32_t first = add_vertex(skin, to->place, outward, end, from->ink);
    add_vertex(skin, from->place, outward, start, from->ink);
    add_vertex(skin, vec3_add(from->place, down), outward, start, from->ink);
    add_vertex(skin, vec3_add(to->place, down), outward, end, from->ink);
    add_quad(skin, first, first + 1, first + 2, first + 3);
}

static void plan_strip(Skin *skin, size_t corner) {
    const PaperCorner *const corners = skin->paper->corners.items;
    const size_t twin = corners[corner].twin;
    Rim *const rim = &skin->rims[corner];
    skin->on_border[corners[corner].vertex] |= twin == PAPER_NONE;
    if (twin == PAPER_NONE) {
        rim->bands = skin->style->shell > 0;
    } else if (twin > corner && (rim->shown || skin->rims[twin].shown)) {
        const double gap = fmax(vec3_distance(rim->place, skin->rims[corners[twin].next].place),
                                vec3_distance(skin->rims[corners[corner].next].place, skin->rims[twin].place));
        const double pixels = gap / skin->style->pixel;
        rim->bands = pixels < 1e-6 ? 0 : 2 * (int)maths_clamp(pixels / 2, FEWEST_BANDS / 2.0, MOST_BANDS / 2.0);
        rim->wide = pixels > 0.5;
    }
}

Mesh skin_build(Arena *arena, const Sight *sight, const SkinStyle *style) {
    const Posture *const posture = sight->posture;
    const Paper *const paper = posture->paper;
    const size_t corner_count = paper->corners.count;
    Skin skin = {.posture = posture, .paper = paper, .style = style, .rims = ARENA_RAW(arena, Rim, corner_count)};
    for (size_t i = 0; i < corner_count; i++) {
        measure_edge(&skin, i);
    }
    for (size_t i = 0; i < corner_count; i++) {
        place_corner(&skin, i);
    }
    Core *const cores = ARENA_RAW(arena, Core, sight->face_count);
    for (size_t i = 0; i < sight->face_count; i++) {
        cores[i] = choose_shown(&skin, arena, sight, &sight->faces[i]);
    }
    skin.on_border = ARENA_NEW(arena, bool, paper->vertices.count);
    size_t room = 3 * corner_count;
    for (size_t i = 0; i < corner_count; i++) {
        plan_strip(&skin, i);
        room += skin.rims[i].bands ? 4 * (size_t)skin.rims[i].bands + 2 : 0;
    }
    skin.positions = ARENA_RAW(arena, Vec3f, room);
    skin.normals = ARENA_RAW(arena, Vec3f, room);
    skin.uvs = ARENA_RAW(arena, Vec2f, room);
    skin.paint = ARENA_RAW(arena, Rgba, room);
    skin.triangles = ARENA_RAW(arena, Triangle, room);
    for (size_t i = 0; i < sight->face_count; i++) {
        add_face(&skin, &paper->faces.items[sight->faces[i].face], cores[i]);
    }
    for (size_t i = 0; i < corner_count; i++) {
        if (skin.rims[i].bands) {
            (paper_neighbour(paper, i) ? add_strip : add_cut_edge)(&skin, i);
        }
    }
    return (Mesh){skin.vertex_count, skin.triangle_count, skin.positions, skin.normals,
                  skin.uvs,          skin.paint,          skin.triangles};
}
