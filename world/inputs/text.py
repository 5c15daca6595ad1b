"""Reads text files as people really save them."""

import json
from os import PathLike
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes


def check_file(path: str | PathLike[str], limit_bytes: int) -> Path:
    """Raises ValueError if it is not an ordinary file within the limit, and OSError as `stat`."""
    file = Path(path)
    size = file.stat().st_size
    if not file.is_file():
        raise ValueError(f"{file}: this is not an ordinary file")
    if size > limit_bytes:
        sizes = f"{size / 1e6:,.1f} MB is over the limit of {limit_bytes / 1e6:,g} MB"
        raise ValueError(f"{file}: its size of {sizes}")
    return file


def read_bytes(path: str | PathLike[str], limit_bytes: int) -> bytes:
    """A file's content. Raises ValueError if it cannot be read, or is over the limit."""
    try:
        return check_file(path, limit_bytes).read_bytes()
    except OSError as error:
        raise ValueError(f"{path}: the file cannot be read ({error.strerror})") from None


def read_text(path: str | PathLike[str], limit_bytes: int) -> str:
    """A file's text in any common encoding, with `\\n` for every kind of line end."""
    return str(decode(read_bytes(path, limit_bytes))).replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> CharsetMatch:
    """The first encoding that fits; its `str` is the text. Latin-1 fits any bytes."""
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
    # No sample is rated for how much it looks like language: a page of numbers would be misread.
    return from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    )[0]
