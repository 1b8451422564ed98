// One picture: find what changed, draw that region with Mesa on transparency, smooth it, and lay it on the backdrop.
#include "base/hash.h"
#include "render/damage.h"
#include "render/exposure.h"
#include "render/lines.h"
#include "render/smoothing.h"
#include "render/surfaces.h"

#include <string.h>

// Past these numbers of pixels, four samples for each would take gigabytes.
static const size_t MOST_SUPERSAMPLED = (size_t)4096 * 2304, MOST_MULTISAMPLED = (size_t)4096 * 4096;
enum { LONGEST_TARGET = 16384 };

struct Canvas {
    Renderer *renderer;
    Quality quality;
    int scale; // Drawn pixels per frame pixel, each way.
    Image *backdrop;
    Frame frame;
    bool started;
    Target plain, multisampled;
    ShadowMap shadow;
    History history;
    Outlines outlines;
    Smoother smoother;
    Arena scratch;
};

// The picture in hand.
typedef struct Job {
    const DrawList *list;
    View view;
    bool multisampled; // Otherwise its outlines are smoothed.
    Placed *placed;
    Strokes strokes;
    ShadowLayout shadows;
    Rect region; // In drawn pixels.
} Job;

Canvas *canvas_create(Renderer *renderer, int width, int height, Quality quality, Image *backdrop, Error *error) {
    if (MAX(width, height) > LONGEST_TARGET) {
        error_set(error, STATUS_INPUT, "a frame of %dx%d is past the limit of %d a side", width, height,
                  LONGEST_TARGET);
        return NULL;
    }
    const size_t pixels = (size_t)width * (size_t)height;
    const bool doubled =
        quality == QUALITY_BEST && pixels <= MOST_SUPERSAMPLED && 2 * MAX(width, height) <= LONGEST_TARGET;
    Canvas *const canvas = NEW(Canvas);
    *canvas = (Canvas){.renderer = renderer,
                       .quality = quality,
                       .scale = doubled ? 2 : 1,
                       .backdrop = image_retain(backdrop),
                       .frame = {.width = width, .height = height, .pixels = NEW_ARRAY(Rgba, pixels)}};
    if (backdrop) {
        memcpy(canvas->frame.pixels, backdrop->pixels, pixels * sizeof(Rgba));
    }
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) {
        return;
    }
    const Gl *const gl = &canvas->renderer->gl;
    target_free(&canvas->plain, gl);
    target_free(&canvas->multisampled, gl);
    shadow_free(&canvas->shadow, gl);
    history_free(&canvas->history);
    outlines_free(&canvas->outlines);
    smoother_free(&canvas->smoother);
    arena_free(&canvas->scratch);
    image_release(canvas->backdrop);
    free(canvas->frame.pixels);
    free(canvas);
}

// Opaque items from near to far, so that hidden pixels are never shaded; then blended ones from far to near.
static int compare_for_drawing(const void *left, const void *right) {
    const Placed *const a = left, *const b = right;
    const bool blends = item_blends(a->item);
    if (blends != item_blends(b->item)) {
        return blends ? 1 : -1;
    }
    const bool a_behind = a->item->floor || a->item->shadow_only, b_behind = b->item->floor || b->item->shadow_only;
    if (a_behind != b_behind) {
        return a_behind != blends ? 1 : -1;
    }
    if (a->distance != b->distance) {
        return (a->distance > b->distance) != blends ? 1 : -1;
    }
    return (a->item > b->item) - (a->item < b->item);
}

static bool draw_items(Canvas *canvas, const Job *job, Error *error) {
    Pass pass = {.renderer = canvas->renderer,
                 .uniforms = surfaces_uniforms(&job->view, &job->list->light),
                 .features =
                     (job->multisampled ? FEATURE(MULTISAMPLED) : 0) | (canvas->scale > 1 ? FEATURE(SUPERSAMPLED) : 0),
                 .quality = canvas->quality,
                 .focal = job->view.focal};
    if (job->shadows.width) {
        pass.features |= FEATURE(SHADOWED);
        shadow_bind(&canvas->shadow, &canvas->renderer->gl, &job->shadows, &job->view.camera, &pass.uniforms);
    }
    const size_t count = job->list->items.count;
    qsort(job->placed, count, sizeof *job->placed, compare_for_drawing);
    outlines_begin(&canvas->outlines, job->placed, count);
    for (Placed *placed = job->placed; placed < job->placed + count; placed++) {
        if (rect_is_empty(rect_intersect(placed->footprint.pixels, job->region))) {
            continue;
        }
        placed_project(placed, &job->view, &canvas->scratch);
        const Batches batches = batches_make(placed, job->region, canvas->quality, job->multisampled, &canvas->scratch);
        if (!surfaces_draw(&pass, placed, &batches, error)) {
            return false;
        }
        if (!job->multisampled && !placed->item->shadow_only) {
            outlines_add(&canvas->outlines, placed, batches.backs, &job->view, &canvas->scratch);
        }
    }
    return true;
}

// The region's rows, in the scratch arena.
static Rgba *draw_region(Canvas *canvas, const Job *job, Error *error) {
    const Gl *const gl = &canvas->renderer->gl;
    const int width = job->view.width, height = job->view.height;
    if (!target_prepare(&canvas->plain, gl, width, height, TARGET_PLAIN, error) ||
        (job->multisampled && !target_prepare(&canvas->multisampled, gl, width, height, TARGET_MULTISAMPLED, error))) {
        return NULL;
    }
    target_begin(job->multisampled ? &canvas->multisampled : &canvas->plain, gl, job->region);
    if (!draw_items(canvas, job, error) || !lines_draw(canvas->renderer, &job->strokes, error)) {
        return NULL;
    }
    if (job->multisampled && !target_resolve(&canvas->multisampled, &canvas->plain, canvas->renderer, error)) {
        return NULL;
    }
    Rgba *const colors = ARENA_RAW(&canvas->scratch, Rgba, rect_area(job->region));
    float *const depths = job->multisampled ? NULL : ARENA_RAW(&canvas->scratch, float, rect_area(job->region));
    target_read(&canvas->plain, gl, job->region, colors, depths);
    textures_trim(&canvas->renderer->textures, gl);
    const GLenum failure = gl->GetError();
    if (failure != GL_NO_ERROR) {
        error_set(error, STATUS_ENVIRONMENT, "Mesa failed to draw a frame (%s)",
                  failure == GL_OUT_OF_MEMORY ? "out of memory" : "a call was refused");
        return NULL;
    }
    if (!job->multisampled) {
        smoother_apply(&canvas->smoother, &canvas->outlines, &job->view, job->region, colors, depths);
    }
    return colors;
}

static void average_rows(Rgba *to, const Rgba *upper, const Rgba *lower, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = rgba_mean(upper[2 * i], upper[2 * i + 1], lower[2 * i], lower[2 * i + 1]);
    }
}

static void compose(Canvas *canvas, Rect changed, Rect region, const Rgba *drawn) {
    const size_t count = (size_t)rect_width(changed), stride = (size_t)rect_width(region);
    for (int y = changed.y0; y < changed.y1; y++) {
        const size_t offset = (size_t)y * (size_t)canvas->frame.width + (size_t)changed.x0;
        Rgba *const to = canvas->frame.pixels + offset;
        const Rgba *from =
            drawn + (size_t)(y * canvas->scale - region.y0) * stride + (changed.x0 * canvas->scale - region.x0);
        if (canvas->scale > 1) {
            average_rows(to, from, from + stride, count);
            from = to;
        }
        if (canvas->backdrop) {
            pixels_over(to, from, canvas->backdrop->pixels + offset, count);
        } else {
            memmove(to, from, count * sizeof *to);
        }
    }
}

static Job plan_job(Canvas *canvas, const DrawList *list) {
    const View view =
        view_make(list->camera, canvas->frame.width * canvas->scale, canvas->frame.height * canvas->scale);
    bool intricate = false;
    for (size_t i = 0; i < list->items.count; i++) {
        intricate |= list->items.items[i].intricate;
    }
    const bool draft = canvas->quality == QUALITY_DRAFT;
    const bool multisampled = intricate && !draft && (size_t)view.width * (size_t)view.height <= MOST_MULTISAMPLED;
    return (Job){.list = list,
                 .view = view,
                 .multisampled = multisampled,
                 .placed = ARENA_RAW(&canvas->scratch, Placed, list->items.count),
                 .strokes = lines_lay_out(list, &view, &canvas->scratch)};
}

static Damage find_damage(Canvas *canvas, Job *job) {
    History *const history = &canvas->history;
    Damage damage =
        damage_compare_items(history, job->list, &job->view, job->multisampled, job->placed, &canvas->scratch);
    damage_compare_lines(history, job->list, job->strokes.pixels, &damage);
    job->shadows = shadow_lay_out(job->list, job->placed, canvas->quality);
    damage_add_shadows(history, job->list, &job->view, job->placed,
                       job->shadows.width ? HASH_VALUE(0, job->shadows) : 0, shadow_spread(&job->shadows), &damage);
    return damage;
}

static bool cast_shadows(Canvas *canvas, const Job *job, Damage *damage, Error *error) {
    const size_t count = job->list->items.count;
    if (damage->shadow &&
        !shadow_draw(&canvas->shadow, canvas->renderer, &job->shadows, job->placed, count, &canvas->scratch, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t exposure = exposure_find(&canvas->shadow, &job->shadows, &job->placed[i], &canvas->scratch);
        damage_compare_exposure(&canvas->history, i, exposure, damage);
    }
    return true;
}

const Frame *canvas_draw(Canvas *canvas, const DrawList *list, Error *error) {
    arena_reset(&canvas->scratch);
    Job job = plan_job(canvas, list);
    Damage damage = find_damage(canvas, &job);
    if (job.shadows.width && (damage.shadow || !rect_is_empty(damage.pixels)) &&
        !cast_shadows(canvas, &job, &damage, error)) {
        return NULL;
    }
    const int scale = canvas->scale;
    const Rect whole = {0, 0, canvas->frame.width, canvas->frame.height},
               all_drawn = {0, 0, job.view.width, job.view.height};
    const Rect touched = rect_intersect(rect_grow(damage.pixels, SMOOTHING_REACH), all_drawn);
    const Rect changed = {touched.x0 / scale, touched.y0 / scale, (touched.x1 + scale - 1) / scale,
                          (touched.y1 + scale - 1) / scale};
    if (!rect_is_empty(changed)) {
        job.region = rect_intersect(rect_grow(touched, SMOOTHING_REACH + scale - 1), all_drawn);
        const Rgba *const drawn = draw_region(canvas, &job, error);
        if (!drawn) {
            return NULL;
        }
        compose(canvas, changed, job.region, drawn);
    }
    canvas->frame.changed = canvas->started ? changed : whole;
    canvas->started = true;
    return &canvas->frame;
}
