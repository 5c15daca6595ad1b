"""Which way is up in the picture: `hero.rotation`, with its sudden turns eased."""

import math

from ...world import Quaternion
from ...world.math.pose import Pose, compose
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import ZERO

_STEADY_TURN = math.radians(150)  # A second. Up to this, as round a planet, nothing lags.
_RATE = 10.0  # Per second, for each of the two stages.
_SETTLED = 1e-6  # Radians.


class Horizon:
    """Follows a character's rotation, a tick at a time.

    A first stage chases the rotation, and the picture chases that. So a turn starts as softly as it
    ends.
    """

    def __init__(self, rotation: Quaternion = IDENTITY) -> None:
        self.cut(rotation)

    def cut(self, rotation: Quaternion) -> None:
        """Be there at once."""
        self._goal = self._leader = self._earlier = self._later = rotation

    def follow(self, rotation: Quaternion, dt: float) -> Quaternion:
        """The rotation to draw after a tick of `dt` seconds."""
        self._earlier = self._later
        if rotation != self._goal:
            self._carry(rotation, dt)
        if self._later != rotation:
            share = 1 - math.exp(-_RATE * dt)
            leader = slerp(self._leader, rotation, share)
            # Chasing the leader's mean over the tick makes the turn the same at any tick rate.
            self._later = slerp(self._later, slerp(self._leader, leader, 0.5), share)
            self._leader = leader
            if max(_angle(leader, rotation), _angle(self._later, rotation)) < _SETTLED:
                self._leader = self._later = rotation
        return self._later

    def at(self, blend: float) -> Quaternion:
        """The rotation between the last two ticks: 0 is the earlier one, and 1 the later."""
        return slerp(self._earlier, self._later, blend)

    def _carry(self, rotation: Quaternion, dt: float) -> None:
        """Pass on all of a steady turn, and next to none of a sudden one."""
        x, y, z, w = self._goal
        turn = compose(rotation, Quaternion(-x, -y, -z, w))
        angle, steady = _angle(self._goal, rotation), _STEADY_TURN * dt
        if angle > steady:
            turn = slerp(IDENTITY, turn, (steady / angle) ** 2)
        self._leader = _normalized(compose(turn, self._leader))
        self._later = _normalized(compose(turn, self._later))
        self._goal = rotation


def slerp(start: Quaternion, end: Quaternion, share: float) -> Quaternion:
    """Part of the shortest turn from one rotation to another."""
    return end if start == end else Pose(ZERO, start).toward(Pose(ZERO, end), share).rotation


def _angle(start: Quaternion, end: Quaternion) -> float:
    return Pose(ZERO, start).angle_to(Pose(ZERO, end))


def _normalized(rotation: Quaternion) -> Quaternion:
    size = math.hypot(*rotation)
    return Quaternion(*(part / size for part in rotation))
