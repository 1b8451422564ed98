"""Image files look as a viewer shows them, and materials use them rightly."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

CELL = 40
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def cards(materials, sizes, background="transparent"):
    """A row of planes, each in a cell of its own, at a pixel to the metre."""
    cell, height = max(CELL, *(w for w, _ in sizes)), max(CELL, *(h for _, h in sizes))
    objects = {
        f"card{i}": {
            "type": "mesh",
            "shape": "plane",
            "size": [w, h],
            "position": [(i - len(sizes) / 2) * cell + w / 2, (height - h) / 2, 0],
            "material": {"unlit": True, **material},
        }
        for i, (material, (w, h)) in enumerate(zip(materials, sizes))
    }
    camera = {"position": [0, 0, height / 2], "target": [0, 0, 0], "fov": 90}
    return {"size": [cell * len(sizes), height], "background": background, "camera": camera, "objects": objects}


def assert_shown(foldreel, expected, tolerance):
    """`expected` maps files to upright PIL images. They are compared over grey, inside their smoothed borders."""
    sizes = [image.size for image in expected.values()]
    frame = foldreel.still(cards([{"texture": str(path)} for path in expected], sizes, "#808080"))
    cell = frame.shape[1] // len(sizes)
    for i, (path, image) in enumerate(expected.items()):
        wanted = np.asarray(Image.alpha_composite(Image.new("RGBA", image.size, "#808080"), image.convert("RGBA")))
        shown = frame[: image.height, i * cell : i * cell + image.width]
        assert np.abs(shown - wanted)[1:-1, 1:-1].max() <= tolerance, path


def sample():
    y, x = np.mgrid[:17, :33]
    return Image.fromarray(np.dstack([x * 7, y * 15, (x // 8 + y // 8) % 2 * 200, 255 - x * y // 3]).astype(np.uint8))


def png(width, height, depth, kind, data, interlaced=0):
    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(data), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def encoded(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def as_viewed(path):
    image = ImageOps.exif_transpose(Image.open(path))
    return Image.fromarray(np.round(np.asarray(image) / 257).astype(np.uint8)) if image.mode[0] == "I" else image


@pytest.mark.parametrize("extension", ["jpg", "png", "webp"])
def test_eight_exif_orientations(foldreel, extension):
    paths = [foldreel.folder / f"{orientation}.{extension}" for orientation in range(1, 9)]
    for orientation, path in enumerate(paths, 1):
        exif = Image.Exif()
        exif[0x0112] = orientation
        sample().convert("RGB").save(path, exif=exif.tobytes(), lossless=True)
    expected = {path: as_viewed(path) for path in paths}
    assert [image.width for image in expected.values()] == [33] * 4 + [17] * 4
    assert_shown(foldreel, expected, 1)


def test_every_kind_of_pixel(foldreel):
    rgba, rgb = sample(), sample().convert("RGB")
    files = {f"{mode}.png": encoded(rgba.convert(mode), "png") for mode in ("1", "L", "LA", "P", "RGB", "RGBA")}
    files |= {f"{mode}.jpg": encoded(rgb.convert(mode), "jpeg") for mode in ("L", "RGB", "CMYK")}
    files |= {
        "keyed.png": encoded(rgb.quantize(4), "png", transparency=1, bits=2),
        "progressive.jpg": encoded(rgb, "jpeg", progressive=True),
        "lossy.webp": encoded(rgba, "webp"),
        "animated.webp": encoded(rgba, "webp", save_all=True, append_images=[rgba.rotate(180)], lossless=True),
        "really-a-jpeg.PNG": encoded(rgb, "jpeg"),
        "trailing-bytes.jpg": encoded(rgb, "jpeg") + b"a phone's motion photo",
    }
    for name, data in files.items():
        (foldreel.folder / name).write_bytes(data)
    assert_shown(foldreel, {name: as_viewed(foldreel.folder / name) for name in files}, 2)


def test_sixteen_bits_and_interlacing(foldreel):
    pixels = np.asarray(sample())
    deep = (pixels.astype(int) * 257).astype(">u2")
    passes = b"".join(b"\0" + row.tobytes() for x, y, dx, dy in ADAM7 for row in pixels[y::dy, x::dx])
    (foldreel.folder / "deep.png").write_bytes(png(33, 17, 16, 6, b"".join(b"\0" + row.tobytes() for row in deep)))
    (foldreel.folder / "laced.png").write_bytes(png(33, 17, 8, 6, passes, interlaced=1))
    assert_shown(foldreel, {"deep.png": sample(), "laced.png": sample()}, 1)


@pytest.mark.parametrize("pattern", ["*.png", "*.jpg"])
def test_files_from_other_programs(foldreel, shared, pattern):
    assert_shown(foldreel, {path: as_viewed(path) for path in sorted((shared / "data/images").glob(pattern))}, 2)


@pytest.mark.parametrize(
    "data, cause",
    [
        (encoded(sample(), "png")[:-40], "cut off"),
        (encoded(sample().convert("RGB"), "jpeg")[:-40], "cut off"),
        (encoded(sample(), "webp")[:-40], "cut off"),
        (encoded(sample(), "png")[:60] + b"\xff" + encoded(sample(), "png")[61:], "damaged PNG"),
        (png(60000, 60000, 8, 6, b""), "60000x60000 pixels is over the limit"),
        (encoded(sample(), "bmp"), "not a PNG, JPEG or WebP"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"", "empty"),
    ],
    ids=["png", "jpeg", "webp", "damaged", "huge", "bmp", "lfs", "empty"],
)
def test_a_bad_file_is_named_with_its_cause(foldreel, data, cause):
    (foldreel.folder / "bad.img").write_bytes(data)
    message = foldreel.error(cards([{"texture": "bad.img"}], [(8, 8)]))
    assert "material.texture" in message and "bad.img" in message and cause in message


def test_clear_texels_leave_no_fringe_when_shrunk(foldreel):
    image = Image.new("RGBA", (400, 400), (255, 0, 255, 0))
    image.paste((255, 255, 255, 255), (95, 95, 305, 305))
    image.save(foldreel.folder / "square.png")
    frame = foldreel.still(cards([{"texture": "square.png"}], [(CELL, CELL)], "black"))
    assert frame[20, 20, 1] == 255 and np.array_equal(frame[..., 0], frame[..., 1])


def test_only_a_given_colour_tints_a_texture(foldreel):
    Image.new("RGB", (4, 4), (200, 100, 50)).save(foldreel.folder / "flat.png")
    frame = foldreel.still(cards([{"texture": "flat.png"}, {"texture": "flat.png", "color": "#0f0"}], [(40, 40)] * 2))
    assert frame[20, [20, 60], :3].tolist() == [[200, 100, 50], [0, 100, 0]]


def test_text_stands_out_from_its_ground(foldreel):
    Image.new("RGB", (4, 4), "blue").save(foldreel.folder / "blue.png")
    grounds = {"color": "navy"}, {"color": "yellow"}, {"texture": "blue.png", "text_color": "red"}
    frame = foldreel.still(cards([{"text": "I", **ground} for ground in grounds], [(100, 100)] * 3))
    assert frame[5, 50::100, :3].tolist() == [[0, 0, 128], [255, 255, 0], [0, 0, 255]]
    assert np.abs(frame[50, 50::100, :3] - [[255, 255, 255], [27, 34, 51], [255, 0, 0]]).max() <= 8


def test_built_in_designs(foldreel):
    names = "compass", "swallowtail", "tattered"
    alpha = foldreel.still(cards([{"texture": name} for name in names], [(60, 40)] * 3))[1:-1, :, 3] / 255
    assert alpha[:, 1:59].min() == 1 and alpha[19, 110] == 0 and 0.3 < alpha[:, 173:179].mean() < 0.9
    assert 'did you mean "swallowtail"' in foldreel.error(cards([{"texture": "swalowtail"}], [(8, 8)]))


def test_built_in_normal_maps_vary_the_light_about_the_same_mean(foldreel):
    maps = {}, {"normal_map": "creases"}, {"normal_map": "weave"}
    frame = foldreel.still(
        cards([{"unlit": False, "color": "#999", "specular": 0, **m} for m in maps], [(300, 300)] * 3)
    )
    plain, *rough = (frame[5:-5, x + 5 : x + 295, 0] for x in (0, 300, 600))
    for card in rough:
        assert card.std() > plain.std() + 2 and abs(card.mean() - plain.mean()) < 6
