"""Where the player looks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...world import Quaternion, Vec3
from ...world.math.pose import Pose, about_axis, compose, direction_of_yaw, yaw_of
from ...world.math.vec3 import RIGHT, UP, ZERO
from .clock import MAX_FRAME_TIME

MAX_PITCH = 89.0
_KEY_TURN_RATE = 120.0  # Degrees a second.


def limit_pitch(pitch: float) -> float:
    return min(max(pitch, -MAX_PITCH), MAX_PITCH)


def gaze(yaw: float, pitch: float) -> Vec3:
    """The direction of a view with these angles, in the frame that they are measured in."""
    down = math.radians(pitch)
    return direction_of_yaw(yaw) * math.cos(down) - UP * math.sin(down)


def tilted(move: Sequence[float], yaw: float, pitch: float) -> Vec3:
    """A level move of (x, z), with its forward part turned to where the view points."""
    heading, level = direction_of_yaw(yaw), Vec3(move[0], 0.0, move[1])
    return level + (gaze(yaw, pitch) - heading) * level.dot(heading)


def key_turn(direction: tuple[float, float], frame_time: float) -> tuple[float, float]:
    """The degrees right and up by which the look keys turn the view in one frame."""
    degrees = _KEY_TURN_RATE * min(frame_time, MAX_FRAME_TIME)
    return direction[0] * degrees, direction[1] * degrees


@dataclass
class Look:
    """Degrees, as Ursina's `rotation_y` and `rotation_x`: yaw turns right, pitch looks down.

    They are measured in the frame of the character's rotation, so the mouse turns about its up.
    """

    yaw: float = 0.0
    pitch: float = 0.0

    def turn(self, right: float, up: float) -> None:
        self.yaw += right
        self.pitch = limit_pitch(self.pitch - up)

    def aim(self, direction: Vec3, horizon: Quaternion) -> None:
        """Look along a direction of the world, from within that frame."""
        x, y, z = seen = Pose(ZERO, horizon).to_local(direction)
        self.yaw = yaw_of(seen)
        self.pitch = limit_pitch(-math.degrees(math.atan2(y, math.hypot(x, z))))

    @property
    def rotation(self) -> Quaternion:
        return compose(about_axis(UP, self.yaw), about_axis(RIGHT, self.pitch))
