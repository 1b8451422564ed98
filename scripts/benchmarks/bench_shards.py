"""What splitting a one-minute, 720p video costs, and what more machines like this one should gain."""

from pathlib import Path

from .harness import Bench, Command
from .systems import five_systems

SECONDS = 60


def shard(bench: Bench, scene: Path, number: int, count: int) -> Command:
    return bench.foldreel("render", scene, "--shard", f"{number}/{count}", "-o", f"{count}/{number}.mp4")


def measure(bench: Bench, name: str, scene: Path) -> None:
    whole = bench.once(bench.foldreel("render", scene, "-o", "whole.mp4"))
    parts = [bench.once(shard(bench, scene, number, 8)) for number in range(1, 9)]
    join = bench.once(bench.foldreel("join", *(f"8/{number}.mp4" for number in range(1, 9)), "-o", "joined.mp4"))
    work = sum(part.cpu_seconds for part in parts) + join.cpu_seconds
    bench.report(
        f"Shards, {name}: CPU time of 8 shards and their join, over one render's",
        f"{work / whole.cpu_seconds:.2f}x ({work:.1f} s against {whole.cpu_seconds:.1f} s)",
    )
    # With a shard to each machine, the wait is for the slowest. The last has the most to simulate before it starts.
    slowest = {8: max(part.seconds for part in parts), 64: bench.seconds(shard(bench, scene, 64, 64))}
    for machines, seconds in slowest.items():
        bench.report(
            f"Shards, {name}: expected speed-up on {machines} machines",
            f"{whole.seconds / (seconds + join.seconds):.1f}x "
            f"({whole.seconds:.1f} s against {seconds:.2f} s for the slowest shard and {join.seconds:.2f} s to join)",
        )


def run(bench: Bench) -> None:
    for name in ("flag", "cloth"):
        measure(bench, name, bench.scene(name, {**five_systems()[name], "size": [1280, 720], "duration": SECONDS}))
