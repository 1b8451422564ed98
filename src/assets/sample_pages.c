#include "assets/sample_pages.h"

#include "assets/easel.h"
#include "assets/fonts.h"
#include "assets/sample_plates.h"
#include "assets/text.h"
#include "base/memory.h"

#include <stdio.h>

enum { INK = 0x23201c, FAINT_INK = 0x6b655c };

static const char TITLE[] = "The Turning\nPage", SUBTITLE[] = "A small book of curves";

static const char *const HEADINGS[] = {"Flat Things",     "The Cone",       "Hinges",        "Air",
                                       "Light and Shade", "The Other Side", "Coming to Rest"};

static const char *const PARAGRAPHS[] = {
    "A sheet of paper will do almost anything that is asked of it, except grow longer. Roll it, fold it or fan it "
    "out, and a line drawn on it keeps the length that it had on the desk. All the grace of a turning page comes "
    "from this one refusal.",
    "Lay a ruler on a curled page and turn it slowly. At one angle it will touch the paper along its whole length. "
    "Such straight lines lie side by side across the sheet, and where they lean together they point to the tip of "
    "a cone that is not there.",
    "Take the leaf by its corner and the cone stands close by. Take it by the middle of its edge and the tip "
    "retreats beyond the horizon, leaving a cylinder. The reader, who is thinking of the next sentence, notices "
    "neither.",
    "A page that is let go must make up its mind. Short of the spine it sinks back to where it lay. A little "
    "further, or with a little more haste, it sails over, pushing a cushion of air ahead of it, and lands without "
    "a sound.",
    ("For a moment both sides can be seen at once: the end of one thought sliding into shadow, and the start of "
     "another rising to the light. Then the paper lies flat again, and the book is thicker on the left by one leaf."),
};

typedef struct Sheet {
    Image *image;
    cairo_t *cairo;
    Vec2 size;
    double unit; // The width of an upright page of this height, or the real width if that is less.
    Error *error;
    bool failed;
} Sheet;

// Sets text in the middle of the page's width, or from its left margin. `top` and `room` are fractions of its height.
static void write_text(Sheet *sheet, const char *text, TextStyle style, double top, double room) {
    style.font = NULL;
    style.size *= sheet->unit;
    style.wrap = 0.76 * sheet->size.x;
    double width = 0, height = 0;
    cairo_surface_flush(cairo_get_target(sheet->cairo));
    sheet->failed = sheet->failed || !text_fit(text, &style, room * sheet->size.y, &width, &height, sheet->error) ||
                    !text_draw(sheet->image, (sheet->size.x - (style.align == TEXT_LEFT ? style.wrap : width)) / 2,
                               top * sheet->size.y, text, &style, sheet->error);
    cairo_surface_mark_dirty(cairo_get_target(sheet->cairo));
}

static void write_centred(Sheet *sheet, const char *text, double size, unsigned rgb, double top) {
    write_text(sheet, text, (TextStyle){.size = size, .color = COLOR_HEX(rgb), .align = TEXT_CENTER}, top, 0.25);
}

static void draw_cover(Sheet *sheet, bool front) {
    cairo_t *const cairo = sheet->cairo;
    sample_ink(cairo, SAMPLE_NAVY);
    cairo_paint(cairo);
    sample_ink(cairo, SAMPLE_GOLD);
    for (int line = 0; line < 2; line++) {
        const double inset = (0.075 + 0.018 * line) * sheet->unit;
        cairo_rectangle(cairo, inset, inset, sheet->size.x - 2 * inset, sheet->size.y - 2 * inset);
        cairo_set_line_width(cairo, (0.006 - 0.003 * line) * sheet->unit);
        cairo_stroke(cairo);
    }
    sample_rosette(cairo, (Vec2){sheet->size.x / 2, (front ? 0.58 : 0.5) * sheet->size.y},
                   (front ? 0.25 : 0.16) * sheet->unit, 18);
    if (front) {
        write_centred(sheet, TITLE, 0.1, SAMPLE_CREAM, 0.15);
        write_centred(sheet, SUBTITLE, 0.042, SAMPLE_GOLD, 0.82);
    }
}

static void draw_title_page(Sheet *sheet) {
    sample_ink(sheet->cairo, SAMPLE_RED);
    sample_rosette(sheet->cairo, (Vec2){sheet->size.x / 2, 0.66 * sheet->size.y}, 0.17 * sheet->unit, 12);
    write_centred(sheet, TITLE, 0.09, SAMPLE_NAVY, 0.2);
    write_centred(sheet, SUBTITLE, 0.04, FAINT_INK, 0.41);
}

static void draw_chapter(Sheet *sheet, int chapter) {
    const size_t first = (size_t)chapter * 2;
    char *const label = memory_format("C H A P T E R   %d", chapter + 1);
    char *const body =
        memory_format("%s\n\n%s\n\n%s", PARAGRAPHS[first % COUNT_OF(PARAGRAPHS)],
                      PARAGRAPHS[(first + 1) % COUNT_OF(PARAGRAPHS)], PARAGRAPHS[(first + 2) % COUNT_OF(PARAGRAPHS)]);
    sample_ink(sheet->cairo, SAMPLE_GOLD);
    cairo_rectangle(sheet->cairo, sheet->size.x / 2 - 0.07 * sheet->unit, 0.215 * sheet->size.y, 0.14 * sheet->unit,
                    0.005 * sheet->unit);
    cairo_fill(sheet->cairo);
    write_centred(sheet, label, 0.026, SAMPLE_RED, 0.085);
    write_centred(sheet, HEADINGS[(size_t)chapter % COUNT_OF(HEADINGS)], 0.068, SAMPLE_NAVY, 0.125);
    write_text(sheet, body, (TextStyle){.size = 0.0295, .color = COLOR_HEX(INK), .leading = 1.42}, 0.255, 0.64);
    free(body);
    free(label);
}

static void draw_plate(Sheet *sheet, int number) {
    const SamplePlate *const plate = &SAMPLE_PLATES[number % SAMPLE_PLATE_COUNT];
    const Vec2 size = {round(0.76 * sheet->size.x), round(0.72 * sheet->size.y)};
    if (MIN(size.x, size.y) > 0) {
        cairo_save(sheet->cairo);
        cairo_translate(sheet->cairo, round(0.12 * sheet->size.x), round(0.09 * sheet->size.y));
        cairo_rectangle(sheet->cairo, 0, 0, size.x, size.y);
        cairo_clip(sheet->cairo);
        plate->draw(sheet->cairo, size, number);
        cairo_restore(sheet->cairo);
    }
    write_centred(sheet, plate->caption, 0.03, FAINT_INK, 0.835);
}

// After the front matter, each spread has a plate and a chapter, which change sides from one spread to the next.
static void draw_numbered(Sheet *sheet, int index, int front_matter) {
    const int place = index - front_matter;
    sample_ink(sheet->cairo, 0xffffff);
    cairo_paint(sheet->cairo);
    if (place < 0) {
        draw_title_page(sheet);
    } else if (place % 4 == 0 || place % 4 == 3) {
        draw_chapter(sheet, place / 2);
    } else {
        draw_plate(sheet, place / 2);
    }
    char folio[16];
    snprintf(folio, sizeof folio, "%d", index + 1);
    write_centred(sheet, folio, 0.04, INK, 0.915);
}

Image *sample_page_draw(int index, int total, int width, int height, Error *error) {
    Image *const image = image_create(width, height);
    image->opaque = true;
    Sheet sheet = {image, easel_open(image), {width, height}, MIN(width, 0.75 * height), error, false};
    const bool bound = total >= 8; // A shorter book has no room for endpapers or a back cover.
    const int from_end = bound && total % 2 == 0 ? MIN(index, total - 1 - index) : index;
    if (from_end == 0) {
        draw_cover(&sheet, index == 0);
    } else if (from_end == 1 && bound) {
        sample_endpaper(sheet.cairo, sheet.size);
    } else {
        draw_numbered(&sheet, index, bound ? 3 : 1);
    }
    cairo_destroy(sheet.cairo);
    if (sheet.failed) {
        image_release(image);
        return NULL;
    }
    return image;
}
