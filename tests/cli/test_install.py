"""What `make install` puts in place."""

import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def prefix(foldreel):
    build = Path(foldreel.program).parent
    settings = [f"BUILD={build}", f"DESTDIR={foldreel.folder}/a stage", "PREFIX=/opt/x"]
    subprocess.run(["make", "-s", "--old-file", foldreel.program, "install", *settings], cwd=foldreel.root, check=True)
    return foldreel.folder / "a stage/opt/x"


def test_the_program_runs_from_anywhere_in_an_empty_environment(foldreel, prefix):
    command = ["render", prefix / "share/doc/foldreel/scenes/book.json", "--size", "160x90", "--at", "1", "-o", "a.png"]
    result = subprocess.run([prefix / "bin/foldreel", *command], cwd=foldreel.folder, env={}, capture_output=True)
    assert b"Failed" not in result.stderr and foldreel.pixels("a.png").std(axis=(0, 1)).max() > 20


def test_the_manual_page_has_each_commands_options(prefix):
    page = (prefix / "share/man/man1/foldreel.1").read_text()
    assert ".SS foldreel join PART" in page and ".B \\-\\-shard I/N\nOnly part" in page
    assert ".B \\-\\-update\nWrite" in page


@pytest.mark.parametrize(
    "line,offered",
    [("re", "render"), ("check --up", "--update"), ("render --quality b", "best"), ("new o", "origami")],
)
def test_completion(foldreel, line, offered):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _foldreel "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
    words = [foldreel.root / "packaging/foldreel.bash", foldreel.program, *line.split()]
    assert subprocess.check_output(["bash", "-c", script, *words], text=True).split() == [offered]
