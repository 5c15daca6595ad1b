"""How Python functions become machine code, and how that code is cached.

`@compiled` marks a helper that compiled code may call. `@entry` marks a function that Python
calls. With `NUMBA_DISABLE_JIT=1` both run as plain Python, for a debugger or coverage.
"""

import gc
import hashlib
import inspect
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

import numba
from numba.core import config, event
from numba.extending import register_jitable

from .caching import enable_cache
from .linking import ENTRY_PIPELINE, HELPER_PIPELINE
from .records import numba_type

P = ParamSpec("P")
R = TypeVar("R")

# Kernels never allocate, so they go without reference counts, which cost more than the maths.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
HELPER_OPTIONS: Any = _OPTIONS | {"pipeline_class": HELPER_PIPELINE}
ENTRY_OPTIONS: Any = _OPTIONS | {"pipeline_class": ENTRY_PIPELINE}

_helpers: set[Callable[..., Any]] = set()
_entries: list["EntryPoint[..., Any]"] = []
_loading = threading.RLock()  # One thread compiles, and the others wait for its result.


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled code call `function`. Python can still call it as it is."""
    _helpers.add(function)
    register_jitable(**HELPER_OPTIONS)(function)
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """As `compiled`, for the queries' inner loops, which LLVM would not inline by itself."""
    _helpers.add(function)
    register_jitable(**HELPER_OPTIONS, forceinline=True)(function)
    return function


class EntryPoint(Generic[P, R]):
    """A function that Python enters through `run`. It is compiled for its annotations.

    `run` skips Numba's dispatch on types: that saves microseconds, and an int given for a float
    cannot start a second compile. Callers must check their arguments first.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._loaded = False
        self.run: Callable[P, R] = self._load_and_run

    def load(self) -> None:
        with _loading:
            if not self._loaded:
                disabled = getattr(config, "DISABLE_JIT", False)
                self.run = self._function if disabled else _compile(self._function)
                self._loaded = True

    def _load_and_run(self, *args: P.args, **kwargs: P.kwargs) -> R:
        self.load()
        return self.run(*args, **kwargs)


def entry(function: Callable[P, R]) -> EntryPoint[P, R]:
    _entries.append(EntryPoint(function))
    return _entries[-1]


def load_all(progress: Callable[[float], object] | None = None) -> None:
    """Compile every entry, or fetch it from the cache. Only compiling reports progress."""
    with _loading, event.install_listener("numba:compile", _Progress(progress)):
        for each in _entries:
            each.load()


class _Progress(event.Listener):
    def __init__(self, report: Callable[[float], object] | None) -> None:
        self._report = report
        self._done: set[Callable[..., Any]] = set()

    def on_start(self, event: Any) -> None:
        pass

    def on_end(self, event: Any) -> None:
        self._done.add(event.data["dispatcher"].py_func)
        if self._report:
            self._report(len(self._done & _helpers) / len(_helpers))


def _compile(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function)
    signature = tuple(numba_type(hints[name]) for name in inspect.signature(function).parameters)
    # Numba's cache overlooks a changed helper in another file, so the name carries all sources.
    function.__qualname__ = f"{function.__name__}_{_digest(_source_folders(function))}"
    dispatcher: Any = numba.njit(**ENTRY_OPTIONS)(function)
    enable_cache(dispatcher)
    _dispatchers.append(dispatcher)
    collecting = gc.isenabled()
    gc.disable()  # Compiling makes millions of objects, and searching them for garbage is slow.
    try:
        return dispatcher.compile(signature)
    finally:
        if collecting:
            gc.enable()


_dispatchers: list[Any] = []  # They own the machine code.


def _source_folders(function: Callable[..., Any]) -> tuple[Path, ...]:
    """The whole of the world package, and the whole of the package that holds `function`."""
    return _package_folder(Path(__file__)), _package_folder(Path(inspect.getfile(function)))


def _package_folder(source: Path) -> Path:
    folder = source.parent
    while (folder.parent / "__init__.py").is_file():
        folder = folder.parent
    return folder


@cache
def _digest(folders: tuple[Path, ...]) -> str:
    # Code compiled with and without bounds checks must not share a cache either.
    digest = hashlib.sha256(repr(getattr(config, "BOUNDSCHECK", None)).encode())
    for folder in folders:
        for source in sorted(folder.rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:12]
