"""Mesh files as they are really saved, and as they are broken."""

import base64
import io
import json
import select
import socket
import struct

import numpy as np
import pytest
from PIL import Image

POINTS = [(0, 0, 0), (2, 0, 0), (0, 3, 0), (0, 0, 4)]
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
VOLUME = 4


def lines(pattern, rows):
    return "".join(pattern.format(*row) + "\n" for row in rows)


def obj(points=POINTS):
    return (lines("v {} {} {}", points) + lines("f {} {} {}", np.add(FACES, 1))).encode()


def off(points=POINTS):
    return ("OFF\n# a comment\n4 4 0\n" + lines("{} {} {}", points) + lines("3 {} {} {}", FACES)).encode()


def text_stl(points=POINTS):
    loops = [[lines("vertex {} {} {}", [points[i] for i in face])] for face in FACES]
    return ("solid t\n" + lines("facet normal 0 0 0\nouter loop\n{}endloop\nendfacet", loops) + "endsolid t\n").encode()


def binary_stl(points=POINTS):
    records = [struct.pack("<12fH", 0, 0, 0, *np.ravel([points[i] for i in face]), 0) for face in FACES]
    return b"solid, but binary".ljust(80) + struct.pack("<I", 4) + b"".join(records)


def ply_header(form, end="\n"):
    fields = ["element vertex 4", *(f"property float {axis}" for axis in "xyz")]
    fields += ["element face 4", "property list uchar int vertex_indices"]
    return end.join(["ply", f"format {form} 1.0", *fields, "end_header", ""]).encode()


def text_ply(points=POINTS):
    return ply_header("ascii") + (lines("{} {} {}", points) + lines("3 {} {} {}", FACES)).encode()


def binary_ply(points=POINTS, order="<", end="\n"):
    body = struct.pack(order + "12f", *np.ravel(points)) + b"".join(struct.pack(order + "B3i", 3, *f) for f in FACES)
    return ply_header("binary_little_endian" if order == "<" else "binary_big_endian", end) + body


def gltf_parts(points, **primitive):
    data = struct.pack("<12f12I", *np.ravel(points), *np.ravel(FACES))
    return data, {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, **primitive}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5125, "count": 12, "type": "SCALAR"},
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteOffset": at, "byteLength": 48} for at in (0, 48)],
        "buffers": [{"byteLength": len(data)}],
    }


def data_uri(kind, data):
    return f"data:{kind};base64," + base64.b64encode(data).decode()


def gltf(points=POINTS, extras=None, **primitive):
    data, tree = gltf_parts(points, **primitive)
    tree["buffers"][0]["uri"] = data_uri("application/octet-stream", data)
    return json.dumps({**tree, **(extras or {})}).encode()


def glb(points=POINTS):
    data, tree = gltf_parts(points)
    text = json.dumps(tree).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


WRITERS = {
    "a.obj": obj,
    "a.off": off,
    "text.stl": text_stl,
    "binary.STL": binary_stl,
    "text.ply": text_ply,
    "binary.ply": binary_ply,
    "a.gltf": gltf,
    "a.glb": glb,
}


def volume(part):
    return np.linalg.det(part[0][part[2]]).sum() / 6


def scene_of(foldreel, name, data, **fields):
    (foldreel.folder / name).write_bytes(data)
    return {"size": [96, 96], "objects": {"m": {"type": "mesh", "shape": name, **fields}}}


def test_every_format_and_way_of_saving_gives_the_same_solid(foldreel):
    files = {name: write() for name, write in WRITERS.items()}
    for name in ("a.obj", "a.off", "text.stl", "text.ply", "a.gltf"):
        files["crlf-" + name] = files[name].replace(b"\n", b"\r\n")
        files["bom-" + name] = b"\xef\xbb\xbf" + files[name]
        files["unended-" + name] = files[name].rstrip()
    for name in ("a.obj", "a.off", "text.stl", "text.ply"):
        files["cr-" + name] = files[name].replace(b"\n", b"\r")
        files["spaced-" + name] = files[name].replace(b" ", b"\t ").replace(b"\n", b" \n\n  ")
        files["numbers-" + name] = WRITERS[name]([("-0", 0, 0), ("+2.", 0, 0), (0, ".3E+001", 0), (0, 0, "4e0")])
    for name in ("a.obj", "a.off"):
        files["remarks-" + name] = files[name].replace(b"\n", b" # a remark\n# and another\n")
    files["capitals.stl"] = text_stl().upper()
    files["windows-normals.stl"] = text_stl().replace(b"normal 0", b"normal -1.#IND00")
    files["weights.obj"] = obj([(x, y, f"{z} 2") for x, y, z in POINTS])
    files["alpha.obj"] = obj([(x, y, f"{z} 1 0 0 1") for x, y, z in POINTS])
    files["continued.obj"] = obj().replace(b"v 0 3 0", b"v 0 \\\n3 0").replace(b"f 1 3 2", b"f 1 3 \\\n 2")
    files["crlf-binary.ply"] = binary_ply(end="\r\n")
    files["big-endian.ply"] = binary_ply(order=">")
    files["starts-with-lf.ply"] = binary_ply([struct.unpack("<3f", b"\n" + bytes(11)), *POINTS[1:]])
    camera = b"element camera 1\nproperty float view_px\nelement vertex"
    files["camera.ply"] = binary_ply().replace(b"element vertex", camera).replace(b"_header\n", b"_header\n1234")
    files["Tom's 100% démo #2.obj"] = obj()
    objects = {f"m{i}": scene_of(foldreel, *file, fit=False)["objects"]["m"] for i, file in enumerate(files.items())}
    parts = foldreel.geometry({"objects": objects})
    found = {name: round(volume(parts[f"m{i}"]), 9) for i, name in enumerate(files)}
    assert found == dict.fromkeys(files, VOLUME)


def test_fit_centres_and_scales(foldreel):
    points = foldreel.geometry(scene_of(foldreel, "a.obj", obj()))["m"][0]
    assert list(points.max(axis=0)) == list(-points.min(axis=0)) == [0.25, 0.375, 0.5]


@pytest.mark.parametrize(
    "name, up, top", [("a.obj", "z", 4), ("a.obj", "auto", 3), ("text.stl", "auto", 4), ("text.stl", "y", 3)]
)
def test_a_file_can_have_z_up(foldreel, name, up, top):
    part = foldreel.geometry(scene_of(foldreel, name, WRITERS[name](), fit=False, up=up))["m"]
    assert part[0][:, 1].max() == top and volume(part) == pytest.approx(VOLUME)


@pytest.mark.parametrize("name", WRITERS)
def test_a_broken_file_is_named_with_its_fault(foldreel, name):
    whole = WRITERS[name]()
    cut = whole[: -40 if name == "text.stl" else -3]
    for data, fault in [(cut, "cut off"), (WRITERS[name]([(float("nan"), 0, 0), *POINTS[1:]]), "NaN")]:
        message = foldreel.error(scene_of(foldreel, name, data))
        assert name in message and fault in message and "objects.m.shape" in message
    assert name in foldreel.error(scene_of(foldreel, name, whole[: len(whole) // 3]))


@pytest.mark.parametrize(
    "name, data, fault",
    [
        ("a.obj", b"", "empty"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nl 1 2\n", "no triangles"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "no triangles"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 2 1 0\nf 1 2 9\n", "damaged"),
        ("a.stl", b"solid t\nendsolid t\n", "no triangles"),
        ("a.ply", text_ply().replace(b"face 4", b"face 0"), "no triangles"),
        ("a.ply", text_ply().replace(b"3 1 2 3", b"3 1 2 7"), "damaged"),
        ("a.off", off().replace(b"3 1 2 3", b"3 1 2 7"), "face 4"),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ("a.gltf", obj(), "not a glTF"),
        ("a.obj", obj().replace(b"0 0 4", b"0 0 -1.#IND"), "NaN"),
        ("a.obj", obj().replace(b"v 0 3 0", b"v 0 3"), "vertex 3"),
        ("a.gltf", gltf(extras={"nodes": [{"children": [i + 1]} for i in range(50000)] + [{"mesh": 0}]}), "500 levels"),
        ("a.gltf", gltf(extras={"nodes": [{"children": [i + 1] * 2} for i in range(40)] + [{"mesh": 0}]}), "a tree"),
        ("a.gltf", gltf()[:-1] + b', "extras": ' + b"[" * 200000 + b"]" * 200000 + b"}", "nested"),
        ("a.gltf", gltf(extras={"extensionsRequired": ["EXT_meshopt_compression"]}), "without compression"),
        ("a.gltf", gltf(extras={"buffers": [{"uri": "gone.bin", "byteLength": 96}]}), "gone.bin"),
        ("a.fbx", obj(), "OBJ, STL, PLY"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_useless_file_is_named_with_its_fault(foldreel, name, data, fault):
    message = foldreel.error(scene_of(foldreel, name, data))
    assert name in message and fault in message


def middle_colour(foldreel, scene, at=0):
    camera = {"position": [2, 2, 2], "target": [-0.1, -0.1, -0.15]}
    return list(foldreel.still({**scene, "camera": camera}, at=at)[48, 48, :3])


def green_png():
    stream = io.BytesIO()
    Image.new("RGB", (4, 4), (0, 200, 0)).save(stream, "PNG")
    return stream.getvalue()


def test_files_keep_their_colours_and_textures_unless_overruled(foldreel):
    def colour(name, data, **material):
        return middle_colour(foldreel, scene_of(foldreel, name, data, material={"unlit": True, **material}))

    (foldreel.folder / "green.png").write_bytes(green_png())
    (foldreel.folder / "a.mtl").write_text("newmtl red\nKd 1 0 0\nnewmtl leaf\nmap_Kd C:\\maps\\green.png\n")
    red = b"mtllib a.mtl\nusemtl red\n" + obj()
    leaf = b"mtllib a.mtl\nusemtl leaf\nvt 0 0\n" + obj()[:-8] + b"f 2/1 3/1 4/1\n"
    leaf = leaf.replace(b"f 1 3 2\nf 1 2 4\nf 1 4 3\n", b"")
    half_blue = {"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0.5, 1]}}]}
    embedded = {
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": data_uri("image/png", green_png())}],
    }
    textured = gltf(extras=embedded, material=0, attributes={"POSITION": 0, "TEXCOORD_0": 2})
    assert colour("a.obj", red) == [255, 0, 0]
    assert colour("a.obj", red, color="yellow") == [255, 255, 0]
    assert colour("a.obj", leaf) == colour("a.gltf", textured) == [0, 200, 0]
    assert colour("a.gltf", gltf(extras=half_blue, material=0)) == [0, 0, 188]
    assert colour("a.obj", obj()) == colour("a.gltf", gltf()) == colour("a.stl", binary_stl()) == [0xE9, 0xA1, 0x5B]

    painted = [(x, y, f"{z} 0 0 255") for x, y, z in POINTS]
    channels = b"".join(b"property uchar %s\n" % name for name in (b"red", b"green", b"blue"))
    assert colour("a.ply", text_ply(painted).replace(b"element face", channels + b"element face")) == [0, 0, 255]
    assert colour("a.obj", obj(painted)) == colour("a.off", b"C" + off(painted)) == [0, 0, 255]
    mapped = text_ply([(x, y, f"{z} 0 0") for x, y, z in POINTS])
    mapped = mapped.replace(b"element face", b"property float s\nproperty float t\nelement face")
    assert colour("a.ply", mapped.replace(b"element v", b"comment TextureFile green.png \nelement v")) == [0, 200, 0]
    assert colour("a.stl", binary_stl()[:-2] + struct.pack("<H", 0x8000 | 31 << 5)) == [0, 255, 0]

    # A texture blends linearly into the next shape's colour, on both sides of the middle.
    scene = scene_of(foldreel, "a.gltf", textured, material={"unlit": True})
    scene["timeline"] = [{"do": "morph", "shape": "cube", "color": "#c80000", "ease": "linear"}]
    for t in (0.25, 0.75):
        assert middle_colour(foldreel, scene, at=t) == pytest.approx([200 * t, 200 * (1 - t), 0], abs=2)


def test_a_companion_is_an_input_that_no_output_replaces(foldreel):
    (foldreel.folder / "green.png").write_bytes(green_png())
    (foldreel.folder / "a.mtl").write_text("newmtl leaf\nmap_Kd green.png\n")
    scene = foldreel.scene(scene_of(foldreel, "a.obj", b"mtllib a.mtl\nusemtl leaf\n" + obj()))
    foldreel.run("render", scene, "--at", 0, "-o", "green.png", status=2)
    assert (foldreel.folder / "green.png").read_bytes() == green_png()


def test_a_mesh_file_opens_no_network_address(foldreel):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        (foldreel.folder / "a.mtl").write_text(f"newmtl leaf\nmap_Kd {url}.png\n")
        for library in ("a", url):
            scene = scene_of(foldreel, "a.obj", f"mtllib {library}.mtl\nusemtl leaf\n".encode() + obj())
            foldreel.run("validate", foldreel.scene(scene))
        remote = gltf(extras={"buffers": [{"uri": url + ".bin", "byteLength": 96}]})
        assert "a.bin" in foldreel.error(scene_of(foldreel, "a.gltf", remote))
        assert select.select([server], [], [], 0)[0] == []


def test_every_sample_mesh_loads_and_morphs(foldreel, shared):
    paths = [p for p in (shared / "data" / "meshes").iterdir() if p.suffix not in (".md", ".bin", ".mtl", ".png")]
    objects = {p.name.replace(".", "-"): {"type": "mesh", "shape": str(p)} for p in paths}
    timeline = [{"do": "morph", "object": name, "shape": "tetrahedron", "at": 0} for name in objects]
    start, middle = (foldreel.geometry({"objects": objects, "timeline": timeline}, at=at) for at in (0, 0.5))
    ways = np.random.default_rng(1).normal(size=(3, 40))
    tetrahedron = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) / 2
    assert len(paths) == 27
    for name in objects:
        expected = ((start[name][0] @ ways).max(axis=0) + (tetrahedron @ ways).max(axis=0)) / 2
        assert (middle[name][0] @ ways).max(axis=0) == pytest.approx(expected, abs=1e-9), name
