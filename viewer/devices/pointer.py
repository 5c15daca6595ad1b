"""The mouse: captured for looking, or free for the panel."""

from typing import Any

from panda3d.core import WindowProperties


class Pointer:
    """Measures motion in pixels, so that sensitivity does not change with the window's size."""

    def __init__(self, window: Any) -> None:
        self._window = window
        self._last: tuple[float, float] | None = None
        self.captured = False
        # Looking with the right button held also works where a desktop refuses to capture.
        self.dragging = False

    def capture(self, captured: bool) -> None:
        self.captured = captured
        self._last = None
        request = WindowProperties()
        request.setCursorHidden(captured)
        request.setMouseMode(
            WindowProperties.M_confined if captured else WindowProperties.M_absolute
        )
        self._window.requestProperties(request)

    def take_motion(self) -> tuple[float, float]:
        """Pixels right and up since the last call, or nothing while the mouse is free."""
        last, now = self._last, self._position()
        self._last = now
        if now is None:
            return 0.0, 0.0
        middle = (self._window.getXSize() // 2, self._window.getYSize() // 2)
        if self.captured and now != middle:
            self._window.movePointer(0, *middle)
            self._last = self._position()  # some desktops ignore the move
        if last is None or not (self.captured or self.dragging):
            return 0.0, 0.0
        return now[0] - last[0], last[1] - now[1]

    def _position(self) -> tuple[float, float] | None:
        pointer = self._window.getPointer(0)
        return (pointer.getX(), pointer.getY()) if pointer.getInWindow() else None
