#include "assets/text.h"

#include "assets/easel.h"
#include "assets/fonts.h"
#include "base/memory.h"

#include <string.h>

// Text is always laid out at this size and then scaled, so that it breaks and spaces alike at every frame size.
static const double LAYOUT_EM = 100;

static bool check_text(const char *text, Error *error) {
    if (strlen(text) > TEXT_LONGEST) {
        return error_input(error, "the text is longer than the limit of %d bytes", TEXT_LONGEST);
    }
    return g_utf8_validate(text, -1, NULL) || error_input(error, "the text is not UTF-8");
}

// 0 when the fonts have every character.
static gunichar first_missing(PangoLayout *layout) {
    for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (const GSList *run = ((const PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *const glyphs = ((const PangoGlyphItem *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++) {
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG) {
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
                }
            }
        }
    }
    return 0;
}

static bool check_glyphs(PangoLayout *layout, const TextStyle *style, Error *error) {
    const gunichar missing = first_missing(layout);
    char shown[8] = "?";
    if (missing && g_unichar_isprint(missing)) {
        shown[g_unichar_to_utf8(missing, shown)] = 0;
    }
    return !missing ||
           error_input(error,
                       "no glyph for \"%s\" (U+%04X) in %s%sDejaVu Sans; name a font file that has it in \"font\"",
                       shown, missing, style->font ? style->font : "", style->font ? " or " : "");
}

static void apply_style(PangoLayout *layout, const char *families, const TextStyle *style) {
    static const PangoAlignment ALIGNMENTS[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER, PANGO_ALIGN_RIGHT};
    PangoFontDescription *const font = pango_font_description_new();
    pango_font_description_set_family(font, families);
    pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, LAYOUT_EM * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    PangoAttrList *const attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    if (style->leading > 0) {
        pango_attr_list_insert(attributes,
                               pango_attr_line_height_new_absolute((int)(style->leading * LAYOUT_EM * PANGO_SCALE)));
    }
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);

    pango_layout_set_alignment(layout, ALIGNMENTS[style->align]);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    if (style->wrap > 0) {
        pango_layout_set_width(layout, (int)lround(MIN(style->wrap / style->size * LAYOUT_EM, 1e6) * PANGO_SCALE));
    }
}

// The caller holds the fonts' lock.
static PangoLayout *lay_out(const char *text, const TextStyle *style, Error *error) {
    const Fonts *const fonts = check_text(text, error) ? fonts_find(style->font, style->bold, error) : NULL;
    if (!fonts) {
        return NULL;
    }
    PangoLayout *const layout = pango_layout_new(fonts->context);
    apply_style(layout, fonts->families, style);
    pango_layout_set_text(layout, text, -1);
    if (!check_glyphs(layout, style, error)) {
        g_object_unref(layout);
        return NULL;
    }
    return layout;
}

static bool measure(const char *text, const TextStyle *style, PangoWrapMode wrap, double *width, double *height,
                    Error *error) {
    fonts_lock();
    PangoLayout *const layout = lay_out(text, style, error);
    if (layout) {
        PangoRectangle block;
        pango_layout_set_wrap(layout, wrap);
        pango_layout_get_extents(layout, NULL, &block);
        *width = block.width * style->size / (LAYOUT_EM * PANGO_SCALE);
        *height = block.height * style->size / (LAYOUT_EM * PANGO_SCALE);
        g_object_unref(layout);
    }
    fonts_unlock();
    return layout != NULL;
}

bool text_measure(const char *text, const TextStyle *style, double *width, double *height, Error *error) {
    return measure(text, style, PANGO_WRAP_WORD_CHAR, width, height, error);
}

// Outlines are filled because Cairo would move each cached glyph to a whole pixel.
static void fill_outlines(Image *image, double x, double y, PangoLayout *layout, const TextStyle *style) {
    cairo_t *const cairo = easel_open(image);
    PangoRectangle block;
    pango_layout_get_extents(layout, NULL, &block);
    cairo_translate(cairo, x, y);
    cairo_scale(cairo, style->size / LAYOUT_EM, style->size / LAYOUT_EM);
    cairo_move_to(cairo, -(double)block.x / PANGO_SCALE, -(double)block.y / PANGO_SCALE);
    pango_cairo_layout_path(cairo, layout);
    cairo_set_source_rgba(cairo, style->color.b, style->color.g, style->color.r, style->color.a); // It stores BGRA.
    cairo_fill(cairo);
    cairo_destroy(cairo);
}

bool text_draw(Image *image, double x, double y, const char *text, const TextStyle *style, Error *error) {
    fonts_lock();
    PangoLayout *const layout = lay_out(text, style, error);
    if (layout) {
        fill_outlines(image, x, y, layout, style);
        g_object_unref(layout);
    }
    fonts_unlock();
    return layout != NULL;
}

bool text_fit(const char *text, TextStyle *style, double room, double *width, double *height, Error *error) {
    enum { MOST_TRIES = 60 };
    for (int tries = 0; text_measure(text, style, width, height, error); tries++) {
        if (*height <= room || tries == MOST_TRIES) {
            return true;
        }
        style->size *= maths_clamp(sqrt(room / *height), 0.5, 0.95);
    }
    return false;
}

bool text_word_scale(const char *text, const TextStyle *style, double *scale, Error *error) {
    double widest = 0, height = 0;
    const bool measured = measure(text, style, PANGO_WRAP_WORD, &widest, &height, error);
    *scale = style->wrap > 0 && widest > style->wrap * (1 + 1e-4) ? 0.99 * style->wrap / widest : 1;
    return measured;
}

Image *text_card(int width, int height, Color paper, const char *text, const TextStyle *style, Error *error) {
    TextStyle fitted = *style;
    fitted.wrap = 0.78 * width; // A flag's edge curls.
    double block_width = 0, block_height = 0, scale = 1;
    const bool measured = text_word_scale(text, &fitted, &scale, error);
    fitted.size *= MAX(scale, 0.25);
    if (!measured || !text_fit(text, &fitted, 0.84 * height, &block_width, &block_height, error)) {
        return NULL;
    }
    Image *const card = image_create(width, height);
    const Rgba fill = color_premultiplied(paper);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        card->pixels[i] = fill;
    }
    card->opaque = fill.a == 255;
    if (!text_draw(card, (width - block_width) / 2, (height - block_height) / 2, text, &fitted, error)) {
        image_release(card);
        return NULL;
    }
    return card;
}
