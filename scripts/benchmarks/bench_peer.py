"""foldreel against VTK on llvmpipe, the fastest peer. Each ratio is the peer's time over ours."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .harness import Bench, Command
from .systems import Scene, dolly, five_systems

Floats = NDArray[np.float64]
KEY_TIMES = np.linspace(0.01, 4.99, 21)


def on_display(bench: Bench, *arguments: object) -> Command:
    return [bench.program("xvfb-run"), "-a", "/usr/bin/python3", *arguments]


def folder_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.glob("*.png"))


def read_obj(path: Path) -> tuple[Floats, NDArray[np.int64]]:
    rows = [line.split() for line in path.read_text().splitlines() if line]
    triangles = [[int(word.split("/")[0]) - 1 for word in row[1:]] for row in rows if row[0] == "f"]
    return np.array([row[1:4] for row in rows if row[0] == "v"], float), np.array(triangles, np.int64)


def with_normals(points: Floats, triangles: NDArray[np.int64]) -> Floats:
    a, b, c = points[triangles.T]
    normals = np.zeros_like(points)
    np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
    return np.array([points, normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-30)])


def record(bench: Bench, scene: Scene) -> Path:
    """Writes the scene, and each frame's points and normals, interpolated between exports."""
    path, keys = bench.scene("scene", scene), []
    for time in KEY_TIMES:
        bench.once(bench.foldreel("export", path, "--at", f"{time:.4f}", "-o", "key.obj"))
        points, triangles = read_obj(bench.folder / "key.obj")
        keys.append(with_normals(points, triangles))
    places = np.minimum(np.interp(np.arange(150) / 30, KEY_TIMES, np.arange(len(keys))), len(keys) - 1.001)
    frames = [keys[int(place)] * (1 - place % 1) + keys[int(place) + 1] * (place % 1) for place in places]
    np.save(bench.folder / "frames.npy", np.array(frames, np.float32))
    np.save(bench.folder / "triangles.npy", triangles)
    return path


def compare_shared(bench: Bench, name: str, actions: int, target: str) -> None:
    render = bench.foldreel("render", bench.shared(f"scenes/bench-{name}.json"))
    peer = on_display(bench, bench.shared("peers/vtk_peer.py"), name)
    bench.report(f"{name}, MP4", bench.compare([*render, "-o", "ours.mp4"], [*peer, "peer.mp4"]), target)
    pngs = bench.compare([*render, "-o", "ours/"], [*peer, "peer/"])
    share = folder_bytes(bench.folder / "ours") / folder_bytes(bench.folder / "peer")
    bench.report(f"{name}, PNG sequence", f"{pngs}; files {share:.2f}x the peer's", "4x, no larger")
    for size, out in ("1920x1080", ".mp4"), ("1920x1080", "/"), ("640x360", ".mp4"), ("3840x2160", ".mp4"):
        ours = [*render, *dolly(actions, [1, 0.5, 4]), "--size", size, "-o", "ours" + out]
        moving = bench.compare(ours, [*peer, "peer" + out, "--dolly", "--size", size])
        bench.report(f"{name}, moving camera, {size}, {'PNG sequence' if out == '/' else 'MP4'}", moving, "3x")


def run(bench: Bench) -> None:
    compare_shared(bench, "flag", 0, "6x")
    compare_shared(bench, "book", 4, "5x")
    for name in "morph", "cloth":
        ours = bench.foldreel("render", record(bench, five_systems()[name]), "-o", "ours.mp4")
        peer = on_display(bench, Path(__file__).with_name("vtk_replay.py"), bench.folder, "peer.mp4")
        bench.report(f"{name}, MP4, the peer given the geometry", bench.compare(ours, peer), "3x")
