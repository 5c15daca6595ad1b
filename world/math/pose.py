"""A position with a rotation. A frame needs too few of them for NumPy to pay."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..jit.compiling import compiled
from .transform import IDENTITY, Quaternion
from .vec3 import Vec3, cross, length

_NO_ANGLE = 1e-9  # Radians. Dividing by the sine of a smaller one is not safe.


def direction_of_yaw(degrees: float) -> Vec3:
    """The horizontal direction that a yaw faces: 0 is +Z and 90 is +X, as Ursina's `rotation_y`."""
    radians = math.radians(degrees)
    return Vec3(math.sin(radians), 0.0, math.cos(radians))


def yaw_of(direction: Vec3) -> float:
    """The yaw that faces along a direction, in degrees from -180 to 180."""
    return math.degrees(math.atan2(direction.x, direction.z))


@compiled
def about_axis(axis: Vec3, degrees: float) -> Quaternion:
    half = math.radians(degrees % 720.0) / 2
    x, y, z = axis * (math.sin(half) / length(axis))
    return Quaternion(x, y, z, math.cos(half))


@compiled
def compose(second: Quaternion, first: Quaternion) -> Quaternion:
    ax, ay, az, aw = second
    bx, by, bz, bw = first
    return Quaternion(
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


@compiled
def rotated(rotation: Quaternion, vector: Vec3) -> Vec3:
    x, y, z, w = rotation
    axis = Vec3(x, y, z)
    return vector + cross(axis, cross(axis, vector) + vector * w) * 2.0


class Pose(NamedTuple):
    position: Vec3
    rotation: Quaternion = IDENTITY

    def shifted(self, offset: Vec3) -> "Pose":
        return Pose(self.position + offset, self.rotation)

    def toward(self, goal: "Pose", share: float) -> "Pose":
        """Part of the way there, at a steady speed and a steady rate of turn (slerp)."""
        position = self.position + (goal.position - self.position) * share
        half = self.angle_to(goal) / 2
        if half < _NO_ANGLE:
            return Pose(position, goal.rotation)
        old = math.sin(half * (1 - share)) / math.sin(half)
        # A quaternion and its negative are one rotation. The sign picks the short way round.
        new = math.copysign(math.sin(half * share) / math.sin(half), self._alignment(goal))
        parts = zip(self.rotation, goal.rotation, strict=True)
        return Pose(position, Quaternion(*(a * old + b * new for a, b in parts)))

    def angle_to(self, other: "Pose") -> float:
        """In radians."""
        if self.rotation == other.rotation:
            return 0.0
        return 2 * math.acos(min(abs(self._alignment(other)), 1.0))

    def to_world(self, point: Vec3) -> Vec3:
        return self.position + rotated(self.rotation, point)

    def to_local(self, point: Vec3) -> Vec3:
        x, y, z, w = self.rotation
        return rotated(Quaternion(-x, -y, -z, w), point - self.position)

    def apply(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """`to_world` for an array of points, of any leading shape."""
        axes = np.array([rotated(self.rotation, Vec3(*axis)) for axis in np.eye(3).tolist()])
        placed = points @ axes
        placed += self.position  # In place, since a level's points can take hundreds of megabytes.
        return placed

    def _alignment(self, other: "Pose") -> float:
        return sum(a * b for a, b in zip(self.rotation, other.rotation, strict=True))


@compiled
def turned(pose: Pose, turn: Quaternion, pivot: Vec3) -> Pose:
    return Pose(pivot + rotated(turn, pose.position - pivot), compose(turn, pose.rotation))
