// A field is declared once, in a table. Reading, `--set`, the `set` action, the schema and the reference use that.
#pragma once

#include "base/color.h"
#include "base/pose.h"
#include "base/ticks.h"
#include "json/json.h"

#include <stddef.h>

enum { FIELD_MIX_CHOICES = 4 };

// A choice that `set` can tween: one weight per choice, summing to 1.
typedef struct Mix {
    double weight[FIELD_MIX_CHOICES];
} Mix;

typedef struct Counts {
    int x, y;
} Counts;

typedef struct Path {
    const char *text;     // As written, which may be a built-in's name. NULL when the field is absent.
    const char *resolved; // As seen from the scene file's folder.
    const Json *source;
} Path;

typedef struct List {
    size_t count;
    const void *items;
} List;

typedef enum FieldType {
    FIELD_BOOL,     // bool
    FIELD_INTEGER,  // int
    FIELD_NUMBER,   // double
    FIELD_SECONDS,  // Ticks
    FIELD_VEC2,     // Vec2
    FIELD_VEC3,     // Vec3
    FIELD_SCALE,    // Vec3, from one number or three
    FIELD_COUNTS,   // Counts, from one integer or two
    FIELD_ROTATION, // Quat, from any of the three spellings
    FIELD_COLOR,    // Color
    FIELD_TEXT,     // const char *
    FIELD_PATH,     // Path
    FIELD_CHOICE,   // An int or enum: the index in `choices`
    FIELD_MIX,      // Mix over `choices`
    FIELD_TABLE,    // The struct that `table` describes
    FIELD_LIST,     // List of what `item` describes
    FIELD_EITHER,   // Each of `forms` has its own offset; the first that takes the value is read, the rest are zero.
    FIELD_JSON,     // const Json *, for the owner to read
} FieldType;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables are small, and this is the order to read them in.
typedef struct Field {
    const char *name;
    FieldType type;
    size_t offset;
    const char *help;    // One line.
    const char *initial; // The default, as JSON. NULL leaves zeros, and `help` says what that means.
                         // For a table, an object that overrides the table's own defaults.
    double min, max;     // Inclusive, for each number; for a list, its length. Both 0: FIELD_LARGEST either way.
    bool required;
    bool animated; // `set` takes it. Numbers, vectors, colours and mixes are tweened; the rest switch at the start.
    bool writes;   // In a verb's table: giving it writes the object's field of the same name.
    const char *const *choices; // Ends with NULL.
    const struct FieldTable *table;
    const struct Field *item;  // Its name and offset are not used.
    const struct Field *forms; // Ends with a zeroed field. Offsets count from this field's own; names are for
                               // messages, such as "a folder". Within a list, `size` is the item's size.
    size_t size;
} Field;

#define FIELD_LARGEST 1e6

// The start of a table's entry: {FIELD(FlagSettings, size, FIELD_VEC2), .initial = "[1.5, 1]", .help = "..."}.
#define FIELD(Struct, member, field_type) .name = #member, .type = (field_type), .offset = offsetof(Struct, member)

// Describes a struct whose first member is `const Json *source`: the object that the user wrote, or NULL.
// json_get(source, name) tells whether a field was given, and json_nearest places a message about it.
typedef struct FieldTable {
    size_t size;
    const Field *fields;           // Ends with a zeroed field.
    const struct FieldTable *base; // May be NULL. Otherwise the struct starts with the base's struct.
} FieldTable;

// Fills `target` with the defaults and then with `object`, which may be NULL. Strings and lists go in the arena.
bool field_read_table(Arena *arena, const FieldTable *table, const Json *object, void *target, Error *error);

// The same in two halves, for an object that several tables describe together. Reading skips keys that it does not
// know. `tables` may hold NULLs.
bool field_check_keys(const FieldTable *const *tables, size_t table_count, const Json *object, Error *error);
bool field_read_known(Arena *arena, const FieldTable *table, const Json *object, void *target, Error *error);

// Reads one value as `field` describes it. `target` is the field's own place; a table there keeps what is not given.
bool field_read(Arena *arena, const Field *field, const Json *value, void *target, Error *error);

// A table's field number `index`, counting its bases' first. NULL past the last, or for a NULL table.
const Field *field_at(const FieldTable *table, size_t index);

// NULL when there is none.
const Field *field_find(const FieldTable *table, const char *name);

// How many bytes of its struct the field fills.
size_t field_size(const Field *field);

// The field's `min` and `max`, with what zeros mean filled in.
Vec2 field_range(const Field *field);

// What a user may write for it, such as "3 numbers".
const char *field_expectation(Arena *arena, const Field *field);
