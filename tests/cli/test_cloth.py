"""Cloth as a scene describes it. The physical oracles are in tests/unit/test_cloth.c."""

import numpy as np
import pytest

CALM = {"velocity": [0, 0, 0]}
LEVEL = [-90, 0, 0]
CORNERS = ["top-left", "top-right"]
FLOOR = {"type": "mesh", "shape": "plane", "size": [12, 12], "rotation": LEVEL, "collide": True}


def scene(others=None, timeline=None, wind=CALM, **fields):
    result = {"duration": 6, "wind": wind, "objects": {**(others or {}), "c": {"type": "cloth", **fields}}}
    return {**result, "timeline": timeline} if timeline else result


def points(foldreel, description, at):
    return foldreel.geometry(description, at=at)["c"][0]


def strains(part, size=(1, 1)):
    positions, uvs, triangles = part
    edges = np.unique(np.sort(np.concatenate([triangles[:, [i, (i + 1) % 3]] for i in range(3)])), axis=0)
    length, rest = (np.linalg.norm(p[edges[:, 0]] - p[edges[:, 1]], axis=1) for p in (positions, uvs * size))
    return np.abs(length / rest - 1)


def covered(foldreel, description, at):
    picture = foldreel.still({**description, "background": "transparent"}, "--size", "160x90", at=at)
    return picture[..., 3] > 127


@pytest.mark.parametrize(
    "pin, wind, limit",
    [("top", CALM, 0.01), ("top", {}, 0.01), (CORNERS, {}, 0.02), (CORNERS, {"velocity": [0, 0, 8]}, 0.02)],
)
def test_hanging_cloth_barely_stretches_and_the_export_says_how_much(foldreel, pin, wind, limit):
    description = scene(pin=pin, wind=wind)
    measured = strains(foldreel.geometry(description, at=1.5)["c"])
    assert 0 < measured.mean() < limit
    figures = foldreel.state(description, at=1.5)["c"]
    assert (figures["mean_strain"], figures["largest_strain"]) == pytest.approx((measured.mean(), measured.max()))


def test_the_benchmark_drop_stays_under_one_percent(foldreel, shared):
    assert strains(foldreel.geometry(shared / "scenes/bench-cloth.json", at=1.2)["sheet"]).mean() < 0.01


def test_geometry_owes_nothing_to_fps_or_threads(foldreel):
    description = scene({"d": {"type": "cloth", "grid": 12, "position": [0, 3, 0]}}, pin="left", grid=20, wind={})
    runs = [("fps=15", 1), ("fps=24", 2), ("fps=60", 3)]
    assert len({foldreel.state(description, "--set", fps, "--threads", n, at=2)["c"]["hash"] for fps, n in runs}) == 1
    assert foldreel.state(description, "--set", "wind.seed=1", at=2) != foldreel.state(description, at=2)


def test_it_moves_alike_50_metres_from_the_origin(foldreel):
    near, far = (points(foldreel, scene(grid=24, rotation=LEVEL, pin="top", position=[x] * 3), 1) - x for x in (0, 50))
    assert near[:, 1].min() < -0.9
    assert np.abs(near - far).max() < 1e-3


def test_fabrics_differ_more_than_grids_do(foldreel):
    def height(fabric, grid):
        return points(foldreel, scene(fabric=fabric, grid=grid, rotation=LEVEL, pin="top"), 0.5)[:, 1].mean()

    heights = np.array([[height(fabric, grid) for grid in (24, 48)] for fabric in ("silk", "cotton", "denim")])
    assert np.abs(heights[:, 0] - heights[:, 1]).max() < 0.01
    assert (np.diff(heights[:, 0]) < -0.04).all()
    assert height({"like": "silk"}, 24) == heights[0, 0]
    assert height({"like": "silk", "density": 0.45}, 24) == pytest.approx(heights[2, 0], abs=0.03)


def test_a_cloth_flag_flies_in_wind_and_droops_without(foldreel):
    flag = {"pin": "left", "size": [1.5, 1], "grid": [30, 20]}
    early, late = (points(foldreel, scene(wind={}, **flag), at)[-1] for at in (3, 3.2))
    assert early[0] > 0.4 and early[1] > 0
    assert np.linalg.norm(late - early) > 0.03
    assert points(foldreel, scene(**flag), 3)[-1][1] < -0.5


def test_pins_hold_edges_corners_and_points(foldreel):
    description = scene(grid=11, rotation=LEVEL, pin=["left", "top-right", [0.7, 0.2]])
    moved = np.linalg.norm(points(foldreel, description, 1) - points(foldreel, description, 0), axis=1)
    assert set(np.flatnonzero(moved < 1e-6)) == {*range(0, 121, 11), 120, 2 * 11 + 7}


def test_a_curtain_gathers_into_pleats_without_stretching(foldreel):
    description = scene(
        grid=[41, 20], pin="top", gather_to="left", pleats=4, timeline=[{"do": "set", "object": "c", "gather": 0.6}]
    )
    part = foldreel.geometry(description, at=2)["c"]
    rail = part[0][-41:]
    assert rail[[0, -1], 0] == pytest.approx([-0.5, -0.1], abs=1e-5)
    assert np.linalg.norm(np.diff(rail, axis=0), axis=1) == pytest.approx(1 / 40, abs=1e-5)
    assert np.count_nonzero(np.diff(np.sign(np.diff(rail[:, 2])))) == 8
    assert strains(part).mean() < 0.01


def test_wrap_bends_the_width_into_an_arc(foldreel):
    top = points(foldreel, scene(grid=41, wrap=180), 0)[-41:]
    assert np.linalg.norm(top - [0, 0.5, -1 / np.pi], axis=1) == pytest.approx(1 / np.pi, abs=1e-3)


def test_pins_follow_an_object_along_its_wire(foldreel):
    move = {"do": "move", "object": "hero", "position": [2, 0, 0], "rotation": [0, 90, 0], "wire": "screw"}
    description = scene({"hero": {"type": "mesh"}}, [move], grid=9, pin="top", follow="hero", position=[0, 0, -1])
    assert points(foldreel, description, 1.5)[[-9, -1]] == pytest.approx(
        np.array([[1, 0.5, 0.5], [1, 0.5, -0.5]]), abs=1e-5
    )


def test_pins_are_pulled_and_released_one_at_a_time(foldreel):
    timeline = [
        {"do": "pull", "pin": "top-right", "by": [-0.3, 0.1, 0]},
        {"do": "release", "pin": "top-left"},
        {"do": "release"},
    ]
    description = scene(timeline=timeline, grid=9, pin=CORNERS)
    pulled, half, gone = (points(foldreel, description, at)[[-9, -1]] for at in (1, 2, 3))
    assert pulled == pytest.approx(np.array([[-0.5, 0.5, 0], [0.2, 0.6, 0]]), abs=1e-5)
    assert half[0, 1] < 0.2 and half[1] == pytest.approx(pulled[1], abs=1e-5)
    assert gone[:, 1].max() < -0.5


def test_a_preroll_is_the_same_as_waiting(foldreel):
    drop = {"grid": 12, "rotation": LEVEL, "pin": CORNERS}
    assert (points(foldreel, scene(preroll=1.5, **drop), 0) == points(foldreel, scene(**drop), 1.5)).all()


def test_cloth_rests_on_a_mesh_file(foldreel):
    corners = "".join(f"v {x} {y} {z}\n" for x, y, z in [(-1, 0, -1), (1, 0, -1), (1, 0, 1), (-1, 0, 1), (0, 0.4, 0)])
    (foldreel.folder / "roof.obj").write_text(corners + "f 1 5 2\nf 2 5 3\nf 3 5 4\nf 4 5 1\n")
    roof = {"type": "mesh", "shape": "roof.obj", "fit": False, "collide": True}
    description = scene({"roof": roof}, grid=24, rotation=LEVEL, position=[0, 0.6, 0])
    at_rest = points(foldreel, description, 3)
    above = at_rest[:, 1] - 0.4 * (1 - np.abs(at_rest[:, [0, 2]]).max(axis=1))
    assert 0 < above.min() and above.mean() < 0.05
    assert np.abs(points(foldreel, description, 3.5) - at_rest).max() < 1e-3


@pytest.mark.parametrize(
    "description",
    [
        {"objects": {"c": {"type": "cloth", "grid": 24}}},
        scene(grid=24, pin="left", size=[1.5, 1], wind={}),
        scene(grid=24, pin="top", rotation=LEVEL),
        scene(grid=24, pin=CORNERS, size=[1.5, 1], gather=0.12, wind={"velocity": [0.9, 0, 0.8], "gust": 1}),
        scene(grid=24, pin=CORNERS, wind={"velocity": [0, 0, 10000]}),
    ],
)
def test_the_automatic_camera_keeps_it_in_view(foldreel, description):
    for at in (0.4, 2.5):
        mask = covered(foldreel, description, at)
        assert mask.mean() > 0.015
        assert not (mask[[0, -1]].any() or mask[:, [0, -1]].any())


def test_the_strain_overlay_is_redder_where_cloth_is_stretched(foldreel):
    # Under the rail, threads down stretch by 0.15 * 9.81 / 150, or 1%, diagonals by half that, and the rest by none.
    description = scene(grid=24, pin="top", fabric={"stretch": 150, "damping": 1}, strain=True, preroll=2)
    options = "--size", "160x90", "--set", "objects.c.strain_range=0.004"
    picture = foldreel.still({**description, "background": "transparent"}, *options).astype(int)
    column = picture[:, 80][picture[:, 80, 3] == 255]
    assert column[3, 0] > 2 * column[3, 2] and column[-2, 2] > 2 * column[-2, 0]


def test_settled_cloth_is_exactly_still_until_it_is_disturbed(foldreel):
    ball = {"type": "mesh", "shape": "sphere", "scale": 0.4, "position": [0, 0.2, 0], "collide": True}
    drape = scene({"floor": FLOOR, "ball": ball}, grid=24, fabric="velvet", rotation=LEVEL, position=[0, 0.5, 0])
    settled = points(foldreel, drape, 4.5)
    assert (points(foldreel, drape, 5.001) == settled).all()
    for action in (
        {"do": "move", "object": "ball", "position": [0, 0.5, 0]},
        {"do": "set", "object": "wind", "velocity": [6, 0, 0]},
    ):
        disturbed = {**drape, "timeline": [{**action, "at": 5}]}
        assert np.abs(points(foldreel, disturbed, 6) - settled).max() > 0.1


def test_still_cloth_falls_when_released_and_gives_way_to_other_cloth(foldreel):
    hung = {"type": "cloth", "grid": 16, "pin": "top", "fabric": "denim", "position": [0, 1.5, 0]}
    hammock = {"grid": 16, "rotation": LEVEL, "pin": ["top", "bottom"], "fabric": {"stretch": 100, "damping": 1}}
    description = scene({"d": hung}, [{"do": "release", "object": "d", "at": 5}], **hammock)
    before, waiting, after = (foldreel.geometry(description, at=at) for at in (4.5, 5, 6))
    assert all((before[name][0] == waiting[name][0]).all() for name in "cd")
    assert after["d"][0][:, 1].mean() < 0.3
    assert after["c"][0][:, 1].min() < before["c"][0][:, 1].min() - 0.01


@pytest.mark.parametrize(
    "description, words",
    [
        (scene(fabric={"density": 0}), "objects.c.fabric.density"),
        (scene(fabric="velvit"), 'did you mean "velvet"'),
        (scene(pin=["top-lft"]), 'did you mean "top-left"'),
        (scene(pin=[[0, 2]]), "objects.c.pin"),
        (scene(grid=[5000, 5000]), "objects.c.grid"),
        (scene(grid=12, pleats=9), "at least 36 across"),
        (scene(scale=1e-4), "objects.c.scale"),
        (scene({"hero": {"type": "mesh"}}, pin="top", follow="herro"), 'did you mean "hero"'),
        (scene({"hero": {"type": "mesh"}}, follow="hero"), "only pins can follow"),
        (scene(timeline=[{"do": "release", "pin": "bottom"}], pin="top"), "no pin there to release"),
    ],
)
def test_mistakes_are_named(foldreel, description, words):
    assert words in foldreel.error(description)


@pytest.mark.parametrize(
    "description, words",
    [
        (scene({"floor": FLOOR}), 'at 0 s, the cloth "c" starts inside "floor"'),
        (scene({"ball": {"type": "mesh", "shape": "sphere", "collide": True}}), 'the cloth "c" starts inside "ball"'),
        (
            scene(timeline=[{"do": "pull", "pin": "top-left", "by": [-99, 0, 0], "at": 0.5, "for": 0}], pin=CORNERS),
            's, the pins of "c"',
        ),
    ],
)
def test_what_cannot_be_simulated_names_the_object_and_time(foldreel, description, words):
    assert words in foldreel.run("export", foldreel.scene(description), "--at", 1, "-o", "c.obj", status=2).stderr
