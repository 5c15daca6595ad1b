"""The mouse: captured for looking, or free for the panel."""

import math
import time
from typing import Any

from panda3d.core import WindowProperties

Pixel = tuple[float, float]
# Seconds. Entering or leaving full screen moves the window under the pointer, in several steps.
_RESIZE_TIME = 0.5


class Pointer:
    """Measures motion in pixels, so that sensitivity does not change with the window's size.

    A captured pointer is warped to the middle before it can reach the window's edge. Some desktops
    ignore that, even while they report it as done, so the next position has to show which it was.
    """

    def __init__(self, window: Any) -> None:
        self._window = window
        self._last: Pixel | None = None
        self._warped_from: Pixel | None = None  # until the pointer is seen again
        self._warps_work = False
        self._middle, self._settles_at = self._find_middle(), -math.inf
        self.captured = False
        # Looking with the right button held also works where a desktop refuses to capture.
        self.dragging = False

    def capture(self, captured: bool) -> None:
        self.captured = captured
        self._last = self._warped_from = None
        request = WindowProperties()
        request.setCursorHidden(captured)
        request.setMouseMode(
            WindowProperties.M_confined if captured else WindowProperties.M_absolute
        )
        self._window.requestProperties(request)

    def expect_resize(self) -> None:
        """Ignore the next moments' motion, which is the window's and not the mouse's."""
        self._settles_at, self._last = time.monotonic() + _RESIZE_TIME, None

    def take_motion(self) -> tuple[float, float]:
        """Pixels right and up since the last call, or nothing while the mouse is free."""
        pointer = self._window.getPointer(0)
        middle = self._find_middle()
        if middle != self._middle:
            self._middle = middle
            self.expect_resize()
        if not pointer.getInWindow() or time.monotonic() < self._settles_at:
            self._last = self._warped_from = None
            return 0.0, 0.0
        now = (pointer.getX(), pointer.getY())
        last, self._last = self._moved_from(now), now
        if self.captured and math.dist(now, middle) > min(middle) / 3:
            self._window.movePointer(0, *middle)
            self._last, self._warped_from = middle, now
        if last is None or not (self.captured or self.dragging):
            return 0.0, 0.0
        return now[0] - last[0], last[1] - now[1]

    def _find_middle(self) -> tuple[int, int]:
        return self._window.getXSize() // 2, self._window.getYSize() // 2

    def _moved_from(self, now: Pixel) -> Pixel | None:
        middle, before = self._last, self._warped_from
        if middle is None or before is None or now == middle:
            return self._last
        self._warped_from = None
        # A fast swipe can also end near where the warp began, but hardly on the very pixel.
        is_near_middle = math.dist(now, middle) < math.dist(now, before)
        self._warps_work = now != before and (self._warps_work or is_near_middle)
        return middle if self._warps_work else before
