"""ffmpeg and ffprobe as oracles for video and sound."""

import json
import subprocess
import wave

import numpy as np

RATE = 48000


def ffmpeg(*arguments):
    result = subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *map(str, arguments)], capture_output=True)
    assert result.returncode == 0 and not result.stderr, result.stderr
    return result.stdout


def probe(path, *arguments):
    command = ["ffprobe", "-v", "error", "-of", "json", *arguments, f"file:{path}"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def streams(path):
    return {stream["codec_type"]: stream for stream in probe(path, "-show_streams")["streams"]}


def packets(path, kind):
    return probe(path, "-select_streams", kind, "-show_packets", "-show_data_hash", "md5")["packets"]


def frame_hashes(path):
    lines = ffmpeg("-i", f"file:{path}", "-an", "-fps_mode", "passthrough", "-f", "framemd5", "-").decode().splitlines()
    return [line.split()[-1] for line in lines if not line.startswith("#")]


def heard(path):
    """The first channel as it is played, from time 0."""
    mix = "pan=mono|c0=c0,aresample=async=1:min_hard_comp=0.002:first_pts=0"
    samples = ffmpeg("-copyts", "-i", f"file:{path}", "-af", mix, "-ar", RATE, "-f", "f32le", "-")
    return np.frombuffer(samples, np.float32)


def sweep(times):
    """A rising tone, which matches itself at one offset alone."""
    return 0.5 * np.sin(2 * np.pi * (200 * times + 150 * times**2))


def write_sweep(path, seconds, rate=44100, channels=1):
    samples = np.round(sweep(np.arange(round(seconds * rate)) / rate) * 32767).astype("<i2")
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(np.repeat(samples, channels).tobytes())


def sweep_error(sound, start, end, source=None):
    """The largest difference, between two times, from the sweep as it is from `source` seconds on."""
    part = sound[round(start * RATE) : round(end * RATE)]
    assert len(part) == round(end * RATE) - round(start * RATE)
    return np.abs(part - sweep((start if source is None else source) + np.arange(len(part)) / RATE)).max()
