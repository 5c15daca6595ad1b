"""Each setting declares its unit, ranges, group and help once. All else is made from that."""

import dataclasses
from functools import cache
from typing import Any, Literal, NamedTuple

from ...world.inputs import checks


class FieldInfo(NamedTuple):
    name: str
    default: Any
    group: str
    unit: str
    help: str
    kind: Literal["number", "count", "switch", "choice", "mask"]
    valid: tuple[float, float] = (0, 0)
    slider: tuple[float, float] = (0, 0)  # The useful part of `valid`.
    choices: tuple[str, ...] = ()

    def check(self, value: Any) -> Any:
        """The value as its plain type. Raises ValueError if it is not allowed."""
        if self.kind == "number":
            return checks.number(self.name, value, *self.valid)
        if self.kind == "count":
            return checks.whole_in_file(self.name, value, *map(int, self.valid))
        if self.kind == "switch":
            return checks.switch(self.name, value)
        if self.kind == "mask":
            return checks.mask(value, self.name)
        return checks.choice(self.name, value, self.choices)


def number(
    default: float,
    group: str,
    unit: str,
    valid: tuple[float, float],
    slider: tuple[float, float],
    help: str,
) -> Any:
    default = default if isinstance(default, float) else float(default)
    return _field(FieldInfo("", default, group, unit, help, "number", valid, slider))


def count(default: int, group: str, most: int, most_useful: int, help: str) -> Any:
    """A whole number from 0 up."""
    return _field(FieldInfo("", default, group, "", help, "count", (0, most), (0, most_useful)))


def switch(default: bool, group: str, help: str) -> Any:
    return _field(FieldInfo("", default, group, "", help, "switch"))


def choice(choices: tuple[str, ...], group: str, help: str) -> Any:
    """The first choice is the default."""
    return _field(FieldInfo("", choices[0], group, "", help, "choice", choices=choices))


def mask(group: str, help: str) -> Any:
    return _field(FieldInfo("", checks.ALL_LAYERS, group, "", help, "mask"))


@cache
def describe(cls: type) -> tuple[FieldInfo, ...]:
    """Every field of a settings class, in order."""
    return tuple(each.metadata["info"]._replace(name=each.name) for each in dataclasses.fields(cls))


def _field(info: FieldInfo) -> Any:
    return dataclasses.field(default=info.default, metadata={"info": info})
