"""The three promises of docs/repeatability.md, for each system and for a whole report video."""

import filecmp
import shutil

import pytest

SCENES = ["flag", "book", "origami-kabuto", "cloth", "morph-chain", "report"]
SMALL = ["--size", "160x90", "--fps", 5]


@pytest.fixture(params=SCENES)
def scene(foldreel, request):
    return foldreel.root / "scenes" / f"{request.param}.json"


@pytest.mark.parametrize("scene", SCENES[:5], indirect=True)
def test_geometry_owes_nothing_to_rate_size_threads_or_vector_width(foldreel, scene):
    def hashes(*options, **env):
        return {name: state["hash"] for name, state in foldreel.state(scene, *options, at=1.23, env=env).items()}

    expected = hashes()
    assert expected
    assert hashes("--set", "fps=15", "--set", "size=[64,64]", "--threads", 1, FOLDREEL_SIMD="baseline") == expected
    assert hashes("--set", "fps=59.94", "--threads", 5, FOLDREEL_SIMD="avx2") == expected


def test_a_frame_alone_or_in_a_part_equals_that_frame_of_the_whole(foldreel, scene):
    foldreel.run("render", scene, *SMALL, "--frames", "0-21", "-o", "whole/")
    foldreel.run("render", scene, *SMALL, "--frames", "3,9-11,21", "--threads", 1, "-o", "parts/")
    foldreel.run(
        "render", scene, *SMALL, "--frames", 17, "--threads", 5, "-o", "parts/", env={"FOLDREEL_SIMD": "baseline"}
    )
    names = sorted(path.name for path in foldreel.folder.glob("parts/*.png"))
    same, _, _ = filecmp.cmpfiles(foldreel.folder / "whole", foldreel.folder / "parts", names, shallow=False)
    assert len(same) == 6


def test_files_owe_nothing_to_the_folder_time_zone_or_core_count(foldreel, scene):
    outputs = [word for kind in ("mp4", "gif", "webp", "webm") for word in ("-o", f"clip.{kind}")]
    shutil.copytree(scene.parent, foldreel.folder / "else where")
    foldreel.run("render", scene, *SMALL, "--frames", "4-19", "--threads", 1, *outputs)
    elsewhere = {"cwd": foldreel.folder / "else where", "env": {"TZ": "Asia/Tokyo"}}
    foldreel.run("render", scene.name, *SMALL, "--frames", "4-19", "--threads", 6, *outputs, **elsewhere)
    same, _, _ = filecmp.cmpfiles(foldreel.folder, foldreel.folder / "else where", outputs[1::2], shallow=False)
    assert len(same) == 4
