"""Pairing against brute force and at ten times the size, drawing a large morph, and refusing a larger one."""

from pathlib import Path
from statistics import median

import numpy as np

from .harness import ROOT, Bench, Command

PAIRING = "build/tests/unit/test_pairing"


def pair(bench: Bench, method: str, first: Path, second: Path) -> tuple[float, int]:
    """The processor seconds taken, and the triangles made."""
    runs = [bench.once([ROOT / PAIRING, method, first, second]).output.split() for _ in range(bench.rounds)]
    return median(float(run[0]) for run in runs), int(runs[0][1])


def lumpy_ring(bench: Bench, triangles: int, lumps: int, roughness: float = 0) -> Path:
    """One closed surface that is far from convex, at any fineness."""
    side = round((triangles / 4) ** 0.5)
    tube, around = np.meshgrid(*(np.arange(count) * 2 * np.pi / count for count in (side, 2 * side)))
    noise = roughness * np.random.default_rng(lumps).random(tube.shape)
    thickness = 0.4 + 0.1 * np.sin(lumps * around) * np.cos(3 * tube) + noise
    radius = 1 + thickness * np.cos(tube)
    points = np.stack([radius * np.cos(around), thickness * np.sin(tube), radius * np.sin(around)], axis=2)
    corner = np.arange(tube.size).reshape(tube.shape) + 1
    quads = np.stack([np.roll(corner, step, (0, 1)).ravel() for step in [(0, 0), (0, 1), (1, 1), (1, 0)]], axis=1)
    path = bench.folder / f"ring-{triangles}-{lumps}.obj"
    with path.open("w") as file:
        np.savetxt(file, np.roll(points.reshape(-1, 3), lumps, axis=1), "v %.8f %.8f %.8f")
        np.savetxt(file, quads, "f %d %d %d %d")
    return path


def travelling(bench: Bench, name: str, first: object, second: object = None) -> Path:
    change = {"do": "morph", "shape": second} if second else {"do": "move"}
    action = {**change, "position": [0.5, 0, 0], "rotation": [0, 140, 0], "wire": "screw", "for": 4}
    mesh = {"type": "mesh", "shape": first, "position": [-0.5, 0, 0]}
    return bench.scene(name, {"duration": 4, "objects": {"m": mesh}, "timeline": [action]})


def measure_pairing(bench: Bench, spot: Path, koala: Path) -> None:
    (fast, triangles), (brute, _) = (pair(bench, method, spot, koala) for method in ("fast", "brute"))
    measured = f"{brute / fast:.0f}x ({fast:.3f} s against {brute:.2f} s; {triangles} triangles)"
    bench.report("Morph: pairing spot with koala, against brute force", measured, "20x; the goal is 0.1 s")
    small, large = (pair(bench, "fast", lumpy_ring(bench, n, 5), lumpy_ring(bench, n, 7)) for n in (6500, 65000))
    measured = f"{large[0] / small[0]:.1f}x the time for {large[1] / small[1]:.1f}x the triangles made"
    bench.report("Morph: pairing two meshes of ten times the size", measured, "as the output, not 100x")


def measure_drawing(bench: Bench, spot: Path, koala: Path) -> None:
    def still(scene: Path) -> Command:
        return bench.foldreel("render", scene, "--size", "320x180", "--at", 2, "-o", "still.png")

    def clip(scene: Path, *options: str) -> Command:
        return bench.foldreel("render", scene, "-o", "clip.mp4", *options)

    morph, alone = travelling(bench, "morph", spot, koala), travelling(bench, "alone", spot)
    bench.once(still(morph))  # Fills the shader cache.
    stills = bench.compare(still(travelling(bench, "cube", "cube")), still(morph))
    bench.report("Morph: a small still of it, beyond a cube's", f"{stills.second - stills.first:.2f} s", "0.6 s")
    bench.report("Morph: its 720p clip over spot alone moving", bench.compare(clip(alone), clip(morph)), "4x")
    coloured = clip(morph, "--set", "objects.m.coloring=faces")
    bench.report("Morph: the same with coloured faces", bench.compare(clip(alone), coloured))


def measure_refusal(bench: Bench) -> None:
    scene = travelling(bench, "rough", *(lumpy_ring(bench, 65000, lumps, 0.05) for lumps in (5, 7)))
    refusal = ["sh", "-c", '"$@" 2>&1 | grep "the limit is"', "sh", *bench.foldreel("render", scene)]
    bench.report("Morph: refusing two rough meshes of 65,000 triangles", f"{bench.seconds(refusal):.2f} s", "at once")


def run(bench: Bench) -> None:
    spot, koala = bench.shared("data/meshes/spot.obj"), bench.shared("data/meshes/koala.obj")
    bench.once([bench.program("make"), "-C", ROOT, PAIRING])
    measure_pairing(bench, spot, koala)
    measure_drawing(bench, spot, koala)
    measure_refusal(bench)
