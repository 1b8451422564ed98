"""Automatic framing, and the camera's verbs."""

import numpy as np
import pytest

RED = {"type": "mesh", "shape": "cube", "material": {"color": "red", "unlit": True}}
FLOOR = {"type": "mesh", "shape": "plane", "size": [60, 60], "position": [0, -0.5, 0], "rotation": [-90, 0, 0]}


def scene(timeline, objects=None, **more):
    return {
        "size": [160, 90],
        "fps": 4,
        "background": "black",
        "objects": objects or {"a": RED},
        "timeline": timeline,
        **more,
    }


def red_box(image):
    """Left, top, right and bottom of the red pixels, as fractions of the frame."""
    rows, columns = np.nonzero((image[..., 0] > 127) & (image[..., 1] < 50))
    height, width = image.shape[:2]
    return np.array(
        [columns.min() / width, rows.min() / height, (columns.max() + 1) / width, (rows.max() + 1) / height]
    )


def frames(foldreel, setup, *options):
    foldreel.run("render", foldreel.scene(setup), "-o", "out/", *options)
    return [foldreel.pixels(path) for path in sorted(foldreel.folder.glob("out/*.png"))]


@pytest.mark.parametrize("size", ["160x90", "90x160"])
@pytest.mark.parametrize("last", [{"do": "wait"}, {"do": "orbit", "for": 3}])
def test_the_whole_motion_is_framed_closely_and_floors_are_ignored(foldreel, size, last):
    timeline = [{"do": "move", "object": "a", "position": [5, 1, -1]}, last]
    boxes = np.array(
        [red_box(frame) for frame in frames(foldreel, scene(timeline, {"a": RED, "f": FLOOR}), "--size", size)]
    )
    margins = np.r_[boxes[:, :2].min(axis=0), 1 - boxes[:, 2:].max(axis=0)]
    assert 0.03 < margins.min() < 0.13


def test_a_quarter_orbit_is_the_view_from_the_side(foldreel):
    camera = {"position": [0, 1, 5], "target": [0, 0, 0]}
    objects = {"a": {**RED, "position": [1, 0, 0.5]}}
    orbited = foldreel.still(scene([{"do": "orbit", "angle": 90}], objects, camera=camera), at=1)
    placed = foldreel.still(scene([], objects, camera={**camera, "position": [5, 1, 0]}))
    assert np.abs(orbited - placed).max() <= 2


@pytest.mark.parametrize("verb", ["move", "set"])
def test_a_move_ends_at_its_position_whatever_came_before(foldreel, verb):
    timeline = [
        {"do": "orbit", "angle": 50},
        {"do": "zoom", "factor": 2},
        {"do": verb, "object": "camera", "position": [3, 2, 4]},
    ]
    moved = foldreel.still(scene(timeline, camera={"target": [0, 0, 0]}), at=3)
    placed = foldreel.still(scene([], camera={"position": [3, 2, 4], "target": [0, 0, 0]}))
    assert np.abs(moved - placed).max() <= 2


def test_zoom_fills_the_frame_with_an_object_and_comes_back(foldreel):
    objects = {"a": {**RED, "position": [6, 0, 0]}, "b": {"type": "mesh", "shape": "sphere"}}
    clip = frames(foldreel, scene([{"do": "zoom", "to": "a"}, {"do": "zoom"}], objects))
    left, top, right, bottom = red_box(clip[4])
    assert bottom - top > 0.75 and abs(left + right - 1) < 0.05 and (clip[0] == clip[-1]).all()


def test_the_camera_never_jumps_when_an_action_takes_over(foldreel):
    timeline = [
        {"do": "set", "object": "camera", "target": [10.3, 0, 0]},
        {"do": "move", "object": "camera", "position": [11, 1, 6]},
        {"do": "move", "object": "camera", "rotation": [-5, 5, 10]},
    ]
    boxes = [
        red_box(frame) for frame in frames(foldreel, scene(timeline, {"a": {**RED, "position": [10, 0, 0]}}, fps=20))
    ]
    assert np.abs(np.diff(boxes, axis=0)).max() < 0.06


def test_bad_cameras_and_lights_are_refused(foldreel):
    assert 'timeline.0.to: there is no object "z"' in foldreel.error(scene([{"do": "zoom", "to": "z"}]))
    assert "its own target" in foldreel.error(scene([], camera={"position": [1, 1, 1], "target": [1, 1, 1]}))
    assert "light.direction: a direction cannot be zero" in foldreel.error(scene([], light={"direction": [0, 0, 0]}))


def test_overlays_add_lines_to_the_object(foldreel):
    plain = foldreel.still(scene([]), "--size", "640x360")
    for overlay in "wireframe", "normals":
        changed = (foldreel.still(scene([], {"a": {**RED, overlay: True}}), "--size", "640x360") != plain).any(axis=2)
        assert 0.001 < changed.mean() < 0.1
