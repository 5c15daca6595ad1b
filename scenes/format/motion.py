"""How a solid moves: a pure function of the scene's time, so any moment can be had again."""

import math
from dataclasses import dataclass
from itertools import pairwise

from ...world import Vec3
from ...world.math.pose import Pose, about_axis
from .. import limits
from .path import WaypointPath
from .toml_table import Table

_FASTEST_SPIN = 3600.0  # degrees a second
_SHORTEST_PERIOD = 0.1  # seconds


@dataclass(frozen=True)
class Spin:
    axis: Vec3
    speed: float

    def degrees_at(self, time: float) -> float:
        return self.speed * time


@dataclass(frozen=True)
class Swing:
    axis: Vec3
    angle: float
    period: float

    def degrees_at(self, time: float) -> float:
        return self.angle * math.sin(math.tau * time / self.period)


@dataclass(frozen=True)
class Motion:
    """Turns about the pivot, then moves by the path's offset."""

    path: WaypointPath | None = None
    turns: tuple[Swing | Spin, ...] = ()
    pivot: Vec3 | None = None  # None turns each solid about its own position
    head_start: float = 0.0

    def pose_at(self, rest: Pose, time: float) -> Pose:
        time += self.head_start
        pivot = rest.position if self.pivot is None else self.pivot
        pose = rest
        for turn in self.turns:
            pose = pose.turned(about_axis(turn.axis, turn.degrees_at(time)), pivot)
        return pose if self.path is None else pose.shifted(self.path.at(time))

    def reach(self, rest: Pose) -> float:
        """About how far from its resting position this can take a solid."""
        swept = 0.0 if self.pivot is None else 2 * math.dist(self.pivot, rest.position)
        offsets = () if self.path is None else self.path.points
        return swept + max((math.hypot(*offset) for offset in offsets), default=0.0)


def read_motion(table: Table) -> Motion:
    table.allow("path", "spin", "swing", "pivot", "head_start")
    turns: list[Swing | Spin] = []
    if "swing" in table:
        turns.append(_read_swing(table.table("swing")))
    if "spin" in table:
        turns.append(_read_spin(table.table("spin")))
    if not turns and "path" not in table:
        table.fail("give a 'path', a 'spin' or a 'swing'")
    return Motion(
        path=_read_path(table.table("path")) if "path" in table else None,
        turns=tuple(turns),
        pivot=table.vector("pivot") if "pivot" in table else None,
        head_start=table.number("head_start", 0.0),
    )


def _read_path(table: Table) -> WaypointPath:
    table.allow("points", "speed", "pause", "ease", "curve", "repeat")
    points = [Vec3(*point) for point in table.rows("points", least=2)]
    if len(points) > limits.WAYPOINTS:
        table.fail(f"there are {len(points):,}; the limit is {limits.WAYPOINTS:,}", "points")
    for ordinal, ends in enumerate(pairwise(points), start=2):
        if math.dist(*ends) < limits.SMALLEST_SIZE:
            table.fail(f"entry {ordinal} repeats the one before it; use 'pause' to wait", "points")
    loop = table.choice("repeat", ("to_and_fro", "loop"), "to_and_fro") == "loop"
    if loop and math.dist(points[0], points[-1]) < limits.SMALLEST_SIZE:
        points[-1] = points[0]
    return WaypointPath(
        points,
        speed=table.number("speed", low=0.001, high=limits.SPEED),
        pause=table.number("pause", 0.0, low=0.0),
        ease=table.switch("ease", True),
        spline=table.choice("curve", ("straight", "spline"), "straight") == "spline",
        loop=loop,
    )


def _read_spin(table: Table) -> Spin:
    table.allow("speed", "axis")
    speed = table.number("speed", low=-_FASTEST_SPIN, high=_FASTEST_SPIN)
    return Spin(_read_axis(table, Vec3(0.0, 1.0, 0.0)), speed)


def _read_swing(table: Table) -> Swing:
    table.allow("angle", "period", "axis")
    return Swing(
        _read_axis(table, Vec3(0.0, 0.0, 1.0)),
        table.number("angle", low=-360.0, high=360.0),
        table.number("period", low=_SHORTEST_PERIOD),
    )


def _read_axis(table: Table, default: Vec3) -> Vec3:
    axis = table.vector("axis", default)
    if math.hypot(*axis) < 1e-9:
        table.fail("must point somewhere, such as [0, 1, 0]", "axis")
    return axis
