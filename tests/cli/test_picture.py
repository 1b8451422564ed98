"""The picture's floors: smooth edges, steady and sharp textures, honest alpha, light and shadow."""

import re

import numpy as np
import pytest
from PIL import Image

SIDE = 256
DISTANCE = 4
FOV = float(np.degrees(2 * np.arctan(1 / DISTANCE)))  # The plane z = 0 shows -1 to 1.
FOCAL = SIDE / 2 * DISTANCE
WHITE = {"color": "white", "unlit": True}


def scene(*objects, **more):
    camera = {"position": [0, 0, DISTANCE], "target": [0, 0, 0], "fov": FOV}
    named = {f"o{index}": {"type": "mesh", **fields} for index, fields in enumerate(objects)}
    return {"size": [SIDE, SIDE], "background": "black", "camera": camera, "objects": named, **more}


def plane(size=(2, 2), **fields):
    return {"shape": "plane", "size": list(size), **fields}


def textured(foldreel, pixels, name="texture.png", **material):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(foldreel.folder / name)
    return {"texture": name, "unlit": True, **material}


def project(points, degrees):
    """Pixel coordinates of points after a rotation about X, then Y, then Z."""
    points = np.array(points, float)
    for axis, angle in enumerate(np.radians(degrees)):
        a, b = (axis + 1) % 3, (axis + 2) % 3
        points[:, [a, b]] = points[:, [a, b]] @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    return SIDE / 2 + FOCAL * points[:, :2] * [1, -1] / (DISTANCE - points[:, 2:])


def assert_smooth_edge(image, start, end):
    """The step between two flat values lies on the true line, and is narrow."""
    if abs(end[1] - start[1]) > abs(end[0] - start[0]):
        image, start, end = image.T, start[::-1], end[::-1]
    low, high = sorted([start[0], end[0]])
    errors, widths = [], []
    for column in range(int(low + (high - low) / 4), int(high - (high - low) / 4)):
        true = start[1] + (column + 0.5 - start[0]) * (end[1] - start[1]) / (end[0] - start[0])
        strip = image[int(true) - 3 : int(true) + 4, column]
        share = (strip - strip[-1]) / (strip[0] - strip[-1])
        errors.append(int(true) - 3 + share.sum() - true)
        widths.append(((share > 0.02) & (share < 0.98)).sum())
    assert len(errors) > 15 and np.sqrt(np.mean(np.square(errors))) < 0.05 and max(widths) <= 2


@pytest.mark.parametrize("quality", ["normal", "best"])
@pytest.mark.parametrize("rotation", [[0, 0, 3], [20, 35, 41]])
def test_a_sheets_edges_lie_on_the_true_line(foldreel, rotation, quality):
    image = foldreel.still(scene(plane((1.2, 1.2), rotation=rotation, material=WHITE)), "--quality", quality)
    corners = project([[-0.6, -0.6, 0], [0.6, -0.6, 0], [0.6, 0.6, 0], [-0.6, 0.6, 0]], rotation)
    for index in range(4):
        assert_smooth_edge(image[..., 0], corners[index - 1], corners[index])


def test_a_solids_outline_and_creases_are_smooth_over_another_object(foldreel):
    rotation = [25, 35, 0]
    cube = {"shape": "cube", "rotation": rotation, "material": {"color": "white", "specular": 0}}
    wall = plane((4, 4), position=[0, 0, -1], material={"color": "#101010", "unlit": True})
    image = foldreel.still(scene(cube, wall, light={"direction": [0.9, -0.3, -0.3], "shadows": False}))[..., 0]
    corners = project([[-0.5, 0.5, 0.5], [-0.5, -0.5, 0.5], [0.5, -0.5, 0.5], [0.5, 0.5, 0.5]], rotation)
    for index in range(3):
        assert_smooth_edge(image, corners[index], corners[index + 1])


def test_the_line_where_two_surfaces_cut_through_each_other_is_smooth(foldreel):
    rotation = [0, 50, 17]
    wall = plane((4, 4), material={"color": "#101010", "unlit": True})
    image = foldreel.still(scene(plane((1, 1), rotation=rotation, material=WHITE), wall))[..., 0]
    assert_smooth_edge(image, *project([[0, -0.5, 0], [0, 0.5, 0]], rotation))


@pytest.mark.parametrize("wall", [-1, 0], ids=["free", "sunk in a wall"])
def test_a_face_thinner_than_a_pixel_is_no_darker_than_its_width(foldreel, wall):
    bar = {"shape": "cube", "scale": [1.6, 0.2, 0.04], "position": [0, 0.35, 0], "rotation": [0, 0, 2]}
    behind = plane((4, 4), position=[0, 0, wall], material=WHITE)
    light = {"direction": [0, -0.3, -1], "ambient": 0, "shadows": False}
    image = foldreel.still(scene({**bar, "material": {"color": "white", "specular": 0}}, behind, light=light))
    width = FOCAL * 0.28 * (1 / (DISTANCE - 0.02) - 1 / (DISTANCE - max(wall, -0.02)))  # Of its black underside.
    assert 0 < 255 - image[80:110, 40:216, 0].min() < 255 * (width + 0.05)


def test_a_spheres_outline_is_a_smooth_circle(foldreel):
    image = foldreel.still(scene({"shape": "sphere", "scale": 1.5, "material": WHITE}))[..., 0] / 255
    radius = FOCAL * 0.75 / np.sqrt(DISTANCE**2 - 0.75**2)
    x = np.arange(-60, 60) + 0.5
    errors = image[: SIDE // 2, 68:188].sum(axis=0) - np.sqrt(radius**2 - x**2)
    assert abs(errors.mean()) < 0.2 and errors.std() < 0.1


@pytest.mark.parametrize("options", [["--quality", "draft"], [], ["--quality", "best"], ["--gl", "egl"]])
def test_an_unlit_texture_at_its_own_size_is_exact(foldreel, options):
    noise = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE, 3))
    hidden = plane((1, 1), position=[0, 0, -0.001], rotation=[0, 0, 20])
    assert (foldreel.still(scene(plane(material=textured(foldreel, noise)), hidden), *options)[..., :3] == noise).all()


@pytest.mark.parametrize("size,rotation", [(1.6, [0, 0, 10]), (0.5, [0, 0, 0]), (1.8, [70, 0, 30]), (4, [-82, 0, 0])])
def test_a_fine_texture_does_not_shimmer(foldreel, size, rotation):
    checks = np.indices((1024, 1024)).sum(axis=0) % 2 * 255
    sheet = plane((size, size), rotation=rotation, material=textured(foldreel, checks))
    slide = [{"do": "move", "object": "o0", "position": [0.01, 0.007, 0], "ease": "linear"}]
    foldreel.run("render", foldreel.scene(scene(sheet, timeline=slide, fps=4, duration=1)), "-o", "out/")
    frames = np.array(
        [foldreel.pixels(path)[120:136, 120:136, 0] for path in sorted(foldreel.folder.glob("out/*.png"))]
    )
    assert len(frames) == 4 and abs(frames.mean() - 127.5) < 2 and frames.std() < 2


@pytest.mark.parametrize("roll", [0, 90])
def test_stripes_along_a_slant_stay_sharp(foldreel, roll):
    stripes = np.repeat(np.arange(SIDE)[:, None] // 2 % 2 * 255, SIDE, axis=1)
    image = foldreel.still(scene(plane(rotation=[0, 65, roll], material=textured(foldreel, stripes))))[..., 0]
    middle = (image.T if roll else image)[64:192, 120:136]
    assert middle.std() > 0.75 * 127.5


def test_edges_on_transparency_have_no_fringe(foldreel):
    disc = np.zeros((64, 64, 4)) + [255, 0, 255, 0]
    disc[np.hypot(*np.indices((64, 64)) - 31.5) < 25] = 255
    for material in WHITE, textured(foldreel, disc):
        image = foldreel.still(
            scene(plane((1.3, 1.3), rotation=[20, 30, 10], material=material), background="transparent")
        )
        seen = image[image[..., 3] > 0]
        assert (seen[:, 3] < 255).sum() > 100 and seen[:, :3].min() >= 250 and image[0, 0, 3] == 0


def test_veils_blend_from_far_to_near_in_any_order(foldreel):
    near = plane(position=[0, 0, 0.2], material={"color": "#ff000080", "unlit": True})
    far = plane(material={"color": "#0000ff80", "unlit": True})
    for objects in (near, far), (far, near):
        assert np.abs(foldreel.still(scene(*objects))[128, 128] - [128, 0, 64, 255]).max() <= 1


def test_both_sides_of_white_paper_look_white(foldreel):
    for turn in 0, 180:
        paper = plane(rotation=[0, turn, 0], material={"color": "white"})
        assert foldreel.still(scene(paper))[20:-20, 20:-20, :3].min() >= 245


def test_a_normal_map_tilts_the_surface_as_a_rotation_would(foldreel):
    matt = {"color": "gray", "specular": 0}
    for normal, rotation in ([0.5, 0, 0.866], [0, 30, 0]), ([0, 0.5, 0.866], [-30, 0, 0]):
        textured(foldreel, np.zeros((8, 8, 3)) + np.round(127.5 + 127.5 * np.array(normal)))
        mapped = foldreel.still(scene(plane(material={**matt, "normal_map": "texture.png"})))
        turned = foldreel.still(scene(plane(material=matt, rotation=rotation)))
        assert np.abs(mapped[128, 128] - turned[128, 128]).max() <= 1


def test_the_highlight_is_where_the_light_is_mirrored(foldreel):
    sheet = plane(material={"color": "black", "specular": 0.8})
    image = foldreel.still(scene(sheet, light={"direction": [-0.5, 0, -DISTANCE]}))[128, :, 0]
    assert image.max() > 150 and abs(np.flatnonzero(image == image.max()).mean() - 192) < 3


def test_a_shadow_falls_along_the_light_with_a_soft_edge(foldreel):
    card = plane((0.5, 0.5), position=[-0.5, 0, 0.5])
    setup = scene(plane(material={"color": "white", "specular": 0}), card, light={"direction": [2, 0, -1]})
    plain = foldreel.still(setup, "--set", "light.shadows=false")[128, :, 0]
    loss = plain - foldreel.still(setup)[128, :, 0]
    dark = np.flatnonzero(loss > loss.max() / 2)
    assert loss.max() > 40 and abs(dark[0] - 160) < 4 and abs(dark[-1] - 224) < 4
    assert ((loss > 2) & (loss < loss.max() - 2)).sum() >= 4 and not loss[:140].any()


@pytest.mark.parametrize("rotation", [[0, 0, 0], [0, 25, 10], [35, 0, 30], [-60, -50, 0], [20, 30, 45]])
def test_a_lone_sheet_does_not_shadow_itself(foldreel, rotation):
    setup = scene(plane((1.3, 1.3), rotation=rotation, material={"color": "#d0d0d0"}))
    assert np.abs(foldreel.still(setup) - foldreel.still(setup, "--set", "light.shadows=false")).max() <= 2


def test_a_shadow_stays_dark_up_to_the_receivers_rim(foldreel):
    card = plane((0.6, 0.6), position=[-0.2, 0, 0.3], material={"color": "black"})
    sheet = plane((1, 1), material={"color": "white", "specular": 0})
    row = foldreel.still(scene(sheet, card, light={"direction": [2, 0, -1]}))[128, 160:191, 0]
    assert row.max() < 200 and np.ptp(row) <= 2


def test_both_loaders_draw_the_same_pixels(foldreel):
    setup = {"size": [160, 90], "objects": {"f": {"type": "flag"}}}
    if not re.search("^ok +osmesa", foldreel.run("doctor").stdout, re.M):
        pytest.skip("this Mesa has no OSMesa")
    assert (foldreel.still(setup, "--gl", "osmesa", at=1) == foldreel.still(setup, "--gl", "egl", at=1)).all()
