"""A trip through waypoints, as a function of time."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Annotated, NamedTuple

from pydantic import StrictBool

from ...world import Vec3
from .. import limits
from .schema import Invalid, Schema, Seconds, Vector, choice, entries, number


class _Segment(NamedTuple):
    """From one stop to the next. `at` takes the share of the way, 0 to 1."""

    length: float
    at: Callable[[float], Vec3]

    def reversed(self) -> "_Segment":
        return _Segment(self.length, lambda share: self.at(1.0 - share))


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
    def _segments(self) -> list[_Segment]:
        points, loop = self.points, self.repeat == "loop"
        if loop:
            is_closed = math.dist(points[0], points[-1]) < limits.MIN_SIZE
            points = [*(points[:-1] if is_closed else points), points[0]]
        segments = [_line(*ends) for ends in pairwise(points)]
        if self.curve == "spline":
            segments = [_spline(points, loop)]
        return segments if loop else segments + [each.reversed() for each in reversed(segments)]

    @cached_property
    def _starts(self) -> list[float]:
        """When each segment's pause starts, and last, when the whole trip starts again."""
        times = (self.pause + segment.length / self.speed for segment in self._segments)
        return list(accumulate(times, initial=0.0))

    def __getstate__(self) -> dict[str, object]:
        """A scene's world holds its solids, and the segments' functions cannot be pickled."""
        return {name: value for name, value in vars(self).items() if name != "_segments"}

    def at(self, time: float) -> Vec3:
        time %= self._starts[-1]
        index = bisect_right(self._starts, time, hi=len(self._segments)) - 1
        segment = self._segments[index]
        moving_for = max(time - self._starts[index] - self.pause, 0.0)
        share = min(moving_for * self.speed / segment.length, 1.0)
        return segment.at(share * share * (3.0 - 2.0 * share) if self.ease else share)


def _line(start: Vec3, end: Vec3) -> _Segment:
    return _Segment(math.dist(start, end), lambda share: start + (end - start) * share)


def _spline(points: Sequence[Vec3], closed: bool) -> _Segment:
    # Imported here because it is slow to import, and most scenes have no spline.
    from scipy.interpolate import CubicSpline

    # Knots spaced as the points are keep the speed nearly even.
    knots = list(accumulate((math.dist(*ends) for ends in pairwise(points)), initial=0.0))
    curve = CubicSpline(knots, points, bc_type="periodic" if closed else "natural")
    return _Segment(knots[-1], lambda share: Vec3(*curve(share * knots[-1]).tolist()))
