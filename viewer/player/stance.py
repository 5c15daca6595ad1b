"""Turns and poses the figure from what the character reports, a tick at a time."""

import math
from typing import NamedTuple

import numpy as np

from ...controller import Character, Intent, Mode, Settings
from ...world import Vec3
from ...world.math.pose import direction_of_yaw, yaw_of
from ...world.math.vec3 import ZERO, horizontal
from . import poses
from .animation_state import LANDING_TIME, AnimationState, StateChooser
from .frames import to_frame
from .poses import FIGURE_HEIGHT, IDLE, Joints

# Rates, per second.
_TURN_RATE = 14.0
_RESPONSE = 16.0  # Of the limbs to a change of velocity, or to a load.
_SWIM_RESPONSE = 5.0

_BLEND_TIME = 0.18  # Seconds from one state's pose to the next's.
_SQUAT = 0.5  # The share of a crouch that a landing sinks to.
_MAX_TURN_SPEED = 1080.0  # Degrees a second.
_MAX_RISE = 5.0  # Metres a second.
_SHEER = 0.3  # The most that the normal of a wall has along up. Other faces are slopes.
_NO_DIRECTION = 1e-6

_S = AnimationState
_ON_FOOT = (_S.IDLE, _S.WALK, _S.RUN, _S.CROUCH)  # One cycle serves all of these.


class Stance(NamedTuple):
    state: AnimationState
    pose: Joints
    yaw: float  # Degrees, in the frame of the character's rotation.
    scale: float

    def toward(self, later: "Stance", blend: float) -> "Stance":
        yaw = self.yaw + (later.yaw - self.yaw) * blend
        return later._replace(pose=poses.mix(self.pose, later.pose, blend), yaw=yaw)


class Animator:
    def __init__(self, yaw: float, settings: Settings) -> None:
        self.resume(Stance(_S.IDLE, IDLE, yaw, settings.height / FIGURE_HEIGHT))

    def resume(self, stance: Stance) -> None:
        """Go on from an earlier stance."""
        self.stance, self.chooser = stance, StateChooser(stance.state)
        self.velocity = ZERO  # Eased, in the character's frame, and for a figure of usual height.
        self._stride = 0.0  # Radians.
        self._push = 0.0  # The share of the pushing pose.
        self._swimming = poses.swimming_style(ZERO)
        self._held = ZERO  # The point that the hands are on.
        self._kind: object = None
        self._left_over, self._age = np.zeros_like(IDLE), 0.0  # From the start of this kind.

    def follow(
        self, hero: Character, intent: Intent, dt: float, turn_speed: float = _MAX_TURN_SPEED
    ) -> Stance:
        """The stance after a tick. `turn_speed` is the most degrees a second that it turns."""
        last, scale = self.stance, hero.settings.height / FIGURE_HEIGHT
        state = self.chooser.follow(hero, intent, dt)
        self._feel(hero, intent, state, scale, dt)
        wall = _sheer_wall(hero) if state == _S.SLIDE else None

        # A new kind of pose starts from the old one, and the difference fades.
        kind = state in _ON_FOOT or state, wall is None
        self._age = dt + (self._age if kind == self._kind else 0.0)
        pose = self._pose(hero, state, wall is not None, scale, dt)
        if kind != self._kind:
            self._kind, self._left_over = kind, last.pose - pose
        pose = pose + self._left_over * (1 - poses.eased(min(self._age / _BLEND_TIME, 1.0)))

        yaw, way = last.yaw + hero.turn, _way_to_face(hero, intent, state, wall)
        if math.hypot(way.x, way.z) > _NO_DIRECTION:
            turn = ((yaw_of(way) - yaw + 180) % 360 - 180) * (1 - math.exp(-_TURN_RATE * dt))
            yaw += min(max(turn, -turn_speed * dt), turn_speed * dt)
        self.stance = Stance(state, pose, yaw, scale)
        return self.stance

    def _feel(
        self, hero: Character, intent: Intent, state: AnimationState, scale: float, dt: float
    ) -> None:
        """Ease whatever a pose depends on and a tick can change at once."""
        share = 1 - math.exp(-_RESPONSE * dt)
        x, y, z = to_frame(hero, hero.velocity) / scale
        if not self.chooser.is_moving and hero.mode == Mode.GROUNDED:
            x = z = 0.0  # It glides.
        if hero.hold is None:  # A faster rise or fall looks the same, and would jerk the limbs.
            y = min(max(y, -_MAX_RISE), _MAX_RISE)
        self.velocity += (Vec3(x, y, z) - self.velocity) * share
        # A swimmer that only drifts, or bobs up, treads water.
        is_swimming = state == _S.SWIM and (self.chooser.is_moving or intent.crouch or intent.jump)
        style = poses.swimming_style(self.velocity if is_swimming else ZERO)
        self._swimming += (style - self._swimming) * (1 - math.exp(-_SWIM_RESPONSE * dt))
        is_pushing = state in _ON_FOOT and bool(hero.pushes)
        self._push += (is_pushing - self._push) * share / 2
        if hold := hero.hold:
            self._held = _seen(hero, hold.point, hold.facing) / scale

    def _pose(
        self, hero: Character, state: AnimationState, is_at_a_wall: bool, scale: float, dt: float
    ) -> Joints:
        velocity = self.velocity
        crouch = max(FIGURE_HEIGHT - hero.visual_height / scale, 0.0) / poses.CROUCH_DEPTH
        crouch = min(crouch, 1.1)
        if mantle := hero.mantle:
            edge, feet = (_seen(hero, at, mantle.facing) for at in (mantle.edge, hero.position))
            return poses.mantling(edge / scale, feet / scale, mantle.progress)
        match state:
            case _S.JUMP | _S.FALL:
                return poses.flying(velocity.y, crouch)
            case _S.SLIDE:
                sliding = poses.WALL_SLIDE if is_at_a_wall else poses.SLIDE
                return poses.mix(sliding, poses.CROUCH, crouch)
            case _S.HANG:
                sideways = velocity.dot(direction_of_yaw(self.stance.yaw + 90))
                self._stride += dt * 7.0 * min(abs(sideways), 2.0)
                return poses.hanging(self._held, sideways, self._stride)
            case _S.CLIMB:
                # At this rate the hand that holds on stays by its rung.
                self._stride += dt * min(max(velocity.y, -4.0), 4.0) / poses.RUNG_REACH
                return poses.climbing(self._held.z, self._stride)
            case _S.SWIM:
                effort, tip = self._swimming.tolist()
                self._stride += dt * (3.5 + 3.0 * effort)
                return poses.swimming(effort, tip, crouch, self._stride)
            case _:
                speed = horizontal(velocity).length()
                self._stride += dt * (6.0 + 1.3 * min(speed, 10.0))
                if state == _S.LAND:
                    crouch += _SQUAT * math.sin(math.pi * min(self._age / LANDING_TIME, 1.0))
                return poses.walking(speed, self._stride, crouch, self._push)


def _way_to_face(hero: Character, intent: Intent, state: AnimationState, wall: Vec3 | None) -> Vec3:
    """In the character's frame. Zero leaves the figure as it is."""
    if hold := hero.hold or hero.mantle:
        return to_frame(hero, hold.facing)
    if state == _S.SLIDE:
        return to_frame(hero, hero.velocity if wall is None else -wall)
    move = intent.move
    return Vec3(move[0], 0.0, move[1]) if len(move) == 2 else to_frame(hero, Vec3(*move))


def _sheer_wall(hero: Character) -> Vec3 | None:
    """The normal of a wall that it is against."""
    wall = hero.wall
    return wall.normal if wall and abs(wall.normal.dot(hero.up)) < _SHEER else None


def _seen(hero: Character, point: Vec3, facing: Vec3) -> Vec3:
    """How far above the drawn feet a point is, and how far ahead of them."""
    way = point - hero.visual_position
    return Vec3(0.0, way.dot(hero.up), way.dot(facing))
