#include "scene/describe.h"
#include "scene/tracks.h"

#include <string.h>

// A table that some field holds. Each is described once, after the rest.
typedef struct Part {
    const FieldTable *table;
    const char *name;
} Part;

typedef struct Page {
    FILE *stream;
    Arena arena;
    const SceneRules *rules;
    ARRAY(Part) parts;
} Page;

static const char INTRODUCTION[] =
    "# Scene reference\n\n"
    "Every field of a scene, as `foldreel schema --markdown` prints it from the program's own tables.\n"
    "[Writing a scene](scenes.md) shows how they fit together.\n\n"
    "Units are metres, seconds and degrees. Where no range is given, a number may be up to a million either way.\n"
    "A tick under **Set** marks a field that the `set` action can change.\n";

// Markdown would read these as a table's border, a tag or emphasis.
static void write_prose(Page *page, const char *text) {
    bool code = false;
    for (; text && *text; text++) {
        code ^= *text == '`';
        fprintf(page->stream, "%s%c", *text == '|' || (!code && strchr("<*$", *text)) ? "\\" : "", *text);
    }
}

static void write_link(Page *page, const FieldTable *table, const char *owner, const char *name) {
    size_t index = 0;
    bool taken = false;
    for (; index < page->parts.count && page->parts.items[index].table != table; index++) {
        taken = taken || strcmp(page->parts.items[index].name, name) == 0;
    }
    if (index == page->parts.count) {
        ARRAY_PUSH(page->parts, (Part){table, taken ? arena_format(&page->arena, "%s-%s", owner, name) : name});
    }
    const char *const known = page->parts.items[index].name;
    fprintf(page->stream, "[%s fields](#%s-fields)", known, known);
}

static void write_forms(Page *page, const Field *field, const char *owner, const char *name) {
    const bool limited = field->min != 0 || field->max != 0;
    const JsonDigits low = json_digits(field_range(field).x), high = json_digits(field_range(field).y);
    if (field->type == FIELD_TABLE) {
        write_link(page, field->table, owner, name);
    } else if (field->type == FIELD_EITHER) {
        for (const Field *form = field->forms; form->name; form++) {
            fputs(form == field->forms ? "" : "; or ", page->stream);
            if (form->type == FIELD_TEXT || form->type == FIELD_PATH) {
                write_prose(page, form->name);
            } else {
                write_forms(page, form, owner, name);
            }
        }
    } else if (field->type == FIELD_LIST) {
        fputs("a list", page->stream);
        if (limited) {
            fprintf(page->stream, " of %s%s%s", low.text, field->min == field->max ? "" : " to ",
                    field->min == field->max ? "" : high.text);
        }
        if (field->item->type != FIELD_JSON) {
            fputs(", each ", page->stream);
            write_forms(page, field->item, owner, name);
        }
    } else if (field->type == FIELD_JSON) {
        fputs(describe_reserved(page->rules, name) ? arena_format(&page->arena, "[%s](#%s)", name, name) : "JSON",
              page->stream);
    } else {
        write_prose(page, field_expectation(&page->arena, field));
        if (limited) {
            fprintf(page->stream, ", %s to %s", low.text, high.text);
        }
    }
}

static void write_rows(Page *page, const FieldTable *table, const char *owner, bool settable) {
    for (const Field *field = table ? table->fields : NULL; field && field->name; field++) {
        fprintf(page->stream, "| `%s` | ", field->name);
        write_forms(page, field, owner, field->name);
        if (field->initial) {
            fprintf(page->stream, " | `%s` | ", field->initial);
        } else {
            fputs(field->required ? " | required | " : " | | ", page->stream);
        }
        fputs(!settable ? "" : tracks_settable(field) ? "✓ | " : "| ", page->stream);
        write_prose(page, field->help);
        fputs(" |\n", page->stream);
    }
}

static void write_inherited_rows(Page *page, const FieldTable *table, const char *owner, bool settable) {
    if (table) {
        write_inherited_rows(page, table->base, owner, settable);
        write_rows(page, table, owner, settable);
    }
}

static void write_table(Page *page, const FieldTable *table, const char *owner) {
    bool settable = false;
    for (size_t i = 0; field_at(table, i); i++) {
        settable = settable || tracks_settable(field_at(table, i));
    }
    if (field_at(table, 0)) {
        fprintf(page->stream, "\n| Field | Takes | Default |%s Meaning |\n|---|---|---|%s---|\n",
                settable ? " Set |" : "", settable ? "---|" : "");
        write_inherited_rows(page, table, owner, settable);
    }
}

static void write_heading(Page *page, const char *name, const char *help) {
    fprintf(page->stream, "\n### %s\n\n", name);
    write_prose(page, help);
    fputc('\n', page->stream);
}

static void write_actions(Page *page) {
    fputs("\n## Actions\n\nEvery action has these fields.\n", page->stream);
    write_table(page, &ACTION_TABLE, "action");
    const Field *const ease = field_find(&ACTION_TABLE, "ease");
    for (const VerbUse *use = describe_verbs(&page->arena, page->rules); use->verb; use++) {
        const Verb *const verb = use->verb;
        write_heading(page, verb->name, verb->help);
        fprintf(page->stream, "\nObjects: %s. By default `for` is %g and `ease` is `%s`.%s\n",
                use->takers[0] ? use->takers : "none", verb->seconds, ease->choices[verb->ease],
                verb->background ? " It never delays later actions." : "");
        write_table(page, verb->fields, verb->name);
    }
}

void describe_reference(FILE *stream, const SceneRules *rules, const FieldTable *shot) {
    Page page = {.stream = stream, .rules = rules};
    fprintf(stream, "%s\n## Top level\n", INTRODUCTION);
    write_table(&page, &SCENE_TABLE, "scene");
    write_inherited_rows(&page, rules->extras, "scene", false);
    fputs("\nAn item of `shots` may have these as well.\n", stream);
    write_table(&page, shot, "shot");
    fputs(
        "\n## Objects\n\nAn object's `type` picks its fields. The camera, light and wind are given at the top level.\n",
        stream);
    for (const ObjectType **type = describe_types(&page.arena, rules); *type; type++) {
        write_heading(&page, (*type)->name, (*type)->help);
        write_table(&page, (*type)->fields, (*type)->name);
    }
    write_actions(&page);
    fputs("\n## Nested fields\n\nA default given where one of these is used comes before the default here.\n", stream);
    for (size_t i = 0; i < page.parts.count; i++) {
        const Part part = page.parts.items[i];
        fprintf(stream, "\n### %s fields\n", part.name);
        write_table(&page, part.table, part.name);
    }
    free(page.parts.items);
    arena_free(&page.arena);
}
