"""GIF against PNG frames and ffmpeg's palette filters, and what each format costs."""

import shlex

from .harness import Bench, Command

SIZE = ("--size", "800x450", "--fps", 30)


def kilobytes(bench: Bench, name: str) -> str:
    return f"{(bench.folder / name).stat().st_size / 1000:.0f} KB"


def through_ffmpeg(bench: Bench, render: Command) -> Command:
    convert = [bench.program("ffmpeg"), "-y", "-framerate", 30, "-i", "frames/frame-%05d.png"]
    convert += ["-vf", "split[a][b];[a]palettegen[p];[b][p]paletteuse", "peer.gif"]
    return ["sh", "-c", " && ".join(shlex.join(map(str, step)) for step in ([*render, "-o", "frames/"], convert))]


def run(bench: Bench) -> None:
    pdf = bench.shared("data/pdf/GeoTopo-komprimiert.pdf")
    jobs = {
        "A three-page PDF": bench.foldreel("book", pdf, "--set", "objects.book.range=9-11", *SIZE),
        "A flag": bench.foldreel("render", bench.shared("scenes/flag-gusts.json"), *SIZE),
    }
    for name, render in jobs.items():
        speed = bench.compare([*render, "-o", "clip.gif"], through_ffmpeg(bench, render))
        bench.report(f"{name} as GIF at 800x450, against PNG frames and ffmpeg", speed, "2x")
        bench.report(
            "... its size", f"{kilobytes(bench, 'clip.gif')} against {kilobytes(bench, 'peer.gif')}", "no larger"
        )
        for extension in ("webp", "webm", "mp4"):
            seconds = bench.seconds([*render, "-o", f"clip.{extension}"])
            bench.report(f"... as .{extension}", f"{kilobytes(bench, f'clip.{extension}')}, {seconds:.2f} s")
