"""The mesh kind and its morphs."""

import numpy as np
import pytest

CAMERA = {"position": [1.1, 0.9, 2], "target": [0, 0, 0], "fov": 40}


def morphing(first, *shapes, **fields):
    return {
        "size": [200, 200],
        "camera": CAMERA,
        "background": "transparent",
        "objects": {"m": {"type": "mesh", "shape": first, **fields}},
        "timeline": [{"do": "morph", "shape": shape, "ease": "linear"} for shape in shapes],
    }


def volume(part):
    return np.linalg.det(part[0][part[2]]).sum() / 6


def test_a_chain_has_exact_volumes(foldreel):
    scene = morphing("cube", "cube", "octahedron", "tetrahedron", scale=2)
    for at, expected in [(0.3, 8), (1, 8), (1.5, 17 / 3), (2, 4 / 3), (3.5, 8 / 3)]:
        assert volume(foldreel.geometry(scene, at=at)["m"]) == pytest.approx(expected, abs=1e-12)


def test_scale_blends_and_t_is_exported(foldreel):
    scene = morphing("cube", "cube")
    scene["timeline"][0]["scale"] = [5, 1, 1]
    assert volume(foldreel.geometry(scene, at=0.25)["m"]) == pytest.approx(2)
    assert foldreel.state(scene, at=0.25)["m"]["t"] == 0.25


def test_the_sum_is_the_same_for_any_threads_and_width(foldreel):
    scene = morphing("goblet", "handles")
    narrow = {"env": {"FOLDREEL_SIMD": "baseline"}}
    assert foldreel.state(scene, at=0.4) == foldreel.state(scene, "--threads", 1, at=0.4, **narrow)
    assert np.array_equal(foldreel.still(scene, at=0.4), foldreel.still(scene, "--threads", 1, at=0.4, **narrow))


def test_a_frame_alone_equals_its_place_in_the_clip(foldreel):
    scene = morphing("torus", "handles", "cube", coloring="faces")
    foldreel.run("render", foldreel.scene(scene), "--fps", 4, "--frames", "0-5", "-o", "clip/")
    for frame in (3, 5):
        assert np.array_equal(foldreel.pixels(f"clip/frame-{frame:05}.png"), foldreel.still(scene, at=frame / 4))


@pytest.mark.parametrize("shapes", [("cube", "sphere"), ("goblet", "torus"), ("plane", "spiky-ball")])
def test_nothing_jumps_where_a_morph_starts_or_ends(foldreel, shapes):
    scene = morphing(*shapes, coloring="faces")
    for end, beside in [(0, 0.0003), (1, 0.9997)]:
        rest, moved = foldreel.still(scene, at=end), foldreel.still(scene, at=beside)
        change = np.abs(rest * rest[..., 3:] - moved * moved[..., 3:]).max(axis=2) / 255
        assert change.mean() < 0.3 and (change > 130).sum() < 3  # Two of a pixel's four samples may change.


def test_faces_are_green_then_red_then_blue(foldreel):
    scene = morphing("cube", "sphere", coloring="faces", material={"color": "grey", "unlit": True})

    def shares(at):
        pixels = foldreel.still(scene, at=at)
        inside = pixels[pixels[..., 3] == 255][:, :3]
        return np.bincount(inside[np.ptp(inside, axis=1) > 60].argmax(axis=1), minlength=3) / len(inside)

    # Seen from any side, the areas go as (1 - t)^2, t (1 - t) and t^2 times these.
    weights = np.array([1.5 * np.pi, 6, np.pi]) / 4
    assert not shares(0).any() and not shares(1).any()
    for t in (0.2, 0.5, 0.8):
        expected = weights * [2 * t * (1 - t), (1 - t) ** 2, t**2]
        assert shares(t) == pytest.approx(expected / expected.sum(), abs=0.08)


def test_coloured_faces_in_one_plane_do_not_speckle(foldreel):
    # The cube's top lies on every point of the goblet's rim, among the faces that their edges make.
    scene = morphing("cube", "goblet", coloring="faces", material={"unlit": True})
    scene["camera"] = {"position": [0.5, 2.4, 0.9], "target": [0, 0.5, 0], "fov": 25}
    red = foldreel.still(scene, at=0.4)[..., 0] > 140
    assert 0.1 < red.mean() < 0.9
    assert max(np.diff(red, axis=axis).sum(axis=axis).max() for axis in (0, 1)) <= 8


def test_two_smooth_solids_are_shaded_as_their_smooth_sum(foldreel):
    # A torus and a ball make a fatter torus.
    tube, around = np.meshgrid(*(np.arange(n) * 2 * np.pi / n for n in (96, 128)))
    radius, height = 0.175 + 0.325 * np.cos(tube), 0.325 * np.sin(tube)
    points = np.stack([radius * np.cos(around), height, radius * np.sin(around)], axis=2).reshape(-1, 3)
    corner = np.arange(len(points)).reshape(tube.shape) + 1
    quads = np.stack([np.roll(corner, step, (0, 1)).ravel() for step in [(0, 0), (0, 1), (1, 1), (1, 0)]], axis=1)
    rows = [("v", *point) for point in points] + [("f", *quad) for quad in quads]
    (foldreel.folder / "fat.obj").write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
    plain = ("--set", "light.shadows=false")
    summed = foldreel.still(morphing("torus", "sphere"), *plain, at=0.5)
    exact = foldreel.still(morphing("fat.obj", fit=False), *plain)
    inside = (summed[..., 3] == 255) & (exact[..., 3] == 255)
    assert inside.sum() > 5000 and np.abs(summed - exact)[inside][:, 0].mean() < 0.35


@pytest.mark.parametrize("at", [0.002, 0.3, 0.97])
def test_a_large_morph_has_no_pinholes(foldreel, at):
    alpha = foldreel.still(morphing("goblet", "blood-cell"), "--size", "400x400", at=at)[..., 3]
    solid = alpha == 255
    enclosed = solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    assert solid.sum() > 10000 and not (enclosed & ~solid[1:-1, 1:-1]).any()


def test_creases_stay_sharp_and_the_rest_is_smooth(foldreel):
    def shades(shape, **fields):
        pixels = foldreel.still(morphing(shape, material={"specular": 0}, **fields), "--set", "light.shadows=false")
        counts = np.bincount(pixels[pixels[..., 3] == 255][:, 0])
        return np.sort(counts)[-3:].sum() / counts.sum()

    assert shades("cube") > 0.95
    assert shades("cube", crease=100) < 0.3 and shades("sphere") < 0.3


def test_a_floor_does_not_push_the_camera_away(foldreel):
    floor = {"type": "mesh", "shape": "plane", "size": [40, 40], "rotation": [-90, 0, 0], "position": [0, -0.5, 0]}
    cube = {"type": "mesh", "material": {"color": "blue", "unlit": True}}
    pixels = foldreel.still({"size": [160, 90], "objects": {"floor": floor, "cube": cube}})
    assert (pixels[..., :3] == [0, 0, 255]).all(axis=2).mean() > 0.1


def test_an_oversized_pair_is_refused_with_both_counts(foldreel):
    side = 101
    heights = np.random.default_rng(0).random(side * side)
    text = "".join(f"v {i % side} {i // side} {height}\n" for i, height in enumerate(heights))
    for corner in (i + 1 for i in range(side * (side - 1)) if i % side < side - 1):
        text += f"f {corner} {corner + 1} {corner + side + 1} {corner + side}\n"
    (foldreel.folder / "rough.obj").write_text(text)
    message = foldreel.error(morphing("rough.obj", "rough.obj"))
    assert message.count("(20000 triangles)") == 2 and "8000000" in message and "simplify" in message


@pytest.mark.parametrize(
    "scene, words",
    [
        (morphing("shpere"), 'did you mean "sphere"'),
        (morphing("cube", "absent.obj"), "timeline.0.shape"),
        (morphing("cube", size=[2, 2]), "only a plane"),
        ({**morphing("cube"), "timeline": [{"do": "morph", "shape": "cone", "at": at} for at in (0, 0.5)]}, "shape"),
    ],
)
def test_mistakes_are_explained(foldreel, scene, words):
    assert words in foldreel.error(scene)


def test_the_reference_scenes_render(foldreel, shared):
    for name in ("morph-chain", "report-wires"):
        pixels = foldreel.still(shared / "scenes" / f"{name}.json", "--size", "384x144", at=2.5)
        assert np.ptp(pixels[..., 0] - pixels[..., 2]) > 80
