"""Walks a scene's route as a player would: with intents alone, and never a teleport."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...controller import Character, Intent, Mode
from ...world import Vec3
from ...world.math.pose import Pose, yaw_of
from ...world.math.vec3 import ZERO, horizontal
from ..errors import SceneError
from ..format.scene import Leg, Scene, Wait
from ..run.running import Mishap, RunningScene
from .report import point_text

DT = 1 / 60
# How near to a leg's end the feet must stand, in metres: across, and up or down.
REACH, HEIGHT_REACH = 0.3, 0.35
MAX_WAIT = 120.0  # seconds
MAX_STALL = 10.0  # seconds without getting any nearer
_NEARER = 0.01  # metres
_IN_PLACE = 0.1  # metres between a solid and where it is waited for
_AIR_LOOK_AHEAD = 0.2  # seconds. Aiming from where it will soon be makes it brake over the target.
_SLOWS_WITHIN = 0.3  # metres
_TURN_RATE = 5.0  # per second: how quickly the view follows the heading
_FREE_MODES = (Mode.CLIMBING, Mode.SWIMMING)  # In these, a move along up counts too.

# Runs one tick, given the intent and the view's yaw. Returns what `RunningScene.tick` does.
TickFunction = Callable[[Intent, float], Mishap | None]


class TourResult(NamedTuple):
    arrived: bool
    message: str


class _Lost(Exception):
    """A leg cannot be finished."""


def require_route(scene: Scene) -> None:
    if not scene.route:
        raise SceneError(
            f"{scene.source.path}: there is no route to walk; "
            "a scene file gives one as [route] with legs = [{ to = [x, y, z] }]"
        )


def walk_route(running: RunningScene, tick: TickFunction | None = None) -> TourResult:
    """`tick` takes the place of `running.tick(intent, DT)`, to record or draw the walk."""
    scene, hero = running.scene, running.hero
    require_route(scene)
    tick = tick or (lambda intent, yaw: running.tick(intent, DT))
    yaw, started = scene.spawn_yaw, running.time
    for number, leg in enumerate(scene.route, start=1):
        feet = hero.position
        try:
            for intent in _intents(running, leg):
                feet = hero.position
                yaw = _turned(yaw + hero.turn, _in_own_frame(hero, leg.to - feet))
                if (mishap := tick(intent, yaw)) is not None:
                    raise _Lost("fell" if mishap == Mishap.FELL else "was crushed")
        except _Lost as lost:
            where = f"on leg {number} of {len(scene.route)}, to {point_text(leg.to)}"
            return TourResult(False, f"{scene.name}: {where}, it {lost} at {point_text(feet)}")
    took = f"{running.time - started:.1f} s, by {len(scene.route)} legs"
    return TourResult(True, f"{scene.name}: arrived at {point_text(hero.position)} in {took}")


def _intents(running: RunningScene, leg: Leg) -> Iterator[Intent]:
    hero = running.hero
    deadline = running.time + MAX_WAIT
    while leg.wait is not None and not _is_over(leg.wait, running):
        if running.time > deadline:
            raise _Lost(f"waited {MAX_WAIT:g} s for {leg.wait.solid!r}")
        yield Intent(crouch=leg.crouch)

    nearest, deadline = math.inf, math.inf
    jumping, has_left = leg.jump, False
    while not _has_arrived(hero, leg) or (leg.jump and not has_left and not hero.grounded):
        if (distance := math.dist(hero.position, leg.to)) < nearest - _NEARER:
            nearest, deadline = distance, running.time + MAX_STALL
        if running.time > deadline:
            raise _Lost("got stuck")
        yield Intent(move=_steering(hero, leg), jump=jumping, sprint=leg.sprint, crouch=leg.crouch)
        has_left |= not hero.grounded
        jumping &= not (has_left and hero.grounded)
    if leg.jump:  # The button must be seen up before the next leg can press it.
        move = _heading(_in_own_frame(hero, hero.velocity))
        yield Intent(move=move, sprint=leg.sprint, crouch=leg.crouch)


def _in_own_frame(hero: Character, vector: Vec3) -> Vec3:
    """With Y as the character's up, wherever that points in the world."""
    return Pose(ZERO, hero.rotation).to_local(vector)


def _steering(hero: Character, leg: Leg) -> tuple[float, ...]:
    if hero.mode in _FREE_MODES:
        way = leg.to - hero.position
        return way / max(way.length(), _SLOWS_WITHIN)
    way = _in_own_frame(hero, leg.to - hero.position)
    # A leg that ends on a wall or a ladder has to push into it, and not brake before it.
    if not hero.grounded and leg.mode == Mode.GROUNDED:
        way -= _in_own_frame(hero, hero.velocity) * _AIR_LOOK_AHEAD
    way = horizontal(way)
    way /= max(way.length(), _SLOWS_WITHIN)
    return way.x, way.z


def _heading(velocity: Vec3) -> tuple[float, float]:
    speed = max(horizontal(velocity).length(), 1.0)
    return velocity.x / speed, velocity.z / speed


def _has_arrived(hero: Character, leg: Leg) -> bool:
    off = _in_own_frame(hero, leg.to - hero.position)
    is_near = horizontal(off).length() <= (leg.within or REACH)
    return hero.mode == leg.mode and is_near and abs(off.y) <= (leg.within or HEIGHT_REACH)


def _is_over(wait: Wait, running: RunningScene) -> bool:
    solid = next(each for each in running.scene.solids if each.name == wait.solid and each.motion)
    times = (running.time + wait.stays * share for share in (0, 0.5, 1))
    return all(math.dist(solid.pose_at(time).position, wait.at) <= _IN_PLACE for time in times)


def _turned(yaw: float, toward: Vec3) -> float:
    if horizontal(toward).length() <= 2 * REACH:
        return yaw
    off = math.remainder(yaw_of(toward) - yaw, 360.0)
    return yaw + off * (1.0 - math.exp(-_TURN_RATE * DT))
