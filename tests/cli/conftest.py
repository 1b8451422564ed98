"""Runs the built program as a user would, in a folder of the test's own."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("FOLDREEL", str(ROOT / "build" / "foldreel"))


class Foldreel:
    """A scene is a dict, which is written to scene.json, or a path."""

    root = ROOT
    program = PROGRAM

    def __init__(self, folder):
        self.folder = folder

    def run(self, *arguments, status=0, env=None, **options):
        options = {"cwd": self.folder, "capture_output": True, "text": True, "timeout": 900, **options}
        result = subprocess.run([PROGRAM, *map(str, arguments)], env={**os.environ, **(env or {})}, **options)
        assert result.returncode == status, result.stderr
        return result

    def scene(self, scene, name="scene.json"):
        if not isinstance(scene, dict):
            return scene
        (self.folder / name).write_text(json.dumps(scene, indent=1, ensure_ascii=False), encoding="utf-8")
        return name

    def error(self, scene, *arguments):
        """The message with which `validate` refuses the scene."""
        return self.run("validate", self.scene(scene), *arguments, status=2).stderr

    def pixels(self, path):
        """A PNG as rows x columns x RGBA integers."""
        return np.asarray(Image.open(self.folder / path).convert("RGBA")).astype(int)

    def still(self, scene, *arguments, at=0, **options):
        self.run("render", self.scene(scene), "--at", at, "-o", "still.png", *arguments, **options)
        return self.pixels("still.png")

    def state(self, scene, *arguments, at=0, **options):
        """The JSON export's objects."""
        self.run("export", self.scene(scene), "--at", at, "-o", "state.json", *arguments, **options)
        return json.loads((self.folder / "state.json").read_text())["objects"]

    def geometry(self, scene, *arguments, at=0):
        """The OBJ export, as {name: (positions, uvs, triangles)} with indices local to each part."""
        self.run("export", self.scene(scene), "--at", at, "-o", "state.obj", *arguments)
        parts, before, seen = {}, 0, 0
        for line in (self.folder / "state.obj").read_text().splitlines():
            tag, *words = line.split() or [""]
            if tag == "o":
                part, before = parts.setdefault(words[0], ([], [], [])), seen
            elif tag in ("v", "vt"):
                part[tag == "vt"].append([float(word) for word in words])
                seen += tag == "v"
            elif tag == "f":
                part[2].append([int(word.split("/")[0]) - 1 - before for word in words])
        return {name: tuple(map(np.array, part)) for name, part in parts.items()}


@pytest.fixture
def foldreel(tmp_path):
    return Foldreel(tmp_path)


@pytest.fixture
def shared():
    """The reference folder beside the project; the test is skipped without it."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("../shared is absent")
    return folder
