#include "output/budget.h"

#include "base/maths.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const double LARGEST = 1e12;

static const struct {
    const char *name;
    double bytes;
} UNITS[] = {{"", 1},     {"B", 1},        {"K", 1e3}, {"KB", 1e3}, {"KiB", 0x1p10}, {"M", 1e6},
             {"MB", 1e6}, {"MiB", 0x1p20}, {"G", 1e9}, {"GB", 1e9}, {"GiB", 0x1p30}};

bool budget_read(const char *text, int64_t *bytes, Error *error) {
    *bytes = 0;
    if (!text) {
        return true;
    }
    char *unit = NULL;
    const double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        const double size = maths_nearest(number * UNITS[i].bytes);
        if (strcasecmp(unit + strspn(unit, " "), UNITS[i].name) == 0 && size >= 1 && size <= LARGEST) {
            *bytes = (int64_t)size;
            return true;
        }
    }
    return error_input(error, "--max-size takes a size from 1B to 1000GB, such as 5MB, 800KB or 1.5MiB, not \"%s\"",
                       text);
}

BudgetText budget_text(int64_t bytes) {
    const int64_t unit = bytes < 1000 ? 1 : bytes < 1000000 ? 1000 : 1000000;
    const int64_t hundredths = (bytes * 100 + unit - 1) / unit;
    BudgetText result;
    snprintf(result.text, sizeof result.text, "%.10g %s", (double)hundredths / 100,
             unit == 1      ? "B"
             : unit == 1000 ? "KB"
                            : "MB");
    return result;
}
