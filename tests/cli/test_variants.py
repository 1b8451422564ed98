"""A file as people really save it gives the clean file's result, or a message that names the cause."""

import json
import os
import re
import subprocess
import unicodedata

import pytest
from conftest import ROOT
from PIL import Image

SCENE = """{
  // Café, θ
  "objects": {"m": {"type": "mesh", "shape": "a.obj", "scale": 1.5, "material": {"color": "teal"}}},
  "background": "#ffaa00",
  "timeline": [{"do": "move", "position": [2, 0, 0.25]}, {"do": "caption", "text": "Café ${m.t:2}", "with": true}]
}
"""
OBJ = "# Café\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nv 0 0 0.25\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
FOLD = """{
  "file_title": "Café",
  "vertices_coords": [[0, 0], [1.5, 0], [1.5, 1], [0.25, 1]],
  "edges_vertices": [[0, 1], [1, 2], [2, 3], [3, 0], [0, 2]],
  "edges_assignment": ["B", "B", "B", "B", "V"],
  "faces_vertices": [[0, 1, 2], [0, 2, 3]]
}
"""
SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no final line end": str.rstrip,
    "trailing blanks": lambda text: text.replace("\n", " \t\n") + "\n\n",
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "exponents": lambda text: text.replace("1.5", "15E-1").replace("0.25", "2.500e-01"),
}


def write(foldreel, name, text):
    (foldreel.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def exported(foldreel, scene, **options):
    foldreel.run("export", foldreel.scene(scene), "--at", 0.5, "-o", "out.obj", **options)
    return (foldreel.folder / "out.obj").read_bytes()


def pictured(foldreel, text, name="a.json", **options):
    write(foldreel, "a.obj", OBJ)
    return foldreel.still(write(foldreel, name, text), "--size", "320x180", at=0.5, **options).tobytes()


def test_a_scene_however_it_is_written(foldreel):
    clean = pictured(foldreel, SCENE)
    variants = {name: save(SCENE) for name, save in SAVINGS.items()}
    variants["colours in capitals"] = SCENE.replace("teal", "Teal").replace("#ffaa00", "#FA0")
    variants["escapes"] = SCENE.replace("é", "\\u00e9")
    variants["trailing commas"] = SCENE.replace("]\n}", ",],\n}")
    variants["other scripts in ids"] = re.sub(r'(?<=["{])m(?=[".])', "旗", SCENE)
    assert [name for name, text in variants.items() if pictured(foldreel, text) != clean] == []
    assert pictured(foldreel, SCENE, "Сцена 1.JSON") == clean


def test_the_bundled_scenes_as_windows_saves_them(foldreel):
    paths = sorted((ROOT / "scenes" / "starters").glob("*.json"))
    copies = [write(foldreel, path.name, "\ufeff" + path.read_text().replace("\n", "\r\n")) for path in paths]
    names = [path.name for path in paths]
    assert foldreel.run("validate", *copies).stdout == foldreel.run("validate", *names, cwd=paths[0].parent).stdout


@pytest.mark.parametrize(
    "kind, field, ending, text", [("mesh", "shape", "obj", OBJ), ("origami", "file", "fold", FOLD)], ids=["OBJ", "FOLD"]
)
def test_an_asset_however_it_is_saved(foldreel, kind, field, ending, text):
    def result(name, content):
        return exported(foldreel, {"objects": {"o": {"type": kind, field: write(foldreel, name, content)}}})

    clean = result(f"a.{ending}", text)
    assert [name for name, save in SAVINGS.items() if result(f"a.{ending}", save(text)) != clean] == []
    assert result(f"折り紙 №1.{ending.upper()}", text) == clean


@pytest.mark.parametrize(
    "text, cause",
    [
        (SCENE.encode("utf-16"), "1:1: error: the file is UTF-16; save it as UTF-8"),
        ('{"title": "Café"}'.encode("latin-1"), "1:15: error: this text is not UTF-8"),
        ("{“title”: 1}", "(U+201C)"),
        ('{"duration":\u00a01}', "(U+00A0)"),
        ('{"gravity": [0, \u22129, 0]}', "(U+2212)"),
        ('{"duration": .5}', 'a number such as 0.5, not ".5"'),
        ('{"duration": "1,5"}', 'duration: expected a number of seconds, not the text "1,5"'),
        ('{"gravity": [0, -9,81, 0]}', "gravity: expected a list of 3 numbers"),
        ('{"background": "C:\\pictures"}', "write a backslash as"),
        ('{"Duration": 1}', 'did you mean "duration"?'),
        ("", "the file ends"),
    ],
)
def test_what_cannot_be_read_is_named(foldreel, text, cause):
    assert cause in foldreel.error(write(foldreel, "a.json", text))


def test_a_quoted_coordinate_is_named(foldreel):
    write(foldreel, "a.fold", FOLD.replace("0.25", '"0.25"'))
    message = foldreel.error({"objects": {"o": {"type": "origami", "file": "a.fold"}}})
    assert "vertices_coords.3.0: expected a number, not text" in message


def test_every_sample_file_works_or_says_why_not(foldreel, shared):
    scenes = {
        "fold": lambda path: {"objects": {"o": {"type": "origami", "file": path}}},
        "images": lambda path: {"background": path},
        "pdf": lambda path: {"objects": {"o": {"type": "book", "pages": path}}},
    }
    names = [
        foldreel.scene(scene(str(path)), f"{path.name}.json")
        for folder, scene in scenes.items()
        for path in (shared / "data" / folder).glob("*.*")
        if path.suffix != ".md"
    ]
    result = foldreel.run("validate", *names, status=2)
    refusals = [line for line in result.stderr.splitlines() if "error:" in line]
    assert len(refusals) == 1 and "needs a password" in refusals[0], refusals
    assert result.stdout.count(": ok") == len(names) - 1


@pytest.mark.skipif(not os.path.exists("/usr/share/i18n/locales/tr_TR"), reason="the locales package is absent")
def test_another_locale_changes_nothing(foldreel):
    """Turkish has a decimal comma, and its own capital for i."""
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", foldreel.folder / "tr_TR"], check=True)
    turkish = {"LOCPATH": str(foldreel.folder), "LC_ALL": "tr_TR", "LANG": "tr_TR", "LANGUAGE": "tr"}
    assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **turkish}) == b",\n"
    Image.new("RGB", (4, 4), "red").save(foldreel.folder / "I.JPG")
    scene = SCENE.replace('"teal"', '"PINK", "texture": "I.JPG"').replace("Café", "fi İı")
    assert pictured(foldreel, scene, env=turkish) == pictured(foldreel, scene)
    assert exported(foldreel, "a.json", env=turkish) == exported(foldreel, "a.json")
    printed = foldreel.run("book", "I.JPG", "--set", "duration=1.5", "--print-scene", env=turkish).stdout
    assert json.loads(printed)["duration"] == 1.5
