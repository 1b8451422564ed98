"""What planning a fold sequence costs, beside rendering it and as the faces multiply."""

from pathlib import Path

from .harness import ROOT, Bench

# Plain colours, so that no pattern is drawn.
PAPER = {"type": "origami", "front": {"color": "white"}, "back": {"color": "red"}}


def halvings(bench: Bench, count: int) -> Path:
    picks = [[0.5 ** (step // 2), 0][:: -1 if step % 2 else 1] for step in range(count)]
    timeline = [{"do": "fold", "pick": pick, "to": [0, 0]} for pick in picks]
    return bench.scene(f"halvings-{count}", {"objects": {"paper": PAPER}, "timeline": timeline})


def run(bench: Bench) -> None:
    crane = ROOT / "scenes" / "origami-crane.json"
    whole = bench.compare(bench.foldreel("render", crane, "-o", "crane.mp4"), bench.foldreel("validate", crane))
    bench.report(
        "The crane: starting up and computing every step, as a share of rendering its clip",
        f"{whole.ratio:.1%} ({whole.second:.2f} s against {whole.first:.2f} s)",
        "under 5%",
    )
    for count, target in ((0, ""), (9, ""), (12, "about 1 s"), (14, "no cubic growth")):
        seconds = bench.seconds(bench.foldreel("validate", halvings(bench, count)))
        bench.report(f"{count} halvings ({2 ** count:,} faces), with start-up", f"{seconds:.2f} s", target)
