#include "base/suggest.h"

#include "base/maths.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 48, MOST_LISTED = 24 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Insertions, deletions, changes and swaps of neighbours, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int least = (int)(i + j);
            if (i && j) {
                least = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                least = MIN(least, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                least = MIN(least, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (unsigned char)least;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    const size_t used = strlen(suggestion->list);
    snprintf(suggestion->list + used, sizeof suggestion->list - used, "%s%s", used ? ", " : "", candidate);
    suggestion->count++;

    const size_t typed = strnlen(suggestion->word, LONGEST_WORD + 1), known = strnlen(candidate, LONGEST_WORD + 1);
    const size_t longer = MAX(typed, known), shorter = MIN(typed, known);
    if (longer > LONGEST_WORD) {
        return;
    }
    const size_t distance = edit_distance(suggestion->word, typed, candidate, known);
    const bool abbreviated = shorter >= 3 && strncasecmp(suggestion->word, candidate, shorter) == 0;
    if ((distance <= longer / 3 || abbreviated) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

void suggestion_offer_all(Suggestion *suggestion, const char *const *candidates) {
    for (; *candidates; candidates++) {
        suggestion_offer(suggestion, *candidates);
    }
}

const char *suggestion_text(Suggestion *suggestion) {
    const bool few = suggestion->count <= MOST_LISTED && strlen(suggestion->list) + 1 < sizeof suggestion->list;
    if (suggestion->best) {
        snprintf(suggestion->text, sizeof suggestion->text, "; did you mean \"%s\"?", suggestion->best);
    } else if (suggestion->count && few) {
        snprintf(suggestion->text, sizeof suggestion->text, "; choose from %s", suggestion->list);
    }
    return suggestion->text;
}

const char *suggestion_among(Suggestion *suggestion, const char *const *candidates) {
    suggestion_offer_all(suggestion, candidates);
    return suggestion_text(suggestion);
}
