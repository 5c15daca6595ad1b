"""A trip through waypoints, as a function of time."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...world import Vec3


class _Leg(NamedTuple):
    """From one stop to the next. `at` takes the share of the way, 0 to 1."""

    length: float
    at: Callable[[float], Vec3]

    def reversed(self) -> "_Leg":
        return _Leg(self.length, lambda share: self.at(1.0 - share))


class WaypointPath:
    """Waits `pause` seconds at each stop, then goes to the next at a mean of `speed`.

    A straight path stops at every point, and a spline only at its ends. Neighbours must differ.
    """

    def __init__(
        self,
        points: Sequence[Vec3],
        *,
        speed: float,
        pause: float = 0.0,
        ease: bool = True,
        spline: bool = False,
        loop: bool = False,
    ) -> None:
        self.points = tuple(points)
        if loop and points[0] != points[-1]:
            points = [*points, points[0]]
        legs = [_spline(points, loop)] if spline else [_line(*ends) for ends in pairwise(points)]
        if not loop:
            legs += [leg.reversed() for leg in reversed(legs)]
        self._legs = legs
        self._speed, self._pause, self._ease = speed, pause, ease
        *self._starts, self.period = accumulate(
            (pause + leg.length / speed for leg in legs), initial=0.0
        )

    def at(self, time: float) -> Vec3:
        time %= self.period
        index = bisect_right(self._starts, time) - 1
        leg = self._legs[index]
        moving_for = max(time - self._starts[index] - self._pause, 0.0)
        share = min(moving_for * self._speed / leg.length, 1.0)
        return leg.at(share * share * (3.0 - 2.0 * share) if self._ease else share)


def _line(start: Vec3, end: Vec3) -> _Leg:
    return _Leg(math.dist(start, end), lambda share: start + (end - start) * share)


def _spline(points: Sequence[Vec3], closed: bool) -> _Leg:
    # Imported here because it is slow to import, and most scenes have no spline.
    from scipy.interpolate import CubicSpline

    # Knots spaced as the points are keep the speed nearly even.
    knots = list(accumulate((math.dist(*ends) for ends in pairwise(points)), initial=0.0))
    curve = CubicSpline(knots, points, bc_type="periodic" if closed else "natural")
    return _Leg(knots[-1], lambda share: Vec3(*curve(share * knots[-1]).tolist()))
