"""`foldreel check` never passes falsely, and says why it fails."""

import json
import os
import shlex
import shutil
import subprocess
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

SCENE = {
    "size": [320, 180],
    "vars": {"paper": "#c8c8c8"},
    "camera": {"position": [0, 0, 3], "target": [0, 0, 0]},
    "objects": {
        "sheet": {"type": "mesh", "shape": "plane", "size": [2, 1.4], "material": {"color": "$paper"}},
        "cube": {"type": "mesh", "shape": "cube", "scale": 0.4, "position": [-0.5, 0, 0.4], "rotation": [20, 30, 0]},
    },
    "timeline": [
        {"do": "move", "object": "cube", "position": [0.5, 0, 0.4]},
        {"do": "mark", "name": "half", "at": 0.5},
    ],
}
TINY = {"size": [32, 18], "objects": {"m": {"type": "mesh"}}}
CHANGES = {
    "darker": "paper=#c4c4c4",
    "no shadow": "light.shadows=false",
    "shifted": "objects.sheet.position=[0.005,0,0]",
    "a frame late": "timeline.0.at=0.0333",
}


def check(foldreel, *arguments, status=0, **options):
    result = foldreel.run("check", "--golden", "g", *arguments, status=status, **options)
    return result.stderr + result.stdout


def record(foldreel, scene=SCENE, name="a.json"):
    check(foldreel, foldreel.scene(scene, name), "--update")


def edit_manifest(foldreel, /, **fields):
    path = foldreel.folder / "g/a/manifest.json"
    manifest = json.loads(path.read_text())
    for frame in manifest["frames"]:
        frame.update(fields)
    path.write_text(json.dumps(manifest))


def stamps(folder):
    return {str(path.relative_to(folder)): path.stat().st_ino for path in folder.rglob("*") if path.is_file()}


def marked(*names):
    return {**TINY, "timeline": [{"do": "mark", "name": name} for name in names]}


def test_a_golden_is_the_frame_that_render_gives(foldreel):
    scene = {**SCENE, "background": "transparent"}
    record(foldreel, scene)
    assert (foldreel.pixels("g/a/half.png") == foldreel.still(scene, at="half")).all()
    Image.open(foldreel.folder / "g/a/half.png").save(foldreel.folder / "g/a/half.png", compress_level=0)
    assert "Passed: 1 same" in check(foldreel, "a.json")


def test_default_times_catch_a_brief_motion(foldreel):
    record(foldreel, {**SCENE, "duration": 60, "timeline": [{**SCENE["timeline"][0], "at": 7}]})
    frames = json.loads((foldreel.folder / "g/a/manifest.json").read_text())["frames"]
    assert [frame["seconds"] for frame in frames] == [0, 7.3, 7.5, 7.7, 60]
    assert len({frame["pixels"] for frame in frames}) == 5


@pytest.mark.parametrize("elsewhere", [False, True])
def test_small_changes_fail_in_any_environment(foldreel, elsewhere):
    record(foldreel)
    if elsewhere:
        edit_manifest(foldreel, environment="Mesa 1.0")
    for change in CHANGES.values():
        assert "the scene changed" in check(foldreel, "a.json", "--set", change, status=1), change


def test_the_measured_tolerance_alone_catches_each_change(foldreel):
    record(foldreel)
    edit_manifest(foldreel, environment="Mesa 1.0")
    options = check(foldreel, "a.json").split("measured tolerance: ")[1].splitlines()[0].split()
    for change in CHANGES.values():
        check(foldreel, "a.json", "--set", change, *options, status=1)


def test_a_dark_sheet_that_is_one_level_darker_fails_elsewhere(foldreel):
    record(foldreel, {**SCENE, "vars": {"paper": "#323232"}})
    edit_manifest(foldreel, environment="Mesa 1.0")
    assert "(outliers 0%" in check(foldreel, "a.json", "--set", "paper=#313131", status=1)


def test_a_few_far_pixels_pass_elsewhere_but_a_blot_does_not(foldreel):
    record(foldreel)
    edit_manifest(foldreel, environment="Mesa 1.0")
    pixels = foldreel.pixels("g/a/half.png")
    for side, status in ((3, 0), (6, 1)):
        pixels[:side, :side, :3] = 255
        Image.fromarray(pixels.astype(np.uint8)).save(foldreel.folder / "g/a/half.png")
        check(foldreel, "a.json", status=status)


def test_a_scene_with_a_pdf_records_what_drew_it(foldreel):
    Image.new("RGB", (30, 40), "red").save(foldreel.folder / "a.pdf")
    record(foldreel, {**marked("m"), "objects": {"b": {"type": "book", "pages": "a.pdf"}}})
    assert "Poppler" in (foldreel.folder / "g/a/manifest.json").read_text()
    Image.new("RGB", (30, 40), "blue").save(foldreel.folder / "a.pdf")
    assert "the scene changed" in check(foldreel, "a.json", status=1)


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="the override is for x86")
def test_another_processor_passes_and_says_so(foldreel):
    record(foldreel)
    before = stamps(foldreel.folder / "g")
    said = check(foldreel, "a.json", "--update", env={"GALLIUM_OVERRIDE_CPU_CAPS": "sse4.1"})
    assert "another environment" in said
    assert stamps(foldreel.folder / "g") == before


@pytest.mark.parametrize("channel", [1, 3])
def test_one_level_of_one_pixel_fails_unless_allowed(foldreel, channel):
    record(foldreel)
    pixels = foldreel.pixels("g/a/half.png")
    pixels[90, 160, channel] -= 1
    Image.fromarray(pixels.astype(np.uint8)).save(foldreel.folder / "g/a/half.png")
    said = check(foldreel, "a.json", status=1)
    assert "1 pixel differs by up to 1 level" in said and "the golden was edited" in said
    assert "1 tolerated" in check(foldreel, "a.json", "--tolerance", 1)
    check(foldreel, "a.json", "--outliers", 0.002)
    check(foldreel, "a.json", "--outliers", 0.001, status=1)


def test_a_failure_says_what_changed(foldreel):
    record(foldreel, marked("m"))
    inputs = json.loads((foldreel.folder / "g/a/manifest.json").read_text())["frames"][0]["inputs"]
    check(foldreel, "a.json", "--update", "--set", "background=red")
    assert "the scene changed (its file, assets or options), but not its" in check(foldreel, "a.json", status=1)
    edit_manifest(foldreel, inputs=inputs)
    assert "only the renderer changed" in check(foldreel, "a.json", status=1)
    edit_manifest(foldreel, geometry="0", foldreel="0.0.1")
    said = check(foldreel, "a.json", status=1)
    assert "the simulation changed" in said and "foldreel was 0.0.1" in said
    assert "the size is 8x8, and the golden's is 32x18" in check(foldreel, "a.json", "--size", "8x8", status=1)


def test_each_fault_has_its_own_message_and_the_batch_goes_on(foldreel):
    record(foldreel, marked("missing", "pointer", "cut", "old", "good"))
    record(foldreel, TINY, "gone.json")
    goldens = foldreel.folder / "g"
    (foldreel.folder / "gone.json").unlink()
    (goldens / "a/missing.png").unlink()
    (goldens / "a/pointer.png").write_text("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n")
    (goldens / "a/cut.png").write_bytes((goldens / "a/cut.png").read_bytes()[:60])
    foldreel.scene(marked("missing", "pointer", "cut", "good"), "a.json")
    before = stamps(goldens)
    said = check(foldreel, foldreel.scene({"sise": 1}, "bad.json"), "a.json", status=2)
    assert "Failed: 1 same, 1 missing, 1 pointer, 1 unreadable, 2 orphan, 1 error" in said
    for message in ("is missing", "Git LFS pointer", "unreadable", '"g/a/old.png" is an orphan', '"gone.json" is gone'):
        assert message in said
    assert stamps(goldens) == before

    check(foldreel, "a.json", "--update")
    assert sorted(stamps(goldens)) == ["a/cut.png", "a/good.png", "a/manifest.json", "a/missing.png", "a/pointer.png"]
    assert stamps(goldens)["a/good.png"] == before["a/good.png"]
    check(foldreel, "a.json")


def test_checking_nothing_fails(foldreel):
    (foldreel.folder / "empty").mkdir()
    assert "no scene is selected" in check(foldreel, status=2)
    assert "no scene is selected" in check(foldreel, "empty", status=2)
    assert "share their goldens" in check(foldreel, "x/a.json", "y/a.json", status=2)
    assert "5 missing" in check(foldreel, foldreel.scene(TINY), status=1)
    assert not (foldreel.folder / "g").exists()


def test_other_scenes_and_strangers_files_are_kept(foldreel):
    record(foldreel, marked("m"))
    record(foldreel, marked("m"), "b.json")
    assert "1 other scene" in check(foldreel, "a.json")
    assert "not among the scenes" in check(foldreel, "a.json", "--all", status=1)
    Image.new("RGB", (4, 4)).save(foldreel.folder / "g/b/mine.png")
    assert "did not write it" in check(foldreel, "a.json", "--all", "--update", status=1)
    assert os.listdir(foldreel.folder / "g/b") == ["mine.png"]


def test_the_manifest_is_required_and_versioned(foldreel):
    record(foldreel, marked("m"))
    manifest = foldreel.folder / "g/a/manifest.json"
    assert "Mesa" in manifest.read_text()
    manifest.write_text('{"version": 2}')
    assert "version 2" in check(foldreel, "a.json", "--update", status=2)
    manifest.unlink()
    assert "no manifest records" in check(foldreel, "a.json", status=1)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


NAME, MARK = '<b>Tom\'s & "é" #1 100%', "../<img src=x>\u0001]]>"


@pytest.fixture
def reported(foldreel):
    record(foldreel, marked(MARK, "dropped"), f"{NAME}.json")
    record(foldreel, marked("m"))
    foldreel.scene({**marked(MARK, "new"), "background": "red"}, f"{NAME}.json")
    check(foldreel, "a.json", f"{NAME}.json", "--set", "wind.seed=1", "--report", "r", status=1)
    return foldreel.folder / "r"


def test_names_stay_text_in_the_report(foldreel, reported):
    results = json.loads((reported / "report.json").read_text())["results"]
    assert [result["verdict"] for result in results] == ["same", "different", "missing", "orphan"]
    assert (results[1]["scene"], results[1]["frame"], results[1]["cause"]) == (NAME, MARK, "scene")
    assert shlex.split(results[1]["command"]) == [
        "foldreel",
        "check",
        f"{NAME}.json",
        "--golden",
        "g",
        "--set",
        "wind.seed=1",
    ]

    shown = MARK.replace("\u0001", "\ufffd")
    suite = ElementTree.parse(reported / "junit.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("4", "3")
    assert suite[1].attrib == {"classname": NAME, "name": shown}

    page = Page(reported / "index.html")
    assert f"{NAME} / {shown}" in page.text and results[1]["command"] in page.text
    links = [attributes[key] for _, attributes in page.tags for key in ("src", "href") if key in attributes]
    assert len(set(links)) == 4 and all((reported / unquote(link)).is_file() for link in links)


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_works_in_a_browser(foldreel, reported):
    probe = """<script>onload = () => {
        const slider = document.querySelector('input');
        slider.value = 20;
        slider.dispatchEvent(new Event('input'));
        const clip = getComputedStyle(document.querySelector('.wipe img + img')).clipPath;
        document.title = [...document.images].map(image => image.naturalWidth) + ' ' + clip;
    }</script>"""
    (reported / "probe.html").write_text((reported / "index.html").read_text() + probe)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    flags += " --disable-component-update --user-data-dir=profile --dump-dom" + " --no-sandbox" * (os.geteuid() == 0)
    command = ["chromium", *flags.split(), (reported / "probe.html").as_uri()]
    dom = subprocess.run(command, cwd=foldreel.folder, capture_output=True, text=True, timeout=300).stdout
    assert "<title>32,32,32,32,32,32 inset(0px 0px 0px 20%)</title>" in dom


def test_a_report_is_accepted_without_rendering(foldreel, reported):
    scene = foldreel.folder / f"{NAME}.json"
    text = scene.read_text()
    scene.write_text("not a scene")
    reported.rename(foldreel.folder / "downloaded")
    assert "1 same, 2 written, 1 removed" in check(foldreel, "--update", "--from", "downloaded")
    scene.write_text(text)
    check(foldreel, "a.json", scene, "--set", "wind.seed=1", "--report", "downloaded")
    assert not list((foldreel.folder / "downloaded").rglob("*.png"))


def test_a_report_that_does_not_fit_changes_nothing(foldreel, reported):
    before = stamps(foldreel.folder / "g")
    Image.new("RGB", (32, 18)).save(next(reported.glob("actual/*/new.png")))
    assert "check again" in check(foldreel, "--update", "--from", "r", status=2)
    assert "--from goes with --update" in check(foldreel, "--from", "r", status=2)
    assert stamps(foldreel.folder / "g") == before
