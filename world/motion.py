"""Poses as a pure function of time: a swing, a spin, and a trip along a path.

The tables hold any number of motions, so that one compiled call can move every body of a scene.
"""

import math
from typing import Any, NamedTuple

from .jit.compiling import compiled, entry
from .jit.records import Record, Table
from .math.pose import Pose, about_axis, turned
from .math.vec3 import Vec3


class CubicRow(Record):
    """A piece of a curve, as a polynomial in how far the curve's parameter is past `start`."""

    start: float
    constant: Vec3
    linear: Vec3
    square: Vec3
    cube: Vec3


class SegmentRow(Record):
    """A pause at one stop of a path, and then the way to the next."""

    start: float  # Seconds into the trip.
    length: float
    span: float  # Its curve's parameter runs from 0 to this,
    is_reversed: bool  # or the other way.
    first_cubic: int
    cubic_count: int


class MotionRow(Record):
    head_start: float
    has_pivot: bool  # Without one, each body turns about its own position.
    pivot: Vec3
    swing_axis: Vec3
    swing_angle: float  # Degrees to either side.
    swing_period: float
    spin_axis: Vec3
    spin_speed: float  # Degrees a second.
    first_segment: int
    segment_count: int  # 0 if it has no path.
    trip_seconds: float
    pause: float
    speed: float
    ease: bool


class MotionTables(NamedTuple):
    motions: Table[MotionRow]
    segments: Table[SegmentRow]
    cubics: Table[CubicRow]


@entry
def find_pose(tables: MotionTables, index: int, rest: Pose, time: float) -> Pose:
    return pose_at(tables, index, rest, time)


@compiled
def pose_at(tables: MotionTables, index: int, rest: Pose, time: float) -> Pose:
    """Swings and then spins about the pivot, and then moves by the path's offset."""
    motion, pose = tables.motions[index], rest
    time += motion.head_start
    pivot = motion.pivot if motion.has_pivot else rest.position
    if motion.swing_angle != 0:
        degrees = motion.swing_angle * math.sin(2 * math.pi * time / motion.swing_period)
        pose = turned(pose, about_axis(motion.swing_axis, degrees), pivot)
    if motion.spin_speed != 0:
        pose = turned(pose, about_axis(motion.spin_axis, motion.spin_speed * time), pivot)
    if motion.segment_count > 0:
        pose = Pose(pose.position + _offset_at(tables, motion, time), pose.rotation)
    return pose


@compiled
def _offset_at(tables: MotionTables, motion: MotionRow, time: float) -> Vec3:
    segments, cubics = tables.segments, tables.cubics
    time %= motion.trip_seconds
    segment = segments[_row_at(segments, motion.first_segment, motion.segment_count, time)]
    moving_for = max(time - segment.start - motion.pause, 0.0)
    share = min(moving_for * motion.speed / segment.length, 1.0)
    if motion.ease:
        share = share * share * (3.0 - 2.0 * share)

    along = (1.0 - share if segment.is_reversed else share) * segment.span
    cubic = cubics[_row_at(cubics, segment.first_cubic, segment.cubic_count, along)]
    t = along - cubic.start
    return cubic.constant + cubic.linear * t + cubic.square * (t * t) + cubic.cube * (t * t * t)


@compiled
def _row_at(rows: Table[Any], first: int, count: int, value: float) -> int:
    """Of some rows in the order of their `start`, the last that starts at or before `value`."""
    low, high = first, first + count
    while high - low > 1:
        middle = (low + high) // 2
        if rows[middle].start <= value:
            low = middle
        else:
            high = middle
    return low
