#include "cli/command.h"
#include "output/join.h"

#include <stdint.h>

static const Option OPTIONS[] = {{"output", "OUT", "The MP4 file to write", 'o'}, {0}};

static bool run(Arguments *arguments, Error *error) {
    size_t count = 0;
    const char **const outputs = arguments_values(arguments, "output", &count);
    if (count != 1) {
        return error_input(error, "join needs one output, such as -o whole.mp4");
    }
    return join_parts(arguments->words.items, arguments->words.count, outputs[0], error);
}

const Command JOIN_COMMAND = {
    .name = "join",
    .usage = "PART... -o OUT",
    .summary = "Put the MP4 parts of a sharded render together",
    .details = "The parts come from render --shard I/N, and may be given in any order. The picture is not encoded\n"
               "again. Missing, repeated and mismatched parts are refused.\n",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .options = {OPTIONS},
    .run = run,
};
