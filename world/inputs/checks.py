"""Turn a caller's arguments into plain values, or raise a ValueError that names the argument."""

import math
import numbers
import reprlib
from collections.abc import Collection
from typing import Any, NoReturn

import numpy as np

from ..math.vec3 import Triple, Vec3
from .spelling import did_you_mean

# Metres. Beyond this a float64 is too coarse for the collision tolerances.
MAX_COORDINATE = 1e8
MAX_DT = 3600.0  # Seconds.
ALL_LAYERS = 0xFFFFFFFF
PLAIN = {float, int}  # Numbers that compiled code takes as they are.
_MAX_SQUARED = MAX_COORDINATE**2


def refuse(name: str, allowed: str, value: object, hint: str = "") -> NoReturn:
    raise ValueError(f"{name} must be {allowed}, not {reprlib.repr(value)}{hint}")


def number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    result = _to_float(value)
    if not (low <= result <= high and math.isfinite(result)):
        refuse(name, f"a finite number{_span(low, high)}", value)
    return result


def positive(name: str, value: Any, high: float = MAX_COORDINATE) -> float:
    result = _to_float(value)
    if not 0 < result <= high:
        refuse(name, f"a number over 0 and at most {high:g}", value)
    return result


def whole(name: str, value: Any, low: int, high: int) -> int:
    is_whole = isinstance(value, (int, np.integer)) and not isinstance(value, bool)
    if not (is_whole and low <= int(value) <= high):
        refuse(name, f"a whole number{_span(low, high)}", value)
    return int(value)


def whole_in_file(name: str, value: Any, low: int, high: int) -> int:
    """Some exporters, and some people, write 3.0 for 3."""
    is_whole = type(value) is float and value.is_integer()
    return whole(name, int(value) if is_whole else value, low, high)


def choice(name: str, value: Any, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        allowed = " or ".join(", ".join(f'"{each}"' for each in options).rsplit(", ", 1))
        refuse(name, allowed, value, did_you_mean(str(value), options))
    return str(value)


def switch(name: str, value: Any) -> bool:
    """True or False. 0 and 1 pass too, since that is how Ursina reports a held key."""
    if not isinstance(value, numbers.Real | np.bool_) or value not in (0, 1):
        refuse(name, "True or False", value)
    return bool(value)


def mask(value: Any, name: str = "mask") -> int:
    """A set of layer bits. Negative ints pass, so that `~(1 << 3)` means all but layer 3."""
    return whole(name, value, -ALL_LAYERS - 1, ALL_LAYERS) & ALL_LAYERS


def seconds(dt: Any) -> float:
    return number("dt", dt, 0, MAX_DT)


def numbers_of(
    name: str, value: Any, count: int, limit: float = math.inf, low: float | None = None
) -> list[float]:
    """Each is at most `limit`, and at least `low`, which by default is minus the limit."""
    low = -limit if low is None else low
    if isinstance(value, (tuple, list)) and len(value) == count:  # The usual case, made quick.
        for part in value:
            if type(part) is not float or not low < part < limit:
                break
        else:
            return list(value)
    try:
        is_sequence = not isinstance(value, str | bytes | set | dict) and len(value) == count
        parts = [_to_float(part) for part in value] if is_sequence else []
    except TypeError:
        parts = []
    if len(parts) != count or not all(math.isfinite(p) and low <= p <= limit for p in parts):
        refuse(name, f"{count} finite numbers{_span(low, limit)}", value)
    return parts


def vector(name: str, value: Any, limit: float = MAX_COORDINATE, low: float | None = None) -> Vec3:
    return tuple.__new__(Vec3, numbers_of(name, value, 3, limit, low))


def point(name: str, value: Any) -> Triple:
    """As `vector`, but quicker, for where any tuple of numbers will do."""
    if (type(value) is tuple or type(value) is Vec3) and len(value) == 3:
        x, y, z = value
        if type(x) is type(y) is type(z) is float or (
            type(x) in PLAIN and type(y) in PLAIN and type(z) in PLAIN
        ):
            try:
                if x * x + y * y + z * z < _MAX_SQUARED:
                    return value
            except OverflowError:  # An int that no float can hold.
                pass
    return vector(name, value.tolist() if type(value) is np.ndarray else value)


def direction(name: str, value: Any) -> Triple:
    """As `normalized`, but quicker, since it may leave the length as it is."""
    if (type(value) is tuple or type(value) is Vec3) and len(value) == 3:
        x, y, z = value
        if type(x) is type(y) is type(z) is float or (
            type(x) in PLAIN and type(y) in PLAIN and type(z) in PLAIN
        ):
            try:
                if 0.0 < abs(x) + abs(y) + abs(z) <= MAX_COORDINATE:
                    return value
            except OverflowError:
                pass
    return Vec3(*normalized(name, value.tolist() if type(value) is np.ndarray else value, 3))


def extent(name: str, value: Any) -> Vec3:
    size = vector(name, value)
    if min(size) <= 0:
        refuse(name, "3 numbers over 0", value)
    return size


def normalized(name: str, value: Any, count: int) -> list[float]:
    """A direction or a quaternion, scaled to length 1."""
    parts = numbers_of(name, value, count)
    size = math.hypot(*parts)
    if size == 0:
        refuse(name, f"{count} numbers that are not all 0", value)
    if not 1e-300 < size < 1e300:  # The length itself has overflowed or lost its digits.
        return normalized(name, [part / max(map(abs, parts)) for part in parts], count)
    return parts if size == 1 else [part / size for part in parts]


def grid(name: str, value: Any, columns: int | None = None) -> np.ndarray:
    """Rows of finite numbers, as a float64 array."""
    allowed = f"rows of {columns} numbers" if columns else "rows of numbers, all as long"
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        refuse(name, allowed, value)
    if (
        array.ndim != 2
        or array.dtype.kind not in "iuf"
        or array.shape[1] != (columns or array.shape[1])
    ):
        refuse(name, allowed, value)
    array = array.astype(np.float64, copy=False)
    bad = np.flatnonzero(~(np.abs(array) <= MAX_COORDINATE).all(axis=1))
    if len(bad):
        refuse(
            f"{name}[{bad[0]}]", f"finite and within ±{MAX_COORDINATE:g}", array[bad[0]].tolist()
        )
    return array


def _span(low: float, high: float) -> str:
    if high < math.inf:
        return f" from {low:,.12g} to {high:,.16g}"
    return f" of {low:,.12g} or more" if low > -math.inf else ""


def _to_float(value: Any) -> float:
    """NaN for whatever is not a number."""
    if type(value) is float:
        return value
    try:
        is_number = isinstance(value, (int, float, numbers.Real)) and not isinstance(value, bool)
        return float(value) if is_number else math.nan
    except OverflowError:
        return math.nan
