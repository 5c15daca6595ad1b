"""One object of a glTF's JSON. It checks the type of all that it hands out."""

import reprlib
from typing import Any, NoReturn

from .....world.inputs import checks
from ..context import EXPORT_AGAIN, Reading


class Entry:
    def __init__(
        self, reading: Reading, values: Any, place: str = "", root: "Entry | None" = None
    ) -> None:
        self.reading, self.place, self._root = reading, place, root or self
        if not isinstance(values, dict):
            self.fail(f"must be a JSON object, not {reprlib.repr(values)}")
        self._values: dict[str, Any] = values

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) is not None

    def fail(self, problem: str, key: str = "") -> NoReturn:
        self.reading.fail(f"{problem}; {EXPORT_AGAIN}", self._place_of(key))

    def get(self, key: str, default: Any = None) -> Any:
        return self._values[key] if key in self else default

    def text(self, key: str) -> str:
        return self._of_type(key, str, "text", "")

    def items(self, key: str) -> list[Any]:
        return self._of_type(key, list, "a list", [])

    def whole(self, key: str, default: int | None = None) -> int:
        return self._as_whole(self.get(key, default), key)

    def numbers(self, key: str, default: tuple[float, ...]) -> list[float]:
        if key not in self:
            return list(default)
        try:
            return checks.numbers_of("it", self.get(key), len(default))
        except ValueError as error:
            self.fail(str(error), key)

    def child(self, key: str) -> "Entry":
        return Entry(self.reading, self.get(key, {}), self._place_of(key), self._root)

    def children(self, key: str) -> list["Entry"]:
        return [self.child_at(key, index) for index in range(len(self.items(key)))]

    def child_at(self, key: str, index: int) -> "Entry":
        place = f"{self._place_of(key)}[{index}]"
        return Entry(self.reading, self.items(key)[index], place, self._root)

    def index(self, key: str, into: str) -> int:
        """An index into one of the document's lists."""
        return self._as_index(self.get(key), key, into)

    def indices(self, key: str, into: str) -> list[int]:
        return [self._as_index(value, key, into) for value in self.items(key)]

    def follow(self, key: str, into: str) -> "Entry":
        return self._root.child_at(into, self.index(key, into))

    def _as_index(self, value: Any, key: str, into: str) -> int:
        index, count = self._as_whole(value, key), len(self._root.items(into))
        if index >= count:
            self.fail(f"there is no {into}[{index}], as the file has {count}", key)
        return index

    def _as_whole(self, value: Any, key: str) -> int:
        if value is None:
            self.fail("is missing", key)
        if type(value) not in (int, float) or not 0 <= value < 2**63 or value % 1:
            self.fail(f"must be a whole number of 0 or more, not {reprlib.repr(value)}", key)
        return int(value)

    def _of_type(self, key: str, kind: type, name: str, default: Any) -> Any:
        value = self.get(key, default)
        if not isinstance(value, kind):
            self.fail(f"must be {name}, not {reprlib.repr(value)}", key)
        return value

    def _place_of(self, key: str) -> str:
        return ".".join(part for part in (self.place, key) if part)
