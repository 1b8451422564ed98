"""Past a limit in docs/limits.md the refusal is quick and names the field; below it, work grows with the job."""

import json
import os
import resource
import socket
import struct
import zlib
from pathlib import Path

import pytest
from conftest import PROGRAM

MEGABYTES = 600
CPU_SECONDS = 10
SANITIZED = b"__sanitizer" in Path(PROGRAM).read_bytes()  # Then it maps terabytes, and is several times as slow.
MESH = {"type": "mesh"}


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS * (10 if SANITIZED else 1),) * 2)
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (MEGABYTES << 20,) * 2)


def validate(foldreel, scene, *options, files=None, status=2):
    for name, content in {"scene.json": scene, **(files or {})}.items():
        text = content if isinstance(content, (str, bytes)) else json.dumps(content)
        (foldreel.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return foldreel.run("validate", "scene.json", *options, status=status, preexec_fn=cap).stderr


def one(kind, timeline=(), **fields):
    return {"objects": {"o": {"type": kind, **fields}}, "timeline": list(timeline)}


def many(count, thing):
    return {"objects": {f"o{i}": thing for i in range(count)}}


def doubling(link):
    return {"vars": {"v0": "ab", **{f"v{i + 1}": link(f"v{i}") for i in range(40)}}}


def nested_shots(depth):
    return {"shots": [nested_shots(depth - 1)]} if depth else {}


SCENES = {
    "frame size": ({"size": [8193, 100]}, "size.0", "8192"),
    "duration": ({"duration": 1e9}, "duration", "86400"),
    "sum of actions": ({"timeline": [{"do": "wait", "for": 50000}] * 2}, "timeline.1", "86400"),
    "sum of shots": ({"shots": [{"duration": 50000}] * 2}, "would last", "24 hours"),
    "slow motion": ({"duration": 100, "slow_motion": [{"speed": 0.001}]}, "would last", "24 hours"),
    "frame rate": ({"fps": 1e6}, "fps", "1000"),
    "frame ratio": ({"fps": "2000000/2"}, "fps", "1000"),
    "frames": ({"fps": 1000, "duration": 10001}, "fps", "10000000"),
    "objects": (many(1001, MESH), "objects", "1000"),
    "actions": ({"timeline": [{}] * 100001}, "timeline", "100000"),
    "views": ({"views": [{}] * 17}, "views", "16"),
    "shots": ({"shots": [{}] * 2001}, "shots", "2000"),
    "nested shots": (nested_shots(17), "shots.0", "16 deep"),
    "overlays": ({"overlays": [{}] * 101}, "overlays", "100"),
    "holds": ({"holds": [{}] * 1001}, "holds", "1000"),
    "text": ({"title": "a" * 20001}, "title", "20000"),
    "nesting": ('{"vars": ' + "[" * 100000, "scene.json:1:", "64"),
    "values": ('{"vars": [' + "0," * 2000001 + "]}", "scene.json:1:", "2000000"),
    "variable loop": ({"vars": {"a": "$b", "b": ["$a"]}}, "vars.", "defined by itself"),
    "variable chain": ({"vars": {f"v{i}": f"$v{i + 1}" for i in range(200)}}, "vars.v", "128"),
    "doubling text": (doubling(lambda name: f"${{{name}}}" * 2), "vars.v", "32 MB"),
    "doubling lists": (doubling(lambda name: [f"${name}"] * 2), "vars.v", "2000000"),
    "scene-file loop": ({"shots": ["scene.json"]}, "shots.0", "includes itself"),
    "patches": (one("flag", patches=201), "objects.o.patches", "200"),
    "cells": (one("flag", patches=200, samples=11), "objects.o.samples", "4000000"),
    "grid": (one("cloth", grid=[513, 2]), "objects.o.grid", "512"),
    "particles": (many(16, {"type": "cloth", "grid": 512}), ".grid", "4000000"),
    "pages": (one("book", pages=20001), "objects.o.pages", "20000"),
    "drags": (one("book", [{"do": "drag", "path": [[1, 0], [0, 0]], "for": 3601}]), "timeline.0", "3600"),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_past_a_limit_is_refused(foldreel, name):
    scene, field, limit = SCENES[name]
    message = validate(foldreel, scene)
    assert field in message and limit in message


def png_header(width, height):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(99))) + chunk(b"IEND")


def fold_file(faces):
    return {"vertices_coords": [[0, 0], [1, 0], [0, 1]], "faces_vertices": faces}


FILES = {
    "wide.png": (png_header(65536, 1), {"background": "wide.png"}, "background", "65535"),
    "big.png": (png_header(15000, 15000), one("flag", material={"texture": "big.png"}), ".texture", "210 megapixels"),
    "faces.fold": (fold_file([[0, 1, 2]] * 16385), one("origami", file="faces.fold"), "faces_vertices", "16384"),
    "corners.fold": (fold_file([[0, 1, 2] * 86]), one("origami", file="corners.fold"), "faces_vertices.0", "256"),
    "back.json": ({"shots": ["./scene.json"]}, {"shots": ["back.json"]}, "shots.0", "includes itself"),
    "wide.json": ({"shots": [{}] * 1500}, {"shots": ["wide.json"] * 1500}, "shots.", "2000 shots"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(foldreel, name):
    content, scene, field, limit = FILES[name]
    message = validate(foldreel, scene, files={name: content})
    assert field in message and limit in message


@pytest.mark.parametrize(
    "name, start, size, scene, field, limit",
    [
        ("a.stl", bytes(80) + struct.pack("<I", 5000001), 84 + 50 * 5000001, one("mesh", shape="a.stl"), "", "5000000"),
        ("a.obj", b"v 0 0 0\n", 1025 << 20, one("mesh", shape="a.obj"), "objects.o.shape", "1024 MB"),
        ("a.png", png_header(1, 1), 513 << 20, {"background": "a.png"}, "background", "512 MB"),
        ("a.json", b"{}", 33 << 20, {"shots": ["a.json"]}, "shots.0", "32 MB"),
    ],
    ids=["triangles", "mesh bytes", "image bytes", "scene bytes"],
)
def test_a_huge_file_is_refused(foldreel, name, start, size, scene, field, limit):
    with open(foldreel.folder / name, "wb") as file:
        file.write(start)
        file.truncate(size)
    message = validate(foldreel, scene)
    assert name in message and field in message and limit in message


def test_options_meet_the_same_limits(foldreel):
    assert "8192" in validate(foldreel, {}, "--set", "size=[9000,9000]")
    assert "1000 overrides" in validate(foldreel, {}, *["--set", "duration=1"] * 1001)
    assert "8192" in foldreel.run("render", "scene.json", "--size", "9" * 30 + "x9", status=2, preexec_fn=cap).stderr


def naming(path):
    """A scene for each field that takes a file."""
    return [
        {"background": path},
        {"audio": path},
        {"title": "a", "font": path},
        {"shots": [path]},
        {"overlays": [{"image": path}]},
        one("flag", material={"texture": path}),
        one("book", pages=path),
        one("mesh", shape=path),
        one("origami", file=path),
    ]


def refuse_to_render(foldreel, scene):
    options = ["--size", "16x16", "--frames", 0, "-o", "out.mp4"]
    foldreel.run("render", foldreel.scene(scene), *options, status=2, preexec_fn=cap, timeout=120)


def test_no_field_opens_a_network_address(foldreel):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.mp3"
        (foldreel.folder / "a.m3u8").write_text(
            f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n"
        )
        for scene in [*naming(url), {"audio": "a.m3u8"}]:
            refuse_to_render(foldreel, scene)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_no_field_waits_on_a_pipe(foldreel):
    os.mkfifo(foldreel.folder / "pipe.obj")
    for scene in naming("pipe.obj"):
        refuse_to_render(foldreel, scene)


def steps(count, **action):
    return [{"for": 0.01, **action}] * count


def marks(count):
    return [{"do": "mark", "name": f"m{i}"} for i in range(count)]


# Each is large enough to run into the cap if its work grew with the square of its size.
LARGE = {
    "sets": lambda: one("mesh", steps(40000, do="set", scale=2)),
    "orbits": lambda: one("mesh", steps(12000, do="orbit", angle=3)),
    "marks in a shot": lambda: {"shots": [{"timeline": marks(90000)}]},
    "variables": lambda: {"vars": {f"v{i}": f"$v{i // 2 - 1}" if i > 1 else 1 for i in range(60000)}},
    "objects": lambda: many(1000, MESH),
    "shots": lambda: {"shots": [one("mesh", marks(20))] * 2000},
}


@pytest.mark.parametrize("name", LARGE)
def test_a_large_scene_fits_under_the_cap(foldreel, name):
    assert validate(foldreel, LARGE[name](), status=0) == ""
