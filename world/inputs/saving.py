"""Saves a file whole or not at all."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

_MAX_BYTES_IN_MEMORY = 50_000_000


@contextmanager
def saving(path: str | PathLike[str]) -> Iterator[IO[bytes]]:
    """What is written to the stream becomes the file when the block ends with no error.

    Whatever goes wrong, the file holds either the old content or the new. Raises OSError.
    """
    with SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY) as content:
        yield content
        try:
            if os.path.exists(path) and not os.path.isfile(path):  # A pipe cannot be replaced.
                with open(path, "wb") as stream:
                    _copy(content, stream)
                return
            file = Path(path).resolve()
            while not _replace(file, content):
                pass
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
    _remove_drafts(file)


def _replace(file: Path, content: IO[bytes]) -> bool:
    """False if another program, which has just saved in this folder, removed the draft."""
    draft = file.with_name(f".surefoot-{os.urandom(8).hex()}.tmp")
    stream = draft.open("xb")
    try:
        with stream:
            _copy(content, stream)
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(file, draft)
        draft.replace(file)
    except FileNotFoundError:
        return False
    finally:
        draft.unlink(missing_ok=True)
    return True


def _copy(content: IO[bytes], stream: IO[bytes]) -> None:
    content.seek(0)
    shutil.copyfileobj(content, stream)
    stream.flush()


def _remove_drafts(file: Path) -> None:
    """A program that is killed while it saves leaves its draft. Version 0.1.0 used other names."""
    draft = re.compile(rf"\.(surefoot-[0-9a-f]{{16}}|{re.escape(file.name)}\.\d+)\.tmp")
    with suppress(OSError):
        for name in filter(draft.fullmatch, os.listdir(file.parent)):
            with suppress(OSError):
                file.with_name(name).unlink()
