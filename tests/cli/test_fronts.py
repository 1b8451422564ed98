"""`foldreel book`, `flag` and `morph`."""

import json
import re

import pytest
from PIL import Image

ODD = 'Tom\'s "$x" ${y} $$ 100%'
SMALL = ["--size", "96x54"]
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def write_pdf(path, colours):
    first, *rest = [Image.new("RGB", (30, 40), colour) for colour in colours]
    first.save(path, save_all=True, append_images=rest)


def green_share(pixels):
    return (pixels[..., 1] - pixels[..., [0, 2]].max(axis=2) > 80).mean()


@pytest.mark.parametrize("front, files", [("flag", [".png"]), ("book", [".png", ".pdf"]), ("morph", [".obj", ".obj"])])
def test_the_printed_scene_renders_the_same_clip(foldreel, front, files):
    Image.new("RGB", (30, 20), "lime").save(foldreel.folder / f"{ODD}.png")
    write_pdf(foldreel.folder / f"{ODD}.pdf", ["lime", "red"])
    (foldreel.folder / f"{ODD}.obj").write_text(TETRAHEDRON)
    options = ["--fps", 2, "--set", "title=2027", "--set", "gravity.1=-5", "--set", "background=navy"]
    command = [front, *(ODD + ending for ending in files), *SMALL, *options]
    printed = foldreel.run(*command, "--print-scene").stdout
    assert json.loads(printed)["gravity"] == [0, -5, 0]
    (foldreel.folder / "printed.json").write_text(printed)
    foldreel.run(*command, "-o", "{scene}.y4m")
    foldreel.run("render", "printed.json", "-o", "printed.y4m")
    assert (foldreel.folder / f"{ODD}.y4m").read_bytes() == (foldreel.folder / "printed.y4m").read_bytes()


def printed_duration(foldreel, *arguments):
    (foldreel.folder / "printed.json").write_text(foldreel.run("book", *arguments, "--print-scene").stdout)
    return float(re.search(r"([\d.]+) s,", foldreel.run("validate", "printed.json").stdout)[1])


@pytest.mark.parametrize("count, layout", [(1, "spread"), (2, "spread"), (3, "spread"), (3, "single"), (30, "spread")])
def test_a_book_ends_on_its_last_page(foldreel, count, layout):
    write_pdf(foldreel.folder / "a.pdf", ["white"] * (count - 1) + ["lime"])
    duration = printed_duration(foldreel, "a.pdf", "--set", f"objects.book.layout={layout}")
    assert green_share(foldreel.still("printed.json", *SMALL, at=duration - 0.1)) > 0.1


def test_a_long_book_gives_a_short_clip(foldreel):
    write_pdf(foldreel.folder / "a.pdf", ["white"] * 500)
    assert 5 < printed_duration(foldreel, "a.pdf") < 16
    assert printed_duration(foldreel, "a.pdf", "--set", "objects.book.range=7-8") < 5


@pytest.mark.parametrize(
    "colour, left, cloth",
    [("navy", 8, (255, 255, 255, 255)), ("ivory", 8, (27, 34, 51, 255)), ("navy", 0, None)],
    ids=["dark logo", "light logo", "pennant"],
)
def test_a_logo_is_printed_on_cloth_and_a_pennant_is_not(foldreel, colour, left, cloth):
    image = Image.new("RGBA", (60, 40))
    image.paste(colour, (left, 0, 16, 40))
    image.save(foldreel.folder / "a.png")
    plain = ["background=transparent", "objects.flag.material.unlit=true", "objects.flag.pole=false"]
    foldreel.run("flag", "a.png", *SMALL, *(f"--set={text}" for text in plain), "--at", 0, "-o", "b.png")
    assert tuple(foldreel.pixels("b.png")[27, 54]) == (cloth or (0, 0, 0, 0))


def test_a_front_names_a_missing_file_and_spares_its_input(foldreel):
    for command in (["flag", "absent.png"], ["book", "absent.png"], ["morph", "cube", "absent.obj"]):
        assert '"absent.' in foldreel.run(*command, status=2).stderr
    Image.new("RGB", (3, 2), "lime").save(foldreel.folder / "a.png")
    foldreel.run("flag", "a.png", "--at", 0, "-o", "a.png", status=2)
    assert foldreel.pixels("a.png").shape == (2, 3, 4)
