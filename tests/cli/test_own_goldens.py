"""The bundled scenes look as they did. After an intended change, run `scripts/check-goldens --update`."""

import os
import subprocess

from conftest import PROGRAM, ROOT


def test_the_bundled_scenes_match_their_goldens(tmp_path):
    command = [ROOT / "scripts" / "check-goldens", "--report", tmp_path]
    environment = {**os.environ, "FOLDREEL": os.path.abspath(PROGRAM)}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, f"{result.stderr}See {tmp_path}/index.html"
