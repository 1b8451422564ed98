"""How a book's leaves move, from the exported geometry."""

import numpy as np
import pytest

WIDTH, HEIGHT = 0.75, 1.0


def book(*timeline, **fields):
    return {"objects": {"b": {"type": "book", "pages": 6, "size": [WIDTH, HEIGHT], **fields}}, "timeline": timeline}


def drag(*path, seconds=1, **fields):
    return {"do": "drag", "path": path, "for": seconds, **fields}


def point(leaf, u, v):
    positions, uvs, _ = leaf
    distances = np.hypot(*(uvs - [u, v]).T)
    assert distances.min() < 0.015
    return positions[distances.argmin()]


def turned(foldreel, scene, at):
    return foldreel.state({**scene, "duration": 20}, at=at)["b"]["turned"]


def assert_flat(leaf, side):
    positions, uvs, _ = leaf
    assert np.allclose(positions, np.c_[side * WIDTH * uvs[:, 0], HEIGHT * (uvs[:, 1] - 0.5), 0 * uvs[:, 0]], atol=1e-9)


@pytest.mark.parametrize("action", [{"do": "turn", "leaves": 2}, drag([1, 1], [0.3, -1], [-0.6, 0.4])])
def test_paper_keeps_its_lengths_and_its_spine(foldreel, action):
    for positions, uvs, triangles in foldreel.geometry(book(action), at=0.55).values():
        flat = uvs * [WIDTH, HEIGHT]
        ends = triangles, np.roll(triangles, 1, axis=1)
        lengths, rests = (np.linalg.norm(each[ends[0]] - each[ends[1]], axis=2) for each in (positions, flat))
        assert np.abs(lengths / rests - 1).max() < 0.005
        spine = uvs[:, 0] == 0
        assert np.allclose(positions[spine], np.outer(flat[spine, 1] - HEIGHT / 2, [0, 1, 0]), atol=1e-12)


def test_a_turn_lands_flat_and_can_be_taken_back(foldreel):
    scene = book({"do": "turn", "leaves": 2}, {"do": "turn", "leaves": -1})
    for at, sides in (1, [-1, -1, 1]), (2, [-1, 1, 1]):
        leaves = foldreel.geometry(scene, at=at)
        assert list(leaves) == ["b/1", "b/2", "b/3"]
        for leaf, side in zip(leaves.values(), sides):
            assert_flat(leaf, side)


@pytest.mark.parametrize("y", [1, 0.5, 0, -1])
def test_the_held_corner_leads_and_stays_under_the_finger(foldreel, y):
    leaf = foldreel.geometry(book(drag([1, y], [0.6, y], hold=True)), at=1.5)["b/1"]
    assert np.hypot(*(point(leaf, 1, (y + 1) / 2)[:2] - [0.6 * WIDTH, y * HEIGHT / 2])) < 0.05 * WIDTH
    lead = (point(leaf, 1, 0) - point(leaf, 1, 1))[0] / WIDTH
    assert abs(lead) < 1e-3 if y == 0 else lead * np.sign(y) > 0.05


def test_stiffer_leaves_bend_less(foldreel):
    def bow(**fields):
        leaf = foldreel.geometry(book(drag([1, 0], [0.2, 0], hold=True), **fields), at=1.5)["b/1"]
        assert point(leaf, 1, 0.5)[0] == pytest.approx(0.2 * WIDTH, abs=0.01)
        return 1 - np.linalg.norm(point(leaf, 1, 0.5)) / WIDTH

    assert bow() > 0.15
    assert 0.01 < bow(cover="plastic") < 0.05
    assert bow(paper="board") == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    "gesture, over",
    [
        (drag([1, 0], [0.67, 0], seconds=0.099), 1),
        (drag([1, -1], [0.67, -1], seconds=0.05, ease="smooth"), 1),
        (drag([1, 0], [0.67, 0], seconds=0.6), 0),
        (drag([1, 0], [0.3, 0], [0.3, 0]), 0),
        (drag([1, 0], [-0.1, 0], [-0.1, 0]), 1),
        (drag([1, 0], *[[-0.3, 0]] * 9, [0.05, 0]), 0),
    ],
)
def test_release_goes_by_place_and_speed(foldreel, gesture, over):
    assert turned(foldreel, book(gesture), 2.2) == over


def test_a_drag_on_the_left_turns_back(foldreel):
    assert turned(foldreel, book(drag([-1, 1], [0.4, 0.5]), open=2), 2.2) == 1


def test_a_jump_of_the_finger_is_smoothed(foldreel):
    scene = book(drag([1, 0], seconds=0.5, hold=True), drag([-0.8, 0], hold=True))
    assert 0 < turned(foldreel, scene, 0.5 + 1 / 60) < 0.04
    assert turned(foldreel, scene, 1.5) > 0.6


def test_a_falling_leaf_is_caught(foldreel):
    scene = book(drag([1, 1], [0.5, 0.8], [0.5, 0.8]), {"do": "wait", "for": 0.1}, drag([0.6, 0.8], [-0.5, 0.2]))
    released, caught, soon = (turned(foldreel, scene, at) for at in (1, 1.1, 1.15))
    assert released > caught > 0.2 and abs(soon - caught) < 0.05
    assert turned(foldreel, scene, 4) == 1


def test_the_default_duration_waits_for_the_landing(foldreel):
    scene = book(drag([1, 0], [0.6, 0], seconds=0.08))
    assert foldreel.state(scene, at=1.5)["b"]["turned"] == 1


def test_geometry_does_not_depend_on_the_frame_rate_or_instruction_set(foldreel):
    scene = book(drag([1, 1], [-0.2, 0.1]))
    plain = foldreel.state({**scene, "fps": 24}, at=1.137)
    assert foldreel.state({**scene, "fps": 120}, at=1.137, env={"FOLDREEL_SIMD": "baseline"}) == plain


@pytest.mark.parametrize(
    "binding, path, edge",
    [("right", [[-1, 0], [0.5, 0]], [-WIDTH, 0, 0]), ("top", [[0, -1], [0, 0.5]], [0, -HEIGHT, 0])],
)
def test_other_bindings_turn_their_own_way(foldreel, binding, path, edge):
    leaves = foldreel.geometry(book(drag(*path), binding=binding), at=2)
    assert np.allclose(point(leaves["b/2"], 1, 0.5), edge)
    assert np.allclose(point(leaves["b/1"], 1, 0.5), np.negative(edge))


def test_the_top_corner_leads_in_a_right_to_left_book(foldreel):
    left, right = (foldreel.geometry(book({"do": "turn"}, binding=side), at=0.4)["b/1"] for side in ("left", "right"))
    assert np.allclose(point(right, 1, 1), point(left, 1, 1) * [-1, 1, 1])


def test_rows_and_grids_lay_the_pages_out_in_order(foldreel):
    scene = book({"do": "set", "arrangement": "row"}, {"do": "set", "arrangement": "grid"}, pages=12, layout="single")
    half, row, grid = (
        np.array([point(leaf, 0.5, 0.5) for leaf in foldreel.geometry(scene, at=at).values()]) for at in (0.5, 1, 2)
    )
    assert (np.diff(row[:, 0]) > WIDTH).all() and (row[:, 1] == 0).all()
    assert ((0 < np.diff(half[:, 0])) & (np.diff(half[:, 0]) < WIDTH)).all()
    assert sorted(grid.tolist(), key=lambda place: (-place[1], place[0])) == grid.tolist()
    assert len(set(grid[:, 1])) > 1
    apart = (np.abs(grid[:, None] - grid[None])[..., :2] > [WIDTH, HEIGHT]).any(axis=2)
    assert (apart | np.eye(12, dtype=bool)).all()


@pytest.mark.parametrize(
    "scene, words",
    [
        (book({"do": "turn", "leaves": 3}, {"do": "turn"}), ["timeline.1", "past the last leaf"]),
        (book({"do": "turn", "leaves": -2}, open=1), ["timeline.0.leaves", "past the first leaf"]),
        (book(drag([1, 0], [-1, 0]), {"do": "wait"}, drag([1, 0]), open=2), ["timeline.2.path", "past the last leaf"]),
        (book(open=4), ["objects.b.open", "3 leaves"]),
        (book(size=[1, 0.01]), ["objects.b.size", "20 times"]),
        (book(thickness=1), ["objects.b.thickness"]),
        (book(drag([1, 0], seconds=4000)), ["timeline.0", "3600 s"]),
        (book({"do": "turn"}, {"do": "set", "arrangement": "row", "with": True}), ["timeline.1", "arrangement"]),
    ],
)
def test_impossible_motions_are_named(foldreel, scene, words):
    message = foldreel.error(scene)
    assert all(word in message for word in words), message


def test_the_reference_gestures_do_what_they_say(foldreel, shared):
    scene = shared / "scenes" / "book-gestures.json"
    counts = [foldreel.state(scene, at=at)["book"]["turned"] for at in (3, 4, 4.1, 6.6, 8.1, 9.7)]
    assert counts[0] == 1 and counts[1] > counts[2] > 1 and counts[3:] == [2, 3, 1]
