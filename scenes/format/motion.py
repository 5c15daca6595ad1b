"""How a file says that a solid moves, and the tables from which world/motion.py works that out."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator

from ...world import Vec3
from ...world.jit.records import Table
from ...world.math.pose import Pose
from ...world.math.vec3 import FORWARD, UP
from ...world.motion import CubicRow, MotionRow, MotionTables, SegmentRow, find_pose
from .path import WaypointPath
from .schema import Invalid, Number, Schema, Vector, number

_MAX_SPIN = 3600.0  # degrees a second
_MIN_PERIOD = 0.1  # seconds


def _not_zero(axis: Vec3) -> Vec3:
    if math.hypot(*axis) < 1e-9:
        raise Invalid("it must point somewhere, such as [0, 1, 0]")
    return axis


_Axis = Annotated[Vector, AfterValidator(_not_zero)]


class Spin(Schema):
    speed: Annotated[float, number(-_MAX_SPIN, _MAX_SPIN)]
    axis: _Axis = UP


class Swing(Schema):
    angle: Annotated[float, number(-360, 360)]
    period: Annotated[float, number(_MIN_PERIOD)]
    axis: _Axis = FORWARD


class Motion(Schema):
    """Swings and then spins about the pivot, and then moves by the path's offset."""

    path: WaypointPath | None = None
    spin: Spin | None = None
    swing: Swing | None = None
    pivot: Vector | None = None  # None turns each solid about its own position
    head_start: Number = 0.0

    def __post_init__(self) -> None:
        if not (self.path or self.spin or self.swing):
            raise Invalid("a motion needs a 'path', a 'spin' or a 'swing'")

    def pose_at(self, rest: Pose, time: float) -> Pose:
        return find_pose.run(self._tables, 0, rest, time)

    def reach(self, rest: Pose) -> float:
        """About how far from its resting position this can take a solid."""
        swept = 0.0 if self.pivot is None else 2 * math.dist(self.pivot, rest.position)
        offsets = () if self.path is None else self.path.points
        return swept + max((math.hypot(*offset) for offset in offsets), default=0.0)

    @cached_property
    def _tables(self) -> MotionTables:
        return tabulate([self])


def tabulate(motions: Sequence[Motion]) -> MotionTables:
    segments = [each for motion in motions if motion.path for each in motion.path.segments]
    cubics = [cubic for segment in segments for cubic in segment.cubics]
    tables = MotionTables(
        Table.of(MotionRow, len(motions)),
        Table.of(SegmentRow, len(segments)),
        Table.of(CubicRow, len(cubics)),
    )
    for index, cubic in enumerate(cubics):
        row = tables.cubics[index]
        row.start, row.constant, row.linear, row.square, row.cube = cubic

    first = 0
    for index, segment in enumerate(segments):
        row = tables.segments[index]
        row.length, row.span, row.is_reversed = segment.length, segment.span, segment.is_reversed
        row.first_cubic, row.cubic_count = first, len(segment.cubics)
        first += row.cubic_count

    first = 0
    for index, motion in enumerate(motions):
        row = tables.motions[index]
        _write_turns(row, motion)
        if motion.path:
            _write_trip(row, motion.path, tables.segments, first)
            first += row.segment_count
    return tables


def _write_turns(row: MotionRow, motion: Motion) -> None:
    row.head_start = motion.head_start
    if motion.pivot:
        row.has_pivot, row.pivot = True, motion.pivot
    if swing := motion.swing:
        row.swing_axis, row.swing_angle, row.swing_period = swing.axis, swing.angle, swing.period
    if spin := motion.spin:
        row.spin_axis, row.spin_speed = spin.axis, spin.speed


def _write_trip(
    row: MotionRow, path: WaypointPath, segments: Table[SegmentRow], first: int
) -> None:
    row.pause, row.speed, row.ease = path.pause, path.speed, path.ease
    row.first_segment, row.segment_count = first, len(path.segments)
    for index, segment in enumerate(path.segments, start=first):
        segments[index].start = row.trip_seconds
        row.trip_seconds += path.pause + segment.length / path.speed
