"""Every bundled and acceptance scene, through the whole pipeline."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUNDLED = sorted(ROOT.glob("scenes/*.json"))


def assert_renders(foldreel, scene):
    options = ["--size", "192x108", "--fps", 4, "--frames", "0-2", "--threads", 3]
    foldreel.run("render", scene, *options, "-o", "frames/", "-o", "clip.gif")
    frames = [foldreel.pixels(path) for path in sorted(foldreel.folder.glob("frames/*.png"))]
    assert len(frames) == 3 and frames[-1].std(axis=(0, 1)).max() > 5


@pytest.mark.parametrize("scene", BUNDLED, ids=lambda path: path.stem)
def test_a_bundled_scene_renders(foldreel, scene):
    assert_renders(foldreel, scene)


def test_the_acceptance_scenes_render(foldreel, shared):
    for scene in sorted(shared.glob("scenes/*.json")):
        assert_renders(foldreel, scene)
