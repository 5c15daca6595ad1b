"""Reads the value of an option, or says what to give instead."""

import math
import re
from argparse import ArgumentTypeError

from ...scenes.limits import COORDINATE

_SIDES = range(64, 8193)  # pixels
_MAX_SEED = 2**32 - 1


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})[xX](\d{1,9})", text)
    if match is None or int(match[1]) not in _SIDES or int(match[2]) not in _SIDES:
        raise ArgumentTypeError(
            f"give a size such as 1280x720, each side from {_SIDES[0]} to {_SIDES[-1]}"
        )
    return int(match[1]), int(match[2])


def scale(text: str) -> float:
    if not 1e-9 <= _number(text) <= 1e6:
        raise ArgumentTypeError(
            f"give a number from 1e-9 to 1e6, such as 0.01 for centimetres, not {text!r}"
        )
    return float(text)


def point(text: str) -> tuple[float, ...]:
    parts = tuple(map(_number, text.strip("()[] ").split(",")))
    if len(parts) != 3 or not all(abs(part) <= COORDINATE for part in parts):
        allowed = f"three numbers within ±{COORDINATE:,.0f}, such as 4,0,-2.5"
        raise ArgumentTypeError(f"give {allowed}, not {text!r}")
    return parts


def seconds(text: str) -> float:
    if not 0 < _number(text) < math.inf:
        raise ArgumentTypeError(f"give a number of seconds over 0, not {text!r}")
    return float(text)


def seed(text: str) -> int:
    if not (0 <= _number(text) <= _MAX_SEED and float(text).is_integer()):
        raise ArgumentTypeError(f"give a whole number from 0 to {_MAX_SEED}, not {text!r}")
    return int(float(text))


def _number(text: str) -> float:
    """NaN, which fails every comparison, if it is not one."""
    try:
        return float(text)
    except ValueError:
        return math.nan
