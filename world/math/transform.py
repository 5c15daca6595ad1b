"""Where a body is and how it is turned, and moving between its frame and the world's."""

import math
from typing import NamedTuple

from ..inputs.checks import number
from ..jit.compiling import compiled
from .vec3 import Vec3, cross, dot, length, unit


class Quaternion(NamedTuple):
    x: float
    y: float
    z: float
    w: float


NO_TURN = Quaternion(0.0, 0.0, 0.0, 1.0)


class Pose(NamedTuple):
    """A body's origin and its three axes, in the world."""

    position: Vec3
    right: Vec3
    up: Vec3
    forward: Vec3


def rotation_from_degrees(x: float = 0, y: float = 0, z: float = 0) -> Quaternion:
    """The quaternion for an Ursina Entity's `rotation`: +x tips down, +y turns right."""
    from scipy.spatial.transform import Rotation

    pitch, yaw, roll = number("x", x), number("y", y), number("z", z)
    turn = Rotation.from_euler("YXZ", (yaw, pitch, -roll), degrees=True)
    return Quaternion(*turn.as_quat(canonical=False).tolist())


@compiled
def make_pose(position: Vec3, rotation: Quaternion) -> Pose:
    x, y, z, w = rotation
    return Pose(
        position,
        Vec3(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
        Vec3(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
        Vec3(2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    )


@compiled
def direction_to_world(pose: Pose, v: Vec3) -> Vec3:
    return pose.right * v.x + pose.up * v.y + pose.forward * v.z


@compiled
def direction_to_local(pose: Pose, v: Vec3) -> Vec3:
    return Vec3(dot(pose.right, v), dot(pose.up, v), dot(pose.forward, v))


@compiled
def point_to_world(pose: Pose, point: Vec3) -> Vec3:
    return pose.position + direction_to_world(pose, point)


@compiled
def point_to_local(pose: Pose, point: Vec3) -> Vec3:
    return direction_to_local(pose, point - pose.position)


@compiled
def turn_between(old: Pose, new: Pose) -> Vec3:
    """The axis that turns `old` into `new`, as long as the angle in radians."""
    sine = cross(old.right, new.right) + cross(old.up, new.up) + cross(old.forward, new.forward)
    cosine = dot(old.right, new.right) + dot(old.up, new.up) + dot(old.forward, new.forward) - 1
    return unit(sine) * math.atan2(length(sine), cosine)
