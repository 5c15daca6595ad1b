"""Splits the text formats into lines of a keyword and numbers, a block of lines at a time."""

import codecs
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NoReturn

import numpy as np

from ....world.inputs.text import decode
from .context import EXPORT_AGAIN, ReadContext

BLOCK_BYTES = 1 << 20
MAX_LINE_BYTES = 4_000_000  # Bytes.
KEY_BYTES = 8  # Keywords are told apart by this many letters.

_SPACE, _NEWLINE = b" \n"
_CONTROLS_TO_SPACES = bytes(c if c > _SPACE or c == _NEWLINE else _SPACE for c in range(256))
_UNBROKEN_END = re.compile(rb"\n(?<!\\\n)(?<!\\\r\n)|\r(?<!\\\r)(?!\n)")
_CONTINUED = re.compile(rb"(?m)^(?:.*\\\n)+.*")


def plain_text(context: ReadContext, data: bytes) -> bytes:
    """The text as UTF-8, which NumPy can split as bytes."""
    data = str(decode(data)).encode()
    if 0 in data:
        line = data.count(b"\n", 0, data.index(0)) + 1
        context.fail(f"this is not text: the file is cut off or damaged; {EXPORT_AGAIN}", at(line))
    return data


def at(line_number: int) -> str:
    return f"line {line_number}"


def blocks(context: ReadContext, text: bytes) -> Iterator["Block"]:
    start, line_number = 0, 1
    while start < len(text):
        furthest = start + BLOCK_BYTES + MAX_LINE_BYTES
        line_end = _UNBROKEN_END.search(text, start + BLOCK_BYTES, furthest)
        if not line_end and len(text) > furthest:
            problem = f"a line is over the limit of {MAX_LINE_BYTES:,} bytes; {EXPORT_AGAIN}"
            context.fail(problem, f"at or after {at(line_number)}")
        end = line_end.end() if line_end else len(text)
        block = Block(context, text[start:end], line_number, end / len(text))
        yield block
        start, line_number = end, line_number + block.line_ends


class Block:
    """Whole lines. Those that are not blank are its rows."""

    def __init__(self, context: ReadContext, text: bytes, first_line: int, share: float) -> None:
        self._context, self._first_line = context, first_line
        self.share = share  # Of the file, up to this block's end.
        text = text.replace(codecs.BOM_UTF8, b"")  # Joined files have marks in the middle too.
        self._written = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        text = _statements(self._written) + b"\n" + b" " * KEY_BYTES
        self._letters = letters = np.frombuffer(text, np.uint8)

        edges = np.flatnonzero(np.diff(letters > _SPACE, prepend=False))
        word_starts, word_ends = edges[::2], edges[1::2]
        line_ends = np.flatnonzero(letters == _NEWLINE)
        words_so_far = np.searchsorted(word_starts, line_ends)
        word_counts = np.diff(words_so_far, prepend=0)
        self._lines = np.flatnonzero(word_counts)
        first_words = (words_so_far - word_counts)[self._lines]
        self._starts, self._ends = word_ends[first_words], line_ends[self._lines]

        spelling = word_starts[first_words, None] + np.arange(KEY_BYTES)
        keys = letters[spelling] * (spelling < self._starts[:, None])
        self.keys = np.frombuffer(keys.tobytes(), f"S{KEY_BYTES}")  # Each row's first word.
        self.counts = word_counts[self._lines] - 1  # The words after it.
        self.line_ends = len(line_ends) - 1

    def rows(self, *keys: bytes) -> np.ndarray:
        return np.flatnonzero(np.isin(self.keys, keys))

    def line_numbers(self, rows: np.ndarray) -> np.ndarray:
        return self._first_line + self._lines[rows]

    def place(self, row: int) -> str:
        return at(self._first_line + self._lines[row])

    def fail(self, problem: str, row: int) -> NoReturn:
        self._context.fail(problem, self.place(row))

    def name(self, row: int) -> str:
        """All that follows the keyword, as it was written: a name may hold a `#`."""
        return b"".join(self._written_lines[self._lines[row]].split(None, 1)[1:]).strip().decode()

    def numbers(self, rows: np.ndarray) -> np.ndarray:
        """The words after the keywords of some rows, all in one array."""
        numbers = self._convert(rows, self._text_of(rows).split(), float, "a number")
        if not np.isfinite(numbers).all():
            self.fail(
                "this vertex is NaN or infinite; delete or correct it in the model",
                self._row_of(rows, int(np.isfinite(numbers).argmin())),
            )
        return numbers

    def indices(self, rows: np.ndarray) -> np.ndarray:
        """Like `numbers`, for whole numbers. Of `7/2/5`, only the 7 is taken."""
        text = self._text_of(rows)
        words = [word.partition(b"/")[0] for word in text.split()] if b"/" in text else text.split()
        return self._convert(rows, words, int, "a vertex index")

    @cached_property
    def _written_lines(self) -> list[bytes]:
        return self._written.split(b"\n")

    def _text_of(self, rows: np.ndarray) -> bytes:
        switches = np.zeros(len(self._letters), bool)
        switches[self._starts[rows]] = switches[self._ends[rows] + 1] = True
        return self._letters[np.logical_xor.accumulate(switches)].tobytes()

    def _convert(self, rows: np.ndarray, words: list[bytes], kind: type, what: str) -> np.ndarray:
        unread = iter(words)
        try:
            return np.fromiter(map(kind, unread), np.dtype(kind), len(words))
        except (ValueError, OverflowError):
            index = len(words) - len(list(unread)) - 1
        word = words[index][:40].decode(errors="replace")
        advice = f"correct the line or {EXPORT_AGAIN}"
        if "," in word:
            advice = "write decimals with a point, and separate numbers with spaces"
        elif "nan" in word:
            advice = "it is NaN, so delete or correct that vertex in the model"
        self.fail(f"{word!r} is not {what}; {advice}", self._row_of(rows, index))

    def _row_of(self, rows: np.ndarray, word: int) -> int:
        return rows[np.searchsorted(np.cumsum(self.counts[rows]), word, "right")]


def _statements(text: bytes) -> bytes:
    """Lower case, with no comments and each statement on one line. Lines keep their numbers."""
    text = text.translate(_CONTROLS_TO_SPACES).lower()
    text = re.sub(rb"1\.#(?:qnan|snan|ind|inf)\d*", b"nan", text)  # Visual C++'s spelling.
    text = re.sub(rb"#.*", b"", text)
    if b"\\\n" in text:
        text = _CONTINUED.sub(
            lambda m: m[0].replace(b"\\\n", b" ") + b"\n" * m[0].count(b"\n"), text
        )
    return text
