"""Poses the figure from what the character reports, a tick at a time. It draws nothing.

A pose is six points in the figure's own frame: +X is its right, +Z its front, and the origin is
`visual_position`. They are metres on a figure 1.8 m tall. Elbows and knees follow from them.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...controller import Character, Intent, Mantle, Mode
from ...world import Vec3
from ...world.math.pose import yaw_of

Joints = NDArray[np.float64]
PELVIS, NECK, LEFT_HAND, RIGHT_HAND, LEFT_FOOT, RIGHT_FOOT = range(6)
HANDS = slice(LEFT_HAND, LEFT_FOOT)
FIGURE_HEIGHT = 1.8
ANKLE = 0.06


def _pose(*points: tuple[float, float, float]) -> Joints:
    return np.array(points, float)


# The pelvis and the neck, the left and right hands, then the left and right feet.
# fmt: off
IDLE = _pose((0, 0.95, 0), (0, 1.47, 0.01),
    (-0.25, 0.86, 0.04), (0.25, 0.86, 0.04), (-0.12, ANKLE, 0), (0.12, ANKLE, 0))
RUN = _pose((0, 0.87, 0), (0, 1.38, 0.13),
    (-0.23, 1.02, 0.16), (0.23, 1.02, 0.16), (-0.09, ANKLE, -0.06), (0.09, ANKLE, -0.06))
CROUCH = _pose((0, 0.38, -0.2), (0, 0.8, 0.1),
    (-0.22, 0.45, 0.32), (0.22, 0.45, 0.32), (-0.15, ANKLE, 0.06), (0.15, ANKLE, -0.08))
JUMP = _pose((0, 0.95, 0), (0, 1.47, 0.05),
    (-0.34, 1.0, -0.22), (0.36, 1.4, 0.36), (-0.1, 0.5, 0.16), (0.1, 0.1, -0.2))
FALL = _pose((0, 0.93, 0), (0, 1.45, 0),
    (-0.7, 1.52, 0.1), (0.7, 1.52, 0.1), (-0.16, 0.14, 0.16), (0.16, 0.22, -0.14))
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
_GRIP = np.array([(-0.26, 0.04, 0.06), (0.26, 0.04, 0.06)])  # from the edge
_KNEE, _CHEST = 0.5, 1.3  # the heights of a low and a high ledge
_PRESSED, _KNEELING = 0.6, 0.8  # shares of the mantle

_RUNNING_SPEED = 4.0  # m/s at which the run is at full swing
_TURN_RATE = 14.0  # per second
_BLEND_RATE = 18.0  # per second, from one action to the next
_RISING = 3.0  # m/s upward that is all jump, and downward that is all fall


class Stance(NamedTuple):
    action: str  # idle, run, crouch, jump, fall or mantle
    pose: Joints
    yaw: float  # degrees
    scale: float

    def toward(self, later: "Stance", blend: float) -> "Stance":
        pose = self.pose + (later.pose - self.pose) * blend
        return Stance(later.action, pose, self.yaw + (later.yaw - self.yaw) * blend, later.scale)


class Animator:
    def __init__(self, yaw: float) -> None:
        self.resume(Stance("idle", IDLE, yaw, 1.0))

    def resume(self, stance: Stance) -> None:
        self._last = stance
        self._stride = 0.0  # radians
        self._mode: Mode | None = None
        self._left_over = np.zeros_like(IDLE)

    def follow(self, hero: Character, intent: Intent, dt: float) -> Stance:
        """The stance after a tick."""
        scale, mantle, mode = hero.settings.height / FIGURE_HEIGHT, hero.mantle, hero.mode
        if mantle is not None:
            action, pose = "mantle", _climbing(hero, mantle, scale)
        elif mode == Mode.GROUNDED:
            action, pose = self._walking(hero, scale, dt)
        else:
            rise = min(max(hero.velocity.y / _RISING, -1.0), 1.0)
            action = "jump" if rise > 0 else "fall"
            pose = _mix(_mix(FALL, JUMP, (rise + 1) / 2), CROUCH, _crouch_of(hero, scale))

        # A new mode starts from the old pose, and the difference fades.
        if self._mode not in (None, mode):
            self._left_over = self._last.pose - pose
        self._mode = mode
        self._left_over = self._left_over * math.exp(-_BLEND_RATE * dt)

        x, z = intent.move if mantle is None else (mantle.facing.x, mantle.facing.z)
        yaw = self._last.yaw + hero.turn
        if x or z:
            to_turn = (yaw_of(Vec3(x, 0.0, z)) - yaw + 180) % 360 - 180
            yaw += to_turn * (1 - math.exp(-_TURN_RATE * dt))
        self._last = Stance(action, pose + self._left_over, yaw, scale)
        return self._last

    def _walking(self, hero: Character, scale: float, dt: float) -> tuple[str, Joints]:
        speed, crouch = hero.velocity.length() / scale, _crouch_of(hero, scale)
        effort = min(speed / _RUNNING_SPEED, 1.0)
        reach = min(0.2 * math.sqrt(speed), 0.52) * (1 - 0.3 * crouch)
        self._stride += dt * (6.0 + 1.3 * min(speed, 10.0))
        swing, lift = math.sin(self._stride), math.cos(self._stride)
        high = reach * (0.4 + 0.4 * effort) * (1 - 0.6 * crouch)
        bob = 0.03 * effort * (swing * swing - 0.5)
        cycle = (
            (0, bob, 0),
            (0, bob, 0),
            (0, -0.2 * reach * swing, -0.55 * reach * swing),
            (0, 0.2 * reach * swing, 0.55 * reach * swing),
            (0, high * max(lift - 0.4 * swing, 0), reach * swing),
            (0, high * max(0.4 * swing - lift, 0), -reach * swing),
        )
        action = "crouch" if hero.crouched else "run" if speed > 0.1 else "idle"
        return action, _mix(_mix(IDLE, RUN, effort), CROUCH, crouch) + cycle


def _crouch_of(hero: Character, scale: float) -> float:
    """0 standing, and 1 at the height that CROUCH was made for."""
    return min(max((FIGURE_HEIGHT - hero.visual_height / scale) / 0.7, 0.0), 1.1)


def _climbing(hero: Character, mantle: Mantle, scale: float) -> Joints:
    """From hanging where the body is locked, over the planted hands, to standing."""

    def seen(point: Vec3) -> tuple[float, float, float]:
        way = (point - hero.visual_position) / scale
        return 0.0, way.y, way.dot(mantle.facing)

    edge, hanging = seen(mantle.edge), seen(hero.position)
    climb = min(max((edge[1] - hanging[1] - _KNEE) / (_CHEST - _KNEE), 0.0), 1.0)
    hang, press, kneel = HANG + hanging, _mix(VAULT, PRESS, climb) + edge, KNEEL + edge
    hang[HANDS] = press[HANDS] = _GRIP + edge
    if mantle.progress < _PRESSED:
        return _mix(hang, press, _eased(mantle.progress / _PRESSED))
    if mantle.progress < _KNEELING:
        return _mix(press, kneel, (mantle.progress - _PRESSED) / (_KNEELING - _PRESSED))
    return _mix(kneel, IDLE, _eased((mantle.progress - _KNEELING) / (1 - _KNEELING)))


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _mix(start: Joints, end: Joints, share: float) -> Joints:
    return start if share == 0 else start + (end - start) * share
