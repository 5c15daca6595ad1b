"""What the writer and the reader of recordings share. The manual describes the format."""

import codecs
import io
from pathlib import Path
from typing import TextIO

from ..errors import SceneError

FORMAT = 1
KIND = "surefoot recording"
BUTTONS = ("jump", "sprint", "crouch", "steer")  # From the lowest bit up.
LONGEST_HEADER = 4096  # Characters.


class RecordingError(SceneError):
    """A recording cannot be read or written. The message names the file, the line and the cause."""


def open_text(path: Path) -> TextIO:
    """Recordings are written as ASCII, but an editor or a shell may have saved one again."""
    stream = path.open("rb")
    start, encoding = stream.peek(2)[:2], "utf-8-sig"
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encoding = "utf-16"
    elif 0 in start:
        encoding = "utf-16-le" if start[0] else "utf-16-be"
    return io.TextIOWrapper(stream, encoding, errors="replace")


def is_recording(path: Path) -> bool:
    with open_text(path) as stream:
        return f'"{KIND}"' in stream.readline(LONGEST_HEADER)
