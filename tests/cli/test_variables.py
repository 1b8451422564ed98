"""Which value of a variable a shot sees."""

import pytest

MESH = {"objects": {"m": {"type": "mesh", "position": ["$x", 0, 0]}}}


@pytest.mark.parametrize(
    "shot, options, expected",
    [
        (MESH, [], 1),
        (MESH, ["--set", "x=7"], 7),
        ({**MESH, "vars": {"x": 3}}, [], 3),
        ({**MESH, "vars": {"x": "$y"}}, [], 2),
        ({**MESH, "set": {"x": "$y"}}, [], 2),
        ({**MESH, "views": [{"set": {"x": 4}}, {}]}, [], 4),
        ({"shots": [MESH], "set": {"x": 6}}, [], 6),
        ("uses.json", [], 1),
        ("declares.json", [], 5),
        ({"scene": "declares.json", "set": {"x": "$x"}}, [], 1),
    ],
)
def test_the_nearest_value_wins(foldreel, shot, options, expected):
    foldreel.scene(MESH, "uses.json")
    foldreel.scene({**MESH, "vars": {"x": 5}}, "declares.json")
    state = foldreel.state({"vars": {"x": 1, "y": 2}, "shots": [shot]}, *options)
    assert state["m"]["position"] == [expected, 0, 0]
