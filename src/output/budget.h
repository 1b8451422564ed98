// Sizes of files as people write them.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Reads the value of --max-size, such as "5MB" (5,000,000), "1.5 MiB" or "800k". NULL gives 0.
bool budget_read(const char *text, int64_t *bytes, Error *error);

typedef struct BudgetText {
    char text[32];
} BudgetText;

// Such as "4.87 MB". Rounded up, so that the size fits the budget that the text names.
BudgetText budget_text(int64_t bytes);
