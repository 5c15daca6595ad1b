"""Ground detection: feel for something to stand on under a place. It changes nothing."""

import math

from ...world.collision.casts import RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET, SAME_PLACE, SLOP
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, horizontal, length, normalize
from ..data.mover import Mover
from ..data.state import NO_SUPPORT, Support
from ..data.trace import TraceTag
from ..query.gate import is_walkable, lower_center, padded_radius, sphere_cast, sweep
from ..query.support import SupportKind
from .slide import NO_GROUND, GroundHit, Style, ground_at, slide

FLAT = 1 - 1e-14  # The upward part of a normal that differs from UP only by rounding.
PARTING = 1e-6  # Metres a second. Leaving the ground any faster is not landing on it.


@compiled
def find_ground(mover: Mover, feet: Vec3, drop: float, slip: float, foothold: Support) -> GroundHit:
    """Let the capsule `drop` at most so far, and `slip` at most so far aside on what it meets."""
    state, params = mover.state, mover.params

    # The probe is narrower than the capsule, so that it feels the floor and not the walls.
    center, radius = feet + UP * state.radius, state.radius * params.probe_width
    span = (padded_radius(state) - radius) / params.min_ground_y + params.probe_distance
    probe = sphere_cast(mover, center, radius, DOWN, span + RAY_OFFSET, TraceTag.PROBE)
    is_flat = is_walkable(mover, probe.body, probe.normal) and probe.normal.y > FLAT
    if is_flat and abs(center.y - probe.point.y - padded_radius(state)) < 2 * SLOP:
        return GroundHit(SupportKind.SLOPE, probe, probe.normal, ZERO)  # Most ticks end here.

    # Otherwise let the whole capsule down, and judge what it meets.
    if foothold.body == NONE and is_walkable(mover, probe.body, probe.normal):
        foothold = Support(probe.point, UP, probe.body)  # So near a floor, heights count from that.
    hit = _let_down(mover, feet, drop + RAY_OFFSET, probe)
    ground = ground_at(mover, hit, DOWN * hit.distance, foothold)
    if hit.body == NONE or ground.kind != SupportKind.NONE:
        return ground
    # Beside a wall that leans away, all of the drop is a slip.
    way = max(slip, drop - hit.distance) + RAY_OFFSET
    move = slide(mover, Style.SETTLE, feet + ground.shift, DOWN, way, foothold)
    (kind, hit, normal, _), shift = move.ground, move.position - feet
    holds = kind != SupportKind.NONE and length(horizontal(shift)) <= slip + RAY_OFFSET
    return GroundHit(kind, hit, normal, shift) if holds else ground


@compiled
def _let_down(mover: Mover, feet: Vec3, drop: float, probe: RawHit) -> RawHit:
    """A short sweep is quicker, and the capsule can seldom get past the point that was probed."""
    way, reach = feet + UP * mover.state.radius - probe.point, padded_radius(mover.state)
    beside = dot(horizontal(way), horizontal(way))
    to_probed = max(way.y - math.sqrt(max(reach * reach - beside, 0.0)), 0.0) + RAY_OFFSET
    if probe.body != NONE and to_probed < drop:
        hit = sweep(mover, feet, DOWN, to_probed, TraceTag.SNAP)
        if hit.body != NONE:
            return hit
    return sweep(mover, feet, DOWN, drop, TraceTag.SNAP)


@compiled
def find_ground_nearby(mover: Mover, feet: Vec3) -> GroundHit:
    near = mover.params.probe_distance
    return find_ground(mover, feet, near, near, NO_SUPPORT)


@compiled
def slack_left(mover: Mover) -> float:
    """How far this tick may still shift the capsule aside, beyond its own move."""
    return max(mover.params.probe_distance - mover.result.sidestep, 0.0)


@compiled
def last_ground(mover: Mover) -> GroundHit:
    """What it has stood on, if it touches that still. The way down may meet another face first."""
    state, (point, _, body) = mover.state, mover.state.ground
    way = lower_center(state) - point
    if abs(length(way) - padded_radius(state)) > SAME_PLACE:
        return NO_GROUND
    hit = RawHit(0.0, point, normalize(way), ZERO, body, state.walk.face, False)
    return ground_at(mover, hit, ZERO, state.walk.foothold)


@compiled
def is_leaving(mover: Mover, ground: GroundHit, velocity: Vec3) -> bool:
    """Is a character with this velocity over the ground on its way up from it?"""
    is_early = velocity.y > 0 and mover.state.jump.since_takeoff < mover.params.reground_delay
    return is_early or dot(velocity, ground.normal) > PARTING
