"""What the window shows while the controller compiles or a large level loads."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, ClassVar

from ..render.label import Label
from ..render.overlay import Overlay
from ..render.text import ACCENT, BOARD, card

_BAR_WIDTH = 360  # points
_READING_SHARE = 0.7  # of a scene's progress bar. The rest is making it ready to draw.
_SECONDS_A_FRAME = 0.4  # drawing more often would slow the work


class LoadingScreen(AbstractContextManager["LoadingScreen"]):
    """Appears only once the work has taken `patience` seconds, so that quick work never flashes it.

    `open_app` is called then. Within a frame of the playground, Panda3D's tasks cannot be run.
    """

    _in_front: ClassVar[Overlay | None] = None  # Loading a level may itself have to wait.

    def __init__(
        self,
        open_app: Callable[[], Any],
        title: str,
        note: str = "",
        *,
        patience: float = _SECONDS_A_FRAME,
        within_frame: bool = False,
    ) -> None:
        self._open_app, self._within_frame = open_app, within_frame
        self._title, self._note = title, note
        self._overlay: Overlay | None = None
        self._next_frame = time.monotonic() + patience

    def __exit__(self, *_: object) -> None:
        if self._overlay is not None:
            self._overlay.root.removeNode()
            LoadingScreen._in_front = self._behind
            if self._behind is not None:
                self._behind.root.unstash()

    def show_reading(self, share: float) -> None:
        self.show_progress(_READING_SHARE * share)

    def show_building(self, share: float) -> None:
        self.show_progress(_READING_SHARE + (1.0 - _READING_SHARE) * share)

    def show_progress(self, fraction: float) -> None:
        if time.monotonic() < self._next_frame:
            return
        began = time.monotonic()
        app = self._open_app()
        self._overlay = self._overlay or self._appear(app)
        self._bar.setSx(max(fraction, 0.01))
        self._percentage.show(f"{fraction:.0%}   {self._note}".strip())
        self._overlay.fit()
        if self._within_frame:
            app.graphicsEngine.renderFrame()
            if app.win.isClosed():  # No task is running that would notice.
                app.userExit()
        else:
            app.step()
        app.graphicsEngine.flipFrame()  # or the picture would wait for the next one
        now = time.monotonic()
        # Where the old level is slow to draw, leave most of the time for loading the new one.
        self._next_frame = now + max(_SECONDS_A_FRAME, 2 * (now - began) * self._within_frame)

    def _appear(self, app: Any) -> Overlay:
        if not self._within_frame:
            app.setBackgroundColor(0.16, 0.21, 0.30)
        overlay = Overlay(app)
        self._behind, LoadingScreen._in_front = LoadingScreen._in_front, overlay
        if self._behind is not None:
            self._behind.root.stash()
        middle = overlay.middle
        Label(middle, 44, 26, ACCENT).show(self._title)
        self._percentage = Label(middle, -44, 15)
        track = card(middle, -3, _BAR_WIDTH + 3, -7, 7, 3, BOARD)
        track.setX(-_BAR_WIDTH / 2)
        self._bar = card(track, 0, _BAR_WIDTH, -4, 4, 0, ACCENT)
        return overlay
