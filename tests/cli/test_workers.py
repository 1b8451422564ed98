"""Batches and long clips in worker processes. --workers and --threads stand in for a large machine."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

BLANK = {"size": [32, 32], "duration": 0.1, "objects": {}}
FLAG = {"size": [96, 54], "duration": 1, "objects": {"f": {"type": "flag"}}}
# Motion, rest, a caption that comes and goes, and a cut.
STORY = {
    "size": [97, 55],
    "shots": [
        {
            "duration": 0.9,
            "objects": {"m": {"type": "mesh", "shape": "cube"}},
            "timeline": [
                {"do": "move", "position": [1, 0, 0], "for": 0.3},
                {"do": "caption", "text": "Hi", "at": 0.4, "for": 0.2},
            ],
        },
        {"duration": 0.8, "objects": {"c": {"type": "cloth", "grid": [10, 10], "pin": "top"}}},
    ],
}


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_clip_has_the_same_bytes_from_any_number_of_cores(foldreel):
    notes = []
    for cores in (1, 6):
        outputs = [f"--output={cores}/{name}" for name in ("a.mp4", "a.gif", "a.webp", "a.webm", "a.y4m", "frames/")]
        result = foldreel.run("render", foldreel.scene(STORY), "--threads", cores, *outputs)
        notes.append(result.stderr.count("note:"))
    assert len(files(foldreel.folder / "1")) > 50 and files(foldreel.folder / "1") == files(foldreel.folder / "6")
    assert notes[0] == notes[1]


def test_a_batch_has_the_same_bytes_and_goes_on_past_a_failure(foldreel):
    scenes = [foldreel.scene({**FLAG, "wind": {"seed": seed}}, f"{seed}.json") for seed in range(3)]
    scenes.insert(1, foldreel.scene({"objets": {}}, "bad.json"))
    for workers in (1, 2, 8):
        result = foldreel.run("render", *scenes, "--workers", workers, "-o", f"{workers}/{{scene}}.mp4", status=2)
        assert result.stderr.count("error:") == 1 and "bad.json:2:2" in result.stderr
    alone = files(foldreel.folder / "1")
    assert len(set(alone.values())) == 3 and alone == files(foldreel.folder / "2") == files(foldreel.folder / "8")


def test_two_scenes_of_one_name_are_refused(foldreel):
    (foldreel.folder / "other").mkdir()
    scenes = [foldreel.scene(BLANK, name) for name in ("a.json", "b.json", "other/a.json")]
    assert '"a.json" and "other/a.json" would both' in foldreel.run("render", *scenes, status=2).stderr
    assert "named twice" in foldreel.run("render", "a.json", "-o", "n/a.mp4", "-o", "./n//a.mp4", status=2).stderr
    assert "must contain {scene}" in foldreel.run("render", *scenes[:2], "-o", "a.mp4", status=2).stderr
    assert not list(foldreel.folder.rglob("*.mp4"))


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("output, victim", [("{scene}.png", "a.png"), ("{scene}-{frame}.png", "a-0.png")])
def test_no_output_replaces_another_scenes_input(foldreel, workers, output, victim):
    Image.new("RGB", (4, 4), "red").save(foldreel.folder / victim)
    before = (foldreel.folder / victim).read_bytes()
    scenes = [foldreel.scene(BLANK, "a.json"), foldreel.scene({**BLANK, "background": victim}, "b.json")]
    result = foldreel.run("render", *scenes, "--at", 0, "--workers", workers, "-o", output, status=2)
    assert f'"{victim}" would replace one of the inputs' in result.stderr
    assert (foldreel.folder / victim).read_bytes() == before
    assert (foldreel.pixels("b" + victim[1:]) == [255, 0, 0, 255]).all()


def test_a_workers_error_is_reported_once(foldreel):
    broken = {"__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}
    result = foldreel.run("render", foldreel.scene(FLAG), "--workers", 2, "--gl", "egl", env=broken, status=3)
    assert result.stderr.count("error:") == 1 and "EGL" in result.stderr
    assert list(files(foldreel.folder)) == ["scene.json"]


def group_members(group):
    """Its living processes."""
    members = set()
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        if int(fields[2]) == group and fields[0] != "Z":
            members.add(int(path.parent.name))
    return members


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def start(foldreel):
    """Starts rendering scenes of these lengths over old videos, and returns once each has frames."""
    started = []

    def begin(durations, *options):
        names = [foldreel.scene({**BLANK, "duration": length}, f"{i}.json") for i, length in enumerate(durations)]
        for i in range(len(durations)):
            (foldreel.folder / f"{i}.mp4").write_text("old")
        command = [foldreel.program, "render", *names, "-o", "{scene}.mp4", "-o", "{scene}/", *map(str, options)]
        process = subprocess.Popen(command, cwd=foldreel.folder, stderr=subprocess.PIPE, start_new_session=True)
        started.append(process)
        long = [i for i, length in enumerate(durations) if length > 1]
        wait_until(lambda: all((foldreel.folder / f"{i}/frame-00001.png").exists() for i in long))
        return process

    yield begin
    for process in started:
        process.kill()
        process.communicate()


def assert_nothing_changed(foldreel, process):
    wait_until(lambda: not group_members(process.pid))
    assert (foldreel.folder / "0.mp4").read_text() == "old"
    assert not list(foldreel.folder.rglob(".*.part"))


@pytest.mark.parametrize("cores, processes", [(2, 1), (6, 4)])
def test_how_many_processes_a_clip_gets(start, cores, processes):
    assert len(group_members(start([3600], "--threads", cores).pid)) == processes


@pytest.mark.parametrize("durations", [[3600], [3600, 3600]])
@pytest.mark.parametrize("send, number", [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)])
def test_a_signal_stops_every_process_cleanly(foldreel, start, durations, send, number):
    process = start(durations, "--workers", 4)
    send(process.pid, number)
    message = process.stderr.read().decode()
    assert process.wait() == -number and message.count("error:") == 1 and "stopped by a signal" in message
    assert_nothing_changed(foldreel, process)


def test_workers_do_not_outlive_a_killed_batch(foldreel, start):
    process = start([3600, 3600], "--workers", 4)
    process.kill()
    assert_nothing_changed(foldreel, process)


def test_a_lost_worker_fails_its_clip(foldreel, start):
    process = start([3600], "--workers", 2)
    os.kill(max(group_members(process.pid) - {process.pid}), signal.SIGKILL)
    assert b"a worker process was ended by a signal (Killed)" in process.stderr.read() and process.wait() == 3
    assert_nothing_changed(foldreel, process)


def test_a_batch_replaces_its_lost_workers(foldreel, start):
    process = start([3600, 3600, 0.1], "--workers", 2)
    for worker in group_members(process.pid) - {process.pid}:
        os.kill(worker, signal.SIGKILL)
    message = process.stderr.read().decode()
    assert process.wait() == 3 and '"0.json": a worker' in message and '"1.json": a worker' in message
    assert [(foldreel.folder / f"{i}.mp4").read_bytes() == b"old" for i in range(3)] == [True, True, False]
