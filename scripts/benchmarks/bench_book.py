"""A book's memory as it grows longer, and what a PDF's pages cost."""

from .harness import Bench, Run

LEAVES = 58
SECONDS = 15


def flip(bench: Bench, copies: int) -> Run:
    """Turns every leaf, at the same pace however many there are."""
    pdf = bench.shared("data/pdf/GeoTopo-komprimiert.pdf")
    scene = {
        "size": [1920, 1080],
        "objects": {"book": {"type": "book", "pages": [pdf] * copies}},
        "timeline": [{"do": "turn", "leaves": LEAVES * copies, "for": SECONDS * copies, "ease": "linear"}],
    }
    return bench.once(bench.foldreel("render", bench.scene("flip", scene), "-o", "flip.mp4"))


def run(bench: Bench) -> None:
    short, long = flip(bench, 1), flip(bench, 10)
    bench.report("Flip through 117 PDF pages at 1080p", f"{short.megabytes:.0f} MB, {short.seconds:.1f} s", "600 MB")
    bench.report("Flip through 1170 pages", f"{long.megabytes:.0f} MB, {long.seconds:.1f} s", "the same memory")
