"""One object of a glTF's JSON. It checks the type of all that it hands out."""

import reprlib
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from .....world.inputs import checks
from ..context import EXPORT_AGAIN, ReadContext

_MAX_WHOLE = 2**53  # Beyond this, JSON's numbers are not exact.


class JsonObject:
    def __init__(
        self, context: ReadContext, values: Any, place: str = "", root: "JsonObject | None" = None
    ) -> None:
        self.context, self.place, self._root = context, place, root or self
        if not isinstance(values, dict):
            self.fail(f"it must be a JSON object, not {reprlib.repr(values)}")
        self._values: dict[str, Any] = values

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def fail(self, problem: str, key: str = "") -> NoReturn:
        self.context.fail(f"{problem}; {EXPORT_AGAIN}", self._place_of(key))

    def get(self, key: str, default: Any = None) -> Any:
        return self._values[key] if key in self else default

    def text(self, key: str) -> str:
        return self._of_type(key, str, "text")

    def items(self, key: str) -> list[Any]:
        return self._of_type(key, list, "a list")

    def whole(self, key: str, default: int | None = None) -> int:
        return self._checked(checks.whole_in_file, key, self.get(key, default), 0, _MAX_WHOLE)

    def numbers(self, key: str, default: tuple[float, ...]) -> list[float]:
        return self._checked(checks.numbers_of, key, self.get(key, default), len(default))

    def child(self, key: str) -> "JsonObject":
        return JsonObject(self.context, self.get(key, {}), self._place_of(key), self._root)

    def children(self, key: str) -> list["JsonObject"]:
        return [self.child_at(key, index) for index in range(len(self.items(key)))]

    def child_at(self, key: str, index: int) -> "JsonObject":
        place = f"{self._place_of(key)}[{index}]"
        return JsonObject(self.context, self.items(key)[index], place, self._root)

    def index(self, key: str, into: str) -> int:
        """An index into one of the document's lists."""
        return self._as_index(self.get(key), key, into)

    def indices(self, key: str, into: str) -> list[int]:
        return [self._as_index(value, key, into) for value in self.items(key)]

    def follow(self, key: str, into: str) -> "JsonObject":
        return self._root.child_at(into, self.index(key, into))

    def _as_index(self, value: Any, key: str, into: str) -> int:
        index = self._checked(checks.whole_in_file, key, value, 0, _MAX_WHOLE)
        if index >= (count := len(self._root.items(into))):
            self.fail(f"there is no {into}[{index}], as the file has {count}", key)
        return index

    def _checked(self, check: Callable[..., Any], key: str, value: Any, *limits: int) -> Any:
        try:
            return check("it", value, *limits)
        except ValueError as error:
            self.fail("it is missing" if value is None else str(error), key)

    def _of_type(self, key: str, kind: type, name: str) -> Any:
        value = self.get(key, kind())
        if not isinstance(value, kind):
            self.fail(f"it must be {name}, not {reprlib.repr(value)}", key)
        return value

    def _place_of(self, key: str) -> str:
        return ".".join(part for part in (self.place, key) if part)
