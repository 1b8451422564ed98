"""Runs the named benchmarks, or all of them."""

import argparse
import importlib
import tempfile
from pathlib import Path

from .harness import Bench, Missing


def main() -> None:
    names = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(names))
    parser.add_argument("--rounds", type=int, default=3, help="how many times each pair is run (default 3)")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(names):
        parser.error(f"no benchmark is named {name}")
    print("| Work | Measured | Target |\n|---|---|---|")
    for name in arguments.names or names:
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(Path(folder), arguments.rounds)
            try:
                importlib.import_module(f"benchmarks.bench_{name}").run(bench)
            except Missing as missing:
                bench.report(name, f"skipped: needs {missing}")


main()
