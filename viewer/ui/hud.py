"""Key help, notices, the crosshair and the stopwatch. None of it needs the panel."""

import sys
from collections.abc import Sequence
from typing import Any

from panda3d.core import NodePath

from ...scenes.run.stopwatch import Run, Stopwatch
from ..render.label import ALARM
from ..render.overlay import Overlay
from ..render.text import ACCENT, BOARD, INK, card, write

_HELP_SIZE = 14
_NOTICE_SECONDS = 4.0
_LETTERS_A_SECOND = 15.0
_MAX_WARNINGS = 3

HelpRows = Sequence[tuple[str, str]]


class Hud:
    def __init__(self, app: Any) -> None:
        self.overlay = overlay = Overlay(app)
        self.status = overlay.add_label(15, ACCENT, at_top=True)
        self.banner = overlay.add_label(17, ACCENT, at_top=True)
        self.problem = overlay.add_label(15, ALARM, at_top=True)
        self.notice = overlay.add_label(17, at_top=True)
        self.stopwatch = overlay.add_label(22, ACCENT, at_top=True)
        self.hint = overlay.add_label(15, at_top=False)
        self.readout = overlay.add_label(15, at_top=False)
        self._notice, self._notice_left = "", 0.0
        # By subject. Each stays on the screen until its cause is mended.
        self.problems: dict[str, str] = {}
        self._help_rows: HelpRows = ()

        self.crosshair = overlay.middle.attachNewNode("crosshair")
        card(self.crosshair, -3, 3, -3, 3, 3, (0.0, 0.0, 0.0, 0.4))
        card(self.crosshair, -2, 2, -2, 2, 2, INK)

    def set_help(self, rows: HelpRows) -> None:
        """List keys and what they do in the bottom right corner."""
        if rows == self._help_rows:
            return
        self._help_rows, board = rows, self.overlay.corner
        board.root.getChildren().detach()
        board.width = board.height = 0.0
        if not rows:
            return
        words, x = NodePath("words"), 12
        for column, color in zip(zip(*rows, strict=True), (ACCENT, INK), strict=True):
            text = write(words, "\n".join(column), x, -8 - _HELP_SIZE, _HELP_SIZE, color)
            x += round(text.getWidth() * _HELP_SIZE) + 12
        board.width, board.height = x, 18 + round(len(rows) * _HELP_SIZE * 1.25)
        card(board.root, 0, board.width, -board.height, 0, 8, BOARD)
        words.reparentTo(board.root)

    def say(self, text: str, seconds: float | None = None, *, also: bool = False) -> None:
        """By default it stays for long enough to be read. With `also`, the last notice stays."""
        self._notice = text = f"{self._notice}\n{text}" if also else text
        self._notice_left = seconds or max(_NOTICE_SECONDS, len(text) / _LETTERS_A_SECOND)

    def warn(self, headline: str, warnings: Sequence[str]) -> None:
        """Say the headline and the first few warnings. The terminal gets them all."""
        for warning in warnings:
            print(f"surefoot: warning: {warning}", file=sys.stderr)
        more = len(warnings) - _MAX_WARNINGS
        rest = [f"There are {more} more warnings in the terminal."] if more > 0 else []
        self.say("\n".join((headline, *warnings[:_MAX_WARNINGS], *rest)))

    def report(self, subject: str, problem: str | None) -> None:
        """Show a problem, here and in the terminal, or with None take it away."""
        if problem is None:
            self.problems.pop(subject, None)
        elif problem != self.problems.get(subject):
            self.problems[subject] = problem
            print(f"surefoot: {problem}", file=sys.stderr)

    def update(self, frame_time: float, stopwatch: Stopwatch | None) -> None:
        self._notice_left -= frame_time
        self.problem.show("\n".join(self.problems.values()))
        self.notice.show(self._notice if self._notice_left > 0.0 else "")
        self.stopwatch.show(stopwatch_text(stopwatch))
        self.overlay.fit()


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
