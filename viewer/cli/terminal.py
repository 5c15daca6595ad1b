"""What the commands say while they work. It all goes to standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from ..errors import UsageError

_QUIET_SECONDS = 1.0  # Work that is done by then shows no progress.
_LOGGED_STEP = 0.1  # A log gets a line for each such share; a terminal's one line is rewritten.


@contextmanager
def announce_compiling() -> Iterator[None]:
    """Explain the wait if Numba starts to compile. A mistake in a file does not wait for that."""
    from numba.core import event

    class Announcer(event.Listener):
        said = False

        def on_start(self, event: Any) -> None:
            if not self.said:
                print("Compiling the controller. Only the first start does this.", file=sys.stderr)
            self.said = True

        def on_end(self, event: Any) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield


class ProgressLine(AbstractContextManager["ProgressLine"]):
    def __init__(self, label: str) -> None:
        self._label = label
        self._start: float | None = None
        self._shown = -1.0
        self._on_terminal = sys.stderr.isatty()

    def __exit__(self, *_: object) -> None:
        if self._on_terminal and self._shown >= 0.0:
            print("\r" + " " * len(f"{self._label} 100%"), end="\r", file=sys.stderr, flush=True)

    def show(self, share: float) -> None:
        now = time.monotonic()
        self._start = self._start or now
        if now - self._start < _QUIET_SECONDS or (share >= 1.0 and self._shown < 0.0):
            return
        if self._on_terminal:
            print(f"\r{self._label} {share:.0%}", end="", file=sys.stderr, flush=True)
        elif share >= self._shown + _LOGGED_STEP:
            print(f"{self._label} {share:.0%}", file=sys.stderr, flush=True)
        else:
            return
        self._shown = share


def require_folder(file: Path) -> None:
    if not file.parent.is_dir():
        raise UsageError(f"{file}: the folder {file.parent} does not exist")


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
