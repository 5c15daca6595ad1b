"""Stage 6, Step: when a walk is blocked, try it again from the height of the tread in the way.

Rays find the tread (see tread.py). A sweep up, forward and down then has to approve the move.
"""

import math

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import UP, Vec3, dot, horizontal, length, normalize, with_y
from ..collide.ground import NO_GROUND, GroundHit, remember_stairs, seek_ground
from ..collide.slope import rise_along
from ..collide.walk_slide import walk
from ..data.mover import STEPPED, Mover
from ..data.state import Support
from ..data.trace import TraceTag
from ..query.gate import free_distance, is_walkable, padded_radius, ray, sweep, trace_decision
from ..query.support import UPRIGHT, SupportKind
from ..query.tread import find_tread

MAX_TREADS = 3  # A wide capsule can meet more than one in a single piece of a move.
ANKLE = 0.02  # Metres above the ground at which the low ray runs.
MIN_REPORTED_RISE = 0.03  # Metres. Less is the same edge again, being rolled over.


@compiled
def step_up(mover: Mover, start: Vec3, velocity: Vec3, walls: int, dt: float) -> GroundHit:
    """Redo the walk from `start`. Returns where it comes down, or NO_REST with nothing changed."""
    state = mover.state
    slid_to, slid_velocity, stairs_left = state.position, state.velocity, state.walk.stairs_left
    base, lift = state.ground, 0.0
    for _ in range(MAX_TREADS):
        tread = _tread_among(mover, walls, base)
        needed = tread.point.y + state.current_skin - start.y
        if tread.body == NONE or needed <= lift:
            break
        lift = free_distance(sweep(mover, start, UP, needed, TraceTag.STEP_SWEEP), needed)
        state.position, state.velocity = start + UP * lift, velocity
        remember_stairs(state)
        walls = walk(mover, dt)
        base = Support(tread.point, UP, tread.body)
    if lift > 0:
        slack = mover.params.probe_distance
        ground = seek_ground(mover, slack, state.position.y - start.y + slack, math.inf)
        gain = dot(horizontal(state.position + ground.shift - slid_to), velocity)
        if ground.kind != SupportKind.NONE and gain > 0:
            _report(mover, ground.hit.point.y - state.ground.point.y)
            return ground
    if base.point.y != state.ground.point.y:
        trace_decision(mover, TraceTag.STEP_NO_ROOM, 0.0)
    state.position, state.velocity, state.walk.stairs_left = slid_to, slid_velocity, stairs_left
    return NO_GROUND


@compiled
def _tread_among(mover: Mover, walls: int, base: Support) -> RawHit:
    """Rays aim at each contact and not along the heading, or a glancing approach would miss."""
    state = mover.state
    for index in range(walls):
        wall = mover.found[index].contact
        if wall.normal.y < -UPRIGHT or is_walkable(mover, wall.body, wall.normal):
            continue  # Neither an overhang nor the other side of a valley is a riser.
        toward, offset = (
            -normalize(horizontal(wall.normal)),
            padded_radius(state) * length(horizontal(wall.normal)),
        )
        # Heights count from the ground's own plane at the riser, not from the hovering feet.
        foot = base.point.y + rise_along(base.normal, wall.point - base.point)
        slope = max(rise_along(base.normal, toward), 0.0)

        # Where the low ray passes under an open tread, the contact stands in for it.
        origin = with_y(wall.point - toward * offset, foot + ANKLE)
        riser = free_distance(
            ray(mover, origin, toward, offset + RAY_OFFSET, TraceTag.STEP_LOW), offset
        )
        top = foot + min(mover.params.step_height, state.height)
        tread, verdict = find_tread(mover, wall.point, wall.normal, riser, top, slope)
        if tread.body != NONE:
            return tread
        trace_decision(mover, verdict, foot)
    return MISS


@compiled
def _report(mover: Mover, rise: float) -> None:
    if rise > MIN_REPORTED_RISE:
        mover.result.events |= STEPPED
        mover.result.step_rise += rise
        trace_decision(mover, TraceTag.STEP_TAKEN, rise)
