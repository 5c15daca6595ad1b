"""The view turns by what the mouse moved, whatever the desktop does with pointer warps."""

from types import SimpleNamespace

import pytest

from surefoot.viewer.devices.pointer import Pointer


class Desktop:
    """One that pretends reports a warp as done, until the next motion shows otherwise."""

    def __init__(self, manner):
        self.manner = manner
        self.true = self.reported = (500, 340)

    def move(self, right, down):
        self.true = self.reported = (self.true[0] + right, self.true[1] + down)

    def movePointer(self, _, x, y):
        if self.manner == "obeys":
            self.true = (x, y)
        if self.manner != "ignores":
            self.reported = (x, y)

    def getPointer(self, _):
        x, y = self.reported
        return SimpleNamespace(getX=lambda: x, getY=lambda: y, getInWindow=lambda: True)

    def getXSize(self):
        return 800

    def getYSize(self):
        return 600

    def requestProperties(self, _):
        pass


def captured(manner):
    desktop = Desktop(manner)
    pointer = Pointer(desktop)
    pointer.capture(True)
    assert pointer.take_motion() == (0, 0)
    return desktop, pointer


@pytest.mark.parametrize("manner", ["obeys", "ignores", "pretends"])
def test_motion_is_what_the_hand_did(manner):
    desktop, pointer = captured(manner)
    for right, down in [(0, 0)] * 5 + [(7, -2)] * 30 + [(0, 0)] * 5 + [(-9, 3)] * 60 + [(0, 0)] * 5:
        desktop.move(right, down)
        assert pointer.take_motion() == (right, -down)
        assert pointer.take_motion() == (0, 0)


def test_a_fast_swipe_is_not_taken_for_an_ignored_warp():
    desktop, pointer = captured("obeys")
    for right in (2, 150, 160, 155, 170, 20):
        desktop.move(right, 0)
        assert pointer.take_motion() == (right, 0)


def test_a_change_of_the_windows_size_does_not_turn_the_view():
    desktop, pointer = captured("obeys")
    desktop.getXSize = lambda: 1920
    desktop.move(560, 240)
    assert pointer.take_motion() == (0, 0)
