"""The character's frame: the coordinates that the tick works in, where up is always +Y.

The whole state is in these coordinates. When up changes, the frame turns about a point in the
capsule, so all that is stored near the character keeps its numbers and turns along with it.
"""

import math

from ...world.jit.compiling import compiled
from ...world.jit.records import Record
from ...world.math.pose import compose
from ...world.math.transform import (
    IDENTITY,
    Quaternion,
    Transform,
    direction_to_local,
    direction_to_world,
    make_transform,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import FORWARD, UP, ZERO, Vec3, cross, horizontal, length, normalize

NO_ANGLE = 1e-9  # Radians. Two directions that are closer than this are one.
WORLD_FRAME = make_transform(ZERO, IDENTITY)


class FrameState(Record):
    is_turned: bool  # While this is False the frame is the world's own, and nothing is converted.
    transform: Transform
    rotation: Quaternion


@compiled
def world_point(frame: FrameState, point: Vec3) -> Vec3:
    return point_to_world(frame.transform, point) if frame.is_turned else point


@compiled
def world_vector(frame: FrameState, vector: Vec3) -> Vec3:
    return direction_to_world(frame.transform, vector) if frame.is_turned else vector


@compiled
def frame_point(frame: FrameState, point: Vec3) -> Vec3:
    return point_to_local(frame.transform, point) if frame.is_turned else point


@compiled
def frame_vector(frame: FrameState, vector: Vec3) -> Vec3:
    return direction_to_local(frame.transform, vector) if frame.is_turned else vector


@compiled
def frame_transform(frame: FrameState, transform: Transform) -> Transform:
    """Something's place and axes in the world, as the frame sees them."""
    if not frame.is_turned:
        return transform
    return Transform(
        frame_point(frame, transform.position), frame_vector(frame, transform.right),
        frame_vector(frame, transform.up), frame_vector(frame, transform.forward),
    )  # fmt: skip


@compiled
def arc_to(frame: FrameState, up: Vec3) -> tuple[Vec3, float]:
    """The shortest turn to an up in the world: its axis in the frame, and its angle in radians.

    Every level axis leads to the exact opposite. A roll about +Z is taken, which keeps the heading.
    """
    goal = frame_vector(frame, up)
    sine = length(horizontal(goal))
    return cross(UP, goal) / sine if sine > NO_ANGLE else FORWARD, math.atan2(sine, goal.y)


@compiled
def tilted_up(axis: Vec3, angle: float) -> Vec3:
    """Where a turn about a level axis takes +Y."""
    return UP * math.cos(angle) + cross(axis, UP) * math.sin(angle)


@compiled
def quaternion_of(turn: Vec3) -> Quaternion:
    """`turn` is the axis, as long as the angle in radians."""
    half = length(turn) / 2
    x, y, z = normalize(turn) * math.sin(half)
    return Quaternion(x, y, z, math.cos(half))


@compiled
def turn_frame(frame: FrameState, pivot: Vec3, turn: Vec3, up: Vec3) -> None:
    """Turn about a point that keeps both its coordinates and its place in the world.

    The turn leads to `up` but for rounding. That is given too, so that it reads back exactly.
    """
    place = world_point(frame, pivot)
    x, y, z, w = compose(frame.rotation, quaternion_of(turn))
    size = math.sqrt(x * x + y * y + z * z + w * w)
    frame.rotation = Quaternion(x / size, y / size, z / size, w / size)
    right = normalize(cross(up, make_transform(ZERO, frame.rotation).forward))
    axes = Transform(ZERO, right, up, cross(right, up))
    frame.transform = Transform(place - point_to_world(axes, pivot), right, up, axes.forward)
    frame.is_turned = True


def start_frame(frame: FrameState, feet: Vec3, up: Vec3) -> Vec3:
    """Turn the world's own frame to an up, with its origin at the feet. Returns those in it."""
    if up == UP:
        return feet
    axis, angle = arc_to(frame, up)
    turn_frame(frame, ZERO, axis * angle, up)
    frame.transform = frame.transform._replace(position=feet)
    return ZERO
