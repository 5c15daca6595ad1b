"""Each example runs, and does what it says."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def run(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("example", "player"), [("lift_and_ledge.py", "climb"), ("voxel_sandbox.py", "dig_and_build")]
)
def test_a_game_can_be_played(example, player):
    assert "played to the end" in run(
        ROOT / "tests/support/play_example.py", EXAMPLES / example, player
    )


def test_the_small_game_is_25_lines():
    assert len((EXAMPLES / "lift_and_ledge.py").read_text(encoding="utf-8").splitlines()) <= 25


def test_the_script_with_no_window_crosses_the_gap():
    output = run(EXAMPLES / "no_window.py")
    assert "jumped" in output and "Standing on the platform, 1.01 m up." in output
