"""A position with a rotation, in plain Python: a frame needs too few for NumPy to pay."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...world import Vec3

Quaternion = tuple[float, float, float, float]
NO_ROTATION: Quaternion = (0.0, 0.0, 0.0, 1.0)


def about_axis(axis: Vec3, degrees: float) -> Quaternion:
    half = math.radians(degrees % 720.0) / 2
    x, y, z = axis * (math.sin(half) / math.hypot(*axis))
    return x, y, z, math.cos(half)


def compose(second: Quaternion, first: Quaternion) -> Quaternion:
    ax, ay, az, aw = second
    bx, by, bz, bw = first
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def rotated(rotation: Quaternion, vector: Vec3) -> Vec3:
    x, y, z, w = rotation
    axis = Vec3(x, y, z)
    return vector + axis.cross(axis.cross(vector) + vector * w) * 2.0


class Pose(NamedTuple):
    position: Vec3
    rotation: Quaternion = NO_ROTATION

    def turned(self, turn: Quaternion, pivot: Vec3) -> "Pose":
        return Pose(pivot + rotated(turn, self.position - pivot), compose(turn, self.rotation))

    def shifted(self, offset: Vec3) -> "Pose":
        return Pose(self.position + offset, self.rotation)

    def toward(self, later: "Pose", blend: float) -> "Pose":
        """Part of the way to a nearby pose."""
        pairs = list(zip(self.rotation, later.rotation, strict=True))
        same_side = math.copysign(1.0, sum(a * b for a, b in pairs))
        x, y, z, w = (a + (b * same_side - a) * blend for a, b in pairs)
        length = math.hypot(x, y, z, w)
        return Pose(
            self.position + (later.position - self.position) * blend,
            (x / length, y / length, z / length, w / length),
        )

    def apply(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """Points of any leading shape, from this pose's frame to the world's."""
        axes = np.array([rotated(self.rotation, Vec3(*axis)) for axis in np.eye(3).tolist()])
        return points @ axes + np.array(self.position)
