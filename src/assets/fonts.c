#include "assets/fonts.h"

#include "base/memory.h"

#include <errno.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

// Where Debian and Ubuntu keep it. Elsewhere, build with CPPFLAGS=-DDEJAVU_FOLDER='"..."'.
#ifndef DEJAVU_FOLDER
#define DEJAVU_FOLDER "/usr/share/fonts/truetype/dejavu"
#endif

typedef struct Loaded {
    char *key;
    Fonts fonts;
    struct Loaded *next;
} Loaded;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Loaded *loaded;

void fonts_lock(void) {
    pthread_mutex_lock(&lock);
}

void fonts_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static PangoContext *create_context(PangoFontMap *map) {
    PangoContext *const context = pango_font_map_create_context(map);
    cairo_font_options_t *const options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

// The family of the first font in the file, which belongs to the configuration.
static const char *add_file(FcConfig *config, const char *path) {
    const FcFontSet *const before = FcConfigGetFonts(config, FcSetApplication);
    const int index = before ? before->nfont : 0;
    FcConfigAppFontAddFile(config, (const FcChar8 *)path);
    const FcFontSet *const after = FcConfigGetFonts(config, FcSetApplication);
    FcChar8 *family = NULL;
    if (after && after->nfont > index) {
        FcPatternGetString(after->fonts[index], FC_FAMILY, 0, &family);
    }
    return (const char *)family;
}

static bool load(Fonts *fonts, FcConfig *config, const char *path, bool bold, Error *error) {
    const char *const own = path ? add_file(config, path) : "";
    if (!own) {
        return error_input(error, "\"%s\" is not a TrueType or OpenType font", path);
    }
    // The bold face lacks some of the plain one's characters.
    if ((bold && !add_file(config, DEJAVU_FOLDER "/DejaVuSans-Bold.ttf")) ||
        !add_file(config, DEJAVU_FOLDER "/DejaVuSans.ttf")) {
        return error_environment(error, "DejaVu Sans is not in " DEJAVU_FOLDER "; install fonts-dejavu-core");
    }
    fonts->families = memory_format("%s%sDejaVu Sans", own, path ? "," : "");
    fonts->map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts->map), config);
    fonts->context = create_context(fonts->map);
    return true;
}

// The time is in the key so that a watched scene sees a font that was replaced.
static char *make_key(const char *path, bool bold, Error *error) {
    struct stat status = {0};
    if (path && stat(path, &status) != 0) {
        error_set(error, STATUS_INPUT, "cannot read the font file \"%s\": %s", path, strerror(errno));
        return NULL;
    }
    if (path && !S_ISREG(status.st_mode)) {
        error_set(error, STATUS_INPUT, "the font \"%s\" is not a regular file", path);
        return NULL;
    }
    return memory_format("%d %ld.%ld %s", bold, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, path ? path : "");
}

const Fonts *fonts_find(const char *path, bool bold, Error *error) {
    char *const key = make_key(path, bold, error);
    if (!key) {
        return NULL;
    }
    for (const Loaded *each = loaded; each; each = each->next) {
        if (strcmp(each->key, key) == 0) {
            free(key);
            return &each->fonts;
        }
    }
    FcConfig *const config = FcConfigCreate();
    Fonts fonts;
    const bool found = load(&fonts, config, path, bold, error);
    FcConfigDestroy(config);
    if (!found) {
        free(key);
        return NULL;
    }
    Loaded *const added = NEW(Loaded);
    *added = (Loaded){key, fonts, loaded};
    loaded = added;
    return &added->fonts;
}
