"""Small scenes for the outputs' tests, and outputs as players show them."""

from fractions import Fraction

import numpy as np
from media import ffmpeg, probe, streams
from PIL import Image, ImageSequence

CLIPS = ["mp4", "webm", "gif", "webp"]


def outputs(*names):
    return [word for name in names for word in ("-o", name)]


def card(color, x=0, size=(0.6, 0.6), **more):
    material = {"color": color, "unlit": True}
    return {"type": "mesh", "shape": "plane", "size": list(size), "position": [x, 0, 0], "material": material, **more}


def stage(objects, **more):
    """The plane z = 0 shows y from -1 to 1."""
    camera = {"position": [0, 0, 4], "target": [0, 0, 0], "fov": float(np.degrees(2 * np.arctan(1 / 4)))}
    return {"size": [128, 64], "camera": camera, "objects": objects, **more}


def slide(seconds, **more):
    """A white card that moves in every frame."""
    move = {"do": "move", "object": "card", "position": [1.5, 0, 0], "for": seconds, "ease": "linear"}
    return stage({"card": card("white", -1.5)}, **{"duration": seconds, "timeline": [move], **more})


def noise(folder, seconds, size=(96, 64)):
    """Coloured noise that fades in and out: hard to compress, and quick to draw."""
    pixels = np.random.default_rng(1).integers(0, 256, (size[1], size[0], 3), np.uint8)
    Image.fromarray(pixels).save(folder / "noise.png")
    fade = {"do": "overlay", "image": "noise.png", "place": "center", "height": 1, "for": seconds, "fade": seconds / 2}
    return {"size": list(size), "duration": seconds, "objects": {}, "timeline": [fade]}


def play(path):
    """Each frame as rows x columns x RGBA, and the time in seconds at which each starts and the last ends."""
    if path.suffix in (".gif", ".webp"):
        frames, delays = [], [0]
        with Image.open(path) as animation:
            for frame in ImageSequence.Iterator(animation):
                frames.append(np.asarray(frame.convert("RGBA")))
                delays.append(frame.info["duration"])
        return np.array(frames, int), np.cumsum(delays) / 1000
    stream = streams(path)["video"]
    decoder = ["-c:v", "libvpx-vp9"] if path.suffix == ".webm" else []  # FFmpeg's own drops the alpha.
    convert = "scale=in_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=rgba"
    raw = ffmpeg(*decoder, "-i", f"file:{path}", "-vf", convert, "-fps_mode", "passthrough", "-f", "rawvideo", "-")
    found = probe(path, "-show_entries", "packet=pts:format=duration")
    starts = sorted(float(packet["pts"] * Fraction(stream["time_base"])) for packet in found["packets"])
    frames = np.frombuffer(raw, np.uint8).reshape(-1, stream["height"], stream["width"], 4)
    return frames.astype(int), np.array([*starts, float(found["format"]["duration"])])


def sequence(folder):
    return np.array([np.asarray(Image.open(path).convert("RGBA")) for path in sorted(folder.glob("*.png"))], int)


def psnr(a, b):
    return 10 * np.log10(255**2 / max(np.mean((np.asarray(a, float) - b) ** 2), 1e-9))


def listing(folder):
    """Every file's bytes, and every folder, hidden ones too."""
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}
