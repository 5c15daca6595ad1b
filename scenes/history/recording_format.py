"""What the writer and the reader of recordings share. The manual describes the format."""

import io
from pathlib import Path
from typing import TextIO

from ...world.inputs.text import decode
from ..errors import SceneError

FORMAT = 2
KIND = "surefoot recording"
BUTTONS = ("jump", "sprint", "crouch", "steer")  # From the lowest bit up.
WORLD_MOVE = 1 << len(BUTTONS)  # The next bit says that the move has three numbers.
MAX_FILE_BYTES = 2_000_000_000  # Over 50 hours at 60 ticks a second.
MAX_HEADER_LENGTH = 4096  # Characters.


class RecordingError(SceneError):
    """A recording cannot be read or written. The message names the file, the line and the cause."""


def open_text(path: Path) -> TextIO:
    """Recordings are written as ASCII, but an editor or a shell may have saved one again."""
    stream = path.open("rb")
    start = decode(stream.peek()[:256])  # The file may be too large to decode at once.
    encoding = "utf_8_sig" if start.encoding == "utf_8" else start.encoding
    return io.TextIOWrapper(stream, encoding, errors="replace")


def is_recording(path: Path) -> bool:
    with open_text(path) as stream:
        return f'"{KIND}"' in stream.readline(MAX_HEADER_LENGTH)
