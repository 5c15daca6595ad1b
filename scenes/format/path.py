"""A trip through waypoints, as the curves that lead from each stop to the next."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Annotated, NamedTuple

from pydantic import StrictBool

from ...world import Vec3
from ...world.math.vec3 import ZERO
from .. import limits
from .schema import Invalid, Schema, Seconds, Vector, choice, entries, number


class Cubic(NamedTuple):
    """See `CubicRow`."""

    start: float
    constant: Vec3
    linear: Vec3
    square: Vec3 = ZERO
    cube: Vec3 = ZERO


class PathSegment(NamedTuple):
    """See `SegmentRow`."""

    length: float
    span: float
    cubics: list[Cubic]
    is_reversed: bool = False


class WaypointPath(Schema):
    """Waits `pause` seconds at each stop, then goes to the next at a mean of `speed`.

    A straight path stops at every point, and a spline only at its ends.
    """

    points: Annotated[tuple[Vector, ...], entries(limits.WAYPOINTS, least=2)]
    speed: Annotated[float, number(0.001, limits.SPEED)]
    pause: Seconds = 0.0
    ease: StrictBool = True
    curve: Annotated[str, choice(("straight", "spline"))] = "straight"
    repeat: Annotated[str, choice(("to_and_fro", "loop"))] = "to_and_fro"

    def __post_init__(self) -> None:
        for index, ends in enumerate(pairwise(self.points), start=1):
            if math.dist(*ends) < limits.MIN_SIZE:
                raise Invalid(
                    "it repeats the point before it; use 'pause' to wait", "points", index
                )

    @cached_property
    def segments(self) -> list[PathSegment]:
        points, loop = self.points, self.repeat == "loop"
        if loop:
            is_closed = math.dist(points[0], points[-1]) < limits.MIN_SIZE
            points = [*(points[:-1] if is_closed else points), points[0]]
        segments = [_line(*ends) for ends in pairwise(points)]
        if self.curve == "spline":
            segments = [_spline(points, loop)]
        way_back = [] if loop else [each._replace(is_reversed=True) for each in reversed(segments)]
        return segments + way_back


def _line(start: Vec3, end: Vec3) -> PathSegment:
    return PathSegment(math.dist(start, end), 1.0, [Cubic(0.0, start, end - start)])


def _spline(points: Sequence[Vec3], closed: bool) -> PathSegment:
    # Imported here because it is slow to import, and most scenes have no spline.
    from scipy.interpolate import CubicSpline

    # Knots spaced as the points are keep the speed nearly even.
    knots = list(accumulate((math.dist(*ends) for ends in pairwise(points)), initial=0.0))
    curve = CubicSpline(knots, points, bc_type="periodic" if closed else "natural")
    pieces = curve.c[::-1].swapaxes(0, 1).tolist()  # SciPy has the highest power first.
    cubics = [
        Cubic(knot, *map(Vec3._make, terms)) for knot, terms in zip(knots[:-1], pieces, strict=True)
    ]
    return PathSegment(knots[-1], knots[-1], cubics)
