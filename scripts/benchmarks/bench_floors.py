"""How far foldreel is from what cannot be avoided: the encoder, Mesa's start-up, and the clip's length."""

import re
from pathlib import Path

from .harness import Bench, Command
from .systems import five_systems, staged


def encoder_alone(bench: Bench) -> Command:
    settings = "-c:v libx264 -preset veryfast -crf 20".split()
    return [bench.program("ffmpeg"), "-v", "error", "-y", "-i", "raw.y4m", *settings, "reference.mp4"]


def decibels(bench: Bench, video: str) -> float:
    bench.once(["sh", "-c", f"ffmpeg -i {video} -i raw.y4m -lavfi psnr -f null - 2> psnr.txt"])
    return float(re.findall(r"average:([\d.]+)", (bench.folder / "psnr.txt").read_text())[-1])


def compare_encodes(bench: Bench, name: str, scene: Path, target: str = "") -> None:
    bench.once(bench.foldreel("render", scene, "-o", "raw.y4m"))
    times = bench.compare(encoder_alone(bench), bench.foldreel("render", scene, "-o", "ours.mp4"))
    bench.report(f"{name}: time over x264 veryfast alone", times, target)
    loss = decibels(bench, "ours.mp4") - decibels(bench, "reference.mp4")
    growth = (bench.folder / "ours.mp4").stat().st_size / (bench.folder / "reference.mp4").stat().st_size
    bench.report(f"{name}: the encode against it", f"{loss:+.2f} dB, {growth:.2f}x the size", "-1 dB, 1.5x")


def compare_stills(bench: Bench, others: dict[str, Path]) -> None:
    source = Path(__file__).with_name("triangle.c")
    bench.once([bench.program("cc"), "-O2", source, "-o", "triangle", "-l:libOSMesa.so.8"])
    systems = {name: bench.scene(name, system) for name, system in five_systems().items()}
    for name, scene in (systems | others).items():
        ours = bench.foldreel("render", scene, "--size", "640x360", "--at", 1.5, "-o", "still.png")
        bench.once(ours)  # Fills the shader cache.
        bench.report(f"{name}: a 360p still over one OSMesa triangle", bench.compare(["./triangle"], ours), "2x")


def run(bench: Bench) -> None:
    flag, book = bench.shared("scenes/bench-flag.json"), bench.shared("scenes/bench-book.json")
    for name, scene in ("flag", flag), ("book", book):
        compare_encodes(bench, name, scene)
        render = bench.foldreel("render", scene, "-o", "ours.mp4")
        shadows = bench.compare(render, [*render, "--set", "light.shadows=true"])
        bench.report(f"{name}: time with shadows over without", shadows, "1.3x")
    still = staged(
        [0, 0, 3], {"m": {"type": "mesh", "shape": "torus"}}, background=bench.shared("scenes/assets/sky.png")
    )
    compare_encodes(bench, "nothing moves", bench.scene("still", still), "1.1x")

    short, long = (bench.once(bench.foldreel("render", flag, "--set", f"duration={n}", "-o", "a.mp4")) for n in (5, 50))
    memory = f"{short.megabytes:.0f} MB, then {long.megabytes:.0f} MB"
    bench.report(
        "flag, ten times the length", f"{long.seconds / short.seconds:.1f}x the time; {memory}", "10x; the same"
    )

    compare_stills(bench, {"bench-flag": flag, "bench-book": book})
