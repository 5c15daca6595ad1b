"""Collide and slide: sweep the capsule, stop at what it touches, and go on along that.

Walking, flying, swimming, being pushed and settling onto ground all use this one loop. They differ
only in how the contact planes clip the velocity, and in whether finding ground ends the slide.
A slide is a trial: it returns a `Move` and leaves the character where it is.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import SAME_PLACE
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, length, normalize
from ..data.mover import Mover
from ..data.state import NO_SUPPORT, Support
from ..data.trace import TraceTag
from ..query.gate import (
    SAME_FACING,
    is_overworked,
    is_walkable,
    record_contact,
    surface_velocity,
    sweep,
)
from ..query.path import pass_by
from ..query.slope import project_keep_speed
from ..query.support import SupportKind, classify_support, classify_walkable, walking_normal
from .planes import (
    add_plane,
    clip,
    clip_in_air,
    clip_level,
    clip_on_ground,
    follow_floors,
    level_floors,
    set_floor,
)

MAX_SLIDES = 8
FEWEST_SLIDES = 2  # Up to a face, and on along it.
NO_MOVE = 1e-12  # Metres.


class Style(IntEnum):
    WALK = 0  # Follow the floor at the wanted speed. All that is steep is a wall.
    STAIRS = 1  # The same, but start out level and keep the horizontal speed.
    FLY = 2  # Slide along everything, until something can be landed on.
    SETTLE = 3  # Slip down at a steady speed, until something holds.
    PUSH = 4  # Slide along everything.
    FEEL = 5  # As in flight, but only to find the faces nearby. They do not count as touched.
    LEVEL = 6  # Slide along everything, but not up what is steep.


class GroundHit(NamedTuple):
    """What the capsule would rest on."""

    kind: SupportKind
    hit: RawHit
    normal: Vec3  # Of the plane to walk in.
    shift: Vec3  # From the end of the move to the place of rest.


NO_GROUND = GroundHit(SupportKind.NONE, MISS, UP, ZERO)


class Move(NamedTuple):
    """A candidate for where the character goes. `commit` makes it real."""

    position: Vec3
    velocity: Vec3  # What the contacts leave of the wanted one.
    ground: GroundHit
    time_left: float
    plane_count: int  # The planes stay in `mover.planes` until the next slide.
    met_wall: bool
    met_stair: bool
    foothold: Support  # What a step up was measured from. Any other move has NO_SUPPORT.


@compiled
def slide(
    mover: Mover, style: Style, start: Vec3, wanted: Vec3, dt: float, foothold: Support
) -> Move:
    """Try to move the feet from `start` at the `wanted` velocity, which for a walk is planar."""
    walks = style == Style.WALK or style == Style.STAIRS
    tag = TraceTag.SNAP if style == Style.SETTLE else TraceTag.SLIDE
    position, velocity, max_height, ground = start, wanted, math.inf, NO_GROUND
    count = first_here = 0
    met_wall = met_stair = False
    if walks:  # The ground underfoot is the first plane.
        if style == Style.WALK:
            set_floor(mover.planes[0], mover.state.ground.normal, SupportKind.SLOPE)
        else:
            set_floor(mover.planes[0], UP, SupportKind.STAIR)
        count = 1

    for _ in range(FEWEST_SLIDES if is_overworked(mover) else MAX_SLIDES):
        if walks:
            velocity, max_height = follow_floors(mover, wanted, count)
        elif count and (style == Style.FLY or style == Style.FEEL):
            velocity = clip_in_air(mover, wanted, count, False)
        elif count and style == Style.LEVEL:
            velocity = clip_level(mover, wanted, count)
        elif count:
            velocity = clip(mover, wanted, first_here, count)
            velocity = normalize(velocity) if style == Style.SETTLE else velocity

        leg = min(dt, max(max_height - position.y, 0.0) / velocity.y) if velocity.y > 0 else dt
        position, hit, used = _advance(mover, position, velocity, leg, tag)
        dt -= used
        if hit.body == NONE:
            if dt <= 0:
                break
            level_floors(mover, count)  # It has climbed an edge.
            continue

        kind = SupportKind.NONE
        if walks and is_walkable(mover, hit.body, hit.normal):
            kind = classify_walkable(mover, hit)
        add_plane(mover, count, hit, kind)
        if style == Style.SETTLE:
            # A face that was met further back may have curved away since.
            first_here = count if hit.distance > SAME_PLACE else first_here
            ground = _resting_place(mover, hit, first_here, count + 1, foothold)
        elif style != Style.FEEL:
            record_contact(mover, hit)
            if style == Style.FLY or style == Style.LEVEL:  # Never only a trial, and may be long.
                pass_by(mover, position)
            if style == Style.FLY and _may_land(mover, hit, velocity):
                ground = ground_at(mover, hit, ZERO, foothold)
        if ground.kind != SupportKind.NONE:
            break
        count += 1
        met_wall = met_wall or kind == SupportKind.NONE
        met_stair = met_stair or kind == SupportKind.STAIR

    if walks:
        planar = clip_on_ground(mover, wanted, count, True)
        velocity = project_keep_speed(mover.state.ground.normal, planar)
    return Move(position, velocity, ground, dt, count, met_wall, met_stair, NO_SUPPORT)


@compiled
def ground_at(mover: Mover, hit: RawHit, shift: Vec3, foothold: Support) -> GroundHit:
    kind = classify_support(mover, hit, foothold)
    return GroundHit(kind, hit, walking_normal(mover, hit, kind), shift)


@compiled
def amend(move: Move, velocity: Vec3, ground: GroundHit) -> Move:
    """The same move with another ending."""
    return Move(move.position, velocity, ground, *move[3:])


@compiled
def stay(position: Vec3, velocity: Vec3, ground: GroundHit) -> Move:
    return Move(position, velocity, ground, 0.0, 0, False, False, NO_SUPPORT)


@compiled
def _advance(
    mover: Mover, start: Vec3, velocity: Vec3, dt: float, tag: TraceTag
) -> tuple[Vec3, RawHit, float]:
    """Move until something is touched. Returns where that is, the hit, and the time used."""
    speed = length(velocity)
    if speed * dt < NO_MOVE:
        return start, MISS, dt
    hit = sweep(mover, start, velocity / speed, speed * dt, tag)
    used = dt if hit.body == NONE else min(hit.distance / speed, dt)
    return start + velocity * used, hit, used


@compiled
def _may_land(mover: Mover, hit: RawHit, velocity: Vec3) -> bool:
    """On the way up only walkable ground ends a jump, and not straight after take-off."""
    state = mover.state
    carried = state.base_velocity + mover.result.deflection
    if (velocity + carried - surface_velocity(mover, hit.body, hit.point)).y <= 0:
        return True
    is_early = state.jump.since_takeoff < mover.params.reground_delay
    return not is_early and is_walkable(mover, hit.body, hit.normal)


@compiled
def _resting_place(
    mover: Mover, hit: RawHit, first: int, count: int, foothold: Support
) -> GroundHit:
    """A contact may hold by itself. Steep faces that together block descent are ground too."""
    ground = ground_at(mover, hit, ZERO, foothold)
    if ground.kind != SupportKind.NONE:
        return ground
    combined = normalize(clip(mover, DOWN, first, count) + UP)  # The way the faces push back.
    holds, lowest = dot(combined, hit.normal) < SAME_FACING, first
    for index in range(first, count):
        holds = holds and is_walkable(mover, mover.planes[index].body, combined)
        lowest = index if mover.planes[index].point.y < mover.planes[lowest].point.y else lowest
    plane = mover.planes[lowest]
    # The hit keeps the real contact's normal. No face has the plane that the walk goes in.
    wedge = RawHit(0.0, plane.point, plane.normal, ZERO, plane.body, plane.face, False)
    return GroundHit(SupportKind.SLOPE, wedge, combined, ZERO) if holds else ground
