"""Gets every entry ready, either at once or while the program runs on without the machine code."""

import atexit
import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar

from . import caching
from .background import CompileFailed, CompilerProcess
from .caching import log
from .compiling import ENTRIES, HELPERS, LOADING, EntryPoint, Progress, load
from .uncompiled import as_entry, stand_ins

_WAITING_PULSE = 0.1  # Seconds between reports of progress to whoever waits.


class Warming:
    """The time in which stand-ins run and another process compiles. After a failure it lasts."""

    current: ClassVar["Warming | None"] = None

    def __init__(self, missing: list[EntryPoint[..., Any]]) -> None:
        self.share, self.has_failed = 0.0, False
        self.listeners: list[Progress] = []
        # What shows the progress while heavy work waits. A window puts its own here.
        self.waiting_screen: Callable[[], AbstractContextManager[Progress | None]] = _say_why
        self._ended, self._is_quitting = threading.Event(), False
        self._process = CompilerProcess(missing)
        atexit.register(self._quit)
        self._entries = ENTRIES.copy()
        # Compiled code holds the GIL, so no thread ever sees another's call half done.
        self._one_at_a_time = threading.RLock()
        sources = {path: text for each in missing for path, text in each.sources.items()}
        made = stand_ins([*HELPERS, *(each.function for each in missing)], sources)
        for each in self._entries:
            stand_in = each.loaded or as_entry(each.function, made[each.function])
            each.run = self._in_turn(each, stand_in)
        threading.Thread(target=self._receive, name="surefoot-warming", daemon=True).start()

    def wait(self, progress: Progress | None, entry: EntryPoint[..., Any] | None = None) -> None:
        """Until the other process has ended, or has sent this entry."""
        while not (entry and entry.loaded) and not self._ended.wait(_WAITING_PULSE):
            if progress:
                progress(self.share)

    def leave_to_parent(self) -> None:
        """A fork has no thread that receives the code, so it loads each entry on first use."""
        atexit.unregister(self._quit)
        self._process.disown()
        for each in self._entries:
            each.run = each.load_and_run
        Warming.current = None

    def _in_turn(self, entry: EntryPoint[..., Any], stand_in: Callable[..., Any]) -> Any:
        def run(*arguments: Any) -> Any:
            with self._one_at_a_time:
                return (entry.loaded or stand_in)(*arguments)

        return run

    def _receive(self) -> None:
        try:
            for entry, code in self._process.results(self._report):
                entry.take(code)
            with self._one_at_a_time:
                load(self._entries)
                Warming.current = None
            self._report(1.0)
        except CompileFailed as error:
            if not self._is_quitting:
                log.error(
                    "%s\nSurefoot could not compile, for the reason above. It goes on as plain "
                    "Python, which is much slower.",
                    error,
                )
        finally:
            self.has_failed = Warming.current is self
            self._ended.set()

    def _report(self, share: float) -> None:
        if share != self.share:
            self.share = share
            for listener in self.listeners:
                try:
                    listener(share)
                except Exception:
                    log.exception("The `progress` that was given to `warm_up` has raised.")

    def _quit(self) -> None:
        self._is_quitting = True
        self._process.stop()


def load_all(progress: Progress | None = None) -> None:
    """Returns when every entry is machine code. Only compiling reports progress."""
    if warming := Warming.current:
        warming.wait(progress)
    load(ENTRIES, progress)  # If the other process has failed, this raises the cause.
    Warming.current = None


def start_loading(progress: Progress | None = None) -> bool:
    """Load what is cached, and have the rest compiled meanwhile. Returns whether all is ready."""
    with LOADING:
        warming = Warming.current = Warming.current or _start_if_needed()
        if warming is None:
            load(ENTRIES, progress)
        elif progress and progress not in warming.listeners:
            warming.listeners.append(progress)
        return warming is None


def before_heavy_work(entry: EntryPoint[..., Any]) -> None:
    """Wait for an entry's machine code, because its stand-in would take too long."""
    warming = Warming.current
    if warming and not entry.loaded and not warming.has_failed:
        may_draw = threading.current_thread() is threading.main_thread()
        with warming.waiting_screen() if may_draw else _say_why() as progress:
            warming.wait(progress, entry)


def _start_if_needed() -> Warming | None:
    for each in ENTRIES:
        if not each.loaded and (code := caching.read(each.file)):
            each.take(code)
    missing = [each for each in ENTRIES if not each.loaded]
    try:
        return Warming(missing) if missing and not caching.IS_FROZEN else None
    except OSError as error:
        log.warning("Surefoot has to compile now, because no process would start: %s", error)
        return None


def _say_why() -> AbstractContextManager[None]:
    log.warning("Surefoot is still compiling, and a large mesh or crowd has to wait for that.")
    return nullcontext()


def _after_fork() -> None:
    LOADING.release()
    if Warming.current:
        Warming.current.leave_to_parent()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=LOADING.acquire, after_in_parent=LOADING.release, after_in_child=_after_fork
    )
