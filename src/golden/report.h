// A check's report: index.html, report.json and junit.xml, beside the folders of pictures that the check wrote.
#pragma once

#include "golden/outcome.h"
#include "scene/field.h"

typedef struct Report {
    const char *folder;
    const char *environment;
    const char *note;   // About the tolerance. May be NULL.
    const char *accept; // The command that accepts it.
    const Outcomes *outcomes;
} Report;

bool report_write(const Report *report, Error *error);

// Removes what an earlier report in the folder lists, so that none of it can pass for this run's.
void report_clear(const char *folder);

typedef struct ReportedScene {
    const char *name;
    bool orphan; // Its goldens belong to no scene.
} ReportedScene;

// The scenes that were checked to their end or found to be orphans.
bool report_read(Arena *arena, const char *folder, List *scenes, Error *error);

// For the parts of the report.
void report_write_page(FILE *stream, const Report *report);

// Writes text for HTML or XML, in an element or a quoted attribute.
void report_escape(FILE *stream, const char *text);

// From the report's folder, or NULL if it holds no such picture.
const char *report_picture(Arena *arena, const Outcome *outcome, Side side);
