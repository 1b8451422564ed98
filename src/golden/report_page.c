// The report as a page that needs no network.
#include "golden/report.h"

#include <glib.h>

static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>foldreel check</title>\n<style>\n"
    ":root { color-scheme: light dark; --line: #8884; --bad: #d0342c; --good: #23874a; }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 1240px; margin: 2em auto; padding: 0 1.2em; }\n"
    "h1, h2, p, td { overflow-wrap: anywhere; }\n"
    "h2 { font-size: 1.15em; margin: 0; }\n"
    "h2 small, figcaption, .quiet { font-weight: normal; opacity: .7; }\n"
    ".bad { color: var(--bad); }\n.good { color: var(--good); }\n"
    "section { border: 1px solid var(--line); border-radius: 8px; padding: 1em 1.2em; margin: 1.2em 0; }\n"
    "section p { margin: .4em 0 .8em; }\n"
    "pre { background: #8882; padding: .6em .8em; margin: .6em 0 0; border-radius: 6px; white-space: pre-wrap;"
    " overflow-wrap: anywhere; user-select: all; }\n"
    ".pictures { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1em; }\n"
    "figure { margin: 0; }\n"
    "img { display: block; width: 100%; outline: 1px solid var(--line);"
    " background: repeating-conic-gradient(#ccc 0 25%, #fff 0 50%) 0 0 / 16px 16px; }\n"
    ".wipe { position: relative; --at: 50%; }\n"
    ".wipe img + img { position: absolute; inset: 0; clip-path: inset(0 0 0 var(--at)); }\n"
    ".wipe::after { content: ''; position: absolute; inset: 0 auto 0 var(--at); border-left: 1px solid var(--bad); }\n"
    "input { width: 100%; margin: .4em 0 0; }\n"
    "table { border-collapse: collapse; width: 100%; margin-top: .6em; }\n"
    "td, th { text-align: left; padding: .25em 1em .25em 0; border-bottom: 1px solid var(--line); }\n"
    "</style>\n";

static const char TAIL[] = "<script>\n"
                           "for (const slider of document.querySelectorAll('input')) {\n"
                           "  const wipe = slider.previousElementSibling;\n"
                           "  slider.oninput = () => wipe.style.setProperty('--at', slider.value + '%');\n"
                           "}\n"
                           "</script>\n</html>\n";

// Writes nothing for NULL text.
static void write_between(FILE *stream, const char *before, const char *text, const char *after) {
    if (text) {
        fputs(before, stream);
        report_escape(stream, text);
        fputs(after, stream);
    }
}

static void write_pictures(FILE *stream, Arena *arena, const Outcome *outcome) {
    char *links[SIDE_COUNT] = {0};
    fputs("<div class=\"pictures\">\n", stream);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (outcome->pictures[side]) {
            links[side] = g_uri_escape_string(report_picture(arena, outcome, side), "/", false);
            fprintf(stream,
                    "<figure><figcaption>%s%s</figcaption><a href=\"%s\"><img src=\"%s\" alt=\"%s\"></a></figure>\n",
                    SIDE_NAMES[side], side == SIDE_DIFFERENCE ? ": yellow is 1 level, red is 32 or more" : "",
                    links[side], links[side], SIDE_NAMES[side]);
        }
    }
    if (links[SIDE_DIFFERENCE]) {
        fprintf(stream,
                "<figure><figcaption>expected on the left, actual on the right</figcaption>"
                "<div class=\"wipe\"><img src=\"%s\" alt=\"expected\"><img src=\"%s\" alt=\"actual\"></div>"
                "<input type=\"range\" step=\"any\" aria-label=\"Where expected meets actual\"></figure>\n",
                links[SIDE_EXPECTED], links[SIDE_ACTUAL]);
    }
    fputs("</div>\n", stream);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        g_free(links[side]);
    }
}

static bool has_section(const Outcome *outcome) {
    return verdict_fails(outcome->verdict) || outcome->pictures[SIDE_ACTUAL];
}

static void write_section(FILE *stream, Arena *arena, const Outcome *outcome) {
    write_between(stream, "<section>\n<h2>", outcome->scene, "");
    write_between(stream, " / ", outcome->frame, "");
    if (outcome->seconds >= 0) {
        fprintf(stream, " <small>at %.9g s</small>", outcome->seconds);
    }
    fprintf(stream, " <span class=\"%s\">%s</span></h2>\n", verdict_fails(outcome->verdict) ? "bad" : "good",
            VERDICT_NAMES[outcome->verdict]);
    write_between(stream, "<p>", outcome->message, "</p>\n");
    if (outcome->pictures[SIDE_ACTUAL]) {
        write_pictures(stream, arena, outcome);
    }
    write_between(stream, "<pre>", outcome->command, "</pre>\n");
    fputs("</section>\n", stream);
}

static void write_passes(FILE *stream, const Outcomes *outcomes) {
    fprintf(stream, "<details%s><summary>What passed</summary>\n<table>\n", outcomes->failures ? "" : " open");
    fputs("<tr><th>Scene</th><th>Frame</th><th>Result</th><th>Detail</th></tr>\n", stream);
    for (size_t i = 0; i < outcomes->all.count; i++) {
        const Outcome *const outcome = &outcomes->all.items[i];
        if (!has_section(outcome)) {
            const char *const cells[] = {outcome->scene, outcome->frame, VERDICT_NAMES[outcome->verdict],
                                         outcome->message};
            fputs("<tr>", stream);
            for (size_t cell = 0; cell < COUNT_OF(cells); cell++) {
                write_between(stream, "<td>", cells[cell] ? cells[cell] : "", "</td>");
            }
            fputs("</tr>\n", stream);
        }
    }
    fputs("</table>\n</details>\n", stream);
}

void report_write_page(FILE *stream, const Report *report) {
    const Outcomes *const outcomes = report->outcomes;
    Arena arena = {0};
    fprintf(stream, "%s<h1>foldreel check <span class=\"%s</span></h1>\n<p>%s.</p>\n", HEAD,
            outcomes->failures ? "bad\">failed" : "good\">passed", outcomes_summary(&arena, outcomes));
    write_between(stream, "<p class=\"quiet\">foldreel " FOLDREEL_VERSION ", ", report->environment, "</p>\n");
    write_between(stream, "<p>Note: ", report->note, ".</p>\n");
    write_between(stream, "<p>If these changes are intended, accept them without rendering again:</p>\n<pre>",
                  outcomes->failures > outcomes->counts[VERDICT_ERROR] ? report->accept : NULL, "</pre>\n");
    for (size_t i = 0; i < outcomes->all.count; i++) {
        if (has_section(&outcomes->all.items[i])) {
            write_section(stream, &arena, &outcomes->all.items[i]);
        }
    }
    write_passes(stream, outcomes);
    fputs(TAIL, stream);
    arena_free(&arena);
}
