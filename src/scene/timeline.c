#include "scene/timeline.h"

#include "base/suggest.h"
#include "scene/tracks.h"

#include <string.h>

typedef struct ActionFields {
    const Json *source;
    const char *verb, *object;
    Ticks length, at;
    Ease ease;
    bool with;
} ActionFields;

typedef struct MarkFields {
    const Json *source;
    const char *name;
} MarkFields;

static const char *const EASES[] = {"smooth", "linear", "in", "out", NULL};

static const Field ACTION_FIELDS[] = {
    {.name = "do", .type = FIELD_TEXT, .offset = offsetof(ActionFields, verb), .required = true, .help = "The verb."},
    {FIELD(ActionFields, object, FIELD_TEXT),
     .help = "The id of the object that acts. It may be left out where only one object takes the verb."},
    {.name = "for",
     .type = FIELD_SECONDS,
     .offset = offsetof(ActionFields, length),
     .max = SCENE_MOST_SECONDS,
     .help = "How long it lasts. Each verb has its own default."},
    {FIELD(ActionFields, ease, FIELD_CHOICE), .choices = EASES,
     .help = "How it gathers and loses speed. Each verb has its own default."},
    {FIELD(ActionFields, at, FIELD_SECONDS), .max = SCENE_MOST_SECONDS,
     .help = "When it starts. Left out: when all earlier actions without \"at\" have ended."},
    {FIELD(ActionFields, with, FIELD_BOOL), .help = "Starts it together with the action before it."},
    {0},
};

static const Field MARK_FIELDS[] = {
    {FIELD(MarkFields, name, FIELD_TEXT), .required = true, .help = "The name that --at takes for this moment."},
    {0},
};

const FieldTable ACTION_TABLE = {.size = sizeof(ActionFields), .fields = ACTION_FIELDS};
static const FieldTable MARK_TABLE = {.size = sizeof(MarkFields), .fields = MARK_FIELDS};

const Verb VERB_SET = {.name = "set", .help = "Changes any of an object's fields that can be animated.", .seconds = 1};
const Verb VERB_WAIT = {.name = "wait", .help = "Lets time pass.", .seconds = 1};
const Verb VERB_MARK = {.name = "mark", .help = "Names a moment.", .fields = &MARK_TABLE};

static const Verb *const PLAIN_VERBS[] = {&VERB_WAIT, &VERB_MARK, NULL};

typedef struct Entry {
    Action action;
    size_t owner; // An object's index, or their count for an action that takes none.
} Entry;

// The objects of one type.
typedef struct Group {
    const ObjectType *type;
    size_t first, count;
} Group;

typedef struct Reader {
    Arena *arena;
    Error *error;
    const SceneRules *rules;
    ObjectDef *objects;
    size_t object_count;
    JsonIndex ids;
    ARRAY(Group) groups;
    Ticks last_start, free_from;
} Reader;

double ease_apply(Ease ease, double fraction) {
    const double t = maths_clamp(fraction, 0, 1);
    return ease == EASE_SMOOTH ? maths_smoothstep(t) : ease == EASE_IN ? t * t : ease == EASE_OUT ? t * (2 - t) : t;
}

double action_progress(const Action *action, Ticks time) {
    if (time >= action_end(action) || time <= action->start) {
        return time >= action_end(action);
    }
    return ease_apply(action->ease, (double)(time - action->start) / (double)action->length);
}

static const Verb *find_verb(const Verb *const *verbs, const char *name) {
    for (; verbs && *verbs; verbs++) {
        if (strcmp((*verbs)->name, name) == 0) {
            return *verbs;
        }
    }
    return NULL;
}

static const Verb *type_verb(const ObjectType *type, const char *name) {
    return strcmp(name, VERB_SET.name) == 0 ? &VERB_SET : find_verb(type->verbs, name);
}

static void offer_verbs(Suggestion *suggestion, const Verb *const *verbs) {
    for (; verbs && *verbs; verbs++) {
        if (!strstr(suggestion->list, (*verbs)->name)) {
            suggestion_offer(suggestion, (*verbs)->name);
        }
    }
}

static bool fail_untaken(const Reader *reader, const ActionFields *fields) {
    const Json *const place = json_get(fields->source, "do");
    Suggestion suggestion = {.word = fields->verb};
    offer_verbs(&suggestion, PLAIN_VERBS);
    offer_verbs(&suggestion, reader->rules->verbs);
    suggestion_offer(&suggestion, VERB_SET.name);
    for (const ObjectType *const *type = reader->rules->types; *type; type++) {
        if (type_verb(*type, fields->verb)) {
            return json_fail(place, reader->error, "no object here takes \"%s\"; it is for the type \"%s\"",
                             fields->verb, (*type)->name);
        }
        offer_verbs(&suggestion, (*type)->verbs);
    }
    return json_fail(place, reader->error, "unknown action \"%.100s\"%s", fields->verb, suggestion_text(&suggestion));
}

static bool find_named(const Reader *reader, const ActionFields *fields, Entry *entry) {
    const Json *const member = json_index_find(reader->ids, fields->object, strlen(fields->object));
    entry->owner = member ? member->index : reader->ids.count;
    while (entry->owner < reader->object_count && strcmp(reader->objects[entry->owner].id, fields->object) != 0) {
        entry->owner++;
    }
    if (entry->owner == reader->object_count) {
        Suggestion suggestion = {.word = fields->object};
        for (size_t i = 0; i < reader->object_count; i++) {
            suggestion_offer(&suggestion, reader->objects[i].id);
        }
        return json_fail(json_get(fields->source, "object"), reader->error, "unknown object \"%.100s\"%s",
                         fields->object, suggestion_text(&suggestion));
    }
    const ObjectType *const type = reader->objects[entry->owner].type;
    entry->action.verb = type_verb(type, fields->verb);
    if (!entry->action.verb) {
        Suggestion suggestion = {.word = fields->verb};
        suggestion_offer(&suggestion, VERB_SET.name);
        offer_verbs(&suggestion, type->verbs);
        return json_fail(json_get(fields->source, "do"), reader->error, "the %s \"%.100s\" has no action \"%.100s\"%s",
                         type->name, fields->object, fields->verb, suggestion_text(&suggestion));
    }
    return true;
}

// Everything takes `set`, so there it is the fields that tell which object is meant.
static bool could_mean(const ObjectType *type, const ActionFields *fields) {
    const Verb *const verb = type_verb(type, fields->verb);
    for (size_t i = 0; verb == &VERB_SET && i < fields->source->count; i++) {
        const char *const key = fields->source->children[i]->key;
        if (!field_find(&ACTION_TABLE, key) && !field_find(type->fields, key)) {
            return false;
        }
    }
    return verb;
}

// The camera, light and wind are meant only where none of the scene's own objects can be.
static bool find_only(const Reader *reader, const ActionFields *fields, Entry *entry) {
    size_t takers = 0;
    for (size_t i = 0; i < reader->groups.count; i++) {
        const Group *const group = &reader->groups.items[i];
        const bool outranked = takers && entry->owner < reader->ids.count && group->first >= reader->ids.count;
        if (!outranked && could_mean(group->type, fields)) {
            takers += group->count;
            entry->owner = group->first;
            entry->action.verb = type_verb(group->type, fields->verb);
        }
    }
    if (takers == 1) {
        return true;
    }
    if (!takers && strcmp(fields->verb, VERB_SET.name) != 0) {
        return fail_untaken(reader, fields);
    }
    Suggestion suggestion = {.word = ""};
    for (size_t i = 0; i < reader->object_count; i++) {
        if (!takers || could_mean(reader->objects[i].type, fields)) {
            suggestion_offer(&suggestion, reader->objects[i].id);
        }
    }
    return json_fail(fields->source, reader->error, "say which \"object\" this \"%s\" is for%s", fields->verb,
                     suggestion_text(&suggestion));
}

static bool find_owner(const Reader *reader, const ActionFields *fields, Entry *entry) {
    const Verb *const plain = find_verb(PLAIN_VERBS, fields->verb);
    entry->action.verb = plain ? plain : find_verb(reader->rules->verbs, fields->verb);
    entry->owner = reader->object_count;
    if (entry->action.verb) {
        return !fields->object ||
               json_fail(json_get(fields->source, "object"), reader->error, "\"%s\" takes no object", fields->verb);
    }
    return fields->object ? find_named(reader, fields, entry) : find_only(reader, fields, entry);
}

static bool read_verb_fields(const Reader *reader, Entry *entry) {
    Action *const action = &entry->action;
    const bool sets = action->verb == &VERB_SET;
    const FieldTable *const table = sets ? reader->objects[entry->owner].type->fields : action->verb->fields;
    if (!field_check_keys((const FieldTable *[]){table, &ACTION_TABLE}, 2, action->source, reader->error)) {
        return false;
    }
    if (sets) {
        action->fields = tracks_read_set(reader->arena, &reader->objects[entry->owner], action->source, reader->error);
        return action->fields;
    }
    void *const fields = table ? arena_raw(reader->arena, 1, table->size) : NULL;
    action->fields = fields;
    return !table || field_read_known(reader->arena, table, action->source, fields, reader->error);
}

static bool schedule(Reader *reader, const ActionFields *fields, Action *action) {
    const Json *const source = fields->source;
    const bool timed = json_get(source, "at");
    if (fields->with && (timed || action->index == 0)) {
        return json_fail(json_get(source, "with"), reader->error, "%s",
                         timed ? "give \"with\" or \"at\", not both" : "there is no action before this one");
    }
    action->ease = json_get(source, "ease") ? fields->ease : action->verb->ease;
    action->length = json_get(source, "for") ? fields->length : ticks_from_seconds(action->verb->seconds);
    action->start = timed ? fields->at : fields->with ? reader->last_start : reader->free_from;
    reader->last_start = action->start;
    if (!timed && !action->verb->background) {
        reader->free_from = MAX(reader->free_from, action_end(action));
    }
    return action_end(action) <= SCENE_MOST_SECONDS * TICKS_PER_SECOND ||
           json_fail(source, reader->error, "this ends after the limit of %d seconds", SCENE_MOST_SECONDS);
}

static bool read_entry(Reader *reader, const Json *source, size_t index, Entry *entry) {
    ActionFields fields;
    *entry = (Entry){.action = {.source = source, .index = index}};
    if (source->type != JSON_OBJECT) {
        return field_check_keys(NULL, 0, source, reader->error);
    }
    return field_read_known(reader->arena, &ACTION_TABLE, source, &fields, reader->error) &&
           find_owner(reader, &fields, entry) && read_verb_fields(reader, entry) &&
           schedule(reader, &fields, &entry->action);
}

static int compare_entries(const void *first, const void *second) {
    const Entry *const a = first, *const b = second;
    if (a->owner != b->owner) {
        return a->owner < b->owner ? -1 : 1;
    }
    if (a->action.start != b->action.start) {
        return a->action.start < b->action.start ? -1 : 1;
    }
    return (a->action.index > b->action.index) - (a->action.index < b->action.index);
}

static bool hand_out(const Reader *reader, Scene *scene, Entry *entries, size_t count) {
    qsort(entries, count, sizeof(Entry), compare_entries);
    Action *const actions = ARENA_RAW(reader->arena, Action, count);
    scene->last_end = -1;
    for (size_t i = 0; i < count; i++) {
        const size_t owner = entries[i].owner;
        Actions *const list = owner < reader->object_count ? &reader->objects[owner].actions : &scene->actions;
        actions[i] = entries[i].action;
        list->items = &actions[i - list->count++];
        scene->last_end = MAX(scene->last_end, action_end(&actions[i]));
    }
    for (size_t i = 0; i < reader->object_count; i++) {
        if (!tracks_build(reader->arena, &reader->objects[i], reader->error)) {
            return false;
        }
    }
    return tracks_check_occupied(scene->actions, reader->error);
}

static bool collect_marks(const Reader *reader, Scene *scene) {
    Mark *const marks = ARENA_RAW(reader->arena, Mark, scene->actions.count);
    const Json **const sources = ARENA_RAW(reader->arena, const Json *, scene->actions.count);
    Json *const names = json_new(reader->arena, JSON_OBJECT, (JsonPlace){0});
    for (size_t i = 0; i < scene->actions.count; i++) {
        const Action *const action = &scene->actions.items[i];
        if (action->verb != &VERB_MARK) {
            continue;
        }
        const char *const name = ((const MarkFields *)action->fields)->name;
        sources[names->count] = json_get(action->source, "name");
        if (!name[strspn(name, "0123456789.")]) {
            return json_fail(sources[names->count], reader->error, "the name of a mark cannot be empty or a number");
        }
        marks[names->count] = (Mark){name, action->start};
        json_append(reader->arena, names, name, json_new(reader->arena, JSON_NULL, (JsonPlace){0}));
    }
    const JsonIndex sorted = json_index(reader->arena, names);
    for (size_t i = 1; i < sorted.count; i++) {
        if (strcmp(sorted.members[i - 1]->key, sorted.members[i]->key) == 0) {
            return json_fail(sources[sorted.members[i]->index], reader->error, "there is already a mark \"%.100s\"",
                             sorted.members[i]->key);
        }
    }
    scene->marks = marks;
    scene->mark_count = names->count;
    return true;
}

static void group_objects(Reader *reader) {
    for (size_t i = 0; i < reader->object_count; i++) {
        size_t group = 0;
        while (group < reader->groups.count && reader->groups.items[group].type != reader->objects[i].type) {
            group++;
        }
        if (group == reader->groups.count) {
            ARRAY_PUSH(reader->groups, (Group){reader->objects[i].type, i, 0});
        }
        reader->groups.items[group].count++;
    }
}

bool timeline_read(Scene *scene, const SceneRules *rules, ObjectDef *objects, size_t object_count, List timeline,
                   Error *error) {
    Reader reader = {.arena = &scene->arena,
                     .error = error,
                     .rules = rules,
                     .objects = objects,
                     .object_count = object_count,
                     .ids = json_index(&scene->arena, json_get(scene->source, "objects"))};
    group_objects(&reader);
    const Json *const *const sources = timeline.items;
    Entry *const entries = NEW_ARRAY(Entry, timeline.count);
    bool read = true;
    for (size_t i = 0; read && i < timeline.count; i++) {
        read = read_entry(&reader, sources[i], i, &entries[i]);
    }
    read = read && hand_out(&reader, scene, entries, timeline.count) && collect_marks(&reader, scene);
    free(entries);
    free(reader.groups.items);
    return read;
}
