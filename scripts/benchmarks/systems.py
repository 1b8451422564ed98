"""One five-second, 1080p scene for each system, with a fixed camera and no shadows. None is a bundled example."""

import json
from typing import Any, Sequence

Scene = dict[str, Any]


def staged(camera: Sequence[float], objects: Scene, timeline: Sequence[Scene] = (), **more: object) -> Scene:
    return {
        "size": [1920, 1080],
        "duration": 5,
        "background": "#39414d",
        "camera": {"position": camera, "target": [0, 0, 0], "fov": 40},
        "light": {"shadows": False},
        "objects": objects,
        "timeline": timeline,
        **more,
    }


def five_systems() -> dict[str, Scene]:
    folds = [([1, 0], [0, 1]), ([0, 0], [0, 1]), ([1, 1], [0, 1]), ([0, 0], [0.5, 0.5]), ([1, 1], [0.5, 0.5])]
    morph = {"do": "morph", "shape": "goblet", "position": [0.6, 0, 0], "rotation": [20, 140, 0], "wire": "screw"}
    return {
        "flag": staged([0, 0, 2.4], {"f": {"type": "flag"}}, wind={"velocity": [7, 0, 1]}),
        "book": staged(
            [0, 0, 2], {"b": {"type": "book", "size": [0.75, 1], "open": 1}}, [{"do": "turn", "for": 1.66}] * 3
        ),
        "origami": staged(
            [0, 0, 1.9], {"o": {"type": "origami"}}, [{"do": "fold", "pick": pick, "to": to} for pick, to in folds]
        ),
        "cloth": staged(
            [0.5, 0.2, 2.6],
            {"c": {"type": "cloth", "size": [1.8, 1.3], "grid": [48, 36], "pin": "top"}},
            wind={"velocity": [1, 0, -1.5]},
        ),
        "morph": staged(
            [0, 0.6, 2.6], {"m": {"type": "mesh", "shape": "torus", "position": [-0.6, 0, 0]}}, [{**morph, "for": 5}]
        ),
    }


def dolly(index: int, position: Sequence[float]) -> list[str]:
    """Options that add a five-second camera move as the timeline's action number `index`."""
    move = {"do": "move", "object": "camera", "position": position, "at": 0, "for": 5, "ease": "linear"}
    return ["--set", f"timeline.{index}={json.dumps(move)}"]
