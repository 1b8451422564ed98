"""Backgrounds, views, shots, transitions, holds and contact sheets."""

import random

import numpy as np
import pytest
from PIL import Image

RED, GREEN, BLUE = [255, 0, 0, 255], [0, 128, 0, 255], [0, 0, 255, 255]
CUBE = {"m": {"type": "mesh", "shape": "cube"}}
SLIDE = {
    "objects": CUBE,
    "timeline": [{"do": "move", "position": [4, 0, 0], "for": 4, "ease": "linear"}],
    "duration": 4,
}


def frames(foldreel, scene, *arguments, folder="f"):
    foldreel.run("render", foldreel.scene(scene), "-o", f"{folder}/", *arguments)
    return {int(path.stem[6:]): foldreel.pixels(path) for path in (foldreel.folder / folder).glob("frame-*.png")}


def test_the_sky_is_blue_with_clouds_and_alike_at_every_size(foldreel):
    small, large = (foldreel.still({"background": "sky", "size": size}) for size in ([160, 90], [1280, 720]))
    assert (large[..., 2] >= large[..., 0]).all() and large[..., 0].min() < 90 and large[..., 0].max() > 230
    assert np.abs(large.reshape(90, 8, 160, 8, 4).mean(axis=(1, 3)) - small).mean() < 2


def test_a_gradient_runs_evenly_and_an_image_covers(foldreel, tmp_path):
    pixels = foldreel.still({"size": [8, 256], "background": ["black", "white"]})
    assert np.abs(pixels[:, :, 0] - np.arange(256)[:, None]).max() <= 1
    image = Image.new("RGB", (300, 100), "red")
    image.paste("blue", (100, 0, 200, 100))
    image.save(tmp_path / "wide.png")
    assert (foldreel.still({"size": [50, 50], "background": "wide.png"}) == BLUE).all()


@pytest.mark.parametrize("background", ["sky", {"gradient": "radial", "colors": ["white", "navy"]}])
def test_views_have_no_seam(foldreel, background):
    scene = {"size": [301, 100], "background": background}
    bare = foldreel.still(scene)
    same = (foldreel.still({**scene, "objects": CUBE, "views": [{}, {}, {}]}) == bare).all(axis=(0, 2))
    assert same[[0, 99, 100, 101, 199, 200, 201, 300]].all() and not same[[50, 150, 250]].any()


def test_views_share_one_framing_and_their_own_values_win(foldreel):
    square = {"type": "mesh", "shape": "plane", "scale": "$side", "material": {"color": "$tint", "unlit": True}}
    views = [{"set": {"side": 1}}, {"set": {"side": 2, "tint": "red"}}]
    shot = {"objects": {"s": square}, "views": views}
    outer = {"size": [400, 200], "background": "black", "vars": {"side": 9, "tint": "lime"}}
    for scene in ({**outer, **shot}, {**outer, "shots": [shot]}):
        pixels = foldreel.still(scene, "--set", "tint=blue")
        assert pixels[:, 200:, 0].sum() / pixels[:, :200, 2].sum() == pytest.approx(4, rel=0.02)


def test_a_label_takes_the_values_of_its_own_view(foldreel):
    def labelled(*labels):
        views = [{"label": label, "set": {"n": n}} for n, label in enumerate(labels)]
        return foldreel.still({"size": [320, 180], "vars": {"n": 7}, "views": views})

    assert np.array_equal(labelled("n = ${n}", "n = ${n}"), labelled("n = 0", "n = 1"))


def test_the_reference_report_renders(foldreel, shared):
    pixels = foldreel.still(shared / "scenes/report-wires.json", "--size", "480x180", at=1.5)
    solids = [panel[..., 0] > panel[..., 2] + 40 for panel in np.split(pixels, 3, axis=1)]
    assert all(solid.sum() > 300 for solid in solids) and (solids[0] != solids[2]).sum() > 300


def test_shots_come_inline_and_from_files_whose_paths_are_their_own(foldreel, tmp_path):
    (tmp_path / "parts").mkdir()
    Image.new("RGB", (4, 4), "red").save(tmp_path / "parts/red.png")
    foldreel.scene({"vars": {"back": "red.png"}, "background": "$back", "duration": 0.2}, "parts/a.json")
    shots = ["parts/a.json", {"duration": 0.1}, {"scene": "parts/a.json", "set": {"back": "blue"}, "duration": 0.1}]
    seen = frames(foldreel, {"size": [8, 8], "fps": 10, "background": "green", "shots": shots})
    assert [list(seen[n][0, 0]) for n in sorted(seen)] == [RED, RED, GREEN, BLUE]


def test_shot_boundaries_round_the_cumulative_time(foldreel):
    shots = [{"background": f"#{n:02x}0000", "duration": 0.25} for n in range(40)]
    seen = frames(foldreel, {"size": [2, 2], "shots": shots})
    starts = [int(n * 7.5 + 0.5) for n in range(40)]
    assert [seen[n][0, 0, 0] for n in sorted(seen)] == [sum(start <= n for start in starts) - 1 for n in range(300)]


@pytest.mark.parametrize(
    "scene, cause",
    [
        ({"shots": ["scene.json"]}, "includes itself"),
        ({"shots": ["none.json"]}, 'cannot read "none.json"'),
        ({"shots": [{}] * 2001}, "2000"),
        ({"shots": [{"transition": "fade"}]}, "the first has none"),
        ({"shots": [{}, {"transition": "crul"}]}, '"curl"'),
        ({"shots": [{}], "objects": CUBE}, "move them into a shot"),
        ({"views": [{"set": {"wrie": 1}}], "vars": {"wire": 0}}, 'did you mean "wire"'),
        ({"holds": [{"at": "middle"}]}, 'no mark "middle"'),
        ({"timeline": [{"do": "caption", "text": "a"}] * 257}, "limit of 256"),
        ({"holds": [{"at": 9}]}, "outside the scene"),
        ({"slow_motion": [{"to": 2}, {"from": 1}]}, "overlaps"),
        ({"duration": 100, "slow_motion": [{"speed": 0.001}]}, "24 hours"),
    ],
)
def test_a_wrong_clip_is_refused_with_its_place(foldreel, scene, cause):
    message = foldreel.error(scene)
    assert message.startswith("scene.json:") and cause in message


def transition(foldreel, kind, first, second="blue"):
    shots = [
        {"duration": 0.05, **first},
        {"background": second, "duration": 1.05, "transition": {"type": kind, "for": 1}},
    ]
    return frames(foldreel, {"size": [160, 90], "fps": 20, "shots": shots})


def test_a_fade_mixes_its_two_shots(foldreel):
    seen = transition(foldreel, "fade", {"background": "red"})
    blue = [seen[n][0, 0, 2] for n in range(22)]
    assert blue == sorted(blue) and (blue[1], blue[11], blue[21]) == (0, 128, 255)
    assert all(abs(seen[n][0, 0, :3].sum() - 255) <= 1 for n in seen)


def test_a_curl_peels_the_page_from_the_right_and_leaves_the_rest_exact(foldreel, tmp_path):
    page = np.random.default_rng(1).integers(0, 256, (90, 160, 3), dtype=np.uint8) * np.uint8([1, 1, 0])
    Image.fromarray(page).save(tmp_path / "page.png")
    seen = transition(foldreel, "curl", {"background": "page.png"})
    old = [(seen[n][..., :3] == page).all(axis=2) for n in range(22)]
    new = [(seen[n] == BLUE).all(axis=2) for n in range(22)]
    assert old[1].all() and old[2].mean() > 0.98 and new[20].mean() > 0.98 and new[21].all()
    assert old[7][:, :60].all() and new[12][:, 130:].all() and seen[11][45, 30, :3].min() > 200
    shares = [mask.mean() for mask in new]
    assert shares == sorted(shares) and np.diff(shares).max() < 0.15


def test_a_transparent_page_does_not_show_the_next_shot_at_once(foldreel):
    seen = transition(foldreel, "curl", {"background": "transparent"})
    assert seen[2][..., 3].mean() < 12 and (seen[21] == BLUE).all()


def test_holds_slow_motion_and_a_late_start_map_the_time(foldreel):
    pace = {"start": 0.5, "holds": [{"at": 1, "for": 2}], "slow_motion": [{"from": 2, "to": 3, "speed": 0.25}]}
    for played in (0, 0.25, 0.5, 2.4, 3, 4.5, 7.5, 8.5):
        expected = np.interp(played, [0, 0.5, 2.5, 3.5, 7.5, 8.5], [0.5, 1, 1, 2, 3, 4])
        assert foldreel.state({**SLIDE, **pace}, at=played)["m"]["position"][0] == pytest.approx(expected, abs=1e-9)
    assert "8.5 s, 255 frames" in foldreel.run("validate", "scene.json").stdout


def test_marks_count_the_shots_and_holds_before_them(foldreel):
    shot = {"duration": 2, "holds": [{"at": 0.5, "for": 1}], "timeline": [{"do": "mark", "name": "m", "at": 1}]}
    listed = foldreel.run("validate", foldreel.scene({"shots": [shot, shot]})).stdout
    assert "mark m at 2 s" in listed and "mark m-2 at 5 s" in listed


def everything(folder):
    """Two seconds in which every feature of a clip overlaps some other."""
    (folder / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2"/></svg>')
    panels = {
        "objects": {"m": {"type": "mesh", "shape": "cube"}},
        "views": [{"label": wire, "set": {"timeline.0.wire": wire}} for wire in ("screw", "biarc")],
        "timeline": [
            {"do": "morph", "shape": "cylinder", "position": [1, 1, 0], "rotation": [0, 0, 90], "for": 0.4},
            {"do": "caption", "text": "t = ${m.t}", "with": True, "for": 0.3, "fade": 0.1},
            {"do": "orbit", "angle": 40, "at": 0.3, "for": 0.2},
            {"do": "zoom", "to": "m", "at": 0.4, "for": 0.1},
        ],
        "holds": [{"at": 0.2, "for": 0.2, "caption": "Held"}],
        "slow_motion": [{"from": 0.3, "to": 0.4, "speed": 0.5}],
        "duration": 0.5,
        "transition": {"type": "curl", "for": 0.3},
    }
    cloth = {"objects": {"c": {"type": "cloth", "grid": 8, "pin": "top"}}, "background": "sky", "duration": 0.4}
    shots = [
        {"title": "Title", "subtitle": "${time}", "duration": 0.2},
        panels,
        {"shots": [cloth, {**cloth, "duration": 0.3}], "transition": {"type": "fade", "for": 0.2}},
        {"title": "End", "duration": 0.3, "transition": {"type": "curl", "for": 0.2}},
    ]
    across = [{"do": "overlay", "image": "logo.svg", "place": "left", "at": 0.1, "for": 1.5, "fade": 0.3}]
    return {"size": [192, 108], "shots": shots, "timeline": across}


def test_any_frames_alone_equal_those_of_the_whole_clip(foldreel, tmp_path):
    scene = everything(tmp_path)
    whole = frames(foldreel, scene)
    assert sorted(whole) == list(range(60))
    scattered = [",".join(map(str, random.Random(seed).sample(range(60), 12))) for seed in range(2)]
    for index, wanted in enumerate(["0-29", "30-59", "47", "10", "33", *scattered]):
        part = frames(foldreel, scene, "--frames", wanted, folder=f"part{index}")
        assert part and [n for n in part if not np.array_equal(part[n], whole[n])] == []


def test_a_large_still_is_transparent_round_its_objects_and_text(foldreel):
    pixels = foldreel.still({"objects": CUBE, "background": "transparent", "title": "Figure"}, "--size", "4000x2250")
    alpha = pixels[..., 3]
    assert alpha[:, :500].max() == 0 and alpha[1300, 2000] == 255 and alpha[:300].max() == 255


def cells(pixels, colour):
    """The top left corner of each block of that colour, row by row."""
    mask = np.pad((pixels == colour).all(axis=2), ((1, 0), (1, 0)))
    return [tuple(corner) for corner in np.argwhere(mask[1:, 1:] & ~mask[:-1, 1:] & ~mask[1:, :-1])]


def test_a_sheet_holds_the_stills_in_the_order_given(foldreel):
    mark = {"do": "mark", "name": "half, way", "at": 2}
    scene = {**SLIDE, "timeline": [*SLIDE["timeline"], mark], "size": [160, 90], "background": "blue"}
    foldreel.run("sheet", foldreel.scene(scene), "--at", "4,0", "--at", "half, way", "--columns", 2)
    sheet = foldreel.pixels("scene-sheet.png")
    top, left = cells(sheet, BLUE)[0]
    places = [(top, left), (top, 2 * left + 160), ((len(sheet) + top) // 2, left)]
    label_widths = []
    for (y, x), at in zip(places, (4, 0, 2)):
        picture, label = np.split(sheet[y:, x:][:114, :160], [90])
        assert np.array_equal(picture, foldreel.still(scene, at=at))
        label_widths.append((label[..., 0] < 200).any(axis=0).sum())
    assert label_widths[2] > 3 * label_widths[0] > 0


def test_a_sheet_shows_the_marks_or_else_six_small_pictures(foldreel):
    marks = [{"do": "mark", "name": name, "at": at} for at, name in enumerate("abc")]
    for timeline, count in (([], 6), (marks, 3)):
        foldreel.run("sheet", foldreel.scene({"background": "blue", "timeline": timeline}), "-o", "s.png")
        sheet = foldreel.pixels("s.png")
        assert len(cells(sheet, BLUE)) == count and (sheet == BLUE).all(axis=2).sum() == count * 480 * 270


def test_a_sheet_refuses_what_it_cannot_do(foldreel, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "back.png")
    foldreel.scene({"background": "back.png"})
    for arguments, cause in (
        (["--at", "nowhere"], "no mark"),
        (["--at", 1, "--count", 2], "one of them"),
        (["--count", 400, "--size", "4000x4000"], "limit"),
        (["-o", "back.png"], "would replace"),
        (["-o", "a.mp4"], ".png or .webp"),
    ):
        assert cause in foldreel.run("sheet", "scene.json", *arguments, status=2).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["back.png", "scene.json"]


def test_the_bundled_report_has_its_figures(foldreel):
    report = foldreel.root / "scenes/report.json"
    pixels = foldreel.still(
        report, "--size", "640x360", "--set", "background=transparent", "--set", "captions=false", at="halfway"
    )
    assert pixels[-30:, :, 3].max() == 0
    assert all((panel[90:, :, 3] == 255).sum() > 1000 for panel in np.array_split(pixels, 3, axis=1))
