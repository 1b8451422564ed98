"""--shard, join and --resume."""

import os
import shutil
import subprocess
from fractions import Fraction

import numpy as np
import pytest
from conftest import Foldreel
from media import ffmpeg, frame_hashes, heard, packets, probe, streams, sweep_error, write_sweep
from PIL import Image

FLAG = {"size": [96, 54], "fps": 29.97, "duration": 1.367, "objects": {"f": {"type": "flag"}}}  # 41 frames.
BLANK = {"size": [32, 32], "duration": 1, "objects": {}}
PARTS = ["1.mp4", "2.mp4", "3.mp4"]


def render_parts(foldreel, count, *options):
    for shard in range(1, count + 1):
        foldreel.run("render", "scene.json", "--shard", f"{shard}/{count}", "-o", f"{shard}.mp4", *options)


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    foldreel = Foldreel(tmp_path_factory.mktemp("parts"))
    write_sweep(foldreel.folder / "tone.wav", 2, channels=2)
    foldreel.run("render", foldreel.scene({**FLAG, "audio": "tone.wav"}), "-o", "whole.mp4", "-o", "whole.y4m")
    render_parts(foldreel, 3)
    foldreel.run("join", "3.mp4", "1.mp4", "2.mp4", "-o", "joined.mp4")
    return foldreel.folder


@pytest.fixture
def parts(rendered, foldreel):
    shutil.copytree(rendered, foldreel.folder, dirs_exist_ok=True)
    return foldreel


def assert_evenly_timed(path, count, fps):
    video = streams(path)["video"]
    step = 1 / (fps * Fraction(video["time_base"]))
    assert [frame["pts"] for frame in probe(path, "-select_streams", "v", "-show_frames")["frames"]] == [
        number * step for number in range(count)
    ]
    assert set(np.diff([packet["dts"] for packet in packets(path, "v")])) == {step}
    assert video["duration_ts"] == count * step


def test_the_picture_is_copied_in_order(rendered):
    joined = rendered / "joined.mp4"
    assert frame_hashes(joined) == [line for part in PARTS for line in frame_hashes(rendered / part)]
    copied = [packet["data_hash"] for part in PARTS for packet in packets(rendered / part, "v")]
    assert [packet["data_hash"] for packet in packets(joined, "v")] == copied
    assert_evenly_timed(joined, 41, Fraction(30000, 1001))


def test_every_joined_frame_is_nearest_to_its_own_source(rendered):
    joined, source = (
        np.frombuffer(ffmpeg("-i", rendered / name, "-f", "rawvideo", "-"), np.uint8).reshape(41, -1).astype(int)
        for name in ("joined.mp4", "whole.y4m")
    )
    errors = np.abs(joined[:, None] - source[None]).mean(axis=2)
    assert list(errors.argmin(axis=1)) == list(range(41)) and errors.diagonal().max() < 2


def test_the_join_is_described_like_a_whole_render(rendered):
    joined, whole = (streams(rendered / name) for name in ("joined.mp4", "whole.mp4"))
    for video in (joined["video"], whole["video"]):
        del video["bit_rate"]
    assert joined == whole
    data = (rendered / "joined.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat") and b"foldreel part" not in data


def test_the_sound_is_that_of_a_whole_render(rendered):
    sound = heard(rendered / "joined.mp4")
    assert sweep_error(sound, 0.05, 1.3) < 0.08
    assert np.array_equal(sound, heard(rendered / "whole.mp4"))
    assert sweep_error(heard(rendered / "2.mp4"), 0, 0.4, source=20821 / 48000) < 1e-3  # Frame 13.


@pytest.mark.parametrize("frames, shards", [(3, 3), (8, 3), (5, 1)])
def test_parts_shorter_than_the_encoders_delay(foldreel, frames, shards):
    foldreel.scene(BLANK)
    render_parts(foldreel, shards, "--frames", f"10-{9 + frames}")
    foldreel.run("join", *PARTS[:shards], "-o", "joined.mp4")
    assert_evenly_timed(foldreel.folder / "joined.mp4", frames, 30)


def refusal(foldreel, *given):
    before = (foldreel.folder / "joined.mp4").read_bytes()
    message = foldreel.run("join", *given, "-o", "joined.mp4", status=2).stderr
    assert (foldreel.folder / "joined.mp4").read_bytes() == before and not list(foldreel.folder.glob(".*"))
    return message


@pytest.mark.parametrize(
    "given, cause",
    [
        (["1.mp4", "2.mp4"], "missing part 3 of 3"),
        (["2.mp4"], "missing parts 1, 3 of 3"),
        (["1.mp4", "2.mp4", "./2.mp4"], "part 2 of 3 is repeated"),
        (["1.mp4", "whole.mp4"], '"whole.mp4" is not a part'),
        (["1.mp4", "scene.json"], '"scene.json" is not a whole MP4'),
        (["1.mp4", "4.mp4"], 'cannot read "4.mp4"'),
        (["joined.mp4"], "would replace one of the inputs"),
    ],
)
def test_wrong_lists_are_refused(parts, given, cause):
    assert cause in refusal(parts, *given)


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--shard", "3/3", "--set", "wind.seed=1"], "the scene"),
        (["--shard", "3/3", "--quality", "draft"], "the options"),
        (["--shard", "3/4"], "the number of shards"),
        (["--shard", "3/3", "--frames", "0-9"], "--frames"),
    ],
)
def test_mismatched_parts_are_refused(parts, options, cause):
    parts.run("render", "scene.json", "-o", "3.mp4", *options)
    assert cause in refusal(parts, *PARTS)


def test_a_changed_asset_is_a_mismatch_but_another_folder_is_not(parts):
    parts.run("render", parts.folder / "scene.json", "--shard", "3/3", "-o", parts.folder / "3.mp4", cwd="/")
    parts.run("join", *PARTS, "-o", "again.mp4")
    assert (parts.folder / "again.mp4").read_bytes() == (parts.folder / "joined.mp4").read_bytes()
    write_sweep(parts.folder / "tone.wav", 1.9, channels=2)
    parts.run("render", "scene.json", "--shard", "3/3", "-o", "3.mp4")
    assert "its files" in refusal(parts, *PARTS)


def test_a_part_that_was_not_copied_to_its_end_is_refused(parts):
    os.truncate(parts.folder / "2.mp4", (parts.folder / "2.mp4").stat().st_size - 1)
    assert '"2.mp4" is cut short' in refusal(parts, *PARTS)


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/2x", "1/31", "1/99999999999999999999"])
def test_bad_shards(foldreel, shard):
    assert "--shard" in foldreel.run("render", foldreel.scene(BLANK), "--shard", shard, status=2).stderr


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_shards_of_cloth_fill_one_folder_like_a_whole_render(foldreel):
    cloth = {"type": "cloth", "grid": [12, 12], "pin": "top"}
    scene = foldreel.scene({**FLAG, "duration": 0.4, "objects": {"c": cloth}})
    foldreel.run("render", scene, "-o", "whole/")
    for shard in ("2/2", "1/2"):
        foldreel.run("render", scene, "--shard", shard, "-o", "shards/")
    assert contents(foldreel.folder / "shards") == contents(foldreel.folder / "whole")


def test_the_last_shard_of_an_hour_holds_its_own_frames_alone(foldreel):
    scene = foldreel.scene({**FLAG, "fps": 30, "duration": 3600})
    foldreel.run("render", scene, "--shard", "54000/54000", "-o", "end/{frame}.png")
    assert sorted(path.stem for path in foldreel.folder.glob("end/*.png")) == ["107998", "107999"]
    assert np.array_equal(foldreel.pixels("end/107999.png"), foldreel.still(scene, "--set", "fps=1", at=107999 / 30))


def redrawn(foldreel, *options):
    """The numbers of the frames that --resume writes."""
    for path in foldreel.folder.glob("frames/*.png"):
        os.utime(path, (0, 0))
    foldreel.run("render", "scene.json", "--resume", "-o", "frames/{frame}.png", *options)
    return sorted(int(path.stem) for path in foldreel.folder.glob("frames/*.png") if path.stat().st_mtime > 0)


def test_resume_draws_only_what_is_missing_or_damaged(foldreel):
    foldreel.run("render", foldreel.scene({**FLAG, "duration": 0.3}), "-o", "whole/{frame}.png")
    assert redrawn(foldreel, "--frames", "0-5") == [0, 1, 2, 3, 4, 5]
    (foldreel.folder / "frames/1.png").unlink()
    os.truncate(foldreel.folder / "frames/3.png", 100)
    assert redrawn(foldreel) == [1, 3, 6, 7, 8]
    assert contents(foldreel.folder / "frames") == contents(foldreel.folder / "whole")
    assert redrawn(foldreel) == []


def test_resume_notices_changes(foldreel):
    everything, scene = [0, 1, 2], {**BLANK, "duration": 0.1, "background": "back.png"}
    Image.new("RGB", (4, 4), "red").save(foldreel.folder / "back.png")
    foldreel.scene(scene)
    assert redrawn(foldreel) == everything
    Image.new("RGB", (4, 4), "blue").save(foldreel.folder / "back.png")
    assert redrawn(foldreel) == everything
    foldreel.scene({**scene, "size": [34, 32]})
    assert redrawn(foldreel) == everything
    with open(foldreel.folder / "scene.json", "a") as file:
        file.write("\n// A comment changes no pixel.\n")
    assert redrawn(foldreel) == []
    assert redrawn(foldreel, "--at", 0.04) == [1]
    assert redrawn(foldreel) == [1]
    assert redrawn(foldreel, "--quality", "best") == everything


def test_resume_still_gives_a_video_every_frame(foldreel):
    foldreel.scene(BLANK)
    redrawn(foldreel)
    redrawn(foldreel, "-o", "clip.mp4")
    assert len(frame_hashes(foldreel.folder / "clip.mp4")) == 30
    assert "PNG sequence" in foldreel.run("render", "scene.json", "--resume", status=2).stderr


@pytest.mark.skipif(not shutil.which("parallel"), reason="GNU parallel is absent")
def test_the_parallel_recipe(parts):
    scene, output = "-Tom's {} $(touch x) {#}.json", "100% `démo` {.}/a:b c.mp4"
    (parts.folder / "scene.json").rename(parts.folder / scene)

    def recipe(*options):
        command = [parts.root / "scripts/render-parallel", "3", scene, output, *options]
        environment = {**os.environ, "FOLDREEL": parts.program, "PARALLEL_HOME": str(parts.folder)}
        return subprocess.run(command, cwd=parts.folder, env=environment, capture_output=True, text=True)

    failed = recipe("--set", "no {} such=1")
    assert failed.returncode != 0 and "no {} such" in failed.stderr and not (parts.folder / output).exists()
    done = recipe("--quality", "normal")
    assert done.returncode == 0, done.stderr
    assert contents((parts.folder / output).parent) == {"a:b c.mp4": (parts.folder / "joined.mp4").read_bytes()}
    assert not (parts.folder / "x").exists() and not list(parts.folder.glob("foldreel-*"))
