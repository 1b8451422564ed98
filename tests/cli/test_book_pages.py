"""Where a book's pages come from, and how they look."""

import numpy as np
import pytest
from PIL import Image

# Unless a test says otherwise, a metre is 100 pixels, and each page fills one half of the frame but for a border.
CAMERA = {"position": [0, 0, 60], "target": [0, 0, 0], "fov": float(2 * np.degrees(np.arctan(0.01)))}
BACKGROUND = [0, 255, 255]
WHITE, BLACK, RED, BLUE = [255] * 3, [0] * 3, [255, 0, 0], [0, 0, 255]


def book(pages, *timeline, **fields):
    fields = {"type": "book", "pages": pages, "size": [0.8, 1], **fields}
    return {
        "size": [200, 120],
        "background": "#00ffff",
        "camera": CAMERA,
        "objects": {"b": {name: value for name, value in fields.items() if value is not None}},
        "timeline": timeline,
    }


def shows(pixels, x, y, color, tolerance=8):
    """Whether a place in the book's plane has a colour."""
    return np.abs(pixels[round(len(pixels) / 2 - 100 * y), round(100 + 100 * x), :3] - color).max() <= tolerance


def tint(number):
    return [20 * number, 250 - 20 * number, 60]


def page(number, size=(80, 100)):
    """Its own colour, with the top left quarter black."""
    image = Image.new("RGB", size, tuple(tint(number)))
    image.paste("black", (0, 0, size[0] // 2, size[1] // 2))
    return image


def make_folder(foldreel, count):
    (foldreel.folder / "pages").mkdir()
    for number in range(1, count + 1):
        page(number).save(foldreel.folder / f"pages/p-{number}.png")
    return "pages"


def assert_page(pixels, x, y, number):
    """The page whose middle is at (x, y) is this one, upright and unmirrored."""
    assert shows(pixels, x - 0.2, y + 0.25, BLACK)
    for across, up in (0.2, 0.25), (0.2, -0.25), (-0.2, -0.25):
        assert shows(pixels, x + across, y + up, tint(number))


def write_pdf(path, *pages):
    """Each page is its dictionary's extra entries and its content."""
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for entries, content in pages:
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R {entries}>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    path.write_text(f"{text}{table}trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n")


def test_a_folder_is_read_in_natural_order_without_its_other_files(foldreel):
    pages = make_folder(foldreel, 11)
    for name in "._p-1.png", "notes.txt", "Thumbs.db":
        (foldreel.folder / pages / name).write_text("not a page")
    (foldreel.folder / "pages/p-10.png").rename(foldreel.folder / "pages/P-10.PNG")
    for turned in 1, 5:
        pixels = foldreel.still(book(pages, open=turned))
        assert_page(pixels, -0.4, 0, 2 * turned)
        assert_page(pixels, 0.4, 0, 2 * turned + 1)


@pytest.mark.parametrize("count", [1, 2, 3, 5])
def test_the_last_leaf_has_a_page_or_blank_paper_on_its_back(foldreel, count):
    pixels = foldreel.still(book(make_folder(foldreel, count), {"do": "turn", "leaves": (count + 1) // 2}), at=1)
    assert shows(pixels, 0.4, 0, BACKGROUND)
    if count % 2:
        assert shows(pixels, -0.6, 0.25, WHITE)
    else:
        assert_page(pixels, -0.4, 0, count)


def test_other_bindings_and_layouts_keep_pages_upright(foldreel):
    pages = make_folder(foldreel, 6)
    pixels = foldreel.still(book(pages, open=1, binding="right", cover="board"))
    assert_page(pixels, 0.4, 0, 2)
    assert_page(pixels, -0.4, 0, 3)
    tall = {"size": [200, 240], "camera": {**CAMERA, "position": [0, 0, 120]}}
    pixels = foldreel.still({**book(pages, open=1, binding="top"), **tall})
    assert_page(pixels, 0, 0.5, 2)
    assert_page(pixels, 0, -0.5, 3)
    pixels = foldreel.still(book(pages, {"do": "turn"}, layout="single"), at=1)
    assert_page(pixels, 0.4, 0, 2)
    assert shows(pixels, -0.4, 0, BACKGROUND)


def test_a_row_shows_both_sides_of_each_leaf(foldreel):
    pixels = foldreel.still(book(make_folder(foldreel, 2), arrangement="row"))
    assert_page(pixels, -0.43, 0, 1)
    assert_page(pixels, 0.43, 0, 2)


def test_the_back_cover_shows_from_behind(foldreel):
    pixels = foldreel.still(book(make_folder(foldreel, 6), rotation=[0, 180, 0]))
    assert_page(pixels, -0.4, 0, 6)


def test_pages_are_fitted_on_white_paper(foldreel):
    ink = Image.new("RGBA", (80, 100), (255, 0, 255, 0))
    ink.paste("black", (0, 0, 80, 20))
    ink.save(foldreel.folder / "ink.png")
    Image.new("RGB", (200, 100), "red").save(foldreel.folder / "wide.jpg")
    pixels = foldreel.still(book(["ink.png", "ink.png", "wide.jpg"], open=1, size=None))
    assert shows(pixels, -0.4, 0.4, BLACK) and shows(pixels, -0.4, 0, WHITE)
    assert shows(pixels, 0.77, 0.17, RED) and shows(pixels, 0.77, 0.24, WHITE) and shows(pixels, 0.77, -0.24, WHITE)
    assert shows(pixels, 0.83, 0, BACKGROUND) and shows(pixels, 0.4, 0.54, BACKGROUND)


def test_a_pdf_is_drawn_on_white_with_its_range_and_rotation(foldreel):
    box = "/MediaBox[0 0 80 100]"
    write_pdf(
        foldreel.folder / "Tom's 100% #1.PDF",
        (box, ""),
        (box, "1 0 0 rg 0 50 40 50 re f"),
        (box, ""),
        ("/MediaBox[0 0 100 80]/Rotate 90", "0 0 1 rg 0 0 50 80 re f"),
    )
    pixels = foldreel.still(book("Tom's 100% #1.PDF", range="1-2, 4-", open=1))
    assert shows(pixels, -0.6, 0.25, RED) and shows(pixels, -0.25, 0.25, WHITE)
    assert shows(pixels, 0.7, 0.25, BLUE) and shows(pixels, 0.7, -0.25, WHITE)


def test_a_pdf_is_drawn_as_large_as_it_is_seen(foldreel):
    write_pdf(foldreel.folder / "tiny.pdf", ("/MediaBox[0 0 8 10]", "4 0 4 10 re f"))
    row = foldreel.still(book("tiny.pdf"), "--size", "1000x600")[300, 600:800, 0]
    assert ((row > 25) & (row < 230)).sum() <= 2 and row[0] > 245 and row[-1] < 10


def test_text_pages(foldreel):
    pages = [{"text": ""}, {"text": "", "background": "red"}, {"text": "█", "size": 0.4, "color": "blue"}]
    pixels = foldreel.still(book(pages, open=1))
    assert shows(pixels, -0.4, 0, RED) and shows(pixels, 0.4, 0, BLUE) and shows(pixels, 0.7, 0.4, WHITE)


def test_the_gutter_and_the_curl_shade_the_paper(foldreel):
    scene = book([{"text": ""}] * 6, {"do": "turn", "corner": "middle"}, open=1)
    rest = foldreel.still(scene)[60, :, 0]
    assert rest[101] < 200 and rest[120:178].min() >= 248
    lit, shaded = (foldreel.still({**scene, "light": {"shadows": on}}, at=0.5)[..., 0] for on in (False, True))
    darkened = shaded < lit - 30
    assert darkened[:, 120:178].mean() > 0.05 and not darkened[:, :80].any()
    assert shaded[darkened & (lit >= 248)].min() > 170, "paper in shade is still light"


def test_an_automatic_camera_fills_the_frame_and_lets_a_rotation_show(foldreel):
    def extent(**fields):
        scene = {**book(8, {"do": "turn"}, open=1, **fields), "background": "transparent", "camera": {}}
        seen = foldreel.still(scene)[..., 3] > 128
        return seen.any(axis=0).sum(), seen.any(axis=1).sum()

    width, height = extent()
    assert height > 0.7 * 120 and width / height == pytest.approx(1.6, rel=0.03)
    for tilt, slant in (-30, 30), (-90, 40):
        width, height = extent(rotation=[tilt, 0, 0])
        assert width / height == pytest.approx(1.6 / np.cos(np.radians(slant)), rel=0.1)


def test_the_camera_waits_for_a_change_of_arrangement(foldreel):
    scene = {**book(8, {"do": "wait"}, {"do": "set", "arrangement": "grid"}, open=1), "camera": {}}
    assert np.array_equal(foldreel.still(scene), foldreel.still(scene, at=0.7))


def test_a_frame_alone_is_the_frame_of_the_clip(foldreel):
    timeline = {"do": "turn", "leaves": 5}, {"do": "set", "arrangement": "grid", "for": 0.5}
    scene = foldreel.scene({**book(16, *timeline), "camera": {}, "fps": 8, "duration": 1.5})
    foldreel.run("render", scene, "-o", "all/{frame:2}.png")
    for frame in 5, 10:
        foldreel.run("render", scene, "--frames", frame, "--threads", 1, "-o", "one/{frame:2}.png")
        assert (foldreel.pixels(f"one/{frame:02}.png") == foldreel.pixels(f"all/{frame:02}.png")).all()


@pytest.mark.parametrize("guide", ["cone", "finger"])
def test_guides_show_during_a_drag_only(foldreel, guide):
    def colored(at):
        scene = book([{"text": ""}] * 4, {"do": "drag", "path": [[1, 1], [0.5, 0.6]]}, **{guide: True})
        pixels = foldreel.still({**scene, "background": "gray"}, at=at)
        return (np.ptp(pixels[..., :3], axis=2) > 30).sum()

    assert colored(0.9) > 30 and colored(2) == 0


@pytest.mark.parametrize(
    "fields, words",
    [
        ({"pages": ["pages/p-1.png", "gone.png"]}, ["objects.b.pages.1", "gone.png"]),
        ({"pages": "gone.pdf"}, ["gone.pdf", "No such file"]),
        ({"pages": "empty"}, ['"empty" has no pages']),
        ({"pages": ["pages", "cut.png"]}, ["cut.png"]),
        ({"pages": "words.pdf"}, ["words.pdf", "PDF"]),
        ({"pages": []}, ["objects.b.pages"]),
        ({"pages": [{"text": "\U0010fffd"}]}, ["objects.b.pages.0", "U+10FFFD"]),
        ({"pages": "pages", "range": "2-4"}, ["objects.b.range", "no page 4"]),
        ({"pages": "pages", "range": "0"}, ["no page 0"]),
        ({"pages": "pages", "range": "3-1"}, ["backward"]),
        ({"pages": "pages", "range": "1,,2"}, ["expected page numbers"]),
        ({"pages": 20000, "range": "1-,1-"}, ["at most 20000 pages"]),
    ],
)
def test_bad_pages_are_named_before_rendering(foldreel, fields, words):
    make_folder(foldreel, 3)
    (foldreel.folder / "empty").mkdir()
    (foldreel.folder / "words.pdf").write_text("words")
    (foldreel.folder / "cut.png").write_bytes((foldreel.folder / "pages/p-1.png").read_bytes()[:120])
    message = foldreel.error(book(**fields))
    assert all(word in message for word in words), message


def test_real_pdfs(foldreel, shared):
    message = foldreel.error(book(str(shared / "data/pdf/libreoffice-writer-password.pdf")))
    assert "libreoffice-writer-password.pdf" in message and "needs a password" in message
    assert foldreel.state(book(str(shared / "data/pdf/GeoTopo-komprimiert.pdf")))["b"]["leaves"] == 59
