"""How a solid moves: a pure function of the scene's time, so any moment can be had again."""

import math
from typing import Annotated

from pydantic import AfterValidator

from ...world import Vec3
from ...world.math.pose import Pose, about_axis
from ...world.math.vec3 import FORWARD, UP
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

    def degrees_at(self, time: float) -> float:
        return self.speed * time


class Swing(Schema):
    angle: Annotated[float, number(-360, 360)]
    period: Annotated[float, number(_MIN_PERIOD)]
    axis: _Axis = FORWARD

    def degrees_at(self, time: float) -> float:
        return self.angle * math.sin(math.tau * time / self.period)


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
        time += self.head_start
        pivot = rest.position if self.pivot is None else self.pivot
        pose = rest
        for turn in filter(None, (self.swing, self.spin)):
            pose = pose.turned(about_axis(turn.axis, turn.degrees_at(time)), pivot)
        return pose if self.path is None else pose.shifted(self.path.at(time))

    def reach(self, rest: Pose) -> float:
        """About how far from its resting position this can take a solid."""
        swept = 0.0 if self.pivot is None else 2 * math.dist(self.pivot, rest.position)
        offsets = () if self.path is None else self.path.points
        return swept + max((math.hypot(*offset) for offset in offsets), default=0.0)
