"""Times whole commands, side by side."""

import json
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Mapping, Sequence

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[object]


class Missing(Exception):
    """A benchmark needs a file or a program that is absent."""


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


@dataclass
class Comparison:
    ratio: float  # The median, over the rounds, of the second command's time over the first's.
    first: float
    second: float

    def __str__(self) -> str:
        return f"{self.ratio:.2f}x ({self.second:.2f} s against {self.first:.2f} s)"


@dataclass
class Bench:
    folder: Path  # Commands run here, and it is removed afterwards.
    rounds: int

    def foldreel(self, *arguments: object) -> Command:
        return [ROOT / "build" / "foldreel", *arguments]

    def shared(self, path: str) -> Path:
        found = ROOT.parent / "shared" / path
        if not found.exists():
            raise Missing(f"../shared/{path}")
        return found

    def program(self, name: str) -> str:
        found = shutil.which(name)
        if not found:
            raise Missing(name)
        return found

    def scene(self, name: str, scene: Mapping[str, object]) -> Path:
        path = self.folder / f"{name}.json"
        path.write_text(json.dumps(scene, default=str))
        return path

    def once(self, command: Command) -> Run:
        usage = self.folder / ".usage"
        timed = [self.program("time"), "-o", usage, "-f", "%U %S %M", *command]
        start = time.perf_counter()
        result = subprocess.run([str(word) for word in timed], cwd=self.folder, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        if result.returncode:
            raise RuntimeError(f"{command} failed:\n{result.stderr}")
        user, system, kilobytes = map(float, usage.read_text().split())
        return Run(seconds, user + system, kilobytes / 1024, result.stdout)

    def seconds(self, command: Command) -> float:
        return median(self.once(command).seconds for _ in range(self.rounds))

    def compare(self, first: Command, second: Command) -> Comparison:
        pairs = [(self.once(first).seconds, self.once(second).seconds) for _ in range(self.rounds)]
        return Comparison(median(b / a for a, b in pairs), median(a for a, _ in pairs), median(b for _, b in pairs))

    def report(self, work: str, measured: object, target: str = "") -> None:
        print(f"| {work} | {measured} | {target} |", flush=True)
