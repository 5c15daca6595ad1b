"""Finds a ledge's top, and the place on it where a mantle would end. It changes nothing."""

from typing import NamedTuple

from ...world.collision.casts import MISS, RawHit
from ...world.collision.filter import SKIP_ONE_WAY
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET, SLOP
from ...world.math.vec3 import DOWN, UP, Vec3, dot, horizontal, length, normalize, with_y
from ..collide.lift import find_lift
from ..data.mover import Mover
from ..data.trace import TraceTag
from ..moves.steer import level_move
from ..moves.wall import SQUARE_ON
from ..query.gate import (
    body_info,
    free_distance,
    is_character,
    is_walkable,
    padded_radius,
    ray,
    set_filter,
    sweep,
    trace_decision,
)

INSETS = (0.1, 0.5, 1.0)  # Radii past the wall at which to look for the top, for bevelled lips.
DIAGONAL = 0.7  # The cosine of an angle to the heading. Of two walls, one is met more squarely.


class Ledge(NamedTuple):
    top: RawHit  # A miss if there is no ledge.
    edge: Vec3
    toward: Vec3  # The level direction into the wall.


@compiled
def wall_ahead(mover: Mover, distance: float) -> RawHit:
    """What the player pushes against, if it is this near."""
    heading = normalize(level_move(mover.intent))
    if length(heading) == 0:
        return MISS
    wall = sweep(mover, mover.state.position, heading, distance, TraceTag.LEDGE_WALL)
    if wall.body != NONE and _squareness(heading, wall) < DIAGONAL:  # It may be in a corner.
        along = normalize(heading - wall.normal * dot(heading, wall.normal))
        other = sweep(mover, mover.state.position, along, distance, TraceTag.LEDGE_WALL)
        wall = other if _squareness(heading, other) > _squareness(heading, wall) else wall
    return wall if _squareness(heading, wall) >= SQUARE_ON and not is_character(wall.body) else MISS


@compiled
def _squareness(heading: Vec3, wall: RawHit) -> float:
    return dot(heading, -normalize(horizontal(wall.normal)))


@compiled
def reach_of(mover: Mover) -> float:
    """How far over the feet the hands reach. Tucking the feet up raises no hands."""
    return mover.params.ledge_reach - mover.state.air.tuck


@compiled
def find_ledge(mover: Mover, wall: RawHit) -> Ledge:
    toward = -normalize(horizontal(wall.normal))
    set_filter(mover, NONE, SKIP_ONE_WAY)  # Hands go through a one-way floor, as the head does.
    top = _find_top(mover, wall, toward)
    set_filter(mover, NONE, 0)
    return Ledge(top, top.point - toward * (INSETS[0] * mover.state.radius), toward)


@compiled
def _find_top(mover: Mover, wall: RawHit, toward: Vec3) -> RawHit:
    """Cast down from above and in front. Only a flat top counts."""
    state, top, reach = mover.state, MISS, reach_of(mover)
    height = max(state.position.y + reach + RAY_OFFSET, wall.point.y - RAY_OFFSET)
    for inset in INSETS:
        above = with_y(wall.point + toward * (inset * state.radius), height)
        top = ray(mover, above, DOWN, above.y - wall.point.y + 10 * RAY_OFFSET, TraceTag.LEDGE_TOP)
        if top.body == NONE or (top.from_behind and body_info(mover, top.body).solid):
            trace_decision(mover, TraceTag.LEDGE_TOO_HIGH, reach)
            return MISS
        if is_flat(mover, top.body, top.normal):
            return top
    trace_decision(mover, TraceTag.LEDGE_TOO_STEEP, top.normal.y)
    return MISS


@compiled
def find_landing(mover: Mover, ledge: Ledge) -> tuple[Vec3, bool]:
    """Sweep the capsule up, in and down, as the mantle will go."""
    state, reach = mover.state, padded_radius(mover.state)
    top, edge, toward = ledge
    spare = 2 * reach * length(horizontal(top.face_normal)) / top.face_normal.y  # For a tilt.
    needed = top.point.y + state.current_skin + spare + RAY_OFFSET - state.position.y
    lift, aside = find_lift(mover, needed, state.radius, TraceTag.LEDGE_SWEEP)
    if lift < needed - SLOP:
        trace_decision(mover, TraceTag.LEDGE_NO_ROOM, 0.0)
        return state.position, False

    above = state.position + aside + UP * lift
    wanted = dot(edge - above, toward) + state.radius
    blocker = sweep(mover, above, toward, wanted, TraceTag.LEDGE_SWEEP)
    inward = free_distance(blocker, wanted)
    above += toward * inward
    floor = sweep(mover, above, DOWN, 2 * spare + 10 * RAY_OFFSET, TraceTag.LEDGE_SWEEP)
    if inward < wanted - state.radius / 2 or not is_flat(mover, floor.body, floor.normal):
        is_at_the_lip = inward < wanted - state.radius - reach + RAY_OFFSET
        is_overhead = (blocker.body != NONE and is_at_the_lip) or blocker.normal.y < -RAY_OFFSET
        verdict = TraceTag.LEDGE_NO_ROOM if is_overhead else TraceTag.LEDGE_TOO_SHALLOW
        trace_decision(mover, verdict, 0.0)
        return state.position, False
    return above + DOWN * floor.distance, True


@compiled
def is_flat(mover: Mover, body: int, normal: Vec3) -> bool:
    return is_walkable(mover, body, normal) and normal.y >= mover.params.min_ledge_y
