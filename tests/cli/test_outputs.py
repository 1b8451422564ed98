"""What holds for every output: colour, size, frames, alpha, names and repeatable bytes."""

import os
import shutil

import numpy as np
import pytest
from media import ffmpeg, streams
from PIL import Image
from playback import CLIPS, card, listing, noise, outputs, play, psnr, sequence, slide, stage


def test_pure_colours_survive_in_every_format(foldreel):
    cards = {name: card(name, x, (1, 1)) for name, x in [("red", -1.25), ("lime", 0), ("blue", 1.25)]}
    names = [f"a.{extension}" for extension in [*CLIPS, "y4m"]]
    foldreel.run("render", foldreel.scene(stage(cards, duration=0.1)), *outputs(*names))
    for name in names:
        frames, _ = play(foldreel.folder / name)
        assert np.abs(frames[:, 32, [24, 64, 104], :3] - 255 * np.eye(3)).max() <= (0 if name == "a.gif" else 3), name
    for name in ("a.mp4", "a.webm"):
        video = streams(foldreel.folder / name)["video"]
        tags = [video[key] for key in ("pix_fmt", "color_range", "color_space", "color_primaries", "color_transfer")]
        assert tags == ["yuv420p", "tv", "bt709", "bt709", "iec61966-2-1"]
    mp4 = (foldreel.folder / "a.mp4").read_bytes()
    assert mp4.index(b"moov") < mp4.index(b"mdat")


def test_only_video_pads_an_odd_size(foldreel):
    scene = foldreel.scene({"size": [595, 842], "objects": {}, "background": "#808080"})
    notes = foldreel.run("render", scene, "--at", 0, *outputs("a.mp4", "a.webm", "a.png", "a.gif", "a.webp")).stderr
    assert notes.count("padded from 595x842 to 596x842") == 2
    for name in ("a.mp4", "a.webm"):
        frames, _ = play(foldreel.folder / name)
        assert frames.shape == (1, 842, 596, 4) and np.abs(frames[..., :3] - 128).max() <= 2
    assert {Image.open(foldreel.folder / name).size for name in ("a.png", "a.gif", "a.webp")} == {(595, 842)}


@pytest.mark.parametrize("count", [1, 4, 13])
def test_one_pass_gives_every_output_every_frame(foldreel, count):
    names = [f"a.{extension}" for extension in [*CLIPS, "y4m"]]
    piped = foldreel.run("render", foldreel.scene(slide(count / 30)), *outputs(*names, "a/", "-"), text=False).stdout
    truth = sequence(foldreel.folder / "a")
    assert len(truth) == count and piped == (foldreel.folder / "a.y4m").read_bytes()
    for name in names:
        frames, times = play(foldreel.folder / name)
        assert len(frames) == count and min(map(psnr, frames, truth)) > 35, name
        if (name, count) != ("a.webp", 1):
            assert times == pytest.approx(np.arange(count + 1) / 30, abs=0.0051 if name == "a.gif" else 0.001), name


def test_a_ratio_survives_as_the_rate(foldreel):
    foldreel.run("render", foldreel.scene(slide(0.2, fps="30000/1001")), *outputs("a.mp4", "a.webm", "a.y4m"))
    assert {streams(path)["video"]["avg_frame_rate"] for path in foldreel.folder.glob("a.*")} == {"30000/1001"}


def test_a_white_sheet_on_transparency_has_no_fringe_and_no_trail(foldreel):
    scene = slide(0.2, background="transparent")
    scene["objects"]["card"]["rotation"] = [0, 0, 25]
    foldreel.run("render", foldreel.scene(scene), *outputs("a/", "a.webp", "a.webm", "a.gif"))
    truth = sequence(foldreel.folder / "a")
    alpha = truth[..., 3]
    assert ((alpha > 0) & (alpha < 255)).any() and truth[alpha > 0][:, :3].min() == 255
    for name, wanted, tolerance in [("a.webp", alpha, 0), ("a.webm", alpha, 40), ("a.gif", (alpha >= 128) * 255, 0)]:
        frames, _ = play(foldreel.folder / name)
        assert np.abs(frames[..., 3] - wanted).max() <= tolerance, name
        darkening_of_a_white_page = (255 - frames[..., :3]) * frames[..., 3:] / 255
        assert darkening_of_a_white_page.max() <= 12, name


def test_the_bytes_owe_nothing_to_the_day_folder_or_cores(foldreel):
    scene = {"size": [640, 200], "duration": 0.4, "objects": {"flag": {"type": "flag"}}}
    names = outputs(*(f"out/a.{extension}" for extension in [*CLIPS, "y4m"]), "out/a/")
    first, second = foldreel.folder / "one", foldreel.folder / "another place"
    for folder in (first, second):
        folder.mkdir()
        foldreel.scene(scene, folder / "scene.json")
    os.utime(second / "scene.json", (0, 0))
    foldreel.run("render", "scene.json", *names, "--threads", 5, cwd=first)
    core = {min(os.sched_getaffinity(0))}
    elsewhere = {"TZ": "Asia/Tokyo", "FOLDREEL_SIMD": "baseline"}
    foldreel.run(
        "render", "scene.json", *names, cwd=second, env=elsewhere, preexec_fn=lambda: os.sched_setaffinity(0, core)
    )
    a, b = listing(first), listing(second)
    assert a.keys() == b.keys() and [name for name in a if a[name] != b[name]] == []


@pytest.mark.parametrize("name", ["flag", "book", "cloth"])
def test_mp4_is_as_good_as_x264_veryfast(foldreel, name):
    folder = foldreel.folder
    scene = foldreel.root / "scenes" / f"{name}.json"
    foldreel.run("render", scene, "--size", "640x360", "--frames", "30-89", *outputs("a.mp4", "a.y4m"))
    ffmpeg("-i", folder / "a.y4m", "-c:v", "libx264", "-preset", "veryfast", "-crf", 20, folder / "peer.mp4")
    truth, ours, peer = (
        np.frombuffer(ffmpeg("-i", folder / file, "-f", "rawvideo", "-"), np.uint8)
        for file in ("a.y4m", "a.mp4", "peer.mp4")
    )
    assert psnr(ours, truth) >= psnr(peer, truth) - 1
    assert (folder / "a.mp4").stat().st_size <= 1.5 * (folder / "peer.mp4").stat().st_size


def test_a_name_is_never_a_pattern_or_an_address(foldreel):
    scene = foldreel.folder / foldreel.scene(noise(foldreel.folder, 0.1))
    elsewhere = foldreel.folder / "elsewhere"
    elsewhere.mkdir()
    names = [f"Tom's 100% démo #2/a:b%d.{extension}" for extension in CLIPS] + ["pipe:1.MP4", "x" * 251 + ".GIF"]
    assert foldreel.run("render", scene, *outputs(*names, "%s/%d-{frame:2}.png"), cwd=elsewhere).stdout == ""
    assert all(play(elsewhere / name)[1][-1] == pytest.approx(0.1, abs=0.001) for name in names)
    assert sorted(path.name for path in (elsewhere / "%s").glob("*.png")) == ["%d-00.png", "%d-01.png", "%d-02.png"]


def test_only_our_own_stale_frames_are_removed(foldreel):
    folder, scene = foldreel.folder / "frames", foldreel.scene(noise(foldreel.folder, 1))
    foldreel.run("render", scene, "-o", "frames/", "--fps", 10)
    theirs = {"notes.txt": b"mine", "frame-00007.png": b"retouched", "frame-00042.png": b"not foldreel's"}
    for name, content in theirs.items():
        (folder / name).write_bytes(content)
    foldreel.run("render", scene, "-o", "frames/", "--fps", 10, "--frames", "0-1")
    assert (folder / "frame-00009.png").exists()
    foldreel.run("render", scene, "-o", "frames/", "--fps", 5)
    left = {name: content for name, content in listing(folder).items() if not name.startswith(".")}
    assert left.keys() == {*theirs, *(f"frame-{number:05}.png" for number in range(5))}
    assert theirs.items() <= left.items()


def test_a_link_is_followed_and_permissions_are_kept(foldreel):
    real, link = foldreel.folder / "real.gif", foldreel.folder / "link.gif"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to("real.gif")
    foldreel.run("render", foldreel.scene(noise(foldreel.folder, 0.1)), "-o", link)
    assert link.is_symlink() and real.read_bytes().startswith(b"GIF89a") and real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["--at", 0, "-o", "noise.png"], "would replace one of the inputs"),
        (["-o", "./link.webp"], "would replace one of the inputs"),
        (["-o", "hard.gif", "--max-size", "1MB"], "would replace one of the inputs"),
        (["-o", "{frame}.png", "--set", "background=2.png"], "would replace one of the inputs"),
        (outputs("a.gif", "./a.gif"), "twice"),
        (outputs("new/a.gif", "new/../new/a.gif"), "twice"),
        (outputs("later.gif", "dangling.gif"), "twice"),
        (outputs("-", "-"), "twice"),
        ([*outputs("new/a.gif", "a.mp4"), "--set", "background=transparent"], "write PNG, WebP, WebM or GIF"),
        (["-o", "a.avi"], "cannot tell the format"),
        (["-o", "a.png"], "can hold one frame, not 3"),
        (["-o", "{frame}.gif"], "only a .png output can hold {frame}"),
        (["-o", "{frame:x}.png"], "as {frame:N} for N digits"),
    ],
)
def test_a_refusal_touches_nothing(foldreel, arguments, message):
    folder, scene = foldreel.folder, foldreel.scene(noise(foldreel.folder, 0.1))
    (folder / "link.webp").symlink_to("noise.png")
    (folder / "dangling.gif").symlink_to("later.gif")
    os.link(folder / scene, folder / "hard.gif")
    shutil.copy(folder / "noise.png", folder / "2.png")
    before = listing(folder)
    assert message in foldreel.run("render", scene, *arguments, status=2).stderr
    assert listing(folder) == before
