"""Where a body is and how it is turned, and moving between its frame and the world's."""

import math
from typing import NamedTuple

from ..jit.compiling import compiled
from .vec3 import Vec3, cross, dot, length, normalize


class Quaternion(NamedTuple):
    """A rotation, which acts as SciPy's `Rotation.from_quat(q).apply` does."""

    x: float
    """The X part of the axis, times the sine of half the angle."""
    y: float
    """The Y part of the axis, times the sine of half the angle."""
    z: float
    """The Z part of the axis, times the sine of half the angle."""
    w: float
    """The cosine of half the angle."""


IDENTITY = Quaternion(0.0, 0.0, 0.0, 1.0)


class Transform(NamedTuple):
    """A body's origin and its three axes, in the world."""

    position: Vec3
    right: Vec3
    up: Vec3
    forward: Vec3


@compiled
def make_transform(position: Vec3, rotation: Quaternion) -> Transform:
    x, y, z, w = rotation
    return Transform(
        position,
        Vec3(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
        Vec3(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
        Vec3(2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    )


@compiled
def direction_to_world(transform: Transform, v: Vec3) -> Vec3:
    return transform.right * v.x + transform.up * v.y + transform.forward * v.z


@compiled
def direction_to_local(transform: Transform, v: Vec3) -> Vec3:
    return Vec3(dot(transform.right, v), dot(transform.up, v), dot(transform.forward, v))


@compiled
def point_to_world(transform: Transform, point: Vec3) -> Vec3:
    return transform.position + direction_to_world(transform, point)


@compiled
def point_to_local(transform: Transform, point: Vec3) -> Vec3:
    return direction_to_local(transform, point - transform.position)


@compiled
def rotation_between(old: Transform, new: Transform) -> Vec3:
    """The axis that turns `old` into `new`, as long as the angle in radians."""
    sine = cross(old.right, new.right) + cross(old.up, new.up) + cross(old.forward, new.forward)
    cosine = dot(old.right, new.right) + dot(old.up, new.up) + dot(old.forward, new.forward) - 1
    return normalize(sine) * math.atan2(length(sine), cosine)
