"""Decomposes a Panda3D transform into a body's rigid pose and its shape's scale and shear."""

import math
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import LMatrix3d, LQuaterniond, LVector3d

from ...world import Vec3
from ...world.inputs.checks import MAX_COORDINATE
from ...world.math.pose import Pose
from ...world.math.transform import Quaternion
from ...world.shapes import Mesh

# Of the largest scale. Panda3D's matrices are float32, so turning one disturbs its scale this much.
_SCALE_NOISE = 1e-5
_EXACTLY = 1e-30  # Panda3D's own `==` forgives enough to miss a turn of a model in millimetres.


class ScaleShear(NamedTuple):
    """Scale along each axis, and the shear that a turn under an unevenly scaled parent brings."""

    x: float
    y: float
    z: float  # Negative for a mirror image.
    x_by_y: float
    x_by_z: float
    y_by_z: float

    def matches(self, other: "ScaleShear") -> bool:
        return self is other or math.dist(self, other) <= _SCALE_NOISE * max(map(abs, self))

    def applied_to(self, mesh: Mesh) -> Mesh:
        matrix = ((self.x, 0, 0), (self.x_by_y, self.y, 0), (self.x_by_z, self.y_by_z, self.z))
        faces = mesh.faces if self.z > 0 else mesh.faces[:, ::-1]
        return Mesh(mesh.vertices @ np.array(matrix), faces, mesh.solid)


class Decomposer:
    """Decomposes one collider's transforms. Most only slide, which leaves little to do."""

    def __init__(self) -> None:
        self._axes: Any = None
        self._shape: tuple[Quaternion, ScaleShear] | None = None

    def decompose(self, matrix: Any) -> tuple[Pose, ScaleShear] | None:
        """None if the transform flattens everything, or is out of a world's range."""
        axes, row = matrix.getUpper3(), matrix.getRow3(3)
        if self._axes is None or axes.compareTo(self._axes, _EXACTLY):
            self._axes, self._shape = axes, _decompose_axes(axes)
        position = Vec3(row[0], row[1], row[2])
        if self._shape is None or not math.hypot(*position) < MAX_COORDINATE:
            return None
        rotation, scale_shear = self._shape
        return Pose(position, rotation), scale_shear


def _decompose_axes(axes: Any) -> tuple[Quaternion, ScaleShear] | None:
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
    w, x, y, z = turn
    return Quaternion(x, y, z, w), ScaleShear(*scale, *shear)
