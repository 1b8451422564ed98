"""The cloth solver against Blender's, against real time, and with many sheets."""

import json
import re
from pathlib import Path
from statistics import median

from .harness import Bench, Command


def export(bench: Bench, scene: Path, seconds: float, *options: object) -> Command:
    return bench.foldreel("export", scene, "--at", seconds, "-o", "state.json", *options)


def curtains(bench: Bench, count: int) -> Path:
    curtain: dict[str, object] = {"type": "cloth", "size": [1.5, 2], "pin": "top", "gather": 0.4}
    objects = {f"curtain-{i}": dict(curtain, position=[1.2 * i, 0, 0]) for i in range(count)}
    return bench.scene(f"curtains-{count}", {"duration": 10, "wind": {"velocity": [0.3, 0, 1]}, "objects": objects})


def worst_strain(bench: Bench, scene: Path) -> float:
    """The largest mean strain, sampled closely while the sheet swings and then each second."""
    worst = 0.0
    for seconds in [tenth / 10 for tenth in range(1, 16)] + [2, 3, 4, 5]:
        bench.once(export(bench, scene, seconds))
        worst = max(worst, json.loads((bench.folder / "state.json").read_text())["objects"]["sheet"]["mean_strain"])
    return worst


def against_blender(bench: Bench, scene: Path) -> str:
    peer = [bench.program("blender"), "-b", "-P", bench.shared("peers/blender_cloth.py")]
    pairs = []
    for _ in range(bench.rounds):
        theirs = float(re.findall(r"per simulated second: ([\d.]+)", bench.once(peer).output)[0])
        pairs.append((theirs, bench.once(export(bench, scene, 5)).seconds / 5))
    theirs, ours = (median(side) for side in zip(*pairs))
    return f"{median(a / b for a, b in pairs):.0f}x ({theirs:.1f} s against {ours:.3f} s for a simulated second)"


def run(bench: Bench) -> None:
    ten = bench.compare(export(bench, curtains(bench, 1), 10), export(bench, curtains(bench, 10), 10))
    bench.report("Cloth: ten curtains' time over one's", ten, "at most 10x")
    drape = bench.seconds(export(bench, bench.shared("scenes/cloth-drape.json"), 4))
    bench.report("Cloth: 64x64 drape with self-collision, against real time", f"{4 / drape:.1f}x", "over 1x")
    drop = bench.shared("scenes/bench-cloth.json")
    bench.report("Cloth: 128x128 drop, worst mean strain", f"{worst_strain(bench, drop):.2%}", "under 1%")
    bench.report("Cloth: 128x128 drop, against Blender", against_blender(bench, drop), "45x; the goal is 70x")
