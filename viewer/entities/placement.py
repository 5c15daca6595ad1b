"""Splits a Panda3D transform into the rigid pose of a body and the stretch of its shape."""

import math
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import LMatrix3d, LQuaterniond, LVector3d

from ...world import Vec3
from ...world.inputs.checks import MAX_COORDINATE
from ...world.math.transform import Quaternion
from ...world.shapes import Mesh

# Of the largest scale. Panda3D's matrices are float32, so turning one disturbs its scale this much.
_SCALE_NOISE = 1e-5
_EXACTLY = 1e-30  # Panda3D's own `==` forgives enough to miss a turn of a model in millimetres.
_NO_TURN = 1e-9  # Radians.


class Placement(NamedTuple):
    position: Vec3
    rotation: Quaternion

    def toward(self, goal: "Placement", share: float) -> "Placement":
        """Part of the way there, at a steady speed and a steady rate of turn."""
        position = self.position + (goal.position - self.position) * share
        half = self.angle_to(goal) / 2
        if half < _NO_TURN:
            return Placement(position, goal.rotation)
        old = math.sin(half * (1 - share)) / math.sin(half)
        new = math.copysign(math.sin(half * share) / math.sin(half), self._alignment(goal))
        parts = zip(self.rotation, goal.rotation, strict=True)
        return Placement(position, Quaternion(*(a * old + b * new for a, b in parts)))

    def angle_to(self, other: "Placement") -> float:
        """In radians."""
        if self.rotation == other.rotation:
            return 0.0
        return 2 * math.acos(min(abs(self._alignment(other)), 1.0))

    def to_world(self, point: Vec3) -> Vec3:
        x, y, z, w = self.rotation
        return self.position + LQuaterniond(w, x, y, z).xform(LVector3d(*point))

    def to_local(self, point: Vec3) -> Vec3:
        x, y, z, w = self.rotation
        return Vec3(*LQuaterniond(-w, x, y, z).xform(LVector3d(*(point - self.position))))

    def _alignment(self, other: "Placement") -> float:
        return sum(a * b for a, b in zip(self.rotation, other.rotation, strict=True))


class Stretch(NamedTuple):
    """Scale along each axis, and the shear that a turn under an unevenly scaled parent brings."""

    x: float
    y: float
    z: float  # Negative for a mirror image.
    x_by_y: float
    x_by_z: float
    y_by_z: float

    def matches(self, other: "Stretch") -> bool:
        return self is other or math.dist(self, other) <= _SCALE_NOISE * max(map(abs, self))

    def applied_to(self, mesh: Mesh) -> Mesh:
        matrix = ((self.x, 0, 0), (self.x_by_y, self.y, 0), (self.x_by_z, self.y_by_z, self.z))
        faces = mesh.faces if self.z > 0 else mesh.faces[:, ::-1]
        return Mesh(mesh.vertices @ np.array(matrix), faces, mesh.solid)


class Splitter:
    """Splits one collider's transforms. Most colliders only slide, which leaves little to do."""

    def __init__(self) -> None:
        self._axes: Any = None
        self._shape: tuple[Quaternion, Stretch] | None = None

    def split(self, matrix: Any) -> tuple[Placement, Stretch] | None:
        """None if the transform flattens everything, or is out of a world's range."""
        axes, row = matrix.getUpper3(), matrix.getRow3(3)
        if self._axes is None or axes.compareTo(self._axes, _EXACTLY):
            self._axes, self._shape = axes, _split_axes(axes)
        position = Vec3(row[0], row[1], row[2])
        if self._shape is None or not math.hypot(*position) < MAX_COORDINATE:
            return None
        rotation, stretch = self._shape
        return Placement(position, rotation), stretch


def _split_axes(axes: Any) -> tuple[Quaternion, Stretch] | None:
    x_axis, y_axis, z_axis = (LVector3d(*axes.getRow(row)) for row in range(3))
    right = x_axis.normalized()
    forward = right.cross(y_axis).normalized()
    up = forward.cross(right)
    scale = x_axis.dot(right), y_axis.dot(up), z_axis.dot(forward)
    if not all(0 < abs(each) < MAX_COORDINATE for each in scale):
        return None
    turn = LQuaterniond()
    turn.setFromMatrix(LMatrix3d(*right, *up, *forward))
    turn.normalize()
    shear = y_axis.dot(right), z_axis.dot(right), z_axis.dot(up)
    return Quaternion(turn.getI(), turn.getJ(), turn.getK(), turn.getR()), Stretch(*scale, *shear)
