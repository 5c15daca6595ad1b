"""What reaches the screen. One process renders every picture, as there is one Ursina a process."""

import json
import subprocess
import sys

import lab_stage
import pytest


@pytest.fixture(scope="module")
def outcomes():
    command = [sys.executable, lab_stage.__file__]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.parametrize("check", [check.__name__ for check in lab_stage.CHECKS])
def test_the_picture(outcomes, check):
    assert outcomes[check] == "passed", outcomes[check]
