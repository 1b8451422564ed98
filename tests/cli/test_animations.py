"""GIF, WebP and WebM for a README: timing, held frames, the palette, and fitting a size."""

import os
import subprocess

import numpy as np
import pytest
from media import ffmpeg
from PIL import Image
from playback import CLIPS, card, listing, noise, outputs, play, psnr, sequence, slide, stage

GRADIENT = {"colors": ["#102040", "#ff8020", "#f0f0ff"], "angle": 100}


@pytest.mark.parametrize("fps, frames", [(30, 90), (50, 150), (60, 90), (120, 120), ("24000/1001", 72)])
def test_delays_add_up_and_none_is_one_that_browsers_stretch(foldreel, fps, frames):
    foldreel.run("render", foldreel.scene(slide(3, fps=fps, size=[64, 32])), *outputs("a.gif", "a.webp"))
    gif, webp = (play(foldreel.folder / name)[1] for name in ("a.gif", "a.webp"))
    assert gif[-1] == 3 and len(gif) == frames + 1 and np.diff(gif).min() > 0.0199
    assert webp[-1] == (3.003 if fps == "24000/1001" else 3) and np.diff(webp).min() > 0.0109
    assert [Image.open(foldreel.folder / name).info["loop"] for name in ("a.gif", "a.webp")] == [0, 0]


@pytest.mark.parametrize("count, delays", [(1, [2]), (3, [3, 2]), (5, [3, 5])])
def test_a_fast_gif_ends_without_a_short_delay(foldreel, count, delays):
    scene = foldreel.scene(noise(foldreel.folder, 1))
    foldreel.run("render", scene, "--fps", 60, "--frames", f"1-{count}", "-o", "a.gif")
    assert np.diff(play(foldreel.folder / "a.gif")[1] * 100) == pytest.approx(delays)


def test_held_frames_are_merged(foldreel):
    scene = slide(0.2, duration=3)
    scene["timeline"].insert(0, {"do": "wait", "for": 1})
    foldreel.run("render", foldreel.scene(scene), *outputs("a.gif", "a.webp", "a.webm", "a/"))
    truth = sequence(foldreel.folder / "a")
    for name, most in [("a.gif", 7), ("a.webp", 7), ("a.webm", 16)]:
        frames, times = play(foldreel.folder / name)
        assert len(frames) <= most and times[-1] == pytest.approx(3, abs=0.001), name
        shown = frames[np.searchsorted(times, (np.arange(90) + 0.5) / 30) - 1]
        assert min(map(psnr, shown, truth)) > 35, name


def test_a_hold_longer_than_one_delay_keeps_its_length(foldreel):
    scene = {"size": [16, 16], "objects": {}, "fps": "1/100", "duration": 20000}
    foldreel.run("render", foldreel.scene(scene), *outputs("a.gif", "a.webp"))
    for name in ("a.gif", "a.webp"):
        frames, times = play(foldreel.folder / name)
        assert times[-1] == 20000 and np.abs(frames - frames[0]).max() <= 2


def test_a_gif_keeps_still_pixels_small_labels_and_gradients(foldreel):
    folder, scene = foldreel.folder, slide(1, size=[320, 160], background=GRADIENT)
    noise(folder, 1)
    scene["objects"]["card"]["material"]["texture"] = "noise.png"
    scene["objects"]["label"] = card("#00c000", size=(0.06, 0.06), position=[0, 0.8, 0])
    foldreel.run("render", foldreel.scene(scene), *outputs("a.gif", "a/"))
    truth, (frames, _) = sequence(folder / "a"), play(folder / "a.gif")
    still = (truth[1:] == truth[:-1]).all(axis=3)
    assert (frames[1:] == frames[:-1])[still].all()
    assert (frames[:, 16, 160, :3] == [0, 192, 0]).all()

    def from_afar(picture):
        return picture[112:, :, :3].reshape(12, 4, 80, 4, 3).mean(axis=(1, 3))

    assert np.abs(from_afar(frames[0]) - from_afar(truth[0])).mean() < 1.2
    with Image.open(folder / "a.gif") as gif:
        gif.seek(5)
        left, top, right, bottom = gif.dispose_extent
    assert right - left < 64 and bottom - top < 56


def test_a_gif_is_no_larger_than_ffmpegs_and_as_true(foldreel):
    folder = foldreel.folder
    scene = {"size": [320, 180], "duration": 1, "objects": {"flag": {"type": "flag"}}}
    foldreel.run("render", foldreel.scene(scene), *outputs("a.gif", "a/"))
    palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
    ffmpeg("-framerate", 30, "-i", folder / "a/frame-%05d.png", "-vf", palette, folder / "peer.gif")
    truth = sequence(folder / "a")
    assert (folder / "a.gif").stat().st_size <= (folder / "peer.gif").stat().st_size
    assert psnr(play(folder / "a.gif")[0], truth) > psnr(play(folder / "peer.gif")[0], truth) - 1.5


def test_a_transparent_clip_may_be_covered_for_a_while(foldreel):
    move = {"do": "move", "position": [12, 0, 0], "for": 0.2, "ease": "linear"}
    scene = stage({"card": card("red", -12, (14, 4))}, background="transparent", timeline=[move], duration=0.3)
    foldreel.run("render", foldreel.scene(scene), *outputs("a.gif", "a.webp"))
    for name in ("a.gif", "a.webp"):
        cover = play(foldreel.folder / name)[0][..., 3].mean(axis=(1, 2)) / 255
        assert cover == pytest.approx([0, 0.25, 1, 0.25, 0], abs=0.01), name


def test_a_webp_leaves_still_blocks_alone_and_sharpens_a_hold(foldreel):
    scene = slide(0.3, size=[256, 128], duration=1, background=GRADIENT)
    scene["objects"]["label"] = card("#00c000", size=(0.3, 0.3), position=[0, 0.8, 0])
    foldreel.run("render", foldreel.scene(scene), *outputs("a.webp", "a/"))
    truth, (frames, _) = sequence(foldreel.folder / "a"), play(foldreel.folder / "a.webp")
    assert (frames[:, :32] == frames[0, :32]).all() and frames[..., 3].min() == 255
    assert psnr(frames[-1, 32:], truth[-1, 32:]) > psnr(frames[-2, 32:], truth[len(frames) - 2, 32:]) + 1


def test_one_frame_is_a_still_webp(foldreel):
    foldreel.run("render", foldreel.scene(slide(1)), "--at", 0.5, *outputs("a.webp", "a.png"))
    assert b"ANIM" not in (foldreel.folder / "a.webp").read_bytes()
    assert psnr(foldreel.pixels("a.webp"), foldreel.pixels("a.png")) > 40


def test_a_three_page_pdf_is_a_small_clip(foldreel, shared):
    pdf = shared / "data/pdf/GeoTopo-komprimiert.pdf"
    foldreel.run("book", pdf, "--set", "objects.book.range=9-11", "--size", "800x450", *outputs("a.gif", "a.webp"))
    assert (foldreel.folder / "a.gif").stat().st_size < 5e6 and (foldreel.folder / "a.webp").stat().st_size < 1e6


def test_memory_does_not_grow_with_length(foldreel):
    def kilobytes(repeats):
        scene = noise(foldreel.folder, 1, (128, 96))
        fades = [{**scene["timeline"][0], "at": second} for second in range(repeats)]
        name = foldreel.scene({**scene, "duration": repeats, "timeline": fades})
        command = [foldreel.program, "render", name, *outputs("a.gif", "a.webp", "a.webm"), "--max-size", "1GB"]
        recycling = {**os.environ, "ASAN_OPTIONS": "quarantine_size_mb=0:thread_local_quarantine_size_kb=0"}
        with subprocess.Popen(command, cwd=foldreel.folder, env=recycling, stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss

    assert kilobytes(12) - kilobytes(2) < 6000  # The extra frames alone are 14,700 KB.


def test_max_size_fits_each_output_and_keeps_its_length_and_size(foldreel):
    folder, scene = foldreel.folder, foldreel.scene(noise(foldreel.folder, 1))
    names = [f"a.{extension}" for extension in CLIPS]
    foldreel.run("render", scene, *outputs(*names, "a/"))
    free, truth = listing(folder), sequence(folder / "a")
    assert "note" not in foldreel.run("render", scene, *outputs(*names), "--max-size", "1.5 mib").stderr
    assert listing(folder) == free
    for name in names:
        budget = len(free[name]) * 6 // 10
        assert "quality was lowered" in foldreel.run("render", scene, "-o", name, "--max-size", budget).stderr
        frames, times = play(folder / name)
        assert budget / 2 < (folder / name).stat().st_size <= budget
        assert times[-1] == pytest.approx(1, abs=0.001) and frames.shape[1:3] == (64, 96)
        shown = truth[np.round(times[:-1] * 30).astype(int)]
        assert psnr(frames[..., :3].mean(axis=3), shown[..., :3].mean(axis=3)) > 20, name
    assert listing(folder).keys() == free.keys()


@pytest.mark.parametrize("extension", CLIPS)
def test_max_size_says_what_would_fit(foldreel, extension):
    arguments = ["render", foldreel.scene(noise(foldreel.folder, 0.3)), "-o", f"new/a.{extension}", "--max-size"]
    before = listing(foldreel.folder)
    message = foldreel.run(*arguments, "200B", status=2).stderr
    assert "cannot fit in 200 B" in message and listing(foldreel.folder) == before
    foldreel.run(*arguments, message.split("it takes ")[1].split(";")[0])


def test_max_size_refuses_what_it_cannot_do(foldreel):
    arguments = ["render", foldreel.scene({"objects": {}}), "--max-size"]
    for size in ("", "MB", "0", "-5MB", "5 apples", "1,5MB", "nan", "1e30GB"):
        assert "--max-size takes a size" in foldreel.run(*arguments, size, status=2).stderr
    assert "PNG cannot be fitted" in foldreel.run(*arguments, "5MB", "-o", "a/", status=2).stderr
    assert "cannot go with --shard" in foldreel.run(*arguments, "5MB", "--shard", "1/2", status=2).stderr
