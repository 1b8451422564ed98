"""The sound track, heard through ffmpeg and compared with the formula that it was made from."""

import numpy as np
import pytest
from media import RATE, ffmpeg, frame_hashes, heard, packets, streams, sweep_error, write_sweep

# Being a millisecond out of step makes an error of over 0.5.
CODEC_ERROR = 0.08


def render(foldreel, audio, *options, output="out.mp4", status=0, **fields):
    scene = {"size": [32, 32], "duration": 2, "audio": audio, "objects": {}, **fields}
    result = foldreel.run("render", foldreel.scene(scene), "-o", output, *options, status=status)
    return result.stderr if status else foldreel.folder / output


@pytest.fixture
def tone(tmp_path):
    write_sweep(tmp_path / "tone.wav", 3)
    return tmp_path / "tone.wav"


@pytest.mark.parametrize("output, codec", [("out.mp4", "aac"), ("out.webm", "opus")])
def test_a_long_sound_is_in_step_and_is_cut(foldreel, tone, output, codec):
    video = render(foldreel, tone.name, output=output)
    assert streams(video)["audio"]["codec_name"] == codec
    assert float(streams(video)["video"]["start_time"]) == 0
    sound = heard(video)
    assert 2 <= len(sound) / RATE < 2.03
    assert sweep_error(sound, 0.05, 1.95) < CODEC_ERROR
    assert render(foldreel, tone.name, "--threads", 1, output=f"again-{output}").read_bytes() == video.read_bytes()


def test_a_short_sound_does_not_cut_the_picture(foldreel):
    write_sweep(foldreel.folder / "short.wav", 0.5)
    video = render(foldreel, "short.wav")
    assert len(frame_hashes(video)) == 60
    assert [float(stream["duration"]) for stream in streams(video).values()] == [2, 2]
    sound = heard(video)
    assert sweep_error(sound, 0.05, 0.45) < CODEC_ERROR
    assert np.abs(sound[round(0.6 * RATE) :]).max() < 1e-3


@pytest.mark.parametrize(
    "name, channels, options",
    [
        ("a.mp3", 2, ["-b:a", "128k", "-af", "pan=stereo|c0=c0|c1=c0"]),
        ("a.m4a", 1, []),
        ("a.flac", 1, ["-ar", 96000, "-sample_fmt", "s32"]),
        ("a.ogg", 1, ["-q", 6]),
        ("a.opus", 1, []),
        ("Tom's 100% démo #2 a:b.wav", 1, ["-ar", 8000, "-c:a", "pcm_u8"]),
        ("surround.wav", 2, ["-af", "pan=5.1|c0=c0|c1=c0|c2=c0|c4=c0|c5=c0", "-c:a", "pcm_f32le"]),
        ("film.mp4", 1, ["-f", "lavfi", "-i", "color=s=16x16:d=3"]),
    ],
)
def test_usual_formats_and_rates(foldreel, tone, name, channels, options):
    ffmpeg("-i", tone, *options, f"file:{foldreel.folder / name}")
    video = render(foldreel, name)
    assert streams(video)["audio"]["channels"] == channels
    assert sweep_error(heard(video), 0.05, 1.95) < CODEC_ERROR


def test_recordings_joined_end_to_end_both_play(foldreel, tone):
    halves = [ffmpeg("-i", tone, "-t", 1, *options, "-f", "mp3", "-") for options in ([], ["-ar", 22050, "-ac", 2])]
    (foldreel.folder / "both.mp3").write_bytes(b"".join(halves))
    sound = heard(render(foldreel, "both.mp3"))
    assert sound[RATE // 2 :][:4800].std() > 0.3 and sound[3 * RATE // 2 :][:4800].std() > 0.2


def test_frame_ranges_take_their_own_sound(foldreel, tone):
    sound = heard(render(foldreel, tone.name, "--frames", "15-29,45-59"))
    assert sweep_error(sound, 0.05, 0.45, source=0.55) < CODEC_ERROR
    assert sweep_error(sound, 0.55, 0.95, source=1.55) < CODEC_ERROR


def test_frames_of_no_whole_number_of_samples_do_not_drift(foldreel):
    write_sweep(foldreel.folder / "long.wav", 11)
    video = render(foldreel, "long.wav", fps=29.97, duration=10.01)
    assert sweep_error(heard(video), 9.5, 9.95) < CODEC_ERROR
    assert float(streams(video)["audio"]["duration"]) == pytest.approx(10.01, abs=1e-3)


def damaged_aac(tone, count=20):
    """With that many packets spoilt, from 0.4 s on."""
    path = tone.with_suffix(".m4a")
    ffmpeg("-i", tone, path)
    data = bytearray(path.read_bytes())
    for packet in packets(path, "a")[18 : 18 + count]:
        place, size = int(packet["pos"]), int(packet["size"])
        data[place : place + size] = bytes(size)
    return data


def test_one_bad_packet_leaves_the_rest_in_step(foldreel, tone):
    (foldreel.folder / "scratched.m4a").write_bytes(damaged_aac(tone, 1))
    assert sweep_error(heard(render(foldreel, "scratched.m4a")), 0.6, 1.95) < CODEC_ERROR


def half_flac(tone):
    ffmpeg("-i", tone, tone.with_suffix(".flac"))
    data = tone.with_suffix(".flac").read_bytes()
    return data[: len(data) // 2]


@pytest.mark.parametrize(
    "make, cause",
    [
        (lambda tone: b"", "is not a sound file"),
        (lambda tone: b"ffconcat version 1.0\nfile tone.wav\n", "is not a sound file"),
        (lambda tone: tone.read_bytes()[:44], "holds no sound"),
        (lambda tone: ffmpeg("-f", "lavfi", "-i", "color=s=16x16:d=0.1", "-f", "matroska", "-"), "no sound track"),
        (damaged_aac, "is damaged at about 0."),
        (half_flac, "is cut short"),
    ],
)
def test_a_broken_file_is_refused_before_any_frame(foldreel, tone, make, cause):
    (foldreel.folder / "broken.wav").write_bytes(make(tone))
    message = render(foldreel, "broken.wav", "-o", "out.mp4", output="frames/", status=2)
    assert cause in message and '"broken.wav"' in message
    assert not list(foldreel.folder.glob("frames/*")) and not (foldreel.folder / "out.mp4").exists()
    assert cause in foldreel.error("scene.json")


def test_the_sound_is_not_replaced(foldreel, tone):
    ffmpeg("-i", tone, foldreel.folder / "out.mp4")
    assert "would replace one of the inputs" in render(foldreel, "out.mp4", status=2)
