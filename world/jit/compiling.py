"""The marks that make Python functions into machine code.

`@compiled` marks a helper that compiled code may call. `@entry` marks a function that Python
calls. With `NUMBA_DISABLE_JIT=1` both run as plain Python, for a debugger or coverage.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, ParamSpec, TypeVar

from numba.core import config, event
from numba.extending import register_jitable

from . import caching
from .lazy import Lazy
from .linking import OUTLINED_PIPELINE
from .machine_code import HELPER_OPTIONS, compile_function, load_function
from .sources import sources_of

P = ParamSpec("P")
R = TypeVar("R")
Progress = Callable[[float], object]

HELPERS: set[Callable[..., Any]] = set()
ENTRIES: list["EntryPoint[..., Any]"] = []
LOADING = threading.RLock()  # One thread compiles, and the others wait for its result.


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled code call `function`. Python can still call it as it is."""
    HELPERS.add(function)
    register_jitable(**HELPER_OPTIONS)(function)
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """As `compiled`, for what every tick or query runs and LLVM would not inline by itself."""
    HELPERS.add(function)
    register_jitable(**HELPER_OPTIONS | {"forceinline": True})(function)
    return function


def outlined(function: Callable[P, R]) -> Callable[P, R]:
    """As `compiled`, for what most ticks never call. Inlined, it would slow its caller even so."""
    HELPERS.add(function)
    register_jitable(**HELPER_OPTIONS | {"pipeline_class": OUTLINED_PIPELINE})(function)
    return function


class EntryPoint(Generic[P, R]):
    """A function that Python enters through `run`. It is compiled for its annotations.

    `run` skips Numba's dispatch on types: that saves microseconds, and an int given for a float
    cannot start a second compile. Callers must check their arguments first.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self.function, self.sources = function, sources_of(function)
        self.name = f"{function.__module__}.{function.__name__}"
        self.loaded: Callable[P, R] | None = None
        if getattr(config, "DISABLE_JIT", False):
            self.loaded = function
        self.run: Callable[P, R] = self.loaded or self.load_and_run

    @Lazy
    def file(self) -> str:
        return caching.file_name(self.name, self.sources)

    def take(self, code: bytes) -> None:
        with LOADING:
            self.loaded = self.loaded or load_function(self.function, code)

    def load_and_run(self, *args: P.args, **kwargs: P.kwargs) -> R:
        load([self])
        return self.run(*args, **kwargs)


def entry(function: Callable[P, R]) -> EntryPoint[P, R]:
    ENTRIES.append(EntryPoint(function))
    return ENTRIES[-1]


def load(entries: list[EntryPoint[..., Any]], progress: Progress | None = None) -> None:
    """Fetch them from the cache, or compile them here. Only compiling reports progress."""
    with LOADING:
        for each, code in machine_code_of([e for e in entries if not e.loaded], progress):
            each.take(code)
        for each in entries:
            each.run = each.loaded or each.run


def machine_code_of(
    entries: Iterable[EntryPoint[..., Any]], progress: Progress | None
) -> Iterator[tuple[EntryPoint[..., Any], bytes]]:
    counter = _HelperCounter(progress)
    for each in entries:
        yield each, caching.read(each.file) or _compile_and_save(each, counter)


class _HelperCounter(event.Listener):
    """Takes the share of the helpers that are compiled for the share of the work that is done."""

    def __init__(self, progress: Progress | None) -> None:
        self._progress = progress
        self._done: set[Callable[..., Any]] = set()

    def on_start(self, event: Any) -> None:
        pass

    def on_end(self, event: Any) -> None:
        self._done.add(event.data["dispatcher"].py_func)
        self.report()

    def report(self) -> None:
        if self._progress:
            self._progress(len(self._done & HELPERS) / len(HELPERS))


def _compile_and_save(entry: EntryPoint[..., Any], counter: _HelperCounter) -> bytes:
    with caching.turn_to_compile(entry.file, counter.report):
        if code := caching.read(entry.file):  # Another program has just made it.
            return code
        with event.install_listener("numba:compile", counter):
            code = compile_function(entry.function)
        caching.save(entry.file, code)
        return code
