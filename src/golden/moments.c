#include "golden/moments.h"

enum { MIDDLES = 3 };

typedef struct Span {
    Ticks start, end;
} Span;

typedef struct Spans {
    ARRAY(Span) all;
} Spans;

static void add_spans(Spans *spans, const ObjectDef *object, Ticks duration) {
    for (size_t i = 0; i < object->actions.count; i++) {
        const Action *const action = &object->actions.items[i];
        if (action->length && action->start < duration) {
            ARRAY_PUSH(spans->all, (Span){action->start, MIN(action_end(action), duration)});
        }
    }
}

static int compare_spans(const void *first, const void *second) {
    const Span *const a = first, *const b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start) : (a->end > b->end) - (a->end < b->end);
}

static int compare_marks(const void *first, const void *second) {
    const Mark *const a = first, *const b = second;
    return (a->time > b->time) - (a->time < b->time);
}

// When something is known to move. In a clip whose clock is not its first scene's, that is anyone's guess.
static void find_motion(Spans *spans, const Scene *scene, bool same_clock, Ticks duration) {
    for (size_t i = 0; same_clock && i < scene->object_count; i++) {
        add_spans(spans, &scene->objects[i], duration);
    }
    if (same_clock && !spans->all.count) {
        add_spans(spans, &scene->camera, duration);
        add_spans(spans, &scene->light, duration);
    }
    if (!spans->all.count) {
        ARRAY_PUSH(spans->all, (Span){0, duration});
    }
    qsort(spans->all.items, spans->all.count, sizeof(Span), compare_spans);
}

const Mark *moments_choose(Arena *arena, Clip *clip, size_t *count, Error *error) {
    const ClipInfo *const info = clip_info(clip);
    Mark *const marks = ARENA_RAW(arena, Mark, MAX(info->mark_count, MIDDLES + 2));
    *count = 0;
    for (size_t i = 0; i < info->mark_count && info->marks[i].time <= info->duration; i++) {
        marks[(*count)++] = (Mark){arena_format(arena, "%s", info->marks[i].name), info->marks[i].time};
    }
    if (*count) {
        return marks;
    }
    const Scene *scene = NULL;
    const World *const world = clip_world(clip, 0, &scene, error);
    if (!world) {
        return NULL;
    }
    Spans spans = {0};
    find_motion(&spans, scene, world_duration(world) == info->duration, info->duration);
    for (size_t i = 0; i < MIDDLES; i++) {
        const Span span = spans.all.items[(2 * i + 1) * spans.all.count / (2 * (size_t)MIDDLES)];
        marks[i + 1].time = span.start + (span.end - span.start) / 10 * (Ticks)(3 + 2 * i);
    }
    free(spans.all.items);
    qsort(marks + 1, MIDDLES, sizeof(Mark), compare_marks);
    marks[0].time = 0;
    marks[MIDDLES + 1].time = info->duration;
    static const char *const NAMES[MIDDLES + 2] = {"start", "early", "middle", "late", "end"};
    for (; *count < COUNT_OF(NAMES); ++*count) {
        marks[*count].name = NAMES[*count];
    }
    return marks;
}
