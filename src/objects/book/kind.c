#include "objects/book/book.h"
#include "objects/book/strips.h"

#include <string.h>

// A book of up to this many pages is checked whole. Of a longer one, the pages that its timeline can show are.
enum { SHORT_BOOK = 64 };

// The turns that an automatic camera makes room for are sampled at this many times, and places along each edge.
enum { TURN_SAMPLES = 16, EDGE_SAMPLES = 4 };

// In degrees. From far off, a leaf that stands upright needs little more of the frame than one that lies flat.
static const double READING_FOV = 16, READING_SLANT = 40;

static bool add_entry(Pages *pages, const PageEntry *entry, Inputs *inputs, Error *error) {
    if (entry->path.text) {
        return pages_add_path(pages, entry->path.resolved, inputs, error) || json_blame(entry->path.source, error);
    }
    const TextPageFields *const page = &entry->text;
    const TextStyle style = {.font = page->font.resolved,
                             .size = page->size,
                             .color = page->color,
                             .bold = page->bold,
                             .align = page->align};
    if (style.font) {
        inputs_add(inputs, style.font);
    }
    return pages_add_text(pages, page->text, style, page->background, error) || json_blame(page->source, error);
}

static bool gather_pages(Pages *pages, const BookSettings *settings, Inputs *inputs, Error *error) {
    const PagesField *const field = &settings->pages;
    bool added = field->path.text ? add_entry(pages, &(PageEntry){.path = field->path}, inputs, error)
                                  : pages_add_samples(pages, field->samples, error);
    for (size_t i = 0; added && i < field->entries.count; i++) {
        added = add_entry(pages, (const PageEntry *)field->entries.items + i, inputs, error);
    }
    return added && (!settings->range || pages_select(pages, settings->range, error) ||
                     json_blame(json_nearest(settings->placement.source, "range"), error));
}

static bool sets_field(const Action *action, const char *name) {
    return action->verb == &VERB_SET && json_get(action->source, name);
}

static bool ever_sets(Actions actions, const char *name) {
    for (size_t i = 0; i < actions.count; i++) {
        if (sets_field(&actions.items[i], name)) {
            return true;
        }
    }
    return false;
}

// A leaf cannot be on its way across the spine while the pages are on their way out of the stack.
static bool check_rearrangements(Actions actions, Error *error) {
    Ticks busy_until[2] = {0, 0};
    for (size_t i = 0; i < actions.count; i++) {
        const Action *const action = &actions.items[i];
        const bool rearranges = sets_field(action, "arrangement");
        if ((rearranges || action->verb == &VERB_DRAG || action->verb == &VERB_TURN) && action->length > 0) {
            if (action->start < busy_until[!rearranges]) {
                return json_fail(action->source, error, "leaves cannot be turned while the arrangement is changing");
            }
            busy_until[rearranges] = action_end(action);
        }
    }
    return true;
}

static bool check_pages(const Book *book, bool all_shown, Error *error) {
    const PlanSummary summary = plan_summary(book->plan);
    const int last = book->block.pages - 1, per_leaf = book->block.layout == LAYOUT_SPREAD ? 2 : 1;
    if (all_shown || last < SHORT_BOOK) {
        return pages_check(book->pages, 0, last, error);
    }
    // The covers can show from behind, or round the pages.
    return pages_check(book->pages, 0, 1, error) &&
           pages_check(book->pages, MAX(per_leaf * summary.fewest_turned - 2, 2),
                       MIN(per_leaf * summary.most_turned + 1, last - 2), error) &&
           pages_check(book->pages, last - 1, last, error);
}

// A single layout lets the leaf go out of sight past the spine.
static void add_leaf_extent(const Block *block, const Curl *curl, Extent *extent) {
    const double margin = block->cover == PAPER_BOARD ? 0.03 * block->size.x : 0;
    const double total = block_thickness_before(block, block->leaves);
    for (int i = 0; i <= EDGE_SAMPLES; i++) {
        for (int end = -1; end <= 1; end += 2) {
            const Vec3 point = curl_point(curl, (Vec2){block->size.x * i / EDGE_SAMPLES, end * block->size.y / 2});
            const double x = point.x * (1 + margin / block->size.x);
            extent_add(extent, (Vec3){block->layout == LAYOUT_SINGLE ? MAX(x, 0) : x, point.y + end * margin, point.z});
            extent_add(extent, vec3_add(extent->points.items[extent->points.count - 1], (Vec3){0, 0, total}));
        }
    }
}

// The same at every time, so that a camera that follows a change of arrangement is still otherwise.
static void measure_bound_book(Book *book) {
    const Block *const block = &book->block;
    const PlanSummary summary = plan_summary(book->plan);
    if (summary.fewest_turned < block->leaves || block->layout == LAYOUT_SINGLE) {
        add_leaf_extent(block, &(Curl){0}, &book->bound);
    }
    if (summary.most_turned > 0) {
        add_leaf_extent(block, &(Curl){.angle = PI}, &book->bound);
    }
    const Paper stiffest = MAX(block_paper(block, summary.fewest_turned), block_paper(block, summary.most_turned - 1));
    const int leaves[] = {block_paper(block, summary.fewest_turned) == stiffest ? summary.fewest_turned
                                                                                : summary.most_turned - 1,
                          (summary.fewest_turned + summary.most_turned) / 2};
    for (int i = 1; i < TURN_SAMPLES && summary.fewest_turned < summary.most_turned; i++) {
        for (int way = 0; way < 4; way++) {
            const CurlTurn turn = {.progress = (double)i / TURN_SAMPLES, .lean = way % 2 ? CURL_CORNER : -CURL_CORNER};
            const Curl curl = curl_of_turn(block_leaf(block, leaves[way / 2]), turn);
            add_leaf_extent(block, &curl, &book->bound);
        }
    }
}

// From +Z, so that a rotation shows, unless the pages would then be too slanted to read.
static Vec3 reading_side(Quat rotation) {
    const Vec3 ahead = {0, 0, 1}, front = quat_rotate(rotation, ahead);
    const Vec3 facing = vec3_scale(front, front.z < -0.5 ? -1 : 1);
    const double excess = maths_atan2(vec2_length((Vec2){facing.x, facing.y}), facing.z) - maths_radians(READING_SLANT);
    return excess > 0 ? quat_rotate(quat_about(vec3_unit(vec3_cross(ahead, facing)), excess), ahead) : ahead;
}

static bool create(Object *object, const Stage *stage, Error *error) {
    const BookSettings *const settings = object->def->settings;
    const Actions actions = object->def->actions;
    const Json *const pages_source = json_nearest(object->def->source, "pages");
    Book *const book = object->state = NEW(Book);
    book->pages = pages_create();
    book->last_drawn = -1;
    double shape = 0;
    if (!gather_pages(book->pages, settings, stage->inputs, error) || !pages_shape(book->pages, &shape, error)) {
        return json_blame(pages_source, error);
    }
    if (!block_init(&book->block, settings, pages_count(book->pages), shape, error) ||
        !check_rearrangements(actions, error) ||
        !material_load(&settings->material, book->block.page_size, stage, &book->material, error)) {
        return false;
    }
    book->plan = plan_create(&book->block, settings->open, actions, error);
    object->followed = ever_sets(actions, "arrangement");
    if (!book->plan ||
        !check_pages(book, object->followed || settings->arrangement.weight[ARRANGEMENT_STACK] < 1, error)) {
        return json_blame(pages_source, error);
    }
    book->cache = page_cache_create(book->pages);
    measure_bound_book(book);
    object->settles = plan_summary(book->plan).settles;
    object->viewpoint = reading_side(motion_pose(object->motion, 0).rotation);
    object->glides = !settings->cone && !ever_sets(actions, "cone");
    object->fov = READING_FOV;
    return true;
}

static void destroy(void *state) {
    Book *const book = state;
    if (book) {
        page_cache_destroy(book->cache);
        pages_destroy(book->pages);
        plan_destroy(book->plan);
        material_free(&book->material);
        picture_free(&book->edges);
        free(book->bound.points.items);
        free(book->pieces.items);
        free(book->requests.items);
        free(book);
    }
}

static void extent(const Object *object, const Stage *stage, Ticks time, Extent *points) {
    (void)stage;
    const Book *const book = object->state;
    const BookView view = book_view(object, time);
    if (view.bound == 0) {
        extent_add_box(points, view.pose, book_loose_bounds(&view));
    }
    const size_t first = points->points.count;
    for (size_t i = 0; i < book->bound.points.count && view.loose < 1; i++) {
        const Vec3 point = book->bound.points.items[i];
        extent_add(points, (Vec3){point.x, point.y, point.z * (1 - view.loose)});
    }
    for (int leaf = view.leaves.left; view.settings.cone && leaf < view.leaves.right; leaf++) {
        const Curl curl = book_curl(&view, leaf);
        book_add_cone_extent(&book->block, &curl, points);
    }
    for (size_t i = first; i < points->points.count; i++) {
        points->points.items[i] = pose_apply(view.block_pose, points->points.items[i]);
    }
}

// What the leaves that are bent alike share.
typedef struct ExportGrid {
    LeafMesh mesh;
    Vec2 *uvs;
    Vec3 *normals;
} ExportGrid;

static ExportGrid export_grid(const Block *block, LeafUse use, Arena *arena) {
    const LeafMesh mesh = leaf_grid(arena, block->size, use);
    const ExportGrid grid = {mesh, ARENA_RAW(arena, Vec2, mesh.vertex_count),
                             ARENA_RAW(arena, Vec3, mesh.vertex_count)};
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        const double up = block->binding == BINDING_RIGHT ? -mesh.flat[i].y : mesh.flat[i].y;
        grid.uvs[i] = (Vec2){mesh.flat[i].x / block->size.x, up / block->size.y + 0.5};
    }
    return grid;
}

static bool snapshot(Object *object, const Moment *moment, Snapshot *out, Error *error) {
    (void)error;
    const Book *const book = object->state;
    const BookView view = book_view(object, moment->time);
    const PlanSummary summary = plan_summary(book->plan);
    ExportGrid grids[LEAF_IS_DRAGGED + 1] = {0};
    for (int leaf = 0; leaf < book->block.leaves; leaf++) {
        const bool moves = leaf >= summary.fewest_turned && leaf < summary.most_turned;
        const LeafUse use = plan_drags(book->plan, leaf) ? LEAF_IS_DRAGGED : moves ? LEAF_TURNS : LEAF_RESTS;
        if (!grids[use].uvs) {
            grids[use] = export_grid(&book->block, use, &out->arena);
        }
        const LeafMesh *const mesh = &grids[use].mesh;
        const Curl curl = book_curl(&view, leaf);
        const Vec2 shift = book_leaf_shift(&view, leaf);
        Vec3 *const positions = ARENA_RAW(&out->arena, Vec3, mesh->vertex_count);
        curl_points(&curl, mesh->flat, mesh->vertex_count, positions, grids[use].normals);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const Vec2 place = vec2_add(block_to_object(&book->block, (Vec2){positions[i].x, positions[i].y}), shift);
            positions[i] = pose_apply(view.pose, (Vec3){place.x, place.y, positions[i].z});
        }
        ARRAY_PUSH(out->parts, (SnapshotPart){arena_format(&out->arena, "%d", leaf + 1), mesh->vertex_count,
                                              mesh->triangle_count, positions, grids[use].uvs, mesh->triangles});
    }
    ARRAY_PUSH(out->figures, (SnapshotFigure){"pages", book->block.pages});
    ARRAY_PUSH(out->figures, (SnapshotFigure){"leaves", book->block.leaves});
    ARRAY_PUSH(out->figures, (SnapshotFigure){"turned", view.turned});
    return true;
}

static bool value(const Object *object, const char *name, Ticks time, double *number) {
    const Block *const block = &((const Book *)object->state)->block;
    const double turned = book_view(object, time).turned;
    const double page = (block->layout == LAYOUT_SPREAD ? 2 : 1) * round(turned) + 1;
    const SnapshotFigure figures[] = {{"page", MIN(page, block->pages)}, {"pages", block->pages}, {"turned", turned}};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (strcmp(name, figures[i].name) == 0) {
            *number = figures[i].value;
            return true;
        }
    }
    return false;
}

static const Verb *const VERBS[] = {&VERB_MOVE, &VERB_DRAG, &VERB_TURN, NULL};

const ObjectKind BOOK_KIND = {
    .type = {.name = "book", .help = "Pages that curl and turn about a spine.", .fields = &BOOK_TABLE, .verbs = VERBS},
    .create = create,
    .destroy = destroy,
    .extent = extent,
    .draw = book_draw,
    .snapshot = snapshot,
    .value = value,
};
