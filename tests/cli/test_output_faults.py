"""Writes that fail, and signals, at each stage of each format: the old file stays whole and nothing is left over."""

import fcntl
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from playback import CLIPS, listing, noise, outputs

FILES = [[f"a.{extension}"] for extension in [*CLIPS, "y4m"]]
FILES += [["a.png", "--at", "0.2"], ["a.webp", "--at", "0.2"], ["a.mp4", "--max-size", "6KB"]]
NAMES = [f"a.{extension}" for extension in [*CLIPS, "y4m"]]


def file_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def write_old(folder, names):
    for name in names:
        (folder / name).write_bytes(b"old")
    return listing(folder)


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None
        time.sleep(0.002)


def aside_sizes(folder):
    return [path.stat().st_size for path in folder.glob(".*.part")]


@pytest.mark.parametrize("output", FILES, ids=" ".join)
def test_a_file_size_limit_at_the_start_middle_and_last_byte(foldreel, output):
    arguments = ["render", foldreel.scene(noise(foldreel.folder, 0.5)), "-o", *output]
    foldreel.run(*arguments)
    size = (foldreel.folder / output[0]).stat().st_size
    before = write_old(foldreel.folder, output[:1])
    for limit in (0, size // 2, size - 1):
        message = foldreel.run(*arguments, status=3, preexec_fn=file_limit(limit)).stderr
        assert f'cannot write "{output[0]}": File too large' in message
        assert listing(foldreel.folder) == before


@pytest.mark.parametrize("output", FILES, ids=" ".join)
def test_a_device_that_is_full_at_the_last_step(foldreel, output):
    scene = foldreel.scene(noise(foldreel.folder, 0.3))
    (foldreel.folder / output[0]).symlink_to("/dev/full")
    before = listing(foldreel.folder)
    assert "No space left on device" in foldreel.run("render", scene, "-o", *output, status=3).stderr
    assert listing(foldreel.folder) == before and (foldreel.folder / output[0]).is_symlink()


@pytest.fixture
def small_disk(tmp_path):
    """A disk of 512 KB, mounted where only a process of our own, and we through it, can see it."""
    (tmp_path / "disk").mkdir()
    command = ["unshare", "-rm", "sh", "-c", "mount -t tmpfs -o size=512k none disk && cd disk && echo && read _"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system does not let a user mount a disk")
        yield Path(f"/proc/{holder.pid}/cwd")


def test_a_disk_that_fills_sooner_and_later(foldreel, small_disk):
    scene = foldreel.folder / foldreel.scene(noise(foldreel.folder, 0.4))
    for extension in CLIPS:
        name, free = f"a.{extension}", 0
        while True:
            write_old(small_disk, [name, "ballast"])
            room = os.statvfs(small_disk)
            (small_disk / "ballast").write_bytes(bytes((room.f_bavail + 1 - free) * room.f_bsize))
            before = listing(small_disk)
            result = subprocess.run(
                [foldreel.program, "render", scene, "-o", name], cwd=small_disk, capture_output=True
            )
            if result.returncode == 0:
                break
            assert result.returncode == 3 and b"No space left on device" in result.stderr, result.stderr.decode()
            assert listing(small_disk) == before
            free = 2 * free + 1
        assert free > 0
        (small_disk / name).unlink()


def test_when_one_output_fails_none_is_replaced(foldreel):
    scene = foldreel.scene(noise(foldreel.folder, 0.5))
    foldreel.run("render", scene, "-o", "a.y4m")
    limit = file_limit((foldreel.folder / "a.y4m").stat().st_size - 1)
    before = write_old(foldreel.folder, NAMES)
    foldreel.run("render", scene, *outputs("a.mp4", "new/er/a.webp", "a.y4m"), status=3, preexec_fn=limit)
    assert listing(foldreel.folder) == before


def test_a_failed_sequence_leaves_whole_frames(foldreel):
    arguments = ["render", foldreel.scene(noise(foldreel.folder, 0.5)), "-o", "frames/"]
    foldreel.run(*arguments)
    before = listing(foldreel.folder)
    largest = max(path.stat().st_size for path in foldreel.folder.glob("frames/*.png"))
    for limit in (0, largest - 1):
        assert "File too large" in foldreel.run(*arguments, status=3, preexec_fn=file_limit(limit)).stderr
        assert listing(foldreel.folder) == before


def test_a_place_that_cannot_be_written_is_named(foldreel):
    scene = foldreel.scene(noise(foldreel.folder, 0.1))
    (foldreel.folder / "folder.gif").mkdir()
    for name, cause in [("folder.gif", "Is a directory"), ("noise.png/a.webp", "Not a directory")]:
        assert f'cannot write "{name}": {cause}' in foldreel.run("render", scene, "-o", name, status=3).stderr


def check_stopped(foldreel, process, number, before):
    assert process.wait() == -number
    after = listing(foldreel.folder)
    if number == signal.SIGKILL:
        assert all(name.startswith(".") for name in after.keys() - before.keys())
        assert before.items() <= after.items()
    else:
        assert after == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("stage", ["drawing", "written"])
def test_a_signal_while_a_full_pipe_holds_the_run_back(foldreel, number, stage):
    """Three tiny frames stay in the stream's buffer, so they meet the pipe only after the other outputs are whole."""
    scene = noise(foldreel.folder, 10) if stage == "drawing" else noise(foldreel.folder, 0.1, (16, 16))
    arguments = ["render", foldreel.scene(scene), *outputs(*NAMES)]
    before = write_old(foldreel.folder, NAMES)
    reader, writer = os.pipe()
    os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ) if stage == "written" else 0))
    with subprocess.Popen([foldreel.program, *arguments, "-o", "-"], cwd=foldreel.folder, stdout=writer) as process:
        os.close(writer)
        started = len(NAMES) if stage == "written" else 1
        wait_until(lambda: sum(map(bool, aside_sizes(foldreel.folder))) >= started, process)
        process.send_signal(number)
        with open(reader, "rb") as pipe:
            pipe.read()
        check_stopped(foldreel, process, number, before)
    if number == signal.SIGKILL:
        foldreel.run(*arguments, "--at", 0)
        assert listing(foldreel.folder).keys() == before.keys()


@pytest.mark.parametrize("options", [[], ["--max-size", "1MB"]], ids=["plain", "fitted"])
def test_a_signal_in_a_gifs_second_pass(foldreel, options):
    scene = foldreel.scene(noise(foldreel.folder, 4, (320, 240)))
    before = write_old(foldreel.folder, ["a.gif"])
    with subprocess.Popen([foldreel.program, "render", scene, "-o", "a.gif", *options], cwd=foldreel.folder) as process:
        wait_until(lambda: any(aside_sizes(foldreel.folder)), process)
        process.send_signal(signal.SIGTERM)
        check_stopped(foldreel, process, signal.SIGTERM, before)
