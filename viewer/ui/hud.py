"""Key help, notices, the crosshair and the stopwatch. None of it needs the panel."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from ...scenes.run.stopwatch import Run, Stopwatch
from ..render.overlay import ALARM, Label, Overlay
from ..render.text import ACCENT, BOARD, INK, card, text_node

_HELP_PIXELS = 14
_NOTICE_SECONDS = 4.0
_LETTERS_A_SECOND = 15.0
_MAX_WARNINGS = 3
_MIN_ROOM = 300.0  # pixels

HelpRows = Sequence[tuple[str, str]]


class Covered(NamedTuple):
    """The pixels at each side of the window that something else is drawn on."""

    left: float = 0.0
    right: float = 0.0
    bottom: float = 0.0


class Hud:
    def __init__(self, app: Any) -> None:
        self.overlay = Overlay(app)
        # These stack from the top of the screen, each only while it has something to say.
        top = self.overlay.anchor(0.5, 1.0)
        self.status = Label(top, 0, 15, ACCENT)
        self.problem = Label(top, 0, 15, ALARM)
        self.notice = Label(top, 0, 17)
        self.stopwatch = Label(top, 0, 22, ACCENT)
        self._notice, self._notice_left = "", 0.0
        # By subject. Each stays on the screen until its cause is mended.
        self.problems: dict[str, str] = {}
        self.hint = Label(self.overlay.anchor(0.5, 0.0), 0, 15)
        self.help = self.overlay.anchor(1.0, 0.0)
        self._help_rows: HelpRows = ()
        self._help_width = 0  # pixels

        self.crosshair = self.overlay.anchor(0.5, 0.5)
        card(self.crosshair, -3, 3, -3, 3, 3, (0.0, 0.0, 0.0, 0.4))
        card(self.crosshair, -2, 2, -2, 2, 2, INK)

    def set_help(self, rows: HelpRows) -> None:
        """List keys and what they do in the bottom right corner."""
        if rows == self._help_rows:
            return
        self._help_rows, self._help_width = rows, 0
        self.help.getChildren().detach()
        if not rows:
            return
        keys, actions = (
            text_node("\n".join(column), color, 2 * _HELP_PIXELS, centred=False)
            for column, color in zip(zip(*rows, strict=True), (ACCENT, INK), strict=True)
        )
        actions_x = -24 - round(actions.getWidth() * _HELP_PIXELS)
        keys_x = actions_x - 12 - round(keys.getWidth() * _HELP_PIXELS)
        self._help_width = 12 - keys_x
        top = 30 + round(len(rows) * _HELP_PIXELS * 1.25)
        card(self.help, keys_x - 12, -12, 12, top, 8, BOARD)
        for column, x in ((keys, keys_x), (actions, actions_x)):
            node = self.help.attachNewNode(column.generate())
            node.setScale(_HELP_PIXELS)
            node.setPos(x, top - 8 - _HELP_PIXELS, 0)

    def say(self, text: str, seconds: float | None = None) -> None:
        """By default it stays for long enough to be read."""
        self._notice = text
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

    def update(
        self,
        frame_time: float,
        status: str,
        hint: str,
        stopwatch: Stopwatch | None,
        covered: Covered,
    ) -> None:
        self.overlay.fit()
        self._notice_left -= frame_time
        room = self.overlay.size[0] - covered.left - covered.right
        if room < _MIN_ROOM:
            covered, room = covered._replace(right=0.0), room + covered.right
        across, y = round((covered.left - covered.right) / 2), -12.0
        for label, text in (
            (self.status, status),
            (self.problem, "\n".join(self.problems.values())),
            (self.notice, self._notice if self._notice_left > 0.0 else ""),
            (self.stopwatch, stopwatch_text(stopwatch)),
        ):
            label.show(text, room)
            if text:
                label.root.setPos(across, round(y - 1.3 * label.root.getSy()), 0.0)
                y -= label.height + 6.0
        sides = covered.left + 2 * self._help_width
        self.hint.show(hint, self.overlay.size[0] - sides)
        self.hint.root.setPos(
            round(covered.left / 2), round(covered.bottom + self.hint.height) - 8, 0
        )
        self.help.setY(covered.bottom)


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
