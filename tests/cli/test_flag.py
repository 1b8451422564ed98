"""The flag, measured on what `export` and `render` write."""

import numpy as np
import pytest

PINNED_HASH = "035634536f101204"


def scene(wind=(5, 0, 0), gust=0.5, timeline=(), **flag):
    return {
        "size": [160, 90],
        "duration": 8,
        "wind": {"velocity": list(wind), "gust": gust},
        "objects": {"f": {"type": "flag", **flag}},
        "timeline": list(timeline),
    }


def blow(velocity, seconds):
    return {"do": "set", "object": "wind", "velocity": velocity, "for": seconds}


def cloth(foldreel, description, at=0):
    """Positions and places on the flat sheet, as rows x columns."""
    positions, uvs, _ = foldreel.geometry(description, at=at)["f"]
    rows = len(np.unique(uvs[:, 1]))
    return positions.reshape(rows, -1, 3), uvs.reshape(rows, -1, 2)


def lengths(grid, axis):
    return np.linalg.norm(np.diff(grid, axis=axis), axis=2).sum(axis=axis)


def reach(foldreel, description, at=0):
    """From the middle of the hoist to the middle of the fly."""
    grid, _ = cloth(foldreel, description, at)
    return grid[:, -1].mean(axis=0) - grid[:, 0].mean(axis=0)


@pytest.mark.parametrize("patches", [1, 2, 3, [12, 2], [28, 20]], ids=str)
def test_rows_keep_their_length_and_the_hoist_its_place(foldreel, patches):
    description = scene((0, 0, 0), timeline=[blow([14, 0, 0], 3), blow([-6, 0, 2], 0.5)], patches=patches)
    for time in 0, 0.9, 3, 3.8:
        grid, uvs = cloth(foldreel, description, time)
        assert np.abs(lengths(grid, 1) / 1.5 - 1).max() < 0.02
        assert np.allclose(grid[:, 0], [[-0.75, v - 0.5, 0] for v in uvs[:, 0, 1]], rtol=0, atol=1e-12)


@pytest.mark.parametrize("speed", [0, 2, 5, 15])
def test_the_cloth_is_hardly_strained(foldreel, speed):
    positions, uvs, triangles = foldreel.geometry(scene((speed, 0, 0)), at=1)["f"]
    edges = [np.linalg.norm(p[triangles] - p[np.roll(triangles, 1, 1)], axis=2) for p in (positions, uvs * [1.5, 1])]
    assert np.abs(edges[0] / edges[1] - 1).mean() < 0.04


def test_more_wind_lifts_it_higher(foldreel):
    reaches = np.array([reach(foldreel, scene((speed, 0, 0), gust=0)) for speed in (0, 1.5, 3, 12)])
    assert (np.diff(reaches[:, 1]) > 0.1).all()
    assert reaches[0, 0] < 0.45 and reaches[0, 1] < -0.9 and reaches[-1, 0] > 1.15 and reaches[-1, 1] > -0.2


def test_still_air_leaves_it_still(foldreel):
    calm = scene((0, 0, 0))
    assert foldreel.state(calm, at=0)["f"]["hash"] == foldreel.state(calm, at=7)["f"]["hash"]


@pytest.mark.parametrize(
    "description, direction",
    [
        (scene((0, 0, -12), gust=0), (0, 0, -1)),
        (scene(gust=0, timeline=[blow([-12, 0, 0], 0)]), (-1, 0, 0)),
        (scene((12, 0, 0), gust=0, rotation=[0, 130, 0], position=[5, 2, 1]), (1, 0, 0)),
        (scene((0, 0, 0), rotation=[0, 0, 90]), (0, -1, 0)),
        (scene((0, 0, 0), rotation=[180, 0, 0]), (0, -1, 0)),
        ({**scene((0, 0, 0)), "gravity": [0, 9.81, 0]}, (0, 1, 0)),
        (scene((0, 0, 0), timeline=[{"do": "move", "position": [0, 0, -80], "for": 8, "ease": "linear"}]), (0, 0, 1)),
    ],
    ids=["sideways", "reversed", "turned", "level pole", "upside down", "gravity up", "carried"],
)
def test_it_points_where_wind_and_weight_take_it(foldreel, description, direction):
    found = reach(foldreel, description, at=4)
    # Folds hold a limp flag's fly a little way out from its pole.
    assert found @ direction > 0.88 * np.linalg.norm(found)


@pytest.mark.parametrize("lean", [20, 45, 70])
def test_it_hangs_straight_down_from_a_leaning_pole(foldreel, lean):
    found = reach(foldreel, scene((0, 0, 0), rotation=[0, 0, -lean]))
    assert abs(np.degrees(np.arctan2(found[0], -found[1]))) < 15


def test_a_loop_has_no_seam_in_place_or_speed(foldreel):
    description = scene(timeline=[blow([2, 0, 3], 2)], loop=2.504, patches=[14, 10], samples=1)
    before, seam, after, start = (cloth(foldreel, description, at)[0] for at in (2.503, 2.504, 2.505, 0))
    assert np.array_equal(seam, start)
    assert np.abs((after - seam) - (seam - before)).max() < 0.15 * np.abs(after - seam).max()
    whole = scene(loop=True, patches=3, samples=4)
    assert np.abs(cloth(foldreel, whole, 7.9999)[0] - cloth(foldreel, whole, 0)[0]).max() < 1e-3


def test_geometry_is_pinned(foldreel):
    description = scene(timeline=[blow([-2, 0, 1], 1.5)], rotation=[5, 10, 15])
    for arguments, simd in [
        (["--set", "fps=15"], "baseline"),
        (["--set", "fps=24", "--threads", 1], "avx2"),
        (["--set", "fps=60", "--set", "size=[1920,1080]", "--threads", 3], ""),
    ]:
        assert foldreel.state(description, *arguments, at=2, env={"FOLDREEL_SIMD": simd})["f"]["hash"] == PINNED_HASH


def test_frame_rate_and_quality_leave_the_motion_alone(foldreel):
    description = {**scene(), "background": "transparent"}
    alone = foldreel.still(description, at=2)
    foldreel.run("render", "scene.json", "--fps", 15, "--frames", "28-30", "-o", "slow/")
    assert np.array_equal(foldreel.pixels("slow/frame-00030.png"), alone)
    draft = foldreel.still(description, "--quality", "draft", "--fps", 60, at=2)
    assert np.array_equal(draft[alone[..., 3] == 255, 3] > 0, np.ones((alone[..., 3] == 255).sum()))
    assert abs(draft[..., 3].mean() / alone[..., 3].mean() - 1) < 0.05


@pytest.mark.parametrize(
    "description",
    [
        scene((10000, 0, 0), gust=2),
        scene((1e6, -1e6, 1e6), size=[0.01, 0.01]),
        {**scene((0, 0, 0)), "gravity": [0, 0, 0]},
        scene(waves=[{"amplitude": 90, "wavelength": 0.2, "slant": 75, "speed": 10}] * 32),
    ],
    ids=["10,000 m/s", "tiny", "no forces", "wild waves"],
)
def test_nothing_blows_up(foldreel, description):
    width = description["objects"]["f"].get("size", [1.5])[0]
    assert np.abs(lengths(cloth(foldreel, description, 3)[0], 1) / width - 1).max() < 0.02
    assert foldreel.still({**description, "background": "transparent"}, at=3)[..., 3].mean() > 5


def test_the_camera_frames_it_tightly(foldreel):
    description = scene((0, 0, 0), timeline=[blow([9, 0, 0], 2), blow([-9, 0, 0], 2)], pole=False)
    foldreel.run("render", foldreel.scene({**description, "background": "transparent"}), "--fps", 3, "-o", "frames/")
    seen = np.max([foldreel.pixels(path)[..., 3] for path in (foldreel.folder / "frames").glob("*.png")], axis=0)
    assert not seen[[0, -1]].any() and not seen[:, [0, -1]].any()
    assert seen.any(axis=1).mean() > 0.75


def test_it_takes_its_textures_shape(foldreel):
    foldreel.still({"size": [30, 60]})
    grid, _ = cloth(foldreel, scene(material={"texture": "still.png"}))
    assert np.allclose([lengths(grid, 1).mean(), lengths(grid, 0)[0]], [0.75, 1.5], rtol=0.01)


def test_only_like_flags_share_the_usual_design(foldreel):
    def beside(other):
        description = {**scene(), "camera": {"position": [0, 0, 4], "target": [0, 0, 0]}, "light": {"shadows": False}}
        return foldreel.still({**description, "objects": {**other, **description["objects"]}})

    alone = beside({})
    for fields in {}, {"size": [1, 1]}, {"material": {"texture": "tattered"}}:
        assert np.array_equal(beside({"away": {"type": "flag", "position": [50, 0, 0], **fields}}), alone)


def test_a_million_vertices_render(foldreel):
    fine, coarse = (foldreel.still(scene(patches=20, samples=samples)) for samples in (50, 5))
    assert np.abs(fine - coarse).mean() < 1


def test_parts_and_limits(foldreel):
    parts = foldreel.geometry(scene(patches=[3, 2], samples=4, pole_length=2))
    assert len(parts["f"][0]) == 13 * 9 and parts["f/pole"][0][:, 1].min() == pytest.approx(-1.5)
    assert list(foldreel.geometry(scene(pole=False))) == ["f"]
    assert "objects.f.samples" in foldreel.error(scene(patches=200, samples=11))
    assert "objects.f.patches" in foldreel.error(scene(patches=0))


@pytest.mark.parametrize("overlay", ["control_net", "patch_borders"])
def test_overlays_add_lines(foldreel, overlay):
    plain, marked = (foldreel.still(scene(patches=3, **{overlay: on}), "--size", "480x270") for on in (False, True))
    assert 0.002 < (np.abs(plain - marked).max(axis=2) > 20).mean() < 0.15
