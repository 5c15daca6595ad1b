"""Strict reading of one TOML table, with errors that say where and how to mend."""

import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NoReturn

from ...world import Vec3
from ...world.inputs.spelling import did_you_mean
from .. import limits
from ..errors import SceneError
from .source import Address, Source

_REQUIRED: Any = object()
_FAR = limits.COORDINATE


class Table:
    """A table of a scene file. Each reader takes a key and, if the key is optional, a default."""

    def __init__(self, values: dict[str, Any], source: Source, address: Address = ()) -> None:
        self._values = values
        self.source = source
        self.address = address

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def fail(self, problem: str, key: str | None = None) -> NoReturn:
        address = self.address if key is None else (*self.address, key)
        raise SceneError(f"{self.source.describe(address)}: {problem}")

    def allow(self, *keys: str) -> None:
        """Call before reading, so that a misspelt key is reported as that and not as missing."""
        for key in self._values:
            if key not in keys:
                hint = did_you_mean(key, keys)
                self.fail(f"unknown key{hint or '.'} Valid here: {', '.join(keys)}", key)

    def raw(self, key: str, default: Any = _REQUIRED) -> Any:
        if key not in self._values and default is _REQUIRED:
            self.fail(f"'{key}' is missing")
        return self._values.get(key, default)

    def _refuse(self, key: str, wanted: str, value: Any) -> NoReturn:
        self.fail(f"must be {wanted}, not {reprlib.repr(value)}", key)

    def number(
        self, key: str, default: float = _REQUIRED, *, low: float = -_FAR, high: float = _FAR
    ) -> float:
        value = self.raw(key, default)
        if not _is_number(value, low, high):
            self._refuse(key, f"a number {_span(low, high)}", value)
        return float(value)

    def length(self, key: str, default: float = _REQUIRED) -> float:
        return self.number(key, default, low=limits.SMALLEST_SIZE)

    def whole(self, key: str, default: int = _REQUIRED, *, low: int, high: int) -> int:
        value = self.raw(key, default)
        if not _is_number(value, low, high) or value != int(value):
            self._refuse(key, f"a whole number {_span(low, high)}", value)
        return int(value)

    def switch(self, key: str, default: bool) -> bool:
        value = self.raw(key, default)
        if not isinstance(value, bool):
            self._refuse(key, "true or false, without quotes", value)
        return value

    def text(self, key: str, default: str = _REQUIRED) -> str:
        value = self.raw(key, default)
        if not isinstance(value, str):
            self._refuse(key, "text in quotes", value)
        if len(value) > limits.TEXT_CHARACTERS:
            self.fail(f"has {len(value):,} characters; the limit is {limits.TEXT_CHARACTERS}", key)
        # Terminals and Panda3D both read control characters as markup.
        plain = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", value.replace("\r\n", "\n"))
        return unicodedata.normalize("NFC", plain).strip()

    def choice(self, key: str, options: Collection[str], default: str = _REQUIRED) -> str:
        value = self.text(key, default).lower()
        if value not in options:
            hint = did_you_mean(value, options)
            self.fail(f"unknown value {value!r}{hint or '.'} Valid here: {', '.join(options)}", key)
        return value

    def numbers(
        self,
        key: str,
        count: int,
        default: Iterable[float] = _REQUIRED,
        *,
        low: float = -_FAR,
        high: float = _FAR,
    ) -> tuple[float, ...]:
        value = self.raw(key, default)
        if not _is_row(value, count, low, high):
            self._refuse(key, f"{count} numbers in brackets, each {_span(low, high)}", value)
        return tuple(float(number) for number in value)

    def vector(
        self,
        key: str,
        default: Iterable[float] = _REQUIRED,
        *,
        low: float = -_FAR,
        high: float = _FAR,
    ) -> Vec3:
        return Vec3(*self.numbers(key, 3, default, low=low, high=high))

    def size(self, key: str) -> Vec3:
        return self.vector(key, low=limits.SMALLEST_SIZE)

    def rows(
        self, key: str, *, least: int, width: int | None = 3, low: float = -_FAR, high: float = _FAR
    ) -> tuple[tuple[float, ...], ...]:
        """A list of lists of numbers. With no `width`, all are as long as the first."""
        rows = self.raw(key)
        if not isinstance(rows, list) or len(rows) < least or not isinstance(rows[0], list):
            self._refuse(key, f"a list of {least} or more lists of numbers", rows)
        width = width or max(len(rows[0]), least)
        for ordinal, row in enumerate(rows, start=1):
            if not _is_row(row, width, low, high):
                wanted = f"{width} numbers, each {_span(low, high)}"
                self.fail(f"entry {ordinal} must be {wanted}, not {reprlib.repr(row)}", key)
        return tuple(tuple(float(number) for number in row) for row in rows)

    def table(self, key: str) -> "Table":
        """The table under `key`, which is empty if the key is absent."""
        value = self.raw(key, {})
        if not isinstance(value, dict):
            self._refuse(key, f"one table, such as {key} = {{ ... }}", value)
        return Table(value, self.source, (*self.address, key))

    def tables(self, key: str, most: int) -> list["Table"]:
        values = self.raw(key, [])
        if not isinstance(values, list) or not all(isinstance(item, dict) for item in values):
            self.fail(f"write each one under its own [[{key}]], with double brackets", key)
        if len(values) > most:
            self.fail(f"there are {len(values):,}; the limit is {most:,}", key)
        return [
            Table(value, self.source, (*self.address, key, index))
            for index, value in enumerate(values)
        ]


def _is_number(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and low <= value <= high


def _is_row(value: Any, count: int, low: float, high: float) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == count
        and all(_is_number(number, low, high) for number in value)
    )


def _span(low: float, high: float) -> str:
    return f"from {low:,.10g} to {high:,.10g}"
