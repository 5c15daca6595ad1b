"""Keeps machine code on disk, so that no fault in a file or a folder stops a program from starting.

A file's name holds a digest of all that its code was made from, so an edit is never overlooked.
"""

import hashlib
import logging
import os
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs
from numba.core import config

from .machine_code import target
from .sources import Sources

IS_FROZEN = getattr(sys, "frozen", False)  # It is a build, with no sources and no interpreter.
SHIPPED = Path(__file__).parent / "shipped"  # Where a build carries its machine code.
KEPT_VERSIONS = 8  # Of each function, so that undoing an edit costs no compile.
PATIENCE = 180.0  # Seconds to wait for another program, which may have been suspended.

log = logging.getLogger("surefoot")


def file_name(name: str, sources: Sources) -> str:
    if IS_FROZEN and read(name):
        return name
    build = os.stat(sys.executable).st_mtime if IS_FROZEN else None
    digest = hashlib.sha256(f"{target()} {build}".encode())
    for source in sources.values():
        digest.update(source)
    return f"{name}-{digest.hexdigest()[:16]}.nbc"


def with_checksum(code: bytes) -> bytes:
    """Damaged machine code would load without an error, and then crash the process."""
    return zlib.crc32(code).to_bytes(4) + code


def read(file: str) -> bytes | None:
    for folder in (SHIPPED, *_folders()):
        with suppress(OSError):
            stored = (folder / file).read_bytes()
            if (code := stored[4:]) and with_checksum(code) == stored:
                return code
    return None


def save(file: str, code: bytes) -> None:
    """The file appears whole or not at all, whenever the process is killed."""
    for folder in _folders():
        draft = folder / f"{file}.{os.getpid()}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(with_checksum(code))
            draft.replace(folder / file)
        except OSError:
            with suppress(OSError):
                draft.unlink()
        else:
            return _remove_old_versions(folder, file)
    _warn_once(
        "Surefoot could not save its compiled code, so the next start will compile again. "
        "Set NUMBA_CACHE_DIR to a folder that is writable and has room."
    )


@contextmanager
def turn_to_compile(file: str, while_waiting: Callable[[], object]) -> Iterator[None]:
    """Wait for any other program that is making this file. A killed one gives up its turn."""
    from filelock import FileLock, Timeout

    give_up = time.monotonic() + PATIENCE
    with ExitStack() as held:
        folders = list(_folders())
        while folders and time.monotonic() < give_up:
            try:
                held.enter_context(FileLock(folders[0] / f"{file}.lock", timeout=0.2))
                break
            except Timeout:
                _warn_once("Another program is compiling Surefoot. This one will use its result.")
                while_waiting()
            except (OSError, NotImplementedError):  # It is not writable, or it has no locks.
                del folders[0]
        yield


def _folders() -> tuple[Path, ...]:
    if chosen := getattr(config, "CACHE_DIR", ""):
        return (Path(chosen) / "surefoot",)
    return Path(__file__).parent / "__pycache__", platformdirs.user_cache_path("surefoot", False)


def _remove_old_versions(folder: Path, file: str) -> None:
    """With them go old locks, and any draft that a killed process left."""
    with suppress(OSError):
        dates = {each: each.stat().st_mtime for each in folder.glob(f"{file.partition('-')[0]}-*")}
        kept = sorted(dates[each] for each in dates if each.suffix == ".nbc")[-KEPT_VERSIONS:]
        for each, date in dates.items():
            if len(kept) == KEPT_VERSIONS and date < kept[0]:
                each.unlink()


@cache
def _warn_once(message: str) -> None:
    log.warning(message)
