"""The figure's poses, and the cycles that move them.

A pose is six points in the figure's own frame: +X is its right, +Z its front, and the origin is
`visual_position`. They are metres on a figure 1.8 m tall. Elbows and knees follow from them.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ...world import Vec3

Joints = NDArray[np.float64]
PELVIS, NECK, LEFT_HAND, RIGHT_HAND, LEFT_FOOT, RIGHT_FOOT = range(6)
HANDS, FEET = slice(LEFT_HAND, LEFT_FOOT), slice(LEFT_FOOT, None)
FIGURE_HEIGHT = 1.8
CROUCH_DEPTH = 0.7  # Metres by which CROUCH is lower than IDLE.
ANKLE = 0.06


def _pose(*points: tuple[float, float, float]) -> Joints:
    return np.array(points, float)


# The pelvis and the neck, the left and right hands, then the left and right feet.
# fmt: off
IDLE = _pose((0, 0.95, 0), (0, 1.47, 0.01),
    (-0.25, 0.86, 0.04), (0.25, 0.86, 0.04), (-0.12, ANKLE, 0), (0.12, ANKLE, 0))
RUN = _pose((0, 0.87, 0), (0, 1.38, 0.13),
    (-0.23, 1.02, 0.16), (0.23, 1.02, 0.16), (-0.09, ANKLE, -0.06), (0.09, ANKLE, -0.06))
PUSH = _pose((0, 0.84, -0.36), (0, 1.29, -0.1),
    (-0.24, 0.98, 0.27), (0.24, 0.98, 0.27), (-0.12, ANKLE, -0.52), (0.12, ANKLE, -0.52))
CROUCH = _pose((0, 0.38, -0.2), (0, 0.8, 0.1),
    (-0.22, 0.45, 0.32), (0.22, 0.45, 0.32), (-0.15, ANKLE, 0.06), (0.15, ANKLE, -0.08))
JUMP = _pose((0, 0.95, 0), (0, 1.47, 0.05),
    (-0.34, 1.0, -0.22), (0.36, 1.4, 0.36), (-0.1, 0.5, 0.16), (0.1, 0.1, -0.2))
FALL = _pose((0, 0.93, 0), (0, 1.45, 0),
    (-0.7, 1.52, 0.1), (0.7, 1.52, 0.1), (-0.16, 0.14, 0.16), (0.16, 0.22, -0.14))
SLIDE = _pose((0, 0.6, -0.02), (0, 1.11, -0.06),
    (-0.66, 1.15, 0.22), (0.42, 0.72, -0.4), (-0.13, -0.16, 0.26), (0.14, 0.16, -0.1))
WALL_SLIDE = _pose((0, 0.88, -0.1), (0, 1.39, -0.02),
    (-0.26, 1.78, 0.26), (0.36, 1.2, 0.26), (-0.13, 0.48, 0.2), (0.13, 0.1, 0.17))
TREAD_WATER = _pose((0, 0.93, -0.04), (0, 1.45, 0.03),
    (-0.46, 1.24, 0.26), (0.46, 1.24, 0.26), (-0.16, 0.26, 0), (0.16, 0.26, 0))
# This one is tipped forward about the neck.
SWIM = _pose((0, 0.93, 0), (0, 1.45, 0),
    (-0.32, 1.62, 0.2), (0.32, 1.62, 0.2), (-0.1, 0.05, 0), (0.1, 0.05, 0))
# In the rest, the hands are placed by what they hold.
CLIMB = _pose((0, 0.9, -0.14), (0, 1.41, -0.03),
    (-0.22, 1.56, 0), (0.22, 1.56, 0), (-0.13, 0.33, -0.1), (0.13, 0.33, -0.1))
HANG = _pose((0, 0.95, 0), (0, 1.47, 0.1),
    (0, 0, 0), (0, 0, 0), (-0.11, 0.25, 0.06), (0.11, 0.1, 0.05))
# These are measured from the ledge's edge. A high one is pressed up, and a low one vaulted.
VAULT = _pose((0, 0.48, -0.32), (0, 0.66, 0.16),
    (0, 0, 0), (0, 0, 0), (-0.11, -0.25, -0.45), (0.14, 0.04, -0.2))
PRESS = _pose((0, 0.1, -0.24), (0, 0.54, 0.04),
    (0, 0, 0), (0, 0, 0), (-0.11, -0.72, -0.24), (0.14, -0.45, -0.4))
KNEEL = _pose((0, 0.46, -0.08), (0, 0.82, 0.29),
    (-0.26, 0.26, 0.26), (0.26, 0.26, 0.3), (-0.11, -0.05, -0.4), (0.13, ANKLE, 0.16))
# fmt: on
_GRIP = np.array([(-0.26, 0.04, 0.06), (0.26, 0.04, 0.06)])  # From the edge.
_SIDES = np.array([-1.0, 1.0])  # Left and right.
_KNEE, _CHEST = 0.5, 1.3  # The heights of a low and a high ledge.
_PRESSED, _KNEELING = 0.6, 0.8  # Shares of the mantle.

_RUNNING_SPEED = 4.0  # m/s at which the run is at full swing.
_SWIMMING_SPEED = 2.0  # m/s at which the body is stretched out.
_RISING = 3.0  # m/s upward that is all jump, and downward that is all fall.
_PRONE = math.radians(72)  # How far a level swimmer tips. The rest keeps the head out.
RUNG_REACH = 0.24  # Metres that a hand or a foot goes above and below its middle on a ladder.


def walking(speed: float, stride: float, crouch: float, push: float) -> Joints:
    """`stride` is radians of the cycle. `crouch` and `push` are shares of those poses."""
    effort = min(speed / _RUNNING_SPEED, 1.0)
    reach = min(0.2 * math.sqrt(speed), 0.52) * (1 - 0.3 * crouch)
    swing, lift = math.sin(stride), math.cos(stride)
    high = reach * (0.4 + 0.4 * effort) * (1 - 0.6 * crouch)
    bob = 0.03 * effort * (swing * swing - 0.5)
    breath = 0.008 * (1 - effort) * math.sin(stride / 3)
    arm = reach * swing * (1 - push)
    cycle = (
        (0, bob, 0),
        (0, bob, breath),
        (0, breath - 0.2 * arm, -0.55 * arm),
        (0, breath + 0.2 * arm, 0.55 * arm),
        (0, high * max(lift - 0.4 * swing, 0), reach * swing),
        (0, high * max(0.4 * swing - lift, 0), -reach * swing),
    )
    return mix(mix(mix(IDLE, RUN, effort), PUSH, push), CROUCH, crouch) + cycle


def flying(rise: float, crouch: float) -> Joints:
    """From the jump to the fall, by the upward speed."""
    return mix(mix(FALL, JUMP, _share(rise, -_RISING, _RISING)), CROUCH, crouch)


def swimming_style(velocity: Vec3) -> NDArray[np.float64]:
    """The effort from 0 to 1, and the radians by which the body tips along its way."""
    effort = eased(min(velocity.length() / _SWIMMING_SPEED, 1.0))
    from_upright = math.atan2(math.hypot(velocity.x, velocity.z), velocity.y)
    return np.array((effort, effort * from_upright * _PRONE / (math.pi / 2)))


def swimming(effort: float, tip: float, crouch: float, stride: float) -> Joints:
    """From treading water to a breaststroke."""
    pull, sweep = math.sin(stride), math.cos(stride)
    kick = 0.13 * math.sin(2 * stride) * _SIDES
    treading, stroke = TREAD_WATER.copy(), SWIM.copy()
    treading[HANDS, 0] += 0.13 * pull * _SIDES
    treading[HANDS, 2] += 0.1 * sweep
    treading[FEET, 1] += 0.1 * sweep * _SIDES
    stroke[HANDS, 0] += 0.24 * pull * _SIDES
    stroke[HANDS, 1] += 0.32 * sweep
    pose = mix(treading, stroke, effort)
    pose[FEET, 2] += kick

    sine, cosine = math.sin(tip), math.cos(tip)
    turn = np.array([(1, 0, 0), (0, cosine, sine), (0, -sine, cosine)])
    # A diver's neck comes down, so that the body stays within the capsule's height.
    drop = max(-cosine, crouch * CROUCH_DEPTH * effort)
    return (pose - pose[NECK]) @ turn + pose[NECK] + (0, -drop, 0.12 * sine)


def climbing(ladder: float, stride: float) -> Joints:
    """Each hand moves with the other side's foot. `ladder` is how far ahead its face is."""
    reach, lift = RUNG_REACH * math.sin(stride) * _SIDES, math.cos(stride) * _SIDES
    pose = CLIMB.copy()
    pose[HANDS, 1] += reach
    pose[FEET, 1] -= reach
    pose[HANDS, 2] += ladder - 0.04 - 0.08 * np.maximum(lift, 0)
    pose[FEET, 2] += ladder - 0.04 - 0.08 * np.maximum(-lift, 0)
    pose[PELVIS, 0] += 0.1 * reach[0]
    return pose


def hanging(edge: Vec3, sideways: float, stride: float) -> Joints:
    """The hands open and close along the edge, and the legs trail. `sideways` is in m/s."""
    effort = min(abs(sideways), 1.0)
    pose = HANG.copy()
    pose[HANDS] = _GRIP + edge
    pose[HANDS, 0] += 0.13 * effort * math.sin(stride) * _SIDES
    pose[HANDS, 1] += 0.05 * effort * np.maximum(math.cos(stride) * sideways * _SIDES, 0).clip(0, 1)
    sway = 0.05 * effort * math.cos(stride) - math.copysign(0.07 * effort, sideways)
    pose[PELVIS, 0] += sway
    pose[FEET, 0] += 2.5 * sway
    return pose


def mantling(edge: Vec3, locked_at: Vec3, progress: float) -> Joints:
    """From hanging where the body is locked, over the planted hands, to standing."""
    climb = _share(edge.y - locked_at.y, _KNEE, _CHEST)
    hang, press, kneel = HANG + locked_at, mix(VAULT, PRESS, climb) + edge, KNEEL + edge
    hang[HANDS] = press[HANDS] = _GRIP + edge
    if progress < _PRESSED:
        return mix(hang, press, eased(progress / _PRESSED))
    if progress < _KNEELING:
        return mix(press, kneel, _share(progress, _PRESSED, _KNEELING))
    return mix(kneel, IDLE, eased(_share(progress, _KNEELING, 1)))


def mix(start: Joints, end: Joints, share: float) -> Joints:
    return start if share == 0 else start + (end - start) * share


def _share(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)
