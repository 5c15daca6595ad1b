"""An Entity's rotation where up is not +Y: a yaw within the frame of its character."""

from typing import Any

from panda3d.core import LQuaternionf
from ursina import scene

from ....world import Quaternion
from ....world.math.pose import Pose, about_axis, compose, rotated, yaw_of
from ....world.math.transform import IDENTITY
from ....world.math.vec3 import FORWARD, UP, ZERO


class Tilt:
    """A game may still turn the Entity. The heading of that is taken, and the rest is undone."""

    def __init__(self, entity: Any) -> None:
        self._entity = entity
        self.horizon = IDENTITY  # The frame as it is drawn.
        self._yaw, self._left_as = 0.0, None

    @property
    def yaw(self) -> float:
        entity = self._entity
        if entity.getQuat() != self._left_as:
            w, x, y, z = entity.getQuat(scene)
            ahead = rotated(Quaternion(x, y, z, w), FORWARD)
            self._yaw = yaw_of(Pose(ZERO, self.horizon).to_local(ahead))
        return self._yaw

    def put(self, horizon: Quaternion, yaw: float) -> None:
        x, y, z, w = compose(horizon, about_axis(UP, yaw))
        self._entity.setQuat(scene, LQuaternionf(w, x, y, z))
        self.horizon, self._yaw, self._left_as = horizon, yaw, self._entity.getQuat()
