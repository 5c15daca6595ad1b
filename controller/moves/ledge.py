"""The way into the mantle mode: catch a flat top that a jump has missed, and start the mantle."""

import math

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import DOWN, UP, Vec3, cross, dot, horizontal, length, normalize, with_y
from ..data.mover import Mover
from ..data.state import AIR, MANTLE, NO_SUPPORT
from ..data.trace import TraceTag
from ..query.gate import (
    body_info,
    free_distance,
    is_character,
    is_walkable,
    padded_radius,
    ray,
    surface_velocity,
    sweep,
    trace_decision,
)
from ..query.support import SupportKind, classify_support, has_floor_beside
from .mantle import start_mantle

ARMS_REACH = 0.03  # Metres ahead of the capsule at which a wall is as good as touched.
SQUARE_ON = math.cos(math.radians(70))  # Pushing more glancingly than this is running past.
INSETS = (0.1, 0.5, 1.0)  # Radii past the wall at which to look for the top, for bevelled lips.
RUN_UP_MEMORY = 0.5  # Seconds after touching a wall for which the speed before it is kept.


@compiled
def grab_ledge(mover: Mover, dt: float) -> None:
    state, intent = mover.state, mover.intent
    _note_run_up(mover, dt)
    if state.mode != AIR or not mover.params.ledge_grab or state.mantle.grab_wait > 0:
        return
    heading = normalize(Vec3(intent.move_x, 0.0, intent.move_z))
    if length(heading) == 0:
        return
    wall = sweep(mover, state.position, heading, ARMS_REACH, TraceTag.LEDGE_WALL)
    toward = -normalize(horizontal(wall.normal))
    if wall.body == NONE or dot(heading, toward) < SQUARE_ON or is_character(wall.body):
        return
    velocity = state.velocity + state.base_velocity - surface_velocity(mover, wall.body, wall.point)
    if velocity.y > 0 or classify_support(mover, wall, NO_SUPPORT) != SupportKind.NONE:
        return  # It may yet get there by itself.
    top = _find_top(mover, wall, toward)
    edge = top.point - toward * (INSETS[0] * state.radius)
    if top.body == NONE or has_floor_beside(mover, edge, -toward):
        return  # An edge that is only a step above a floor is walked up.
    sideways = abs(cross(velocity, toward).y)
    if sideways > mover.params.ledge_max_speed:
        trace_decision(mover, TraceTag.LEDGE_TOO_FAST, sideways)
        return
    landing, fits = _find_landing(mover, top, edge, toward)
    if fits:
        start_mantle(mover, top.body, landing, edge, toward)


@compiled
def _note_run_up(mover: Mover, dt: float) -> None:
    """Keep the speed from before a wall was touched, a share of which outlasts a mantle."""
    mantle, speed = mover.state.mantle, length(horizontal(mover.state.velocity))
    if mover.state.mode == MANTLE:
        return
    for index in range(mover.result.contact_count):
        if mover.contacts[index].contact.normal.y < mover.params.min_ground_y:
            mantle.since_wall_contact = 0.0
    is_past = mantle.since_wall_contact > RUN_UP_MEMORY
    mantle.run_up_speed = speed if is_past else max(mantle.run_up_speed, speed)
    mantle.since_wall_contact += dt
    mantle.grab_wait = max(mantle.grab_wait - dt, 0.0)


@compiled
def _find_top(mover: Mover, wall: RawHit, toward: Vec3) -> RawHit:
    """Cast down from above and in front. Only a flat top counts."""
    state, top = mover.state, MISS
    reach = mover.params.ledge_reach - state.air.tuck  # Tucking the feet up raises no hands.
    height = max(state.position.y + reach + RAY_OFFSET, wall.point.y - RAY_OFFSET)
    for inset in INSETS:
        above = with_y(wall.point + toward * (inset * state.radius), height)
        top = ray(mover, above, DOWN, above.y - wall.point.y + 10 * RAY_OFFSET, TraceTag.LEDGE_TOP)
        if top.body == NONE or (top.from_behind and body_info(mover, top.body).solid):
            trace_decision(mover, TraceTag.LEDGE_TOO_HIGH, reach)
            return MISS
        if _is_flat(mover, top):
            return top
    trace_decision(mover, TraceTag.LEDGE_TOO_STEEP, top.normal.y)
    return MISS


@compiled
def _find_landing(mover: Mover, top: RawHit, edge: Vec3, toward: Vec3) -> tuple[Vec3, bool]:
    """Sweep the capsule up, in and down, as the mantle will go."""
    state, reach = mover.state, padded_radius(mover.state)
    spare = 2 * reach * length(horizontal(top.normal)) / top.normal.y  # For a tilted top.
    lift = top.point.y + state.current_skin + spare + RAY_OFFSET - state.position.y
    if sweep(mover, state.position, UP, lift, TraceTag.LEDGE_SWEEP).body != NONE:
        trace_decision(mover, TraceTag.LEDGE_NO_ROOM, 0.0)
        return state.position, False

    above = state.position + UP * lift
    wanted = dot(edge - above, toward) + state.radius
    blocker = sweep(mover, above, toward, wanted, TraceTag.LEDGE_SWEEP)
    inward = free_distance(blocker, wanted)
    above += toward * inward
    floor = sweep(mover, above, DOWN, 2 * spare + 10 * RAY_OFFSET, TraceTag.LEDGE_SWEEP)
    if inward < wanted - state.radius / 2 or not _is_flat(mover, floor):
        is_at_the_lip = inward < wanted - state.radius - reach + RAY_OFFSET
        is_overhead = (blocker.body != NONE and is_at_the_lip) or blocker.normal.y < -RAY_OFFSET
        verdict = TraceTag.LEDGE_NO_ROOM if is_overhead else TraceTag.LEDGE_TOO_SHALLOW
        trace_decision(mover, verdict, 0.0)
        return state.position, False
    return above + DOWN * floor.distance, True


@compiled
def _is_flat(mover: Mover, hit: RawHit) -> bool:
    return is_walkable(mover, hit.body, hit.normal) and hit.normal.y >= mover.params.min_ledge_y
