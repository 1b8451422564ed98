"""`foldreel schema` against a real validator, and `foldreel new`."""

import json
import re
import subprocess

import jsonschema
import pytest
from conftest import PROGRAM, ROOT

STARTERS = ["book", "cloth", "flag", "morph", "origami"]


def read_scene(text):
    """JSON with comments and trailing commas."""
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[\]}])"):
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + extra, lambda found: found[1] or "", text, flags=re.S)
    return json.loads(text)


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(subprocess.run([PROGRAM, "schema"], capture_output=True, check=True).stdout)
    kind = jsonschema.validators.validator_for(schema)
    kind.check_schema(schema)
    return kind(schema)


def refused_files(validator, folder):
    paths = sorted(folder.rglob("*.json"))
    assert len(paths) > 5
    return [path.name for path in paths if not validator.is_valid(read_scene(path.read_text()))]


def test_the_schema_accepts_every_bundled_scene(validator):
    assert refused_files(validator, ROOT / "scenes") == []


def test_the_schema_accepts_every_shared_scene(validator, shared):
    assert refused_files(validator, shared / "scenes") == []


def flag(**fields):
    return {"objects": {"f": {"type": "flag", **fields}}}


def acting(**action):
    return {**flag(), "timeline": [action]}


@pytest.mark.parametrize(
    "scene, good",
    [
        ({"$schema": "schema.json", "fps": "30000/1001"}, True),
        ({"vars": {"n": 3, "c": "f00"}, **flag(patches=["$n", 2], material={"color": "#${c}"})}, True),
        (flag(rotation={"axis": [0, 1, 0], "angle": 30}, scale=2), True),
        (acting(do="set", object="f", material={"color": "Teal"}, ease="in"), True),
        ({"shots": [flag(), {**flag(), "transition": "fade"}]}, True),
        ({"sise": [64, 64]}, False),
        ({"size": [64, 0]}, False),
        ({"wind": {"gusts": 1}}, False),
        ({"objects": {"wind": {"type": "flag"}}}, False),
        ({"objects": {"f": {"type": "banner"}}}, False),
        ({"shots": [flag(pathces=3)]}, False),
        (flag(patches=2.5), False),
        (flag(material={"color": "#12345"}), False),
        (flag(rotation={"axis": [0, 1, 0]}), False),
        (acting(do="dance"), False),
        (acting(do="mark"), False),
        (acting(do="move", wire="spiral"), False),
        (acting(do="set", object="f", patches=3), False),
    ],
)
def test_the_schema_and_the_reader_agree(foldreel, validator, scene, good):
    assert validator.is_valid(scene) == good
    foldreel.run("validate", foldreel.scene(scene), status=0 if good else 2)


def test_the_reference_has_every_field_and_no_broken_link(foldreel, validator):
    page = foldreel.run("schema", "--markdown").stdout
    names = set()
    json.loads(json.dumps(validator.schema), object_hook=lambda part: names.update(part.get("properties", ())) or part)
    assert {name for name in names if f"| `{name}` |" not in page} <= {"type", "quaternion"}
    headings = {heading.replace(" ", "-") for heading in re.findall(r"^### (.*)", page, re.M)}
    assert set(re.findall(r"\]\(#(.*?)\)", page)) <= headings


def test_every_starter_is_a_commented_scene(foldreel):
    for name in STARTERS:
        foldreel.run("new", name)
        assert (foldreel.folder / f"{name}.json").read_text().startswith("// ")
    foldreel.run("validate", *(f"{name}.json" for name in STARTERS))


def test_new_never_overwrites(foldreel):
    (foldreel.folder / "flag.json").write_text("mine")
    (foldreel.folder / "link.json").symlink_to("absent.json")
    assert "exists already" in foldreel.run("new", "flag", status=2).stderr
    foldreel.run("new", "flag", "-o", "link.json", status=2)
    assert (foldreel.folder / "flag.json").read_text() == "mine"
    assert not (foldreel.folder / "absent.json").exists()
    assert 'did you mean "origami"?' in foldreel.run("new", "orgami", status=2).stderr
