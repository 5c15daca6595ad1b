"""The example game can be won, saved and loaded."""

import subprocess
import sys
from pathlib import Path

import pytest

PLAYER = Path(__file__).parents[2] / "support/play_platformer.py"


@pytest.mark.parametrize("play", ["play_to_the_end", "save_and_load"])
def test_the_platformer(play, tmp_path):
    command = [sys.executable, PLAYER, play]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert "played to the end" in done.stdout, done.stderr
