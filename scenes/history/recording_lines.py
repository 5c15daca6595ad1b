"""Splits a recording of any size into runs of ticks and other lines, in little memory."""

import re
from collections.abc import Iterator
from typing import TextIO

from .. import limits

BLOCK_LENGTH = 1 << 18  # Characters.
# The line that enters a scene holds its meshes. Those at the limit of triangles take less.
MAX_LINE_LENGTH = 600_000_000
_MAX_OTHER_LINE_LENGTH = 1_000_000
_DAMAGED_LINE = "\0\n"

_TICKS = re.compile(r"(?:\[[-+.0-9eE, ]++\]\n++)++")
_ENTER = re.compile(r'\s*\{\s*"enter"')


def pieces(stream: TextIO, line: int) -> Iterator[tuple[int, str, bool]]:
    """Each with its line number, and whether it is a run of lines that look like ticks.

    Any other piece is one line. `line` is the number of the stream's next line.
    """
    for block in _blocks(stream):
        start = 0
        while start < len(block):
            ticks = _TICKS.match(block, start)
            end = ticks.end() if ticks else block.find("\n", start) + 1 or len(block)
            yield line, block[start:end], ticks is not None
            line += block.count("\n", start, end)
            start = end


def _blocks(stream: TextIO) -> Iterator[str]:
    """Each holds whole lines."""
    while block := stream.read(BLOCK_LENGTH):
        whole = block.rfind("\n") + 1
        yield block[:whole]
        yield _finish_line(block[whole:], stream)


def _finish_line(line: str, stream: TextIO) -> str:
    """A line that is too long to be a record is passed over, and never held in memory."""
    commas = 0  # Only a scene's text can have many, and each value between them takes memory.
    while part := stream.readline(BLOCK_LENGTH):
        line += part
        if line.endswith("\n"):
            break
        commas += part.count(",")
        is_text = "\0" not in part and "\ufffd" not in part
        # A match that was kept would hold the line, and every `+=` would then copy all of it.
        may_be_long = is_text and commas < limits.FILE_BYTES and bool(_ENTER.match(line))
        if len(line) > (MAX_LINE_LENGTH if may_be_long else _MAX_OTHER_LINE_LENGTH):
            while part and not part.endswith("\n"):
                part = stream.readline(BLOCK_LENGTH)
            return _DAMAGED_LINE
    return line
