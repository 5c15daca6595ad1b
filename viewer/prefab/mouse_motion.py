"""The mouse's motion, also on a desktop that does not let a program move the pointer."""

import math
from typing import Any

from ursina import application, mouse

Point = tuple[float, float]  # In Ursina's units, which are window heights from the centre.

_PROBE_PIXELS = 4


class MouseMotion:
    """Ursina warps a locked pointer to the centre, and takes its next position for the motion.

    Where the warp is ignored, that spins the view. This measures from where the pointer really was.
    """

    def __init__(self) -> None:
        self._origin: Point | None = None  # Where the pointer was said to be after the last warp.
        self._last_reading = self._last_motion = (0.0, 0.0)
        self._probing = self._warps_work = self._warps_undone = False

    def reset(self) -> None:
        """Call this on locking the mouse, which leaves the pointer wherever it is."""
        self._origin = None

    def take(self) -> Point:
        """This frame's motion, right and up."""
        velocity = mouse.velocity
        reading = velocity[0], velocity[1]
        if application.window_type != "onscreen" or not mouse.locked:
            self._origin = None
            return reading
        if self._origin is None:
            self._origin = mouse.x, mouse.y
            return 0.0, 0.0
        if mouse.moving and any(reading):
            return self._measure(reading, self._origin)
        self._warps_undone = self._warps_undone and mouse.moving  # It stayed at the centre.
        return reading

    def _measure(self, reading: Point, origin: Point) -> Point:
        """A reading that repeats is a steady hand, or a warp that seemed to work and was undone.

        Warping a little to one side tells them apart: it shifts only the steady hand's reading.
        """
        repeated = reading == self._last_reading
        if self._probing:
            self._warps_undone = repeated
        x, y = self._last_reading if self._warps_undone else origin
        motion = reading[0] - x, reading[1] - y
        if self._probing and not repeated:
            self._warps_work = math.dist(motion, self._last_motion) < 1e-6
        self._last_reading, self._last_motion = reading, motion
        self._probing = repeated and not (self._warps_work or self._warps_undone)
        self._origin = _warp_aside() if self._probing else (mouse.prev_x, mouse.prev_y)
        return motion


def _warp_aside() -> Point:
    app: Any = application.base
    window = app.win
    window.movePointer(0, window.getXSize() // 2 + _PROBE_PIXELS, window.getYSize() // 2)
    return mouse.x, mouse.y
