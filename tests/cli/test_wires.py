"""`move`: wires, spins, chains and their overlays."""

import json

import numpy as np
import pytest

CAMERA = {"position": [0, 0, 8], "target": [0, 0, 0], "fov": 40}
LIGHT = {"light": {"direction": [-1, -2, -2], "shadows": False}}


def moving(*timeline, **fields):
    return {"objects": {"m": {"type": "mesh", **fields}}, "timeline": [{"object": "m", **a} for a in timeline]}


def assert_pose(state, position, quaternion):
    assert state["position"] == pytest.approx(position, abs=1e-12)
    sign = np.sign(np.dot(state["quaternion"], quaternion))
    assert sign * np.array(state["quaternion"]) == pytest.approx(quaternion, abs=1e-12)


def test_reference_midpoints(foldreel, shared):
    cases = json.loads((shared / "notes" / "wire-vectors.json").read_text())["cases"]
    scene = {"objects": {}, "timeline": []}
    for case in cases:
        scene["objects"][case["name"]] = {
            "type": "mesh",
            "position": case["p0"],
            "rotation": {"quaternion": case["q0"]},
        }
        move = {"do": "move", "object": case["name"], "at": 0, "wire": "screw" if "S" in case["name"] else "biarc"}
        scene["timeline"].append({**move, "position": case["p1"], "rotation": {"quaternion": case["q1"]}})
    state = foldreel.state(scene, at=0.5)
    assert len(cases) == 8
    for case in cases:
        assert_pose(state[case["name"]], case["mid_p"], case["mid_q"])


def test_spin_gives_whole_turns_and_ends_exactly(foldreel):
    scene = moving({"do": "move", "spin": {"axis": [0, 0, 2], "angle": 720}, "position": [8, 0, 0], "ease": "linear"})
    assert_pose(foldreel.state(scene, at=0.625)["m"], [5, 0, 0], [0.5**0.5, 0, 0, 0.5**0.5])
    assert foldreel.state(scene, at=1)["m"]["quaternion"] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    "move, words",
    [
        ({"rotation": [0, 360, 0]}, '"spin"'),
        ({"rotation": {"axis": [1, 0, 0], "angle": -720}}, '"spin"'),
        ({"position": [-1, 0, 0], "rotation": [0, 0, 1], "wire": "biarc"}, "behind"),
        ({"position": [1, 0, 0], "rotation": [0, 180, 0], "wire": "biarc"}, "turn back"),
    ],
)
def test_a_surprising_move_gets_a_note(foldreel, move, words):
    message = foldreel.run("validate", foldreel.scene(moving({"do": "move", **move}))).stderr
    assert words in message and "timeline.0" in message


def test_separate_actions_drive_position_and_rotation_at_once(foldreel):
    scene = moving(
        {"do": "move", "position": [4, 0, 0], "for": 2, "ease": "linear"},
        {"do": "set", "rotation": [0, 180, 0], "at": 1, "ease": "linear"},
    )
    assert_pose(foldreel.state(scene, at=1.5)["m"], [3, 0, 0], [0.5**0.5, 0, 0.5**0.5, 0])


@pytest.mark.parametrize("turning", [{"spin": {}}, {"position": [1, 1, 0], "wire": "biarc"}])
def test_a_spin_or_biarc_claims_the_rotation(foldreel, turning):
    scene = moving({"do": "move", **turning}, {"do": "move", "rotation": [0, 9, 0], "with": True})
    assert "both change the rotation" in foldreel.error(scene)


def test_a_spin_needs_an_axis(foldreel):
    assert "spin.axis" in foldreel.error(moving({"do": "move", "spin": {"axis": [0, 0, 0]}}))


def test_biarcs_run_through_a_key_at_one_velocity(foldreel):
    scene = moving(
        {"do": "move", "position": [1, 1, 0], "rotation": [0, 0, 60], "wire": "biarc", "through": True},
        {"do": "move", "position": [5, 2, 1], "rotation": [0, 0, -30], "wire": "biarc", "for": 2},
    )
    before, key, after = (np.array(foldreel.state(scene, at=at)["m"]["position"]) for at in (0.9999, 1, 1.0001))
    assert list(key) == [1, 1, 0]
    assert (key - before) / 1e-4 == pytest.approx((after - key) / 1e-4, abs=2e-3)
    assert (after - before) / np.linalg.norm(after - before) == pytest.approx([0.5, 0.75**0.5, 0], abs=1e-3)
    assert np.linalg.norm(after - key) / 1e-4 > 1.5


@pytest.mark.parametrize("wire", ["screw", "biarc"])
def test_the_camera_rides_a_wire(foldreel, wire):
    # Both wires take it round a quarter of a circle.
    scene = {"size": [120, 90], "objects": {"m": {"type": "mesh", "shape": "handles"}}}
    move = {"do": "move", "object": "camera", "position": [3, 0, 0], "rotation": [0, 90, 0], "wire": wire}
    ridden = foldreel.still(
        {**scene, "camera": {"position": [0, 0, 3], "target": [0, 0, 0]}, "timeline": [move], **LIGHT}, at=0.5
    )
    placed = foldreel.still(
        {**scene, "camera": {"position": [4.5**0.5, 0, 4.5**0.5], "target": [0, 0, 0]}, **LIGHT}
    )
    assert np.abs(ridden - placed).mean() < 0.01


@pytest.mark.parametrize("kind", ["book", "flag", "origami", "cloth"])
def test_every_kind_of_object_rides_a_wire(foldreel, kind):
    scene = moving(
        {"do": "move", "position": [1, 1, 0], "rotation": [0, 0, 90], "wire": "screw", "for": 0.4}, type=kind
    )
    half = np.pi / 8
    assert_pose(foldreel.state(scene, at=0.2)["m"], [0.5**0.5, 1 - 0.5**0.5, 0], [np.cos(half), 0, 0, np.sin(half)])


def shown(show, wire="screw"):
    move = {"do": "move", "position": [2, 1, 0], "rotation": [0, 0, 100], "wire": wire}
    scene = moving({**move, "show": show} if show else move, position=[-2, -1, 0])
    return {**scene, "camera": CAMERA, "background": "black", "size": [320, 180]}


def test_a_wire_keeps_its_share_of_the_frame(foldreel):
    def share(size):
        pixels = foldreel.still(shown({"color": "blue", "width": 0.02}), "--size", size)
        return np.maximum(pixels[..., 2] - pixels[..., 0], 0).mean()

    assert share("320x180") == pytest.approx(share("960x540"), rel=0.05)
    assert share("320x180") > 1


@pytest.mark.parametrize("wire", ["screw", "biarc"])
def test_each_overlay_adds_to_the_picture_while_it_is_wanted(foldreel, wire):
    def lit(show, at=0):
        return (foldreel.still(shown(show, wire), at=at)[..., :3].max(axis=2) > 20).sum()

    bare = lit(None)
    for overlay in ({"guides": True}, {"axes": True}, {"ghosts": 3}):
        assert lit({"wire": False, **overlay}) > bare + 15
    assert lit({"ghosts": 3, "axes": True, "always": False}, at=1.5) == lit(None, at=1.5)
