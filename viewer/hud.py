"""Key help, notices, the crosshair and the stopwatch. None of it needs the panel."""

from collections.abc import Sequence
from typing import Any

from ..scenes.stopwatch import Run, Stopwatch
from .lettering import ACCENT, BOARD, INK, card, text_node
from .overlay import Label, Overlay

_HELP_PIXELS = 14
_NOTICE_SECONDS = 4.0


class Hud:
    def __init__(self, app: Any) -> None:
        self.overlay = Overlay(app)
        top = self.overlay.anchor(0.5, 1.0)
        self.notice = Label(top, -38, 17)
        self.stopwatch = Label(top, -82, 22, ACCENT)
        self._notice_left = 0.0
        self.hint = Label(self.overlay.anchor(0.5, 0.0), 24, 15)
        self.help = self.overlay.anchor(1.0, 0.0)

        self._crosshair = self.overlay.anchor(0.5, 0.5)
        card(-3, 3, -3, 3, 3, (0.0, 0.0, 0.0, 0.4)).reparentTo(self._crosshair)
        card(-2, 2, -2, 2, 2, INK).reparentTo(self._crosshair)

    def set_help(self, rows: Sequence[tuple[str, str]]) -> None:
        """List keys and what they do in the bottom right corner."""
        self.help.getChildren().detach()
        keys, actions = (
            text_node("\n".join(column), color, 2 * _HELP_PIXELS, centred=False)
            for column, color in zip(zip(*rows, strict=True), (ACCENT, INK), strict=True)
        )
        actions_x = -24 - round(actions.getWidth() * _HELP_PIXELS)
        keys_x = actions_x - 12 - round(keys.getWidth() * _HELP_PIXELS)
        top = 30 + round(len(rows) * _HELP_PIXELS * 1.25)
        card(keys_x - 12, -12, 12, top, 8, BOARD).reparentTo(self.help)
        for column, x in ((keys, keys_x), (actions, actions_x)):
            node = self.help.attachNewNode(column.generate())
            node.setScale(_HELP_PIXELS)
            node.setPos(x, top - 8 - _HELP_PIXELS, 0)

    def toggle_help(self) -> None:
        self.help.show() if self.help.isHidden() else self.help.hide()

    def say(self, text: str, seconds: float = _NOTICE_SECONDS) -> None:
        self.notice.show(text)
        self._notice_left = seconds

    def update(self, frame_time: float, stopwatch: Stopwatch | None) -> None:
        self.overlay.fit()
        self._notice_left -= frame_time
        if self._notice_left <= 0.0:
            self.notice.show("")
        self.stopwatch.show(stopwatch_text(stopwatch))


def stopwatch_text(stopwatch: Stopwatch | None) -> str:
    if stopwatch is None:
        return ""
    if stopwatch.current is not None:
        return f"{stopwatch.current.seconds:.1f} s"
    if stopwatch.last is None or stopwatch.best is None:
        return ""
    return f"Last {_result(stopwatch.last)}     Best {_result(stopwatch.best)}"


def _result(run: Run) -> str:
    mantles = {0: "clean", 1: "1 mantle"}.get(run.mantles, f"{run.mantles} mantles")
    return f"{run.seconds:.2f} s, {mantles}"
