#include "scene/describe.h"

#include <string.h>

typedef struct VerbUses {
    ARRAY(VerbUse) all;
} VerbUses;

const ObjectType *describe_reserved(const SceneRules *rules, const char *name) {
    return strcmp(name, "camera") == 0  ? rules->camera
           : strcmp(name, "light") == 0 ? rules->light
           : strcmp(name, "wind") == 0  ? rules->wind
                                        : NULL;
}

const ObjectType **describe_types(Arena *arena, const SceneRules *rules) {
    size_t count = 0;
    while (rules->types[count]) {
        count++;
    }
    const ObjectType *const reserved[] = {rules->camera, rules->light, rules->wind, NULL};
    const ObjectType **const types = ARENA_RAW(arena, const ObjectType *, count + COUNT_OF(reserved));
    memcpy(types, rules->types, count * sizeof(ObjectType *));
    memcpy(types + count, reserved, sizeof reserved);
    return types;
}

static void add_verbs(Arena *arena, VerbUses *uses, const Verb *const *verbs, const char *taker) {
    for (; verbs && *verbs; verbs++) {
        size_t i = 0;
        while (i < uses->all.count && uses->all.items[i].verb != *verbs) {
            i++;
        }
        if (i == uses->all.count) {
            ARRAY_PUSH(uses->all, (VerbUse){*verbs, taker});
        } else {
            uses->all.items[i].takers = arena_format(arena, "%s, %s", uses->all.items[i].takers, taker);
        }
    }
}

VerbUse *describe_verbs(Arena *arena, const SceneRules *rules) {
    VerbUses uses = {0};
    add_verbs(arena, &uses, (const Verb *[]){&VERB_WAIT, &VERB_MARK, NULL}, "");
    add_verbs(arena, &uses, rules->verbs, "");
    for (const ObjectType **type = describe_types(arena, rules); *type; type++) {
        add_verbs(arena, &uses, (const Verb *[]){&VERB_SET, NULL}, (*type)->name);
        add_verbs(arena, &uses, (*type)->verbs, (*type)->name);
    }
    ARRAY_PUSH(uses.all, (VerbUse){0});
    VerbUse *const copy = arena_copy(arena, uses.all.items, uses.all.count, sizeof(VerbUse));
    free(uses.all.items);
    return copy;
}
