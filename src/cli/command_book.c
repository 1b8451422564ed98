#include "assets/pages.h"
#include "cli/front.h"

#include <string.h>

enum { MOST_SLOW_TURNS = 6, SLOW_TURNS_BEFORE_RIFFLE = 3, LONGEST_RIFFLE = 40 };

// The value that the last --set gives one of the book's fields, or NULL.
static const Json *overridden(const Front *front, const char *field) {
    const char *const name = arena_format(front->arena, "objects.book.%s", field);
    for (size_t i = front->options.override_count; i--;) {
        if (strcmp(front->options.overrides[i].name, name) == 0) {
            return front->options.overrides[i].value;
        }
    }
    return NULL;
}

// How many leaves must turn to show the last page.
static bool count_turns(const Front *front, int *turns, Error *error) {
    const Json *const range = overridden(front, "range"), *const layout = overridden(front, "layout"),
                      *const open = overridden(front, "open");
    Pages *const pages = pages_create();
    Inputs inputs = {0};
    bool read = true;
    for (size_t i = 0; read && i < front->file_count; i++) {
        read = pages_add_path(pages, front->files[i], &inputs, error);
    }
    read = read && (!range || !range->string || pages_select(pages, range->string, error) || json_blame(range, error));
    const bool single = layout && layout->string && strcmp(layout->string, "single") == 0;
    *turns = single ? pages_count(pages) - 1 : pages_count(pages) / 2;
    *turns -= open ? (int)maths_clamp(open->number, 0, PAGES_MOST) : 0;
    inputs_free(&inputs);
    pages_destroy(pages);
    return read;
}

static bool fill(Front *front, Error *error) {
    int turns = 0;
    if (!count_turns(front, &turns, error)) {
        return false;
    }
    Json *const pages = json_add(front->arena, front->object, "pages", JSON_ARRAY);
    for (size_t i = 0; i < front->file_count; i++) {
        front_add_file(front, pages, NULL, i);
    }
    const int slow = turns <= MOST_SLOW_TURNS ? turns : SLOW_TURNS_BEFORE_RIFFLE;
    const int riffled = MIN(turns - slow, LONGEST_RIFFLE);
    front_add_action(front, "wait", 1);
    for (int i = 0; i < slow; i++) {
        front_add_action(front, "turn", 1.2);
        front_add_action(front, "wait", 0.8);
    }
    if (riffled) {
        json_add_number(front->arena, front_add_action(front, "turn", (20 + riffled) / 10.0), "leaves", riffled);
    }
    if (slow + riffled < turns) {
        error_note(
            "the clip turns the first %d of %d leaves; choose other pages with --set objects.book.range=FIRST-LAST",
            slow + riffled, turns);
    }
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    return front_run(arguments, "book", fill, error);
}

const Command BOOK_COMMAND = {
    .name = "book",
    .usage = "FILES... [options]",
    .summary = "Leaf through a PDF, images or a folder of them",
    .details =
        "A short book is turned leaf by leaf. A long one is riffled after the first three, so the clip stays short.\n\n"
        "  foldreel book manual.pdf -o demo.webp --size 800x450\n"
        "  foldreel book slides.pdf --set objects.book.layout=single --set objects.book.range=1-5\n",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .options = {FRONT_OPTIONS, RENDER_OPTION_GROUPS},
    .run = run,
};
