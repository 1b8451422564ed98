"""One `check` of many scenes against a `render --at` call for each frame."""

import shlex

from .harness import Bench

SCENES = 30
TIMES = (0.2, 0.6, 1.0, 1.4, 1.8)


def scene(number: int) -> dict[str, object]:
    """The five systems in turn, each time a little different."""
    systems: list[tuple[dict[str, object], dict[str, object]]] = [
        ({"type": "flag"}, {"do": "wait"}),
        ({"type": "book"}, {"do": "turn"}),
        ({"type": "origami"}, {"do": "fold", "pick": [0, 0], "to": [1, 1]}),
        ({"type": "mesh", "shape": "cube"}, {"do": "morph", "shape": "sphere"}),
        ({"type": "cloth", "pin": "top"}, {"do": "wait"}),
    ]
    thing, action = systems[number % len(systems)]
    marks = [{"do": "mark", "name": f"mark-{index}", "at": time} for index, time in enumerate(TIMES)]
    return {
        "size": [640, 360],
        "objects": {"thing": dict(thing, rotation=[0, number, 0])},
        "timeline": [action | {"for": 2}, *marks],
    }


def run(bench: Bench) -> None:
    scenes = [bench.scene(f"check-{number}", scene(number)) for number in range(SCENES)]
    check = bench.foldreel("check", *scenes, "--golden", "goldens")
    bench.once([*check, "--update"])
    stills = [bench.foldreel("render", path, "--at", time, "-o", "still.png") for path in scenes for time in TIMES]
    separately = ["sh", "-ec", "\n".join(shlex.join(map(str, still)) for still in stills)]
    work = f"`check` of {SCENES} scenes x {len(TIMES)} frames at 640x360, against {len(stills)} `render --at` calls"
    bench.report(work, bench.compare(check, separately), "3x")
