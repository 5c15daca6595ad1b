"""Numba's cache of machine code, made so that no fault in it can stop a program from starting."""

import logging
import pickle
import zlib
from contextlib import suppress
from functools import cache
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


def enable_cache(dispatcher: Any) -> None:
    try:
        dispatcher._cache = _ForgivingCache(dispatcher.py_func)
    except RuntimeError:  # Numba has found no folder that it can write to.
        _warn_of_no_cache()


class _Checksummed(CompileResultCacheImpl):
    """Damaged machine code would load without an error, and then crash the process."""

    def reduce(self, cres: Any) -> Any:
        data = dumps(super().reduce(cres))
        return zlib.crc32(data), data

    def rebuild(self, target_context: Any, payload: Any) -> Any:
        checksum, data = payload
        if zlib.crc32(data) != checksum:
            raise ValueError("the cached code is damaged")
        return super().rebuild(target_context, pickle.loads(data))


class _ForgivingCache(FunctionCache):
    _impl_class = _Checksummed

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()  # Saving reads the index too, so that has to be made anew.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            super().save_overload(sig, data)
        except Exception:  # The disk is full or read-only, or a damaged index could not be mended.
            _warn_of_no_cache()


@cache  # Once is enough.
def _warn_of_no_cache() -> None:
    logging.getLogger("surefoot").warning(
        "Surefoot could not save its compiled code, so the next start will compile again. "
        "Set NUMBA_CACHE_DIR to a folder that is writable and has room."
    )
