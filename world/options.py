"""The body options: the one vocabulary of `World.add_*`, scene files, levels and entities."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, cast

import numpy as np

from .collision.tables import BodyRow
from .inputs import checks
from .inputs.spelling import did_you_mean
from .math.vec3 import ZERO, Vec3

Numbers: TypeAlias = Sequence[float] | np.ndarray

MAX_FRICTION = 100.0
MAX_SURFACE_SPEED = 1e4  # Metres a second.
MAX_MASS = 1e12  # Kilograms.


class BodyOptions(TypedDict, total=False):
    """What a body is to characters. `Body` has an attribute for each, which explains it."""

    name: str | None
    trigger: bool
    water: bool
    gravity: Numbers | Literal["center"] | None
    ladder: bool
    one_way: bool
    friction: float
    mass: float | None
    surface_velocity: Numbers


class AddOptions(BodyOptions, total=False):
    """What every `add_` method takes."""

    rotation: Numbers | None  # A quaternion (x, y, z, w), about the body's position.
    layer: int  # 0 to 31.
    moving: bool  # Allows `Body.move_to`.


def _name(key: str, value: Any) -> str | None:
    if value is None:
        return None
    if not (isinstance(value, str) and value and value.encode(errors="ignore").decode() == value):
        checks.refuse(key, "None or some text", value)
    return str(value)


def _gravity(key: str, value: Any) -> Vec3 | str | None:
    if isinstance(value, str):
        if value != "center":
            checks.refuse(key, 'a direction or "center"', value, did_you_mean(value, ["center"]))
        return "center"
    return None if value is None else Vec3(*checks.normalized(key, value, 3))


def _friction(key: str, value: Any) -> float:
    return checks.number(key, value, 0, MAX_FRICTION)


def _mass(key: str, value: Any) -> float | None:
    return None if value is None else checks.positive(key, value, MAX_MASS)


def _velocity(key: str, value: Any) -> Vec3:
    return checks.vector(key, value, MAX_SURFACE_SPEED)


# Each option's default, and the check that turns what was given into a plain value.
_OPTIONS: dict[str, tuple[Any, Callable[[str, Any], Any]]] = {
    "name": (None, _name),
    "trigger": (False, checks.switch),
    "water": (False, checks.switch),
    "gravity": (None, _gravity),
    "ladder": (False, checks.switch),
    "one_way": (False, checks.switch),
    "friction": (1.0, _friction),
    "mass": (None, _mass),
    "surface_velocity": (ZERO, _velocity),
}
DEFAULT_OPTIONS: Mapping[str, Any] = {key: default for key, (default, _) in _OPTIONS.items()}


def check_option(key: str, value: Any) -> Any:
    """One option as a plain value. Raises a ValueError that names it."""
    if key not in _OPTIONS:
        raise ValueError(f'"{key}" is not a body option{did_you_mean(str(key), _OPTIONS)}')
    return _OPTIONS[key][1](key, value)


def checked_options(given: Mapping[str, Any]) -> BodyOptions:
    """The options that were given, as plain values. They must not contradict each other."""
    options = {key: check_option(key, value) for key, value in given.items()}
    volume = _first_set(options, "water", "gravity", "trigger")
    if volume and (surface := _first_set(options, "ladder", "one_way")):
        raise ValueError(
            f"{surface} and {volume} cannot both be set: {surface} is for a solid body, "
            f"and one with {volume} blocks nothing"
        )
    return cast(BodyOptions, options)


def is_trigger(options: Mapping[str, Any]) -> bool:
    """Whether checked options make a trigger, as `water` and `gravity` also do."""
    return _first_set(options, "water", "gravity", "trigger") is not None


def read_options(row: BodyRow) -> dict[str, Any]:
    """All but the name, which compiled code has no use for."""
    return {key: read_option(row, key) for key in _OPTIONS if key != "name"}


def read_option(row: BodyRow, key: str) -> Any:
    if key == "gravity":
        return "center" if row.pulls_to_center else row.gravity if any(row.gravity) else None
    return row.mass or None if key == "mass" else getattr(row, key)


def write_options(row: BodyRow, options: Mapping[str, Any]) -> None:
    """Those that are left out get their defaults."""
    get = {**DEFAULT_OPTIONS, **options}.__getitem__
    row.trigger, row.water = is_trigger(options), get("water")
    row.pulls_to_center = get("gravity") == "center"
    row.gravity = ZERO if get("gravity") in (None, "center") else get("gravity")
    row.ladder, row.one_way = get("ladder"), get("one_way")
    row.friction, row.mass = get("friction"), get("mass") or 0.0
    row.surface_velocity = get("surface_velocity")


def _first_set(options: Mapping[str, Any], *keys: str) -> str | None:
    return next((key for key in keys if options.get(key)), None)
