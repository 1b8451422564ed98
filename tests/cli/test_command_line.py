"""Help, mistakes, frame counts, paths, progress, signals, watching and doctor."""

import json
import os
import pty
import re
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest
from PIL import Image

TINY = {"size": [16, 16], "background": "red", "duration": 0.2}
ENDLESS = {"size": [64, 36], "duration": 20000, "objects": {"m": {"type": "mesh", "shape": "cube"}}}


def probe(path):
    entries = ["-show_entries", "stream=nb_read_frames,r_frame_rate", "-of", "json"]
    command = ["ffprobe", "-v", "error", "-count_frames", *entries, f"file:{path}"]
    stream = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["streams"][0]
    return int(stream["nb_read_frames"]), stream["r_frame_rate"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.03)


@contextmanager
def running(foldreel, *arguments, **options):
    process = subprocess.Popen([foldreel.program, *arguments], cwd=foldreel.folder, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def test_every_command_has_help_and_the_manual_has_its_options(foldreel):
    manual = (foldreel.root / "docs/command-line.md").read_text()
    commands = re.findall(r"^  (\w+)  ", foldreel.run("--help").stdout, re.M)
    assert {"render", "validate", "export", "check", "join", "sheet", "doctor", "new", "schema"} <= set(commands)
    for command in commands:
        text = foldreel.run(command, "--help").stdout
        assert text.startswith(f"Usage: foldreel {command}") and text == foldreel.run("help", command).stdout
        assert f"foldreel {command}" in manual
        assert [option for option in re.findall(r"^.{6}(--[\w-]+)", text, re.M) if option not in manual] == []
    assert re.fullmatch(r"foldreel \d+\.\d+\.\d+\n", foldreel.run("--version").stdout)


@pytest.mark.parametrize(
    "line, advice",
    [
        ("", "Usage:"),
        ("rendr scene.json", 'did you mean "render"?'),
        ("scene.json", '"foldreel render scene.json"'),
        ("render", "usage: foldreel render SCENE"),
        ("render scene.json --szie=8x8", 'did you mean "--size"?'),
        ("render scene.json -output a.mp4", "two dashes"),
        ("render scene.json --size", "needs a value"),
        ("render scene.json --size 720p", "WIDTHxHEIGHT"),
        ("render scene.json --quality high", "draft, normal or best"),
        ("render scene.json --threads 0", "from 1 to"),
        ("render scene.json --at 3 -o a.png", "runs from 0 to 0.2 s"),
        ("export scene.json -o scene.json", "would replace"),
    ],
)
def test_a_mistake_gets_advice_and_writes_nothing(foldreel, tmp_path, line, advice):
    foldreel.scene(TINY)
    result = foldreel.run(*line.split(), status=2)
    assert advice in result.stderr and result.stdout == "" and os.listdir(tmp_path) == ["scene.json"]


def test_validate_goes_on_past_a_bad_scene(foldreel):
    result = foldreel.run("validate", foldreel.scene({"sise": 1}, "bad.json"), foldreel.scene(TINY), status=2)
    assert result.stderr.startswith("bad.json:2:2: error:") and result.stdout.startswith("scene.json: ok, 16x16")


@pytest.mark.parametrize(
    "duration, fps, expected",
    [
        *[(count / 30, 30, (count, "30/1")) for count in (1, 4, 13)],
        (4.1, 30, (123, "30/1")),
        (8.3, 30, (249, "30/1")),
        (1.001, "30000/1001", (30, "30000/1001")),
        (1.001, 29.97, (30, "30000/1001")),
    ],
)
def test_a_video_has_the_frames_and_rate_asked_for(foldreel, tmp_path, duration, fps, expected):
    foldreel.run("render", foldreel.scene({**TINY, "duration": duration}), "--fps", fps)
    assert probe(tmp_path / "scene.mp4") == expected


def test_odd_paths_work_from_another_folder(foldreel, tmp_path):
    folder = tmp_path / "Tom's 100% démo #2"
    folder.mkdir()
    Image.new("RGB", (4, 4), "blue").save(folder / "%d é.png")
    scene = foldreel.scene({**TINY, "background": "%d é.png"}, f"{folder.name}/-%s.json")
    foldreel.run("render", scene, "-o", f"{folder.name}/a:b.mp4", "-o", "http:/%d/{scene}-{frame}.png")
    assert probe(folder / "a:b.mp4")[0] == 6 and list(foldreel.pixels("http:/%d/-%s-5.png")[0, 0]) == [0, 0, 255, 255]
    foldreel.run("render", "--", "-%s.json", cwd=folder)
    assert probe(folder / "-%s.mp4")[0] == 6


def test_a_log_gets_a_few_plain_lines_and_quiet_gets_none(foldreel):
    result = foldreel.run("render", foldreel.scene({**TINY, "duration": 60}), "-o", "a.y4m")
    assert re.fullmatch(r"(scene: +\d+% [ -~]+\n){0,5}scene: 1800 frames in [\d.]+ s; wrote a.y4m\n", result.stderr)
    quiet = foldreel.run("render", foldreel.scene(TINY), "-q")
    assert result.stdout == quiet.stdout == quiet.stderr == ""


def test_a_terminal_gets_a_bar_with_the_time_left(foldreel):
    ours, theirs = pty.openpty()
    with running(foldreel, "render", foldreel.scene(ENDLESS), stderr=theirs, env={**os.environ, "TERM": "xterm"}):
        os.close(theirs)
        shown = b""
        while b"left\x1b[K\r" not in shown:
            shown += os.read(ours, 1000)
    os.close(ours)
    assert re.search(rb"scene \[\.+\] +0% \d+/600000, \d+:\d\d left", shown) and b"\n" not in shown


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_is_reported_once_and_keeps_the_old_file(foldreel, tmp_path, number):
    (tmp_path / "scene.mp4").write_text("old")
    options = {"stderr": subprocess.PIPE, "text": True, "preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
    with running(foldreel, "render", foldreel.scene(ENDLESS), **options) as process:
        wait_until(lambda: len(os.listdir(tmp_path)) > 2)
        process.send_signal(number)
        assert process.stderr.read().count("stopped by a signal") == 1 and process.wait() == -number
    assert sorted(os.listdir(tmp_path)) == ["scene.json", "scene.mp4"] and (tmp_path / "scene.mp4").read_text() == "old"


def test_watch_follows_the_scene_and_its_files_through_errors(foldreel, tmp_path):
    log = tmp_path / "log"

    def shows(colour):
        wait_until(lambda: (tmp_path / "a.png").exists() and list(foldreel.pixels("a.png")[0, 0, :3]) == colour)

    arguments = ["render", foldreel.scene(TINY), "--watch", "--at", "0", "-o", "a.png"]
    with log.open("w") as stream, running(foldreel, *arguments, stderr=stream) as process:
        shows([255, 0, 0])
        (tmp_path / "scene.json").write_text("{ half typed")
        wait_until(lambda: "scene.json:1:" in log.read_text())
        foldreel.scene({**TINY, "background": "later.png"})
        wait_until(lambda: "later.png" in log.read_text())
        for colour in ([0, 0, 255], [0, 255, 0]):
            Image.new("RGB", (4, 4), tuple(colour)).save(tmp_path / "saving.png")
            (tmp_path / "saving.png").replace(tmp_path / "later.png")
            shows(colour)
        assert process.poll() is None
    assert process.returncode == -signal.SIGTERM


def test_watch_drops_a_render_that_has_gone_stale(foldreel, tmp_path):
    with running(foldreel, "render", foldreel.scene(ENDLESS), "--watch", stderr=subprocess.DEVNULL):
        wait_until(lambda: len(os.listdir(tmp_path)) > 1)
        foldreel.scene(TINY)
        wait_until((tmp_path / "scene.mp4").exists)
    assert probe(tmp_path / "scene.mp4")[0] == 6 and sorted(os.listdir(tmp_path)) == ["scene.json", "scene.mp4"]


def test_doctor_passes_here(foldreel):
    report = foldreel.run("doctor").stdout
    assert "llvmpipe" in report and "libx264" in report and "DejaVu" in report and "MISSING" not in report


def test_doctor_names_the_package_of_each_broken_library(foldreel, tmp_path):
    libraries = re.findall(r"^ok +(lib\S+\.so\.\d+)", foldreel.run("doctor").stdout, re.M)
    for library in ["libOSMesa.so.8", "libEGL.so.1", *libraries]:
        (tmp_path / library).touch()
    report = foldreel.run("doctor", env={"LD_LIBRARY_PATH": str(tmp_path)}, status=3).stdout
    assert "libosmesa6" in report and "libegl1" in report
    if libraries and os.path.exists("/var/lib/dpkg"):
        query = ["dpkg", "-S", *(f"*/{library}" for library in libraries)]
        owners = subprocess.run(query, capture_output=True, text=True).stdout
        for library in libraries:
            package = re.search(rf"MISSING +{re.escape(library)} +install (\S+)", report)[1]
            assert re.search(rf"^{re.escape(package)}(t64)?:.*/{re.escape(library)}$", owners, re.M)
