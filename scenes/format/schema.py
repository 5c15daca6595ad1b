"""Declares a file's tables as dataclasses, which pydantic fills, and words its errors."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, dataclass_transform

from pydantic import Field, PlainValidator, TypeAdapter, ValidationError, model_validator

from ...world import Vec3
from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ..limits import COORDINATE, MIN_SIZE, TEXT_CHARACTERS

T = TypeVar("T")

# Our words for the errors that pydantic finds by itself.
_PROBLEMS = {
    "missing": "this key is missing",
    "bool_type": "it must be true or false, without quotes, not {value}",
    "string_type": "it must be text in quotes, not {value}",
    "dict_type": "it must be one table, not {value}",
    "tuple_type": "it must be a list in square brackets, not {value}",
    "too_short": "it needs {min_length} or more entries",
    "too_long": "it has more entries than the limit of {max_length:,}",
}


class Invalid(ValueError):
    """A problem in a file's data. `address` leads to it from the table that raised the error."""

    def __init__(self, problem: str, *address: str | int) -> None:
        super().__init__(problem)
        self.address = address


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Schema:
    """A subclass is a frozen dataclass. Its fields are the keys of one kind of table."""

    _ignores_other_keys: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls: Any, values: Any) -> Any:
        """This comes first, so that a misspelt key is reported as that and not as missing."""
        if not isinstance(values, dict):
            checks.refuse("it", "one table", values)
        keys = [field.name for field in fields(cls)]
        for key in values:
            if key not in keys and not cls._ignores_other_keys:
                hint = did_you_mean(key, keys) or "."
                raise Invalid(f"this key is unknown{hint} The keys here are {', '.join(keys)}", key)
        return values


_adapter = cache(TypeAdapter)


def validate(schema: type[T], values: Any) -> T:
    """Raises Invalid for the first problem."""
    try:
        return _adapter(schema).validate_python(values)
    except ValidationError as errors:
        error = errors.errors()[0]
    address, details = error["loc"], error.get("ctx", {})
    if cause := details.get("error"):
        raise Invalid(str(cause), *address, *getattr(cause, "address", ()))
    if error["type"] == "tuple_type" and isinstance(error["input"], dict):
        raise Invalid(
            f"write each one under its own [[{address[-1]}]], in double brackets", *address
        )
    details |= {"value": reprlib.repr(error["input"])}
    raise Invalid(_PROBLEMS.get(error["type"], error["msg"]).format_map(details), *address)


def checked(check: Callable[..., Any], *limits: Any) -> PlainValidator:
    """Makes a field's annotation of one of the functions in `checks`."""
    return PlainValidator(lambda value: check("it", value, *limits))


def number(low: float = -COORDINATE, high: float = COORDINATE) -> PlainValidator:
    return checked(checks.number, low, high)


def whole(low: int, high: int) -> PlainValidator:
    return checked(checks.whole_in_file, low, high)


def choice(options: Collection[str]) -> PlainValidator:
    return PlainValidator(lambda value: checks.choice("it", plain_text(value).lower(), options))


def entries(most: int | None = None, *, least: int = 0) -> Any:
    return Field(min_length=least, max_length=most, fail_fast=True)


def plain_text(value: Any) -> str:
    if not isinstance(value, str) or len(value) > TEXT_CHARACTERS:
        checks.refuse("it", f"text in quotes, of at most {TEXT_CHARACTERS} characters", value)
    # Terminals and Panda3D both read control characters as markup.
    plain = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", value.replace("\r\n", "\n"))
    return unicodedata.normalize("NFC", plain).strip()


Text = Annotated[str, PlainValidator(plain_text)]
Number = Annotated[float, number()]
Seconds = Annotated[float, number(0)]
Length = Annotated[float, number(MIN_SIZE)]
Vector = Annotated[Vec3, checked(checks.vector, COORDINATE)]
Size = Annotated[Vec3, checked(checks.vector, COORDINATE, MIN_SIZE)]
