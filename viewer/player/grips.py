"""Where the first-person hands are after a tick: on a ledge, a ladder or a wall, or swimming."""

import math
from typing import NamedTuple

from ...controller import Character, Hold, Mantle, Mode
from ...world import Vec3
from ...world.math.pose import Pose, compose, direction_of_yaw, rotated
from ...world.math.vec3 import UP, ZERO
from .clock import lerp
from .eye import eye_height
from .frames import across
from .look import Look
from .poses import eased

SIDES = (-1, 1)  # left and right
_APART = 0.2  # metres from the middle to each hand
_SHOULDER = Vec3(0.26, -0.42, -0.12)  # the right one, from the eye
_PLANTED, _LET_GO = 0.12, 0.7  # shares of a mantle, between which the hands are on the edge
_REACH_SECONDS = 0.15  # from the shoulder to a grip, or back
_HANDOVER_RATE = 16.0  # per second: how quickly a hand goes from one mode's grip to the next
_RUNG_STRIDE, _SHIMMY_STRIDE = 0.6, 0.3  # metres that a hand moves at a time
_LIFT = 0.05  # metres off the surface while it moves
_ARM = 0.7  # metres from the eye
_STROKES_AT_REST, _STROKES_A_METRE = 0.35, 0.25  # a second, and more with speed


class HandPose(NamedTuple):
    """One hand, in the world."""

    wrist: Vec3
    fingers: Vec3  # the way that they point
    back: Vec3  # the way that the back of the hand faces
    shoulder: Vec3  # from the eye
    reach: float = 1.0  # 0 at the shoulder, and 1 at `wrist`

    def toward(self, later: "HandPose", share: float) -> "HandPose":
        return HandPose(
            lerp(self.wrist, later.wrist, share),
            lerp(self.fingers, later.fingers, share),
            lerp(self.back, later.back, share),
            lerp(self.shoulder, later.shoulder, share),
            self.reach + (later.reach - self.reach) * share,
        )


class Grips:
    """Follows one character, a tick at a time."""

    def __init__(self) -> None:
        self.drop()

    def drop(self) -> None:
        self._earlier: dict[int, HandPose] = {}
        self._later: dict[int, HandPose] = {}
        self._left_over = dict.fromkeys(SIDES, ZERO)
        self._mode: Mode | None = None
        self._travel = 0.0  # Metres along a ladder or a ledge, or strokes in water.

    def follow(self, hero: Character, look: Look, dt: float) -> None:
        """With a `dt` of 0, the hands are at once where the mode has them."""
        self._earlier, self._later = self._later, {}
        is_new_mode, self._mode = hero.mode != self._mode, hero.mode
        self._travel = 0.0 if is_new_mode else self._travel + _pace(hero) * dt
        step = dt / _REACH_SECONDS if dt else 1.0
        for side in SIDES:
            last, wanted = self._earlier.get(side), _grip(hero, look, side, self._travel)
            if wanted is None:
                if last is not None and last.reach > 0.0:
                    self._later[side] = last._replace(reach=max(last.reach - step, 0.0))
                continue
            if last is None or is_new_mode:
                self._left_over[side] = ZERO if last is None else last.wrist - wanted.wrist
            last = last or wanted._replace(reach=0.0)
            fade = math.exp(-_HANDOVER_RATE * dt)
            self._left_over[side] *= fade
            mantle = hero.mantle  # A quick one must not be over before the hands are there.
            reach = last.reach + step if mantle is None else mantle.progress / _PLANTED
            self._later[side] = wanted.toward(last, fade)._replace(
                wrist=wanted.wrist + self._left_over[side], reach=min(max(reach, last.reach), 1.0)
            )

    def at(self, blend: float) -> dict[int, HandPose]:
        """The hands that show between the last two ticks, by their sides."""
        both = self._earlier.keys() & self._later.keys()
        return {side: self._earlier[side].toward(self._later[side], blend) for side in both}


def _pace(hero: Character) -> float:
    if hero.mode == Mode.SWIMMING:
        return _STROKES_AT_REST + _STROKES_A_METRE * min(hero.velocity.length(), 5.0)
    if (hold := hero.hold) is None:
        return 0.0
    return hero.velocity.dot(hero.up if hero.mode == Mode.CLIMBING else hero.up.cross(hold.facing))


def _grip(hero: Character, look: Look, side: int, travel: float) -> HandPose | None:
    if (mantle := hero.mantle) is not None:
        return _on_edge(hero, mantle, side) if mantle.progress < _LET_GO else None
    if (hold := hero.hold) is not None:
        return (_on_ladder if hero.mode == Mode.CLIMBING else _hanging)(hero, hold, side, travel)
    if hero.mode == Mode.SWIMMING:
        return _swimming(hero, look, side, travel)
    return _on_wall(hero, look, side) if hero.mode == Mode.SLIDING else None


def _on_edge(hero: Character, mantle: Mantle, side: int) -> HandPose:
    up, facing = hero.up, mantle.facing
    wrist = mantle.edge + up.cross(facing) * (side * _APART)
    return HandPose(wrist, facing, up, _shoulder(facing, up, side))


def _hanging(hero: Character, hold: Hold, side: int, travel: float) -> HandPose:
    """The wrists are under the lip, so that the hands show from below it too."""
    up, facing = hero.up, hold.facing
    along, lift = _stride(travel, _SHIMMY_STRIDE, side)
    wrist = hold.point + up.cross(facing) * (side * 1.2 * _APART + along)
    wrist += up * (lift - 0.04) - facing * 0.06
    return HandPose(wrist, facing + up * 0.5, up - facing * 0.5, _shoulder(facing, up, side))


def _on_ladder(hero: Character, hold: Hold, side: int, travel: float) -> HandPose:
    up, facing = hero.up, hold.facing
    along, lift = _stride(travel, _RUNG_STRIDE, side)
    wrist = hold.point + up.cross(facing) * (side * _APART)
    wrist += up * along - facing * (0.02 + lift)
    return HandPose(wrist, up, -facing, _shoulder(facing, up, side))


def _on_wall(hero: Character, look: Look, side: int) -> HandPose | None:
    """Where an arm that reaches ahead and to its own side meets the wall, if it does."""
    if (wall := hero.wall) is None:
        return None
    up, ahead = hero.up, rotated(hero.rotation, direction_of_yaw(look.yaw))
    eye, arm = _eye(hero), (ahead + up.cross(ahead) * (0.6 * side) - up * 0.35).normalized()
    away, closing = (eye - wall.point).dot(wall.normal), -arm.dot(wall.normal)
    if away >= _ARM * closing:
        return None
    wrist = eye + arm * (away / closing)
    return HandPose(
        wrist, across(up + ahead * 0.3, wall.normal), wall.normal, _shoulder(ahead, up, side)
    )


def _swimming(hero: Character, look: Look, side: int, strokes: float) -> HandPose:
    """A breast stroke: each hand goes out ahead, and sweeps back round the outside."""
    head = Pose(_eye(hero), compose(hero.visual_rotation, look.rotation))
    sine, cosine = math.sin(math.tau * strokes), math.cos(math.tau * strokes)
    wrist = Vec3(side * (0.22 + 0.14 * sine), -0.24 + 0.04 * cosine, 0.42 + 0.14 * cosine)
    fingers, back = Vec3(side * 0.5 * sine, 0.15, 1.0), Vec3(-side * 0.6 * sine, 1.0, 0.0)
    fingers, back = rotated(head.rotation, fingers), rotated(head.rotation, back)
    return HandPose(head.to_world(wrist), fingers, back, rotated(head.rotation, _mirrored(side)))


def _stride(travel: float, length: float, side: int) -> tuple[float, float]:
    """A hand's lead over the body, and its lift. One stays put while the other moves."""
    phase = (travel / length + 0.25 + 0.25 * side) % 1.0
    moved = max(2.0 * phase - 1.0, 0.0)
    return length * (0.25 + eased(moved) - phase), _LIFT * math.sin(math.pi * moved)


def _eye(hero: Character) -> Vec3:
    return hero.visual_position + rotated(hero.visual_rotation, UP) * eye_height(hero.visual_height)


def _shoulder(facing: Vec3, up: Vec3, side: int) -> Vec3:
    x, y, z = _mirrored(side)
    return up.cross(facing) * x + up * y + facing * z


def _mirrored(side: int) -> Vec3:
    return _SHOULDER._replace(x=side * _SHOULDER.x)
