"""Each system through each way out. A case differs from the 1080p, five-second MP4 in what its name says."""

from .harness import Bench
from .systems import dolly, five_systems


def run(bench: Bench) -> None:
    for name, scene in five_systems().items():
        path = bench.scene(name, scene)
        x, y, z = scene["camera"]["position"]
        video = ["render", path, "-o", "out.mp4"]
        check = ["check", path, "--golden", f"golden-{name}"]
        bench.once(bench.foldreel(*check, "--update"))
        cases = {
            "MP4": video,
            "360p": [*video, "--size", "640x360"],
            "4K": [*video, "--size", "3840x2160"],
            "50 s": [*video, "--set", "duration=50"],
            "moving camera": [*video, *dolly(len(scene["timeline"]), [x + z / 4, y + z / 8, z])],
            "shadows": [*video, "--set", "light.shadows=true"],
            "PNG sequence": ["render", path, "-o", "frames/"],
            "GIF": ["render", path, "-o", "out.gif"],
            "WebP": ["render", path, "-o", "out.webp"],
            "still": ["render", path, "--at", 2.5, "-o", "out.png"],
            "check": check,
            "export": ["export", path, "--at", 2.5, "-o", "out.obj"],
        }
        for case, arguments in cases.items():
            bench.report(f"{name}: {case}", f"{bench.seconds(bench.foldreel(*arguments)):.2f} s")
