"""What reaches the screen. One process renders every picture, as there is one Ursina a process."""

import subprocess
import sys
from pathlib import Path


def test_the_lab_draws_what_is_switched_on():
    script = Path(__file__).parents[2] / "support" / "lab_stage.py"
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    assert run.stdout.split() == ["stages", "boards", "mantle", "ghosts", "destroy"]
