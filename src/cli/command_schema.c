#include "cli/command.h"
#include "clip/clip.h"
#include "clip/fields.h"
#include "scene/describe.h"
#include "json/write.h"

static bool run(Arguments *arguments, Error *error) {
    (void)error;
    const SceneRules rules = clip_rules();
    if (arguments_value(arguments, "markdown")) {
        describe_reference(stdout, &rules, &SHOT_TABLE);
    } else {
        json_write(stdout, describe_schema(&arguments->arena, &rules, &SHOT_TABLE));
    }
    return true;
}

static const Option OPTIONS[] = {{"markdown", NULL, "Print the field reference as Markdown instead", 0}, {0}};

const Command SCHEMA_COMMAND = {
    .name = "schema",
    .usage = "[options]",
    .summary = "Print the scene format as a JSON Schema, for editors",
    .details =
        "  foldreel schema > foldreel.schema.json\n\n"
        "Then begin a scene with \"$schema\": \"./foldreel.schema.json\" to have its fields completed and checked.\n",
    .options = {OPTIONS},
    .run = run,
};
