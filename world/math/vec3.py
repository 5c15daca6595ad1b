"""An immutable vector that has the same arithmetic in Python and in compiled code."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from numba.core import types
from numba.extending import overload

from ..jit.compiling import compiled
from ..jit.machine_code import HELPER_OPTIONS

Triple = tuple[float, float, float]


class Vec3(NamedTuple):
    """An immutable tuple of three floats, with vector arithmetic: `+`, `-`, `*` and `/`."""

    x: float
    """The part to the right."""
    y: float
    """The upward part."""
    z: float
    """The forward part."""

    # Between a NumPy scalar's and an array's: `scalar * vec` is a Vec3, `array - vec` an array.
    __array_priority__ = -1.0  # pyright: ignore[reportGeneralTypeIssues]

    def __add__(self, other: Sequence[float]) -> "Vec3":  # pyright: ignore
        x, y, z = other
        return Vec3(self.x + x, self.y + y, self.z + z)

    def __radd__(self, other: Sequence[float]) -> "Vec3":
        return self + other

    def __sub__(self, other: Sequence[float]) -> "Vec3":
        x, y, z = other
        return Vec3(self.x - x, self.y - y, self.z - z)

    def __rsub__(self, other: Sequence[float]) -> "Vec3":
        return -self + other

    def __mul__(self, factor: float) -> "Vec3":  # pyright: ignore
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __rmul__(self, factor: float) -> "Vec3":  # pyright: ignore
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec3":
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> "Vec3":
        return Vec3(-self.x, -self.y, -self.z)

    def dot(self, other: Sequence[float]) -> float:
        """The dot product with another vector."""
        return dot(self, Vec3(*other))

    def cross(self, other: Sequence[float]) -> "Vec3":
        """The cross product with another vector."""
        return cross(self, Vec3(*other))

    def length(self) -> float:
        """The Euclidean length."""
        return length(self)

    def normalized(self) -> "Vec3":
        """The same direction with length 1. The zero vector stays zero."""
        return normalize(self)


ZERO = Vec3(0.0, 0.0, 0.0)
RIGHT = Vec3(1.0, 0.0, 0.0)
UP = Vec3(0.0, 1.0, 0.0)
DOWN = Vec3(0.0, -1.0, 0.0)
FORWARD = Vec3(0.0, 0.0, 1.0)

NO_LENGTH = 1e-14  # A vector shorter than this is rounding noise, and has no direction.


def _share_operator(method: Callable[..., Vec3], *operators: Callable[..., Any]) -> None:
    """Give compiled code one of Vec3's operators."""

    def choose(first: Any, *_: Any) -> Any:
        is_vec3 = isinstance(first, types.NamedUniTuple) and first.instance_class is Vec3
        return method if is_vec3 else None

    for each in operators:
        overload(each, strict=False, jit_options=HELPER_OPTIONS)(choose)


_share_operator(Vec3.__add__, operator.add, operator.iadd)
_share_operator(Vec3.__sub__, operator.sub, operator.isub)
_share_operator(Vec3.__mul__, operator.mul, operator.imul)
_share_operator(Vec3.__truediv__, operator.truediv)
_share_operator(Vec3.__neg__, operator.neg)


@compiled
def dot(a: Vec3, b: Vec3) -> float:
    return a.x * b.x + a.y * b.y + a.z * b.z


@compiled
def cross(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)


@compiled
def length(v: Vec3) -> float:
    return math.sqrt(dot(v, v))


@compiled
def normalize(v: Vec3) -> Vec3:
    size = length(v)
    return v / size if size > NO_LENGTH else ZERO


@compiled
def horizontal(v: Vec3) -> Vec3:
    """The horizontal part."""
    return Vec3(v.x, 0.0, v.z)


@compiled
def with_y(v: Vec3, y: float) -> Vec3:
    return Vec3(v.x, y, v.z)
