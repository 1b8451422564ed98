"""Runs what the manual shows.

A `json` block is a whole scene. One whose first line is a comment naming a file is saved under that name, for the
commands that follow. In a `sh` block, each line that starts with `foldreel` is run, at a small size.
"""

import re
import subprocess
import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SMALL = """
foldreel() {
    case $1 in
    render | book | flag | morph | check | sheet) "$FOLDREEL" "$@" --size 96x54 ;;
    *) "$FOLDREEL" "$@" ;;
    esac
}
"""


def add_stand_ins(foldreel):
    folder = foldreel.folder
    (folder / "scenes").symlink_to(ROOT / "scenes")
    timeline = [{"do": "wait", "for": 4}]
    foldreel.scene({"objects": {"flag": {"type": "flag"}}, "timeline": timeline})
    picture = Image.radial_gradient("L").convert("RGB")
    picture.save(folder / "logo.png")
    picture.save(folder / "image.png")
    picture.save(folder / "manual.pdf", save_all=True, append_images=[picture] * 11)
    for name, shape in ("a", "cube"), ("b", "octahedron"):
        solid = foldreel.scene({"objects": {"m": {"type": "mesh", "shape": shape}}}, "solid.json")
        foldreel.run("export", solid, "-o", f"{name}.obj")
    with wave.open(str(folder / "narration.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes((3000 * np.sin(np.arange(8000))).astype("<i2").tobytes())


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_a_pages_scenes_and_commands_work(foldreel, page):
    add_stand_ins(foldreel)
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S):
        if language == "json":
            named = re.match(r"// (\S+\.json)", text)
            path = foldreel.folder / (named[1] if named else "shown.json")
            path.write_text(text)
            foldreel.run("validate", path)
        for line in re.findall(r"^foldreel (?:.*\\\n)*.*", text, re.M) if language == "sh" else []:
            script = f"FOLDREEL=$0; set -o pipefail; {SMALL}{line}"
            result = subprocess.run(["bash", "-c", script, foldreel.program], cwd=foldreel.folder, capture_output=True)
            assert result.returncode == 0, (line, result.stderr.decode())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_a_pages_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.M | re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)


def test_the_reference_is_what_the_tables_say(foldreel):
    assert (ROOT / "docs/reference.md").read_text() == foldreel.run("schema", "--markdown").stdout, "run make gallery"


def test_the_pictures_are_light():
    assert 0 < sum(path.stat().st_size for path in ROOT.glob("docs/pictures/*")) < 10_000_000
