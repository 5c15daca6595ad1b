"""The body options as keys of a solid. They come from the world's own list."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import PlainValidator, StrictBool

from ...world.options import DEFAULT_OPTIONS, check_option, checked_options
from .schema import Invalid, Schema

# A solid has its own `name`, which several may share.
_KEYS = {
    key: StrictBool
    if isinstance(default, bool)
    else Annotated[Any, PlainValidator(partial(check_option, key))]
    for key, default in DEFAULT_OPTIONS.items()
    if key != "name"
}

if TYPE_CHECKING:
    OptionKeys = Schema
else:
    OptionKeys = type(
        "OptionKeys",
        (Schema,),
        {"__annotations__": _KEYS, **{key: DEFAULT_OPTIONS[key] for key in _KEYS}},
    )


def options_of(table: OptionKeys) -> dict[str, Any]:
    """Those that are not at their defaults."""
    values = {key: getattr(table, key) for key in _KEYS}
    return {key: value for key, value in values.items() if value != DEFAULT_OPTIONS[key]}


def require_agreement(options: Mapping[str, Any]) -> None:
    try:
        checked_options(options)
    except ValueError as error:
        raise Invalid(str(error)) from None
