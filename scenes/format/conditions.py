"""What a scene says of the settings: those that it suggests, and the conditions of its signs."""

import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ...controller import Settings
from ...controller.data.fields import FieldInfo, describe
from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from .schema import Invalid, plain_text

_OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPARISON = re.compile(r"([^<>=]+)([<>]=?)\s*(\d+\.?\d*|\.\d+)")
_CHOICE = re.compile(r"(\w+)\s*==\s*['\"]?(\w+)['\"]?")


class Clause(NamedTuple):
    names: tuple[str, ...]  # The settings that are added up, or else just one.
    compare: Callable[[Any, Any], bool]
    value: Any

    def holds(self, settings: Settings) -> bool:
        first, *rest = (getattr(settings, name) for name in self.names)
        # Without the rounding, 1.2 + 1.9 would be less than 3.1.
        return self.compare(round(first + sum(rest), 9) if rest else first, self.value)


def read_suggestions(table: Any) -> dict[str, Any]:
    """The [settings] table. Raises Invalid."""
    if not isinstance(table, dict):
        checks.refuse("it", "one table", table)
    fields, values = {field.name: field for field in describe(Settings)}, {}
    for name, value in table.items():
        if name not in fields:
            raise Invalid(f"there is no such setting{did_you_mean(name, fields)}", name)
        if fields[name].kind == "switch" and isinstance(value, str):
            raise Invalid(f"it must be true or false, without quotes, not {value[:40]!r}", name)
        try:
            values[name] = fields[name].check(value)
        except ValueError as error:
            raise Invalid(str(error), name) from None
    Settings(**values)  # They must fit together.
    return values


def parse_condition(text: Any) -> tuple[Clause, ...]:
    """The clauses of such as "ledge_grab and jump_height + ledge_reach >= 3". Raises ValueError."""
    return tuple(_clause(part) for part in re.split(r"\s+and\s+", plain_text(text)))


def _clause(text: str) -> Clause:
    if match := _COMPARISON.fullmatch(text):
        names = tuple(_field(name.strip(), "number").name for name in match[1].split("+"))
        return Clause(names, _OPERATORS[match[2]], float(match[3]))
    if match := _CHOICE.fullmatch(text):
        return Clause((match[1],), operator.eq, _field(match[1], "choice").check(match[2]))
    if not text.isidentifier():
        checks.refuse("it", 'a condition such as "ledge_grab and max_slope >= 40"', text)
    return Clause((_field(text, "switch").name,), operator.eq, True)


def _field(name: str, kind: str) -> FieldInfo:
    fields = {field.name: field for field in describe(Settings)}
    if name not in fields:
        raise ValueError(f'there is no setting "{name}"{did_you_mean(name, fields)}')
    if fields[name].kind != kind:
        raise ValueError(f"{name} is a {fields[name].kind}, but it is used here as a {kind}")
    return fields[name]
