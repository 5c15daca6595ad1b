"""Reads text files as people really save them."""

import codecs
from os import PathLike
from pathlib import Path

# UTF-32's marks start with UTF-16's, so they come first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: str | PathLike[str], limit_bytes: int) -> bytes:
    """A file's content. Raises ValueError if it cannot be read, or is over the limit."""
    file = Path(path)
    try:
        size = file.stat().st_size
        if not file.is_file():
            raise ValueError(f"{file}: this is not an ordinary file")
        if size > limit_bytes:
            sizes = f"{size / 1e6:,.1f} MB is over the limit of {limit_bytes / 1e6:g} MB"
            raise ValueError(f"{file}: its {sizes}")
        return file.read_bytes()
    except OSError as error:
        raise ValueError(f"{file}: cannot be read ({error.strerror})") from None


def read_text(path: str | PathLike[str], limit_bytes: int) -> str:
    """A file's text in any common encoding, with `\\n` for every kind of line end."""
    try:
        text = decode(read_bytes(path, limit_bytes))
    except UnicodeDecodeError as error:
        raise ValueError(
            f"{path}: is cut off or not text ({error.reason}); save it as UTF-8"
        ) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if 0 in data[:2]:  # Unmarked UTF-16: every format that we read starts with an ASCII character.
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")
