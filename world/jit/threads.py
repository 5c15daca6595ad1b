"""Lets compiled code give up the GIL for a while, so that one entry can run with it or without."""

from typing import Any

from numba.core import types
from numba.extending import overload

from .machine_code import HELPER_OPTIONS

_save_thread: Any = types.ExternalFunction("PyEval_SaveThread", types.intp())
_restore_thread: Any = types.ExternalFunction("PyEval_RestoreThread", types.void(types.intp))


def release_gil() -> int:
    """Returns what `take_gil` needs. Nothing may raise in between. Python itself keeps the GIL."""
    return 0


def take_gil(thread: int) -> None:
    pass


@overload(release_gil, jit_options=HELPER_OPTIONS, strict=False)
def _release_gil() -> Any:
    return lambda: _save_thread()


@overload(take_gil, jit_options=HELPER_OPTIONS, strict=False)
def _take_gil(thread: Any) -> Any:
    return lambda thread: _restore_thread(thread)
