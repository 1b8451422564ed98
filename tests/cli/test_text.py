"""Captions, titles, live values, fonts, overlays and subtitles."""

import base64
import io
import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

FONTS = Path("/usr/share/fonts/truetype/dejavu")


def card(text, frame=(640, 360), **fields):
    caption = {"do": "caption", "text": text, "backing": "transparent", **fields}
    return {"size": list(frame), "background": "black", "timeline": [caption]}


def bounds(mask):
    """Left, top, right and bottom; the last two are one past the mask."""
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def ink(pixels):
    return pixels[..., 0] > 127


def cropped(mask):
    left, top, right, bottom = bounds(mask)
    return mask[top:bottom, left:right]


@pytest.mark.parametrize("text", ["Nguyễn, θ = 90° <b>&", "<i>a</i> &amp; {x.y} %s \\n", "Привет, κόσμε"])
def test_text_is_drawn_as_typed(foldreel, text):
    ours = cropped(ink(foldreel.still(card(text, (1800, 400), size=0.25))))
    page = Image.new("L", (1800, 300))
    ImageDraw.Draw(page).text((20, 50), text, fill=255, font=ImageFont.truetype(f"{FONTS}/DejaVuSans.ttf", 100))
    theirs = cropped(np.asarray(page) > 127)
    assert ours.shape == pytest.approx(theirs.shape, rel=0.02, abs=2)
    coarse = [np.asarray(Image.fromarray(mask * np.float32(1)).resize((80, 8), Image.BOX)) for mask in (ours, theirs)]
    assert np.corrcoef(coarse[0].ravel(), coarse[1].ravel())[0, 1] > 0.9


def test_a_long_word_is_wrapped_and_loses_no_letter(foldreel):
    one = foldreel.still(card("H"))[..., 0].sum()
    pixels = foldreel.still(card("H" * 200))
    left, top, right, bottom = bounds(ink(pixels))
    assert 0 < left and right < 640 and 45 < bottom - top and bottom < 360
    assert pixels[..., 0].sum() / one == pytest.approx(200, rel=0.03)


def test_a_word_in_a_narrow_frame_is_made_smaller_rather_than_broken(foldreel):
    rows = ink(foldreel.still({"size": [200, 640], "background": "black", "title": "MINIMUM"})).any(axis=1)
    assert np.count_nonzero(np.diff(rows)) == 2


def test_too_much_text_is_shrunk_to_fit_and_then_refused(foldreel):
    left, top, right, bottom = bounds(foldreel.still(card("many words " * 400))[..., 0] > 0)
    assert left > 0 and top > 0 and right < 640 and bottom < 360
    assert "timeline.0.text: the text is longer than the limit" in foldreel.error(card("x" * 20001))


def test_a_missing_glyph_is_named_where_it_is_written(foldreel):
    message = foldreel.error(card("fold 鶴"))
    assert re.match(r"scene.json:\d+:\d+: error: timeline.0.text: ", message) and "鶴" in message and "U+9DB4" in message
    assert "subtitle: no glyph" in foldreel.error({"title": "a", "subtitle": "鶴"})
    assert "views.0.label: no glyph" in foldreel.error({"views": [{"label": "鶴"}]})


def test_the_fonts_and_locale_of_the_system_change_nothing(foldreel, tmp_path):
    (tmp_path / "fonts").mkdir()
    shutil.copy(FONTS / "DejaVuSerif.ttf", tmp_path / "fonts")
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}/fonts</dir><cachedir>{tmp_path}/cache</cachedir>"
        '<match><edit name="family" mode="assign" binding="strong"><string>DejaVu Serif</string></edit></match>'
        '<match target="font"><edit name="embolden" mode="assign"><bool>true</bool></edit></match></fontconfig>'
    )
    (tmp_path / "words.svg").write_text(svg('<text y="30" font-family="serif" font-size="30" fill="red">Ab</text>'))
    scene = {**card("бгд ${time}"), "title": "Title", "overlays": [{"image": "words.svg"}]}
    other = {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "LANGUAGE": "sr", "LC_ALL": "sr_RS.UTF-8"}
    assert np.array_equal(foldreel.still(scene), foldreel.still(scene, env=other))


def test_a_font_file_is_used_and_a_bad_one_is_named(foldreel):
    mono = {"font": str(FONTS / "DejaVuSansMono.ttf")}
    widths = [cropped(ink(foldreel.still({**card(f"|{x * 10}|", (640, 720)), **mono}))).shape[1] for x in "iW"]
    assert widths[0] == pytest.approx(widths[1], abs=1)
    assert 'font: "scene.json" is not a TrueType' in foldreel.error({**card("a"), "font": "scene.json"})


def test_wires_and_captions_keep_their_proportions_at_every_size(foldreel):
    scene = card("A caption that is long enough to be wrapped on to a second line, wherever it is that it may be shown")
    scene["objects"] = {"m": {"type": "mesh", "shape": "cube", "material": {"color": "black", "unlit": True}}}
    scene["timeline"].append({"do": "move", "position": [4, 1, 0], "show": {"color": "#0000ff"}})
    measures = []
    for height in (360, 1080):
        pixels = foldreel.still(scene, "--size", f"{height * 16 // 9}x{height}")
        wire = pixels[..., 2] - pixels[..., 0]
        measures.append((bounds(ink(pixels)) / height, pixels[..., 0].mean(), wire.mean()))
    small, large = measures
    assert small[0] == pytest.approx(large[0], abs=0.005)
    assert small[1:] == pytest.approx(large[1:], rel=0.05) and small[2] > 0


def test_a_caption_shows_for_its_own_frames_and_fades(foldreel):
    scene = {**card("Hello", (160, 90), at=0.2, **{"for": 0.6}), "fps": 10, "duration": 1}
    light = []
    for fade in (0, 0.2):
        foldreel.run("render", foldreel.scene(scene), "--set", f"timeline.0.fade={fade}", "-o", "f/{frame}.png")
        light.append(np.array([foldreel.pixels(f"f/{n}.png")[..., 0].sum() for n in range(10)]))
    assert list(light[0] / light[0].max()) == [0, 0, 1, 1, 1, 1, 1, 1, 0, 0]
    assert light[1] / light[0].max() == pytest.approx([0, 0, 0, 0.5, 1, 1, 1, 0.5, 0, 0], abs=0.03)


def test_a_caption_across_the_views_stands_clear_of_their_own(foldreel):
    scene = {**card("own", color="red"), "views": [{}, {}, {}]}
    scene["timeline"].insert(0, {"do": "caption", "text": "across", "across": True, "color": "blue"})
    pixels = foldreel.still(scene)
    own = [bounds(panel)[1] for panel in np.array_split(ink(pixels), 3, axis=1)]
    assert bounds(pixels[..., 2] > 127)[3] < own[0] == own[1] == own[2]


def morphing(text):
    scene = card(text)
    scene.update(objects={"m": {"type": "mesh", "shape": "cube"}}, title=text, subtitle=text, views=[{"label": text}])
    scene["timeline"].append({"do": "morph", "shape": "cube", "for": 2, "ease": "linear"})
    return scene


def test_live_values_are_what_one_would_type(foldreel):
    live = foldreel.still(morphing("t=${m.t} ${m.t:3} at ${time:1} s, $${m.t}"), at=0.5)
    assert np.array_equal(live, foldreel.still(morphing("t=0.25 0.250 at 0.5 s, $${m.t}"), at=0.5))


@pytest.mark.parametrize(
    "text, cause",
    [("${m.x}", 'no live value called "x"'), ("${n.t}", 'no object "n"'), ("${m.t:x}", "decimals"), ("${t}", '"t"')],
)
def test_a_wrong_live_value_is_refused(foldreel, text, cause):
    assert cause in foldreel.error(morphing(text))


def test_titles_suit_their_background(foldreel):
    for background, lettering in (("white", 0x22), ("#102030", 255)):
        green = foldreel.still({"size": [320, 180], "background": background, "title": "Title"})[..., 1]
        assert lettering in (green.min(), green.max()) and green[0, 0] != lettering


def test_the_camera_keeps_objects_clear_of_headings(foldreel):
    sheet = {"type": "mesh", "shape": "plane", "material": {"color": "#0000ff", "unlit": True}}
    scene = {"size": [640, 360], "background": "black", "objects": {"s": sheet}, "title": "Big", "subtitle": "small"}
    pixels = foldreel.still({**scene, "views": [{"label": "label"}]})
    solid = bounds(pixels[..., 2] - pixels[..., 0] > 127)
    assert bounds(ink(pixels))[3] < solid[1] and 320 < solid[3] < 350


def test_words_can_be_a_page_or_a_flag(foldreel):
    for thing in (
        lambda text: {"type": "book", "pages": [{"text": text}]},
        lambda text: {"type": "flag", "material": {"color": "white", "text": text}},
    ):
        dot, words = (foldreel.still({"size": [320, 180], "objects": {"o": thing(t)}}) for t in (".", "<b>WORDS</b>"))
        assert (dot[..., 1] - words[..., 1] > 60).sum() > 30


def svg(body):
    space = 'xmlns="http://www.w3.org/2000/svg" xmlns:xi="http://www.w3.org/2001/XInclude"'
    return f'<svg {space} viewBox="0 0 80 40">{body}</svg>'


def overlaid(image, **fields):
    return {"size": [400, 200], "background": "black", "overlays": [{"image": image, "height": 0.2, **fields}]}


@pytest.mark.parametrize("name", ["logo.png", "LOGO.SVG"])
def test_an_overlay_has_its_place_size_and_colour(foldreel, tmp_path, name):
    Image.new("RGB", (30, 15), "#ff8000").save(tmp_path / "logo.png")
    (tmp_path / "LOGO.SVG").write_text(svg('<rect width="80" height="40" fill="#ff8000"/>'))
    pixels = foldreel.still(overlaid(name))
    assert list(bounds(ink(pixels))) == [312, 8, 392, 48] and list(pixels[20, 350]) == [255, 128, 0, 255]
    pixels = foldreel.still(overlaid(name, place="center", color="#00ffff", opacity=0.5))
    assert list(bounds(pixels[..., 1] > 0)) == [160, 80, 240, 120] and list(pixels[100, 200]) == [0, 128, 128, 255]


def test_an_svg_reads_no_other_file_and_opens_no_address(foldreel, tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    (tmp_path / "red.svg").write_text(svg('<rect id="r" width="80" height="40" fill="red"/>'))
    (tmp_path / "red.css").write_text("rect { fill: red }")
    (tmp_path / "words.txt").write_text("WORDS")
    green = io.BytesIO()
    Image.new("RGB", (8, 8), "lime").save(green, "PNG")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        body = '<rect width="80" height="40"/>'
        for base in ("", f"{tmp_path}/", f"file://{tmp_path}/", f"http://127.0.0.1:{server.getsockname()[1]}/"):
            body += f'<image href="{base}red.png" width="80" height="40"/><use href="{base}red.svg#r"/>'
            body += f'<style>@import url("{base}red.css");</style><text y="30" fill="red">'
            body += f'<xi:include href="{base}words.txt" parse="text"><xi:fallback/></xi:include></text>'
        body += (
            f'<image href="data:image/png;base64,{base64.b64encode(green.getvalue()).decode()}" width="9" height="9"/>'
        )
        (tmp_path / "links.svg").write_text(svg(body))
        pixels = foldreel.still(overlaid("links.svg"))
        with pytest.raises(BlockingIOError):
            server.accept()
    assert pixels[..., 0].max() == 0 and pixels[..., 1].max() == 255


def test_a_bad_overlay_is_refused_with_its_place(foldreel, tmp_path):
    (tmp_path / "bad.svg").write_text("<svg")
    os.mkfifo(tmp_path / "pipe.svg")
    for name, cause in (("bad.svg", "as SVG"), ("none.png", "No such file"), ("pipe.svg", "not a regular file")):
        message = foldreel.error(overlaid(name))
        assert "overlays.0.image" in message and cause in message


SPOKEN = {
    "size": [64, 36],
    "shots": [
        {"title": "Not spoken", "duration": 1},
        {
            "duration": 3,
            "holds": [{"at": 2, "for": 1.5, "caption": "Held"}],
            "timeline": [
                {"do": "caption", "text": "θ <b>one</b>\n\ntwo", "at": 0.25, "for": 1},
                {"do": "caption", "text": "Last", "at": 2.5, "for": 9},
            ],
        },
    ],
}


def cues(path):
    """As ffmpeg reads them."""
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "ass", "-"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.replace("\u2060", "")
    return re.findall(r"Dialogue: 0,0:00:(\S+?),0:00:(\S+?),Default,,0,0,0,,(.*)", lines)


def test_subtitles_follow_shots_holds_and_frame_ranges(foldreel, tmp_path):
    foldreel.run("render", foldreel.scene(SPOKEN), "-o", "all.srt")
    assert cues(tmp_path / "all.srt") == [
        ("01.25", "02.25", "θ <b>one</b>\\Ntwo"),
        ("03.00", "04.50", "Held"),
        ("05.00", "05.50", "Last"),
    ]
    foldreel.run("render", "scene.json", "--frames", "75-104", "-o", "part.srt", "-o", "part.y4m")
    assert cues(tmp_path / "part.srt") == [("00.50", "01.00", "Held")]
    foldreel.run("render", "scene.json", "--frames", "1,5", "-o", "part.srt", status=2)


def test_captions_can_be_kept_for_the_subtitles_alone(foldreel, tmp_path):
    assert foldreel.still({"captions": False, "size": [64, 36], "shots": [card("Hello")]})[..., :3].max() == 0
    foldreel.run("render", "scene.json", "-o", "a.srt")
    assert cues(tmp_path / "a.srt") == [("00.00", "03.00", "Hello")]
