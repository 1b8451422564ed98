#include "scene/describe.h"
#include "scene/tracks.h"
#include "json/write.h"

#include <string.h>

// To spare escapes, the fixed parts are written with ' for ".
static const char VARIABLE[] = "{'type': 'string', 'pattern': '^[$][^$ ]|[$][{]'}";
static const char COLOR[] =
    "{'type': 'string', 'pattern': '^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[A-Za-z]+)$'}";
static const char IDS[] = "{'pattern': '^[^./ ]+$', 'not': {'enum': ['camera', 'light', 'wind']}}";

static const Field NUMBER = {.type = FIELD_NUMBER};
static const FieldTable AXIS_TABLE = {.fields =
                                          (const Field[]){{.name = "axis", .type = FIELD_VEC3, .required = true},
                                                          {.name = "angle", .type = FIELD_NUMBER, .required = true},
                                                          {0}}};
static const FieldTable QUATERNION_TABLE = {
    .fields = (const Field[]){
        {.name = "quaternion", .type = FIELD_LIST, .item = &NUMBER, .min = 4, .max = 4, .required = true}, {0}}};

typedef struct Definition {
    const FieldTable *table;
    bool setting;
    const char *name;
} Definition;

typedef struct Builder {
    Arena *arena;
    Json *definitions;
    ARRAY(Definition) known;
} Builder;

static Json *add_object(Builder *builder, Json *parent, const char *key) {
    return json_add(builder->arena, parent, key, JSON_OBJECT);
}

static Json *add_fixed(Builder *builder, Json *parent, const char *key, const char *text) {
    char *const json = arena_format(builder->arena, "%s", text);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return json_add_parsed(builder->arena, parent, key, json);
}

static void add_reference(Builder *builder, Json *forms, const char *name) {
    json_add_text(builder->arena, add_object(builder, forms, NULL), "$ref",
                  arena_format(builder->arena, "#/definitions/%s", name));
}

static Json *add_typed(Builder *builder, Json *parent, const char *key, const char *type) {
    Json *const schema = add_object(builder, parent, key);
    json_add_text(builder->arena, schema, "type", type);
    return schema;
}

static void add_forms(Builder *builder, Json *forms, const Field *field, bool setting);

// Returns the list of forms, which holds a variable alone when `field` is NULL.
static Json *add_value(Builder *builder, Json *parent, const char *key, const Field *field, bool setting) {
    Json *const schema = add_object(builder, parent, key);
    json_add_text(builder->arena, schema, "description", field ? field->help : NULL);
    if (field && field->initial && !setting) {
        json_add_parsed(builder->arena, schema, "default", field->initial);
    }
    Json *const forms = json_add(builder->arena, schema, "anyOf", JSON_ARRAY);
    if (field) {
        add_forms(builder, forms, field, setting);
    }
    add_reference(builder, forms, "variable");
    return forms;
}

// An object with the fields of both tables; when `setting`, only those of the first that `set` takes.
// Returns its properties.
static Json *fill_object(Builder *builder, Json *schema, const FieldTable *table, const FieldTable *more,
                         bool setting) {
    Arena *const arena = builder->arena;
    json_add_text(arena, schema, "type", "object");
    json_add_bool(arena, schema, "additionalProperties", false);
    Json *const required = json_add(arena, NULL, NULL, JSON_ARRAY);
    Json *const properties = add_object(builder, schema, "properties");
    for (size_t i = 0; field_at(table, i); i++) {
        const Field *const field = field_at(table, i);
        if (!setting || tracks_settable(field)) {
            add_value(builder, properties, field->name, field, setting);
            json_add_text(arena, required, NULL, field->required && !setting ? field->name : NULL);
        }
    }
    // Their forms are given once, in the definition of an action.
    for (size_t i = 0; field_at(more, i); i++) {
        json_add_bool(arena, properties, field_at(more, i)->name, true);
    }
    if (required->count) {
        json_append(arena, schema, "required", required);
    }
    return properties;
}

static const char *define_table(Builder *builder, const char *wanted, const FieldTable *table, bool setting) {
    for (size_t i = 0; i < builder->known.count; i++) {
        if (builder->known.items[i].table == table && builder->known.items[i].setting == setting) {
            return builder->known.items[i].name;
        }
    }
    const char *const name = arena_format(builder->arena, "%s-%zu", wanted, builder->known.count + 1);
    ARRAY_PUSH(builder->known, (Definition){table, setting, name});
    fill_object(builder, add_object(builder, builder->definitions, name), table, NULL, setting);
    return name;
}

static void add_number(Builder *builder, Json *forms, const Field *field) {
    const bool whole = field->type == FIELD_INTEGER || field->type == FIELD_COUNTS;
    Json *const schema = add_typed(builder, forms, NULL, whole ? "integer" : "number");
    json_add_number(builder->arena, schema, "minimum", field_range(field).x);
    json_add_number(builder->arena, schema, "maximum", field_range(field).y);
}

static void add_list(Builder *builder, Json *forms, const Field *item, Vec2 lengths) {
    Json *const schema = add_typed(builder, forms, NULL, "array");
    json_add_number(builder->arena, schema, "minItems", lengths.x);
    json_add_number(builder->arena, schema, "maxItems", lengths.y);
    add_value(builder, schema, "items", item, false);
}

static void add_vector(Builder *builder, Json *forms, const Field *field) {
    const double length = field->type == FIELD_VEC2 || field->type == FIELD_COUNTS ? 2 : 3;
    const Field item = {
        .type = field->type == FIELD_COUNTS ? FIELD_INTEGER : FIELD_NUMBER, .min = field->min, .max = field->max};
    add_list(builder, forms, &item, (Vec2){length, length});
    if (field->type == FIELD_SCALE || field->type == FIELD_COUNTS) {
        add_number(builder, forms, field);
    } else if (field->type == FIELD_ROTATION) {
        add_reference(builder, forms, define_table(builder, "axis", &AXIS_TABLE, false));
        add_reference(builder, forms, define_table(builder, "quaternion", &QUATERNION_TABLE, false));
    }
}

static void add_choices(Builder *builder, Json *forms, const char *const *choices) {
    Json *const names = json_add(builder->arena, add_object(builder, forms, NULL), "enum", JSON_ARRAY);
    for (; *choices; choices++) {
        json_add_text(builder->arena, names, NULL, *choices);
    }
}

static void add_forms(Builder *builder, Json *forms, const Field *field, bool setting) {
    switch (field->type) {
    case FIELD_BOOL:
        add_typed(builder, forms, NULL, "boolean");
        break;
    case FIELD_INTEGER:
    case FIELD_NUMBER:
    case FIELD_SECONDS:
        add_number(builder, forms, field);
        break;
    case FIELD_COLOR:
        add_reference(builder, forms, "color");
        break;
    case FIELD_TEXT:
    case FIELD_PATH:
        add_typed(builder, forms, NULL, "string");
        break;
    case FIELD_CHOICE:
    case FIELD_MIX:
        add_choices(builder, forms, field->choices);
        break;
    case FIELD_TABLE: {
        const bool plain = field->name && !strchr(field->name, ' ');
        add_reference(builder, forms, define_table(builder, plain ? field->name : "table", field->table, setting));
        break;
    }
    case FIELD_LIST:
        add_list(builder, forms, field->item, field_range(field));
        break;
    case FIELD_EITHER:
        for (const Field *form = field->forms; form->name; form++) {
            add_forms(builder, forms, form, false);
        }
        break;
    case FIELD_JSON:
        add_object(builder, forms, NULL);
        break;
    default:
        add_vector(builder, forms, field);
    }
}

// An object whose member `key` names one of several cases, and picks the rest of its fields.
typedef struct Union {
    const char *key;
    Json *properties, *names, *cases;
} Union;

static Union define_union(Builder *builder, const char *name, const char *key) {
    Arena *const arena = builder->arena;
    Json *const schema = add_typed(builder, builder->definitions, name, "object");
    json_add_text(arena, json_add(arena, schema, "required", JSON_ARRAY), NULL, key);
    Json *const properties = add_object(builder, schema, "properties");
    Json *const forms = add_value(builder, properties, key, NULL, false);
    Json *const names = json_add(arena, add_object(builder, forms, NULL), "enum", JSON_ARRAY);
    return (Union){key, properties, names, json_add(arena, schema, "allOf", JSON_ARRAY)};
}

// The forms that the case of that name may take. Verbs of different types may share a name.
static Json *union_case(Builder *builder, const Union *choice, const char *name, const char *help) {
    for (size_t i = 0; i < choice->names->count; i++) {
        if (strcmp(choice->names->children[i]->string, name) == 0) {
            return (Json *)json_get(json_get(choice->cases->children[i], "then"), "anyOf");
        }
    }
    json_add_text(builder->arena, choice->names, NULL, name);
    Json *const rule = add_object(builder, choice->cases, NULL);
    add_fixed(builder, rule, "if",
              arena_format(builder->arena, "{'required': ['%s'], 'properties': {'%s': {'const': '%s'}}}", choice->key,
                           choice->key, name));
    Json *const then = add_object(builder, rule, "then");
    json_add_text(builder->arena, then, "description", help);
    return json_add(builder->arena, then, "anyOf", JSON_ARRAY);
}

static void define_object(Builder *builder, const SceneRules *rules) {
    const Union choice = define_union(builder, "object", "type");
    for (const ObjectType *const *type = rules->types; *type; type++) {
        Json *const form = add_object(builder, union_case(builder, &choice, (*type)->name, (*type)->help), NULL);
        json_add_bool(builder->arena, fill_object(builder, form, (*type)->fields, NULL, false), "type", true);
    }
}

static void define_action(Builder *builder, const SceneRules *rules) {
    const Union choice = define_union(builder, "action", "do");
    for (const Field *field = ACTION_TABLE.fields; field->name; field++) {
        if (strcmp(field->name, choice.key) != 0) {
            add_value(builder, choice.properties, field->name, field, false);
        }
    }
    for (const VerbUse *use = describe_verbs(builder->arena, rules); use->verb; use++) {
        Json *const forms = union_case(builder, &choice, use->verb->name, use->verb->help);
        if (use->verb != &VERB_SET) {
            fill_object(builder, add_object(builder, forms, NULL), use->verb->fields, &ACTION_TABLE, false);
            continue;
        }
        for (const ObjectType **type = describe_types(builder->arena, rules); *type; type++) {
            fill_object(builder, add_object(builder, forms, NULL), (*type)->fields, &ACTION_TABLE, true);
        }
    }
}

static void define_shot(Builder *builder, const Json *scene_properties, const FieldTable *shot) {
    Json *const forms = add_value(builder, builder->definitions, "shot", &(Field){.type = FIELD_PATH}, false);
    Json *const properties = fill_object(builder, add_object(builder, forms, NULL), shot, NULL, false);
    for (size_t i = 0; i < scene_properties->count; i++) {
        const char *const name = scene_properties->children[i]->key;
        if (!field_find(shot, name)) {
            json_add_text(builder->arena, add_object(builder, properties, name), "$ref",
                          arena_format(builder->arena, "#/properties/%s", name));
        }
    }
}

// The reader takes these top-level fields as plain JSON and reads them itself; `any` is their empty schema.
static void narrow(Builder *builder, const SceneRules *rules, const char *name, Json *any) {
    const ObjectType *const reserved = describe_reserved(rules, name);
    if (reserved) {
        fill_object(builder, any, reserved->fields, NULL, false);
    } else if (strcmp(name, "vars") == 0) {
        json_add_text(builder->arena, any, "type", "object");
    } else if (strcmp(name, "objects") == 0) {
        json_add_text(builder->arena, any, "type", "object");
        add_fixed(builder, any, "propertyNames", IDS);
        add_reference(builder, add_value(builder, any, "additionalProperties", NULL, false), "object");
    } else if (strcmp(name, "timeline") == 0 || strcmp(name, "shots") == 0) {
        Json *const item = json_get(json_get(any, "items"), "anyOf")->children[0];
        json_add_text(builder->arena, item, "$ref", name[0] == 't' ? "#/definitions/action" : "#/definitions/shot");
    }
}

Json *describe_schema(Arena *arena, const SceneRules *rules, const FieldTable *shot) {
    Builder builder = {.arena = arena, .definitions = json_add(arena, NULL, NULL, JSON_OBJECT)};
    Json *const root = json_add(arena, NULL, NULL, JSON_OBJECT);
    json_add_text(arena, root, "$schema", "http://json-schema.org/draft-07/schema#");
    json_add_text(arena, root, "title", "foldreel scene");
    json_add_bool(arena, root, "allowComments", true);
    json_add_bool(arena, root, "allowTrailingCommas", true);
    add_fixed(&builder, builder.definitions, "variable", VARIABLE);
    add_fixed(&builder, builder.definitions, "color", COLOR);
    Json *const properties = fill_object(&builder, root, &SCENE_TABLE, NULL, false);
    for (size_t i = 0; field_at(rules->extras, i); i++) {
        add_value(&builder, properties, field_at(rules->extras, i)->name, field_at(rules->extras, i), false);
    }
    for (size_t i = 0; i < properties->count; i++) {
        narrow(&builder, rules, properties->children[i]->key, json_get(properties->children[i], "anyOf")->children[0]);
    }
    define_shot(&builder, properties, shot);
    define_object(&builder, rules);
    define_action(&builder, rules);
    json_append(arena, root, "definitions", builder.definitions);
    free(builder.known.items);
    return root;
}
