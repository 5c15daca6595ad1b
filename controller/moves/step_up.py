"""Stepping up: when a walk is blocked, try it again from the height of the obstacle's top.

Two rays propose a step, and a dropped ball measures its top (see query/tread.py).
A sweep up, forward and down has to approve the move.
"""

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import RAY_OFFSET, SAME_PLACE
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, horizontal, length, normalize, with_y
from ..collide.ground import find_ground, slack_left
from ..collide.lift import find_lift, swept_to
from ..collide.planes import CEILING, NO_SPEED
from ..collide.slide import Move, Style, slide
from ..data.mover import STEPPED, ContactPlane, Mover
from ..data.state import NO_SUPPORT, Support
from ..data.trace import TraceTag
from ..query.gate import (
    free_distance,
    is_character,
    is_overworked,
    is_walkable,
    padded_radius,
    ray,
    trace_decision,
)
from ..query.slope import rise_along
from ..query.support import SupportKind
from ..query.tread import find_tread, height_over
from .progress import SIDEWAYS

MAX_TREADS = 3  # A wide capsule can meet more than one in a single substep.
ANKLE = 0.02  # Metres above the ground at which the low ray runs.
MIN_REPORTED_RISE = 0.03  # Metres. Less is the same edge again, being rolled over.


@outlined
def step_up(mover: Mover, blocked: Move, wanted: Vec3, dt: float, countersteer: Vec3) -> Move:
    """A move over the obstacle, with its ground. If there is none, `blocked` comes back.

    `countersteer` is the player's wish if that goes against the velocity, and otherwise ZERO.
    """
    state, start, slack = mover.state, mover.state.position, slack_left(mover)
    move, lift, aside, has_tried, top = blocked, 0.0, ZERO, False, start
    last_tread = foothold = state.walk.foothold
    for _ in range(MAX_TREADS):
        tread, base = _tread_among(mover, move.plane_count, last_tread, countersteer)
        needed = tread.point.y + state.current_skin - start.y
        if tread.body == NONE or needed <= lift:
            break
        lift, aside = find_lift(mover, needed, slack, TraceTag.STEP_SWEEP)
        if dot(normalize(aside), normalize(wanted)) > SIDEWAYS:  # That would add to the stride.
            lift, aside = find_lift(mover, needed, 0.0, TraceTag.STEP_SWEEP)
        move = slide(mover, Style.STAIRS, start + aside + UP * lift, wanted, dt, NO_SUPPORT)
        foothold, has_tried, top = base, True, tread.point
        if is_walkable(mover, tread.body, tread.normal):
            last_tread = Support(tread.point, UP, tread.body)
        if is_overworked(mover):
            break
    if lift > 0:
        feet = move.position
        if aside != ZERO:  # It comes down by the slant that it went up, to keep to the wall.
            feet = swept_to(mover, feet, -aside - UP * lift, TraceTag.STEP_SWEEP)
        drop = feet.y - start.y + slack
        ground = find_ground(mover, feet, drop, slack, foothold)
        if ground.kind == SupportKind.NONE:
            if _has_passed_over(feet, wanted, top, ground.hit):  # The walk goes on beyond.
                height = max(feet.y - free_distance(ground.hit, drop), start.y)
                return Move(with_y(feet, height), *move[1:])
        elif _gets_further(start, feet + ground.shift, wanted, blocked):
            _report(mover, ground.hit.point.y - state.ground.point.y)
            if length(move.velocity) < NO_SPEED:  # It gets no further than this.
                trace_decision(mover, TraceTag.STEP_NO_ROOM, 0.0)
            # What the capsule slips back down is a wall still, which the lifted slide did not meet.
            has_slipped = length(horizontal(ground.shift)) > RAY_OFFSET
            way = normalize(horizontal(feet + ground.shift - start))
            velocity = way * max(dot(move.velocity, way), 0.0) if has_slipped else move.velocity
            met_wall = move.met_wall or has_slipped
            return Move(feet, velocity, ground, 0.0, 0, met_wall, True, foothold)
    if has_tried:
        trace_decision(mover, TraceTag.STEP_NO_ROOM, 0.0)
    return blocked


@compiled
def _has_passed_over(feet: Vec3, wanted: Vec3, top: Vec3, below: RawHit) -> bool:
    """Is the lifted capsule past a sharp top, so that it would come down on the far side?"""
    point = top if below.body == NONE else below.point
    return dot(feet - point, wanted) > 0 and point.y < top.y + RAY_OFFSET


@compiled
def _gets_further(start: Vec3, end: Vec3, wanted: Vec3, blocked: Move) -> bool:
    """The step has to beat the plain walk, unless that was stopped dead."""
    is_stopped = length(blocked.velocity) < NO_SPEED
    is_only_way = is_stopped and end.y > blocked.position.y + RAY_OFFSET
    gain = horizontal(end - (start if is_only_way else blocked.position))
    return dot(normalize(gain), normalize(wanted)) > 0


@compiled
def _tread_among(
    mover: Mover, count: int, last_tread: Support, countersteer: Vec3
) -> tuple[RawHit, Support]:
    """A top among the last slide's walls, and what its height counts from.

    Rays aim at each contact and not along the heading, or a glancing approach would miss.
    """
    state = mover.state
    for index in range(count):
        wall = mover.planes[index]
        if wall.kind != SupportKind.NONE or wall.normal.y < CEILING:
            continue  # Neither a floor nor a ceiling is a riser.
        if is_character(wall.body):
            continue
        toward = -normalize(horizontal(wall.normal))
        if dot(countersteer, toward) < -NO_SPEED:
            continue  # Or a slide could end in a step that the player walks off again, and loop.
        offset = padded_radius(state) * length(horizontal(wall.normal))
        base = _floor_before(mover, wall, last_tread)
        foot = wall.point.y - height_over(mover, base, wall.point)

        # Where the low ray passes under an open tread, the contact stands in for it.
        origin = with_y(wall.point - toward * offset, foot + ANKLE)
        low = ray(mover, origin, toward, offset + RAY_OFFSET, TraceTag.STEP_LOW)
        # Only the start of a step needs depth. A second measurement might differ, and undo it.
        has_begun = state.walk.on_flank or length(wall.point - state.ground.point) < SAME_PLACE
        riser, min_depth = free_distance(low, offset), mover.params.step_min_depth
        tread, verdict = find_tread(
            mover, wall.point, wall.normal, riser, 0.0 if has_begun else min_depth, base
        )
        if tread.body != NONE:
            return tread, base
        trace_decision(mover, verdict, foot)
    return MISS, last_tread


@compiled
def _floor_before(mover: Mover, wall: ContactPlane, last_tread: Support) -> Support:
    """What the wall's height counts from."""
    reach, floor = padded_radius(mover.state), mover.state.walk.foothold
    center = wall.point + wall.normal * reach
    ways = horizontal(wall.point - last_tread.point), horizontal(center - last_tread.point)
    if max(length(ways[0]), length(ways[1])) <= reach:
        floor = last_tread  # It is under the capsule and at the wall's foot, as on stairs.
    if rise_along(floor.normal, wall.normal) > 0:  # The slope leads down, but may have ended.
        depth = height_over(mover, floor, center) - RAY_OFFSET
        under = ray(mover, center, DOWN, max(depth, 0.0), TraceTag.SUPPORT)
        if is_walkable(mover, under.body, under.normal):
            floor = Support(under.point, under.normal, under.body)
    return floor


@compiled
def _report(mover: Mover, rise: float) -> None:
    if rise > MIN_REPORTED_RISE:
        mover.result.events |= STEPPED
        mover.result.step_rise += rise
        trace_decision(mover, TraceTag.STEP_TAKEN, rise)
