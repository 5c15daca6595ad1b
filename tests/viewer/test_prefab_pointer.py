"""The view follows the mouse, and holds still when it does, whatever becomes of pointer warps."""

import json
import subprocess
import sys

import pytest
from real_window import FIRST_START, x_server

# For each kind of desktop, prints the pixels that the view turned by in each of three stretches.
GAME = """
import json
from ursina import Ursina, mouse
from surefoot.viewer.prefab import FirstPersonController

app = Ursina(size=(480, 270), development_mode=False, fullscreen=False)
for _ in range(5):
    app.step()
warp, width, height = type(mouse).position, app.win.getXSize(), app.win.getYSize()
found = {}
for desktop in ("works", "ignores", "undoes"):
    ignoring = property(warp.fget, lambda self, value: None)
    type(mouse).position = ignoring if desktop == "ignores" else warp
    x = width // 2 + 100
    app.win.movePointer(0, x, height // 2)
    player = FirstPersonController(gravity=0)

    def move(pixels, frames):
        global x
        start = player.rotation_y
        for _ in range(frames):
            x = (round(app.win.getPointer(0).getX()) if desktop == "works" else x) + pixels
            app.win.movePointer(0, x, height // 2)
            app.step()
        return (player.rotation_y - start) / 40 * height

    move(0, 6)
    found[desktop] = [move(0, 10), move(-7, 10), move(0, 10)]
    player.disable()
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def turns():
    with x_server() as display:
        environment = display | {"NUMBA_DISABLE_JIT": "1"}
        command = [sys.executable, "-c", GAME]
        output = subprocess.check_output(command, env=environment, text=True, timeout=FIRST_START)
    return json.loads(output.splitlines()[-1])


@pytest.mark.parametrize("desktop", ["works", "ignores", "undoes"])
def test_the_view_turns_as_far_as_the_mouse_moves(turns, desktop):
    assert turns[desktop] == pytest.approx([0, -70, 0], abs=0.01)
