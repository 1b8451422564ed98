#include "scene/tracks.h"

#include <string.h>

// The `set` actions that give one field, in order of time.
typedef struct Track {
    const Field *field;
    size_t offset; // In the object's settings.
    size_t count;
    const Action **actions;
} Track;

typedef struct Tracks {
    size_t count;
    const Track *items;
} Tracks;

// An action's hold on a field, or on something that its verb occupies.
typedef struct Claim {
    const Action *action;
    const Field *field; // NULL for something occupied.
    size_t offset;
    const char *name;
} Claim;

typedef struct Claims {
    ARRAY(Claim) all;
} Claims;

bool tracks_settable(const Field *field) {
    for (size_t i = 0; field->type == FIELD_TABLE && field_at(field->table, i); i++) {
        if (tracks_settable(field_at(field->table, i))) {
            return true;
        }
    }
    return field->animated && field->type != FIELD_TABLE;
}

// The field that a member of a `set` gives, or NULL for one of the action's own, such as "for".
static const Field *given_field(const FieldTable *table, const Json *member, bool outermost) {
    return outermost && field_find(&ACTION_TABLE, member->key) ? NULL : field_find(table, member->key);
}

static bool read_given(Arena *arena, const FieldTable *table, const Json *object, bool outermost, char *settings,
                       Error *error) {
    *(const Json **)(void *)settings = object;
    for (size_t i = 0; i < object->count; i++) {
        const Json *const member = object->children[i];
        const Field *const field = given_field(table, member, outermost);
        if (!field) {
            continue;
        }
        if (!tracks_settable(field)) {
            error_set(error, STATUS_INPUT, "\"%s\" cannot change on the timeline", field->name);
            return json_blame_key(member, error);
        }
        const bool read = field->type == FIELD_TABLE
                              ? field_check_keys(&field->table, 1, member, error) &&
                                    read_given(arena, field->table, member, false, settings + field->offset, error)
                              : field_read(arena, field, member, settings + field->offset, error);
        if (!read) {
            return false;
        }
    }
    return true;
}

const void *tracks_read_set(Arena *arena, const ObjectDef *object, const Json *source, Error *error) {
    const FieldTable *const table = object->type->fields;
    char *const settings = arena_copy(arena, object->settings, 1, table->size);
    return read_given(arena, table, source, true, settings, error) ? settings : NULL;
}

static void claim_given(Claims *claims, const Action *action, const FieldTable *table, const Json *object,
                        size_t offset) {
    for (size_t i = 0; i < object->count; i++) {
        const Field *const field = given_field(table, object->children[i], object == action->source);
        if (field && field->type == FIELD_TABLE) {
            claim_given(claims, action, field->table, object->children[i], offset + field->offset);
        } else if (field) {
            ARRAY_PUSH(claims->all, (Claim){action, field, offset + field->offset, field->name});
        }
    }
}

static void claim(Claims *claims, const Action *action, const FieldTable *table) {
    if (action->verb == &VERB_SET) {
        claim_given(claims, action, table, action->source, 0);
    }
    if (action->verb->occupies) {
        ARRAY_PUSH(claims->all, (Claim){.action = action, .name = action->verb->occupies});
    }
    for (size_t i = 0; i < action->source->count; i++) {
        const Field *const given = field_find(action->verb->fields, action->source->children[i]->key);
        const Field *const written = given && given->writes ? field_find(table, given->name) : NULL;
        if (written) {
            ARRAY_PUSH(claims->all, (Claim){action, written, written->offset, written->name});
        }
    }
}

static int compare_subjects(const Claim *a, const Claim *b) {
    return a->offset != b->offset ? (a->offset > b->offset) - (a->offset < b->offset) : strcmp(a->name, b->name);
}

// An object's actions lie in one array in order of time, so their addresses order them too.
static int compare_claims(const void *first, const void *second) {
    const Claim *const a = first, *const b = second;
    const int order = compare_subjects(a, b);
    return order ? order : (a->action > b->action) - (a->action < b->action);
}

static bool collect_claims(Claims *claims, Actions actions, const FieldTable *table, Error *error) {
    ARRAY_RESERVE(claims->all, actions.count);
    for (size_t i = 0; i < actions.count; i++) {
        claim(claims, &actions.items[i], table);
    }
    qsort(claims->all.items, claims->all.count, sizeof(Claim), compare_claims);
    for (size_t i = 1; i < claims->all.count; i++) {
        const Claim *const earlier = &claims->all.items[i - 1], *const later = &claims->all.items[i];
        if (compare_subjects(earlier, later) == 0 && action_end(earlier->action) > later->action->start) {
            return json_fail(later->action->source, error,
                             "this \"%s\" starts at %.9g s, but the \"%s\" at timeline.%zu %s \"%s\" until %.9g s",
                             later->action->verb->name, ticks_seconds(later->action->start),
                             earlier->action->verb->name, earlier->action->index, later->field ? "writes" : "occupies",
                             later->name, ticks_seconds(action_end(earlier->action)));
        }
    }
    return true;
}

static const Tracks *make_tracks(Arena *arena, const Claims *claims) {
    ARRAY(Track) tracks = {0};
    const Action **next = ARENA_RAW(arena, const Action *, claims->all.count);
    for (size_t i = 0; i < claims->all.count; i++) {
        const Claim *const held = &claims->all.items[i];
        if (held->action->verb != &VERB_SET) {
            continue;
        }
        if (!tracks.count || tracks.items[tracks.count - 1].offset != held->offset) {
            ARRAY_PUSH(tracks, (Track){held->field, held->offset, 0, next});
        }
        *next++ = held->action;
        tracks.items[tracks.count - 1].count++;
    }
    const Tracks made = {tracks.count, arena_copy(arena, tracks.items, tracks.count, sizeof(Track))};
    free(tracks.items);
    return arena_copy(arena, &made, 1, sizeof made);
}

bool tracks_build(Arena *arena, ObjectDef *object, Error *error) {
    Claims claims = {0};
    const bool clear = collect_claims(&claims, object->actions, object->type->fields, error);
    object->tracks = clear ? make_tracks(arena, &claims) : NULL;
    free(claims.all.items);
    return clear;
}

bool tracks_check_occupied(Actions actions, Error *error) {
    Claims claims = {0};
    const bool clear = collect_claims(&claims, actions, NULL, error);
    free(claims.all.items);
    return clear;
}

// Colours mix weighted by their alpha, as in CSS, so that fading from "transparent" does not pass through black.
static Color tween_color(Color from, Color to, double progress) {
    const double alpha = maths_lerp(from.a, to.a, progress);
    Color color = color_lerp(from, to, from.a != to.a && alpha > 0 ? progress * to.a / alpha : progress);
    color.a = alpha;
    return color;
}

static void tween(const Field *field, const void *from, const void *to, double progress, void *target) {
    const size_t size = field_size(field);
    switch (field->type) {
    case FIELD_NUMBER:
    case FIELD_VEC2:
    case FIELD_VEC3:
    case FIELD_SCALE:
    case FIELD_MIX:
        for (size_t i = 0; i < size / sizeof(double); i++) {
            ((double *)target)[i] = maths_lerp(((const double *)from)[i], ((const double *)to)[i], progress);
        }
        break;
    case FIELD_INTEGER:
    case FIELD_COUNTS:
        for (size_t i = 0; i < size / sizeof(int); i++) {
            ((int *)target)[i] = (int)round(maths_lerp(((const int *)from)[i], ((const int *)to)[i], progress));
        }
        break;
    case FIELD_SECONDS:
        *(Ticks *)target = llround(maths_lerp((double)*(const Ticks *)from, (double)*(const Ticks *)to, progress));
        break;
    case FIELD_COLOR:
        *(Color *)target = tween_color(*(const Color *)from, *(const Color *)to, progress);
        break;
    case FIELD_ROTATION:
        *(Quat *)target = quat_slerp(*(const Quat *)from, *(const Quat *)to, progress);
        break;
    case FIELD_EITHER:
        for (const Field *form = field->forms; form->name; form++) {
            memcpy((char *)target + form->offset, (const char *)to + form->offset, field_size(form));
        }
        break;
    default:
        memcpy(target, to, size);
    }
}

static size_t count_started(const Track *track, Ticks time) {
    size_t low = 0;
    for (size_t high = track->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (track->actions[middle]->start <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void scene_settings_at(const ObjectDef *object, Ticks time, void *settings) {
    memcpy(settings, object->settings, object->type->fields->size);
    for (size_t i = 0; object->tracks && i < object->tracks->count; i++) {
        const Track *const track = &object->tracks->items[i];
        const size_t started = count_started(track, time);
        if (started) {
            const Action *const action = track->actions[started - 1];
            const char *const from = started > 1 ? track->actions[started - 2]->fields : object->settings;
            tween(track->field, from + track->offset, (const char *)action->fields + track->offset,
                  action_progress(action, time), (char *)settings + track->offset);
        }
    }
}
