"""What captions, title cards and transitions add to a frame at 1080p."""

from .harness import Bench

SECONDS = 10
FRAMES = 30 * SECONDS
EMPTY: dict[str, object] = {"size": [1920, 1080], "duration": SECONDS}
TITLED: dict[str, object] = {**EMPTY, "title": "A title"}
FLAG: dict[str, object] = {**EMPTY, "objects": {"flag": {"type": "flag"}}}


def captioned(text: str) -> dict[str, object]:
    return {**FLAG, "timeline": [{"do": "caption", "text": text, "for": SECONDS}]}


def cards(transition: str) -> dict[str, object]:
    """Every frame but the first is in a transition."""
    shots = [
        {"title": f"Card {n}", "duration": 1, "transition": {"type": transition, "for": 1}} for n in range(SECONDS)
    ]
    return {**EMPTY, "shots": [{"duration": 0.03}, *shots]}


def run(bench: Bench) -> None:
    for work, without, scene, target in (
        ("A caption over a flag", FLAG, captioned("A caption that does not change, θ = 90°"), "almost nothing"),
        ("A caption that changes on every frame", FLAG, captioned("The time is now ${time:3} s"), ""),
        ("A title card, against a bare background", EMPTY, TITLED, "almost nothing"),
        ("A fade, against a cut", cards("cut"), cards("fade"), ""),
        ("A page curl, against a cut", cards("cut"), cards("curl"), ""),
    ):
        first = bench.foldreel("render", bench.scene("without", without), "-o", "out.mp4")
        times = bench.compare(first, bench.foldreel("render", bench.scene("with", scene), "-o", "out.mp4"))
        bench.report(work, f"{(times.second - times.first) * 1000 / FRAMES:+.2f} ms a frame; {times}", target)
