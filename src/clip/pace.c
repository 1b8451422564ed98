#include "clip/pace.h"

#include <string.h>

static const Ticks LONGEST = 86400 * TICKS_PER_SECOND;

// At one time they take effect in this order.
typedef enum ChangeKind { SLOW_ENDS, HOLD, SLOW_BEGINS, SCENE_STARTS, SCENE_ENDS } ChangeKind;

typedef struct Change {
    Ticks time;
    ChangeKind kind;
    size_t index; // Of its hold or span.
} Change;

typedef struct Reader {
    const Mark *marks;
    size_t mark_count;
    Ticks start, duration;
    Change *changes;
    size_t count;
} Reader;

bool marks_find(const Mark *marks, size_t count, const char *name, Ticks *time, Error *error) {
    char listed[400] = "";
    for (size_t i = 0; i < count; i++) {
        if (strcmp(marks[i].name, name) == 0) {
            *time = marks[i].time;
            return true;
        }
        const size_t used = strlen(listed);
        snprintf(listed + used, sizeof listed - used, "%s\"%s\"", i ? ", " : "", marks[i].name);
    }
    return error_input(error, "there is no mark \"%s\"; the scene has %s", name, count ? listed : "none");
}

// Leaves `time` alone when the field is absent.
static bool read_time(const Reader *reader, const Json *owner, const char *key, TimeField field, Ticks *time,
                      Error *error) {
    const Json *const given = json_get(owner, key);
    if (!given) {
        return true;
    }
    *time = field.seconds;
    if (field.mark && !marks_find(reader->marks, reader->mark_count, field.mark, time, error)) {
        return json_blame(given, error);
    }
    return (*time >= reader->start && *time <= reader->duration) ||
           json_fail(given, error, "%g s is outside the scene, which runs from %g to %g s", ticks_seconds(*time),
                     ticks_seconds(reader->start), ticks_seconds(reader->duration));
}

static bool read_changes(Reader *reader, const ClipFields *fields, Error *error) {
    for (size_t i = 0; i < fields->holds.count; i++) {
        const Hold *const hold = (const Hold *)fields->holds.items + i;
        Ticks at = reader->duration;
        if (!read_time(reader, hold->source, "at", hold->at, &at, error)) {
            return false;
        }
        reader->changes[reader->count++] = (Change){at, HOLD, i};
    }
    for (size_t i = 0; i < fields->slow_motion.count; i++) {
        const SlowMotion *const span = (const SlowMotion *)fields->slow_motion.items + i;
        Ticks from = reader->start, to = reader->duration;
        if (!read_time(reader, span->source, "from", span->from, &from, error) ||
            !read_time(reader, span->source, "to", span->to, &to, error)) {
            return false;
        }
        if (from >= to) {
            return json_fail(span->source, error, "\"from\" must come before \"to\"");
        }
        reader->changes[reader->count++] = (Change){from, SLOW_BEGINS, i};
        reader->changes[reader->count++] = (Change){to, SLOW_ENDS, i};
    }
    reader->changes[reader->count++] = (Change){reader->start, SCENE_STARTS, 0};
    reader->changes[reader->count++] = (Change){reader->duration, SCENE_ENDS, 0};
    return true;
}

static int in_order(const void *a, const void *b) {
    const Change *const first = a, *const second = b;
    if (first->time != second->time) {
        return first->time < second->time ? -1 : 1;
    }
    return first->kind != second->kind ? (int)first->kind - (int)second->kind : (int)first->index - (int)second->index;
}

static bool lay_knots(Arena *arena, const Reader *reader, const ClipFields *fields, Pace *pace, Error *error) {
    Knot *const knots = ARENA_NEW(arena, Knot, 2 * reader->count);
    Ticks *const hold_starts = ARENA_NEW(arena, Ticks, fields->holds.count);
    *pace = (Pace){0, knots, hold_starts};
    Knot now = {0, reader->start};
    const SlowMotion *slow = NULL;
    for (const Change *change = reader->changes; change < reader->changes + reader->count; change++) {
        const Ticks passed = change->time - now.scene;
        now = (Knot){now.played + (slow ? llround((double)passed / slow->speed) : passed), change->time};
        knots[pace->count++] = now;
        if (change->kind == HOLD) {
            hold_starts[change->index] = now.played;
            now.played += ((const Hold *)fields->holds.items)[change->index].length;
            knots[pace->count++] = now;
        } else if (change->kind == SLOW_BEGINS) {
            const SlowMotion *const next = (const SlowMotion *)fields->slow_motion.items + change->index;
            if (slow) {
                return json_fail(next->source, error, "it overlaps another span of slow motion");
            }
            slow = next;
        } else if (change->kind == SLOW_ENDS) {
            slow = NULL;
        }
    }
    return now.played <= LONGEST ||
           json_fail(fields->source, error, "the clip would last %.0f s; the limit is 24 hours",
                     ticks_seconds(now.played));
}

bool pace_read(Arena *arena, const ClipFields *fields, Ticks duration, const Mark *marks, size_t mark_count, Pace *pace,
               Error *error) {
    Reader reader = {.marks = marks,
                     .mark_count = mark_count,
                     .duration = duration,
                     .changes = ARENA_NEW(arena, Change, fields->holds.count + 2 * fields->slow_motion.count + 2)};
    Ticks start = 0;
    if (!read_time(&reader, fields->source, "start", fields->start, &start, error)) {
        return false;
    }
    reader.start = start;
    if (!read_changes(&reader, fields, error)) {
        return false;
    }
    qsort(reader.changes, reader.count, sizeof(Change), in_order);
    return lay_knots(arena, &reader, fields, pace, error);
}

Ticks pace_duration(const Pace *pace) {
    return pace->knots[pace->count - 1].played;
}

static Ticks between(Ticks x, Ticks x0, Ticks x1, Ticks y0, Ticks y1) {
    return y0 + (Ticks)(((__int128)(x - x0) * (y1 - y0) + (x1 - x0) / 2) / (x1 - x0));
}

Ticks pace_scene_time(const Pace *pace, Ticks played) {
    const Knot *knot = pace->knots;
    for (; knot + 1 < pace->knots + pace->count; knot++) {
        if (played < knot[1].played) {
            return between(played, knot->played, knot[1].played, knot->scene, knot[1].scene);
        }
    }
    return knot->scene + (played - knot->played);
}

Ticks pace_played_time(const Pace *pace, Ticks scene) {
    const Knot *knot = pace->knots;
    if (scene <= knot->scene) {
        return 0;
    }
    for (; knot + 1 < pace->knots + pace->count; knot++) {
        if (scene <= knot[1].scene) {
            return between(scene, knot->scene, knot[1].scene, knot->played, knot[1].played);
        }
    }
    return knot->played + (scene - knot->scene);
}
