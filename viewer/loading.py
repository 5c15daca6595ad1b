"""What the window shows while the first start compiles the controller."""

import sys
import time
from functools import cache
from typing import Any, Self

from .lettering import ACCENT, BOARD, card
from .overlay import Label, Overlay

_BAR_WIDTH = 360  # pixels
_SECONDS_A_FRAME = 0.5  # drawing more often would slow the compiler


@cache
def say_compiling() -> None:
    """Tell the terminal, once."""
    print("Compiling the controller. Only the first start does this.", file=sys.stderr)


class LoadingScreen:
    """Draws nothing unless `show_progress` is called, so a warm start does not flash it."""

    def __init__(self, app: Any) -> None:
        self._app = app
        self._overlay = Overlay(app)
        self._middle = self._overlay.anchor(0.5, 0.5)
        self._title = Label(self._middle, 44, 26, ACCENT)
        self._note = Label(self._middle, -44, 15)
        self._bar = card(0, _BAR_WIDTH, -4, 4, 0, ACCENT)
        self._next_frame = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._overlay.root.removeNode()

    def show_progress(self, fraction: float) -> None:
        if not self._title.text:
            self._appear()
        if time.monotonic() < self._next_frame:
            return
        self._bar.setSx(max(fraction, 0.01))
        self._note.show(f"{fraction:.0%}   Only the first start does this.")
        self._overlay.fit()
        self._app.step()
        self._next_frame = time.monotonic() + _SECONDS_A_FRAME

    def _appear(self) -> None:
        say_compiling()
        self._app.setBackgroundColor(0.16, 0.21, 0.30)
        self._title.show("Compiling the controller")
        track = card(-3, _BAR_WIDTH + 3, -7, 7, 3, BOARD)
        track.reparentTo(self._middle)
        track.setX(-_BAR_WIDTH / 2)
        self._bar.reparentTo(track)
