"""The origami object: its scenes, its FOLD files, its refusals and its pictures."""

import itertools
import json
import random
import subprocess

import numpy as np
import pytest

MODELS = ["kabuto", "cicada", "plane", "crane", "penguin", "tray"]
HALF = {"do": "fold", "pick": "top", "to": "bottom"}


def paper(*timeline, **fields):
    plain = {"front": {"color": "white"}, "back": {"color": "red"}}
    return {"objects": {"paper": {"type": "origami", **plain, **fields}}, "timeline": list(timeline)}


def export(foldreel, scene, at):
    foldreel.run("export", foldreel.scene(scene), "--at", at, "-o", "out.fold")
    return json.loads((foldreel.folder / "out.fold").read_text())


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def area(points):
    return cross(points, np.roll(points, -1, axis=0)).sum() / 2


def creases(frame):
    """The folded edges, as (start, end, letter)."""
    points = np.array(frame["vertices_coords"])
    edges = zip(frame["edges_vertices"], frame["edges_assignment"])
    return [(points[a], points[b], letter) for (a, b), letter in edges if letter in "MV"]


def lies_on(point, start, end):
    return np.linalg.norm(point - start) + np.linalg.norm(point - end) - np.linalg.norm(end - start) < 1e-12


def covered(some, others):
    return all(
        any(letter == kind and lies_on(a + (b - a) * t, c, d) for c, d, kind in others)
        for a, b, letter in some
        for t in (0.13, 0.87)
    )


def assert_legal(frame):
    """A flat state keeps lengths and area, and at no crease does paper pass through paper."""
    points, sheet = np.array(frame["vertices_coords"]), np.array(frame["vertices_foldreel:sheet"])
    faces = frame["faces_vertices"]
    facing = [np.sign(area(points[face])) for face in faces]
    assert sum(abs(area(points[face])) for face in faces) == pytest.approx(np.prod(sheet.max(axis=0)))
    above, sides = {}, {}
    for f, g, sign in frame["faceOrders"]:
        above[f, g], above[g, f] = sign * facing[g] > 0, sign * facing[g] < 0
    for f, face in enumerate(faces):
        for a, b in zip(face, face[1:] + face[:1]):
            assert np.linalg.norm(points[a] - points[b]) == pytest.approx(np.linalg.norm(sheet[a] - sheet[b]), abs=1e-8)
            sides.setdefault((min(a, b), max(a, b)), []).append(f)
    joints = [(points[a], points[b], pair) for (a, b), pair in sides.items() if len(pair) == 2]
    probes = np.array([a + (b - a) * 0.371 for a, b, _ in joints])
    for h, face in enumerate(faces):
        corners = points[face]
        depths = cross(np.roll(corners, -1, axis=0) - corners, probes[:, None] - corners).T * facing[h]
        for f, g in (joints[i][2] for i in np.flatnonzero((depths > 1e-7).all(axis=0))):
            assert above[h, f] == above[h, g]
    for c, d, (h, k) in joints:
        slack = np.linalg.norm(probes - c, axis=1) + np.linalg.norm(probes - d, axis=1) - np.linalg.norm(d - c)
        for f, g in (joints[i][2] for i in np.flatnonzero(slack < 1e-14)):
            if all(pair in above for pair in itertools.combinations((f, g, h, k), 2)):
                assert (above[h, f] != above[h, g]) == (above[k, f] != above[k, g])


@pytest.mark.parametrize(
    "name, faces",
    [
        ("crane", [2, 4, 6, 8, 10, 12, 14, 15, 16, 21, 26, 31, 36, 44, 52, 60, 63, 66]),
        ("kabuto", [2, 4, 6, 8, 10, 12, 14, 15, 17, 18]),
        ("cicada", [2, 4, 6, 8, 10, 11, 12, 20, 28]),
        ("plane", [2, 3, 5, 7, 8, 12, 16]),
    ],
)
def test_reference_sequences_have_their_faces(foldreel, shared, name, faces):
    frames = export(foldreel, shared / "scenes" / f"origami-{name}.json", len(faces))["file_frames"]
    assert [len(frame["faces_vertices"]) for frame in frames] == faces
    for frame in frames:
        assert_legal(frame)


@pytest.mark.parametrize("name, steps, pairs, length", [("crane", 16, 770, 15.882453), ("kabuto", 10, 117, 8.208916)])
def test_crease_patterns_are_the_published_ones(foldreel, shared, name, steps, pairs, length):
    pattern = export(foldreel, shared / "scenes" / f"origami-{name}.json", steps)
    assert len(pattern["file_frames"][-1]["faceOrders"]) == pairs
    ours = [(a, b, "M" if letter == "V" else "V") for a, b, letter in creases(pattern)]
    assert sum(np.linalg.norm(a - b) for a, b, _ in ours) == pytest.approx(length, abs=1e-6)
    theirs = creases(json.loads((shared / "data" / "fold" / f"ff_{name}_cp.fold").read_text()))
    assert covered(ours, theirs) and covered(theirs, ours)


@pytest.mark.parametrize("name", MODELS)
def test_bundled_models_end_unstretched_and_without_slivers(foldreel, name):
    scene = foldreel.root / "scenes" / f"origami-{name}.json"
    positions, uvs, triangles = foldreel.geometry(scene, "--set", "duration=60", at=60)["paper"]
    sheet = uvs * [1, 1.4142 if name == "plane" else 1]
    edges = np.concatenate([triangles[:, [0, 1]], triangles[:, [1, 2]], triangles[:, [2, 0]]])
    rest = np.linalg.norm(sheet[edges[:, 0]] - sheet[edges[:, 1]], axis=1)
    assert np.linalg.norm(positions[edges[:, 0]] - positions[edges[:, 1]], axis=1) == pytest.approx(rest, abs=1e-9)
    assert "curve" in scene.read_text() or rest.min() > 2e-3


@pytest.mark.parametrize("seed", range(4))
def test_random_sequences_keep_a_legal_order(foldreel, seed):
    chance, steps = random.Random(seed), [{"do": "fold", "pick": [0, 1], "to": [1, 0]}]
    for _ in range(9):
        step = {"pick": chance.choice([[0, 0], [1, 1], [1, 0], [0.5, 0.5]]), "to": [chance.random(), chance.random()]}
        step.update(chance.choice([{"do": "tuck"}, {"do": "tuck", "outside": True}, {"do": "fold", "way": "mountain"}]))
        command = [foldreel.program, "validate", foldreel.scene(paper(*steps, step))]
        status = subprocess.run(command, cwd=foldreel.folder, capture_output=True).returncode
        assert status in (0, 2)
        steps += [step] * (status == 0)
    assert len(steps) > 2
    assert_legal(export(foldreel, paper(*steps), len(steps))["file_frames"][-1])


def test_crease_flip_and_named_points(foldreel):
    steps = [{**HALF, "do": "crease"}, {"do": "flip"}, {"do": "fold", "pick": "tip", "line": ["top", "bottom"]}]
    pattern = export(foldreel, paper(*steps, points={"tip": [2, 1]}, size=[2, 1]), 3)
    inner = [letter for letter in pattern["edges_assignment"] if letter != "B"]
    assert sorted(inner) == ["F", "F", "M", "M"]
    assert [frame["faces_foldreel:parent"] for frame in pattern["file_frames"][1:]] == [[0, 1], [0, 1, 0, 1]]
    assert np.array(pattern["file_frames"][-1]["vertices_coords"]).min(axis=0) == pytest.approx([0, -0.5])


def test_points_on_the_model_are_those_of_the_outermost_layer(foldreel):
    on_sheet = {"do": "fold", "pick": [0.5, 0.95], "line": [[0, 0.8], [1, 0.8]]}
    line = [{"between": ["top-left", "left"], "part": 0.4}, {"over": [1, 0.2]}]
    on_model = {"do": "fold", "pick": {"over": [0.5, 0.05]}, "line": line}
    behind = {**on_model, "way": "mountain"}
    for step, edge in ((on_sheet, 1), (on_model, 1), (behind, 0)):
        frame = export(foldreel, paper(HALF, step), 2)["file_frames"][-1]
        moved = np.array(frame["vertices_foldreel:sheet"])[np.isclose(np.array(frame["vertices_coords"])[:, 1], -0.1)]
        assert len(frame["faces_vertices"]) == 3
        assert list(moved[:, 1]) == [edge, edge]


@pytest.mark.parametrize("direction, mirror", [("sideways", [-1, 1, 1]), ("upward", [1, -1, 1])])
def test_a_flip_goes_by_what_the_viewer_sees(foldreel, direction, mirror):
    scene = paper({"do": "flip", "direction": direction}, rotation=[0, 0, 45])
    before, after = (foldreel.geometry(scene, at=at)["paper"][0] for at in (0, 1))
    assert after == pytest.approx(before * mirror, abs=1e-9)


def fold(pick, to, do="fold", **fields):
    return {"do": do, "pick": pick, "line" if isinstance(to, tuple) else "to": to, **fields}


KITE = [fold([1, 0], [0.7071, 0.7071]), fold([0, 1], [0.7071, 0.7071])]
TRADITIONAL = {
    "cup": (
        [fold([1, 0], [0, 1]), fold([0, 0], [0.4142, 1]), fold([1, 1], [0, 0.5858])]
        + [fold([1, 0], ([0, 0], [1, 1])), fold([0, 1], ([0, 0], [1, 1]), way="mountain")],
        8,
    ),
    "waterbomb base": ([HALF, fold("left", "bottom", "tuck"), fold("right", "bottom", "tuck")], 6),
    "fish base": (
        [*KITE, fold([1, 0.4142], ([1, 1], [0.7071, 0.2929]), "tuck")]
        + [fold([0.4142, 1], ([1, 1], [0.2929, 0.7071]), "tuck")],
        7,
    ),
    "swan": (
        [*KITE, fold([1, 0.4142], [0.4142, 1], way="mountain")]
        + [fold([0, 0], ([0.45, 0.45], [0.57, 0.45]), "tuck", outside=True)],
        8,
    ),
}


@pytest.mark.parametrize("name", TRADITIONAL)
def test_traditional_sequences_fold(foldreel, name):
    steps, faces = TRADITIONAL[name]
    frame = export(foldreel, paper(*steps), len(steps))["file_frames"][-1]
    assert len(frame["faces_vertices"]) == faces
    assert_legal(frame)


def test_folding_goes_on_from_an_exported_state(foldreel):
    steps = [HALF, {"do": "tuck", "pick": "right", "line": ["centre", [0.7, 0]]}, {**HALF, "pick": [0, 1], "angle": 60}]
    steps[2]["to"] = [0.1, 0.9]
    whole = export(foldreel, paper(*steps), 3)["file_frames"][-1]
    (foldreel.folder / "out.fold").rename(foldreel.folder / "start.fold")
    resumed = export(foldreel, paper(steps[2], file="start.fold", frame=2), 1)["file_frames"][-1]
    rows = [
        sorted(np.round(np.hstack([frame["vertices_foldreel:sheet"], frame["vertices_coords"]]), 9).tolist())
        for frame in (whole, resumed)
    ]
    assert rows[0] == rows[1]
    assert len(whole["faceOrders"]) == len(resumed["faceOrders"])


@pytest.mark.parametrize(
    "name, faces, pairs",
    [
        ("ff_bad_twist_cp", 9, 0),
        ("ff_crane_cp", 72, 0),
        ("ff_kabuto_cp", 18, 0),
        ("lf_birdbase_steps", 16, 60),
        ("lf_crane_steps", 67, 986),
        ("spec_diagonal_cp", 2, 0),
        ("spec_simple_3d", 4, 2),
    ],
)
def test_public_files_load(foldreel, shared, name, faces, pairs):
    frame = export(foldreel, paper(file=str(shared / "data" / "fold" / f"{name}.fold")), 0)["file_frames"][0]
    assert (len(frame["faces_vertices"]), len(frame["faceOrders"])) == (faces, pairs)


def test_a_cycle_of_layers_is_kept_by_cutting_faces(foldreel, shared):
    scene = paper(file=str(shared / "data" / "fold" / "lf_cycle_pinwheel_steps.fold"))
    frame = export(foldreel, scene, 0)["file_frames"][0]
    assert "J" in frame["edges_assignment"]
    assert_legal(frame)


SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]
PLEAT = {
    "vertices_coords": [[x, y] for x in (0, 1, 0, 1) for y in (0, 1)],
    "faces_vertices": [[0, 2, 3, 1], [2, 4, 5, 3], [4, 6, 7, 5]],
}


def test_a_concave_face_is_shown_whole(foldreel):
    corners = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]
    (foldreel.folder / "a.fold").write_text(json.dumps({"vertices_coords": corners, "faces_vertices": [[*range(6)]]}))
    positions, _, triangles = foldreel.geometry(paper(file="a.fold"))["paper"]
    assert sum(abs(area(positions[triangle, :2])) for triangle in triangles) == pytest.approx(0.75)


@pytest.mark.parametrize(
    "content, message",
    [
        ([], "holds an object"),
        ({}, "no vertices_coords"),
        ({"vertices_coords": SQUARE, "faces_vertices": [[0, 1, 4]]}, "one of the 4 vertices"),
        ({"vertices_coords": SQUARE, "edges_vertices": [[0, 1], [2, 3]]}, "do not enclose faces"),
        ({"vertices_coords": SQUARE, "faces_vertices": [[0, 1, 1]]}, "no area"),
        ({"vertices_coords": [*SQUARE[:3], [0, 1, 1]], "faces_vertices": [[0, 1, 2, 3]]}, "not flat"),
        ({"vertices_coords": SQUARE, "frame_parent": 0, "frame_inherit": True}, "loop"),
        ({**PLEAT, "faceOrders": [[1, 0, 1], [2, 1, -1], [0, 2, 1]]}, "contradict"),
        ({**PLEAT, "faceOrders": [[0, 1, -1], [2, 0, 7]]}, "expected 1, -1 or 0"),
    ],
)
def test_bad_files_are_explained(foldreel, content, message):
    (foldreel.folder / "bad.fold").write_text(json.dumps(content))
    error = foldreel.error(paper(file="bad.fold"))
    assert "bad.fold:1:" in error and message in error


@pytest.mark.parametrize(
    "step, message",
    [
        ({"do": "fold", "pick": [1.2, 0], "to": [0, 0]}, "step 2 (fold): pick [1.2, 0] is off the sheet"),
        ({"do": "fold", "pick": "top", "to": "bottom"}, "step 2 (fold): nothing moves"),
        ({"do": "fold", "pick": [0, 1], "to": [1, 1], "layers": 1}, "step 2 (fold): the paper would tear"),
        ({"do": "tuck", "pick": "right", "line": [[0.7, 0.5], "bottom"]}, "step 2 (tuck): the flap would pass through"),
        ({"do": "fold", "pick": "top-rihgt", "to": "left"}, 'did you mean "top-right"'),
        ({"do": "fold", "pick": {"over": [0.5, 0.8]}, "to": "left"}, "no paper over [0.5, 0.8]"),
        ({"do": "fold", "pick": {}, "to": "left"}, 'either "between" or "over"'),
        ({"do": "fold", "pick": {"between": ["top", [3, 0]]}, "to": "left"}, "[3, 0] is off the sheet"),
        ({"do": "fold", "pick": "top"}, 'either "to" or "line"'),
    ],
)
def test_bad_steps_are_named(foldreel, step, message):
    error = foldreel.error(paper(HALF, step))
    assert "timeline" in error and message in error


UNLIT = {"front": {"color": "blue", "unlit": True}, "back": {"color": "red", "unlit": True}, "edges": 0}


@pytest.mark.parametrize("distance", [1.5, 500])
def test_inner_layers_do_not_show_through(foldreel, distance):
    steps = [HALF, {"do": "fold", "pick": "right", "to": "left"}, {"do": "fold", "pick": "centre", "to": "bottom"}]
    camera = {"position": [-0.25 + 0.5 * distance, -0.375, distance], "target": [-0.25, -0.375, 0], "fov": 6 / distance}
    pixels = foldreel.still({**paper(*steps, **UNLIT), "camera": camera}, "--size", "96x96", at=3)
    assert (pixels[..., :3] == [255, 0, 0]).all()


def test_a_flap_shades_the_layer_beside_its_edge(foldreel):
    camera = {"position": [0, 0, 2], "target": [0, 0, 0], "fov": 2 * np.degrees(np.arctan(0.05))}
    scene = {**paper({"do": "fold", "pick": "top", "to": "centre"}, back={"color": "white"}), "camera": camera}
    lit, plain = (
        foldreel.still({**scene, "light": {"shadows": shadows}}, "--size", "8x100", at=1)[:, 4, 0]
        for shadows in (True, False)
    )
    assert (lit[:45] >= plain[:45] - 2).all() and (lit[75:] >= plain[75:] - 2).all()
    assert lit[51] < plain[51] - 50 and (np.diff(lit[51:70]) >= 0).all()


def test_marks_thickness_and_edges_change_the_picture_alone(foldreel):
    steps = [HALF, {"do": "wait"}, {"do": "fold", "pick": "right", "to": "left"}]
    scenes = [paper(*steps, **fields) for fields in ({}, {"marks": True}, {"thickness": 0.02}, {"edges": 0})]
    plain, *others = [foldreel.still(scene, "--size", "240x180", at=1.8) for scene in scenes]
    for picture in others:
        assert (np.abs(picture - plain).max(axis=2) > 8).sum() > 30
    assert len({foldreel.state(scene, at=2.5)["paper"]["hash"] for scene in scenes}) == 1


def test_the_finished_fold_is_seen_at_a_low_rate_with_no_duration(foldreel):
    scene = {**paper(HALF), "fps": 5, "size": [96, 54], "camera": {"position": [0, 0, 3], "target": [0, 0, 0]}}
    foldreel.run("render", foldreel.scene(scene), "-o", "out/")
    last = foldreel.pixels(max(foldreel.folder.glob("out/*.png")))
    assert (last == foldreel.still(scene, at=1)).all() and (last != foldreel.still(scene, at=0.8)).any()


def test_the_camera_follows_the_shrinking_model(foldreel):
    steps = [HALF, {**HALF, "pick": "right", "to": "left"}, {**HALF, "pick": "left", "to": "bottom-left"}]
    steps += [{**HALF, "pick": "bottom", "to": "bottom-left"}, {"do": "wait", "for": 3}]
    pixels = foldreel.still({**paper(*steps), "background": "transparent"}, "--size", "96x96", at=7)
    assert (pixels[..., 3] > 0).mean() > 0.4


def test_the_model_stays_in_the_middle_after_an_orbit(foldreel):
    steps = [{**HALF, "angle": 90}, {"do": "orbit", "angle": 60, "rise": 30}, {"do": "wait", "for": 3}]
    pixels = foldreel.still({**paper(*steps), "background": "transparent"}, "--size", "96x96", at=5)
    for covered_lines in np.nonzero(pixels[..., 3]):
        assert (covered_lines.min() + covered_lines.max()) / 2 == pytest.approx(47.5, abs=2)
