"""What a flag of a million vertices costs beside the default one."""

from .harness import Bench

MESHES: dict[str, dict[str, object]] = {
    "Default flag": {},
    "Flag of 20 x 20 patches and 50 samples": {"patches": 20, "samples": 50},
}


def run(bench: Bench) -> None:
    for name, fields in MESHES.items():
        scene = {"background": "sky", "objects": {"flag": dict(fields, type="flag")}}
        result = bench.once(bench.foldreel("render", bench.scene("flag", scene), "-o", "flag.mp4"))
        bench.report(f"{name}, 5 s at 720p", f"{result.seconds:.1f} s, {result.megabytes:.0f} MB")
