"""The climb mode: go up and down the face of a ladder, and step off at either end.

The capsule itself follows the face, so rungs, rails, a lean and the top edge need no special cases.
"""

import math
from typing import NamedTuple

from ...world.collision.casts import MISS, RawHit
from ...world.collision.filter import ONLY_LADDERS, SKIP_CHARACTERS
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import SAME_PLACE
from ...world.math.vec3 import (
    DOWN,
    UP,
    ZERO,
    Vec3,
    cross,
    dot,
    horizontal,
    length,
    normalize,
    with_y,
)
from ..collide.commit import commit
from ..collide.ground import PARTING, find_ground
from ..collide.slide import Style, slide, stay
from ..data.mover import Mover
from ..data.state import AIR, CLIMB, LONG_AGO, NO_SUPPORT, SWIM, WALK, is_holding
from ..data.trace import TraceTag
from ..moves.hold import GRAB_WAIT, held_place, let_go, move_hold, take_hold
from ..moves.jump import is_pressed, jump_now
from ..moves.steer import level_move, whole_move
from ..moves.wall import ARMS_REACH
from ..query.gate import (
    SAME_FACING,
    carry_velocity,
    free_distance,
    is_attached,
    is_walkable,
    padded_radius,
    set_filter,
    surface_velocity,
    sweep,
    trace_decision,
)
from ..query.support import SupportKind
from .ledge_top import find_ledge
from .mantle import try_mantle
from .swim import is_afloat

STRIDE = 0.5  # Radii: the longest move between two looks at the ladder, and how far one reaches.
TOWARD = math.cos(math.radians(60)) - 1e-9  # A push that is more glancing goes sideways.
# Limits on the parts of the contact's normal. Beyond them the capsule is round an end or a side.
OVER_THE_TOP, UNDER_THE_FOOT, OFF_THE_SIDE = 0.98, -0.75, 0.75
ON_THE_FACE = 0.1  # With a smaller upward part, a climber from the top has got onto the ladder.
TOP_SLACK = 0.1  # Radii by which the ground at the top may be lower than the climber has got.
BLOCKED = 0.1  # A move that makes less than this share of its way has been stopped.


class LadderHit(NamedTuple):
    hit: RawHit  # A miss if there is no ladder to hold.
    facing: Vec3
    gap: float  # Between the capsule and the ladder, along `facing`.


NO_LADDER = LadderHit(MISS, ZERO, 0.0)


@compiled
def catch_ladder(mover: Mover) -> None:
    """Take hold of a ladder that the player pushes against, or has just walked off the top of."""
    state, params = mover.state, mover.params
    if is_holding(state) or params.climb_speed == 0 or state.mantle.grab_wait > 0:
        return
    ladder, lead = NO_LADDER, 0.0
    if state.mode == SWIM or _has_met_wall(mover):
        ladder = _ladder_ahead(mover)
    is_rising = state.velocity.y > PARTING  # Rounding can make level ground rise a hair.
    if ladder.hit.body == NONE and state.mode == AIR and state.grounded and not is_rising:
        lead = state.radius + params.step_height
        ladder = _ladder_below(mover, lead)
    if ladder.hit.body != NONE:
        state.climb.lead, state.jump.since_press = lead, LONG_AGO
        state.mantle.grab_wait = GRAB_WAIT  # Or a climb that ends at once would start again.
        hands = _hands(mover, state.position, ladder)
        take_hold(mover, CLIMB, ladder.hit.body, hands, ladder.facing)


@compiled
def _has_met_wall(mover: Mover) -> bool:
    for index in range(mover.result.contact_count):
        if mover.contacts[index].contact.normal.y < mover.params.min_ground_y:
            return True
    return False


@outlined
def _ladder_ahead(mover: Mover) -> LadderHit:
    state, heading = mover.state, normalize(level_move(mover.intent))
    if length(heading) == 0:
        return NO_LADDER
    hit = _cast_at_ladders(mover, state.position, heading, ARMS_REACH)
    if hit.body == NONE or is_walkable(mover, hit.body, hit.normal):
        return NO_LADDER
    # Looking again, square on, tells a thin ladder's front from its side.
    ladder = _find_ladder(mover, state.position, -normalize(horizontal(hit.normal)), 0.0)
    velocity = state.velocity + state.base_velocity - surface_velocity(mover, hit.body, hit.point)
    is_flying_past = state.mode == AIR and velocity.y > mover.params.climb_speed
    is_meant = dot(heading, ladder.facing) >= TOWARD and _shares(mover, ladder.facing)[0] > 0
    if is_flying_past or not is_meant:
        return NO_LADDER
    return ladder if _goes_on_up(mover, state.position, ladder.facing) else NO_LADDER


@outlined
def _ladder_below(mover: Mover, lead: float) -> LadderHit:
    """Look back the way that it came, from lower down."""
    state = mover.state
    back = -normalize(horizontal(state.velocity))
    if length(back) == 0:
        return NO_LADDER
    start = state.position + DOWN * lead - back * (2 * padded_radius(state))
    hit = _cast_at_ladders(mover, start, back, 4 * padded_radius(state))
    facing = -normalize(horizontal(hit.face_normal))
    is_over = dot(-normalize(horizontal(hit.normal)), facing) > OFF_THE_SIDE
    if hit.body == NONE or not is_over or is_walkable(mover, hit.body, hit.face_normal):
        return NO_LADDER
    if _shares(mover, facing)[0] > 0 and mover.intent.move_y > 0:
        return NO_LADDER  # It would go up and over a ladder that stands free, again and again.
    return _find_ladder(mover, state.position, facing, lead)


@outlined
def climb_move(mover: Mover, left: float) -> float:
    """Climb for a part of the time that is `left` of the tick. Returns the time used."""
    state, params = mover.state, mover.params
    if not is_attached(mover) or state.crushed or params.climb_speed == 0:
        let_go(state)
        return 0.0
    _, facing = held_place(mover)
    if is_pressed(state, params):
        let_go(state)
        state.velocity = -facing * params.wall_jump_speed
        jump_now(mover)
        return 0.0
    ladder = _find_ladder(mover, state.position, facing, 0.0)
    if ladder.hit.body != NONE and ladder.hit.normal.y < ON_THE_FACE:
        state.climb.lead = 0.0
    elif state.climb.lead > 0:
        ladder = _find_ladder(mover, state.position, facing, state.climb.lead)
    rise, across = _shares(mover, ladder.facing) if state.climb.lead == 0 else (-1.0, 0.0)
    if ladder.hit.body == NONE or (rise < 0 and state.climb.lead == 0 and is_afloat(mover)):
        let_go(state)
        return 0.0
    used = min(left, STRIDE * state.radius / params.climb_speed)
    _climb(mover, ladder, rise, across, used)
    return used


@compiled
def _shares(mover: Mover, facing: Vec3) -> tuple[float, float]:
    """What the player asks for up the ladder and across it, as shares of the speed.

    It is one or the other, so that a push which is not quite square stays on a narrow ladder.
    """
    move = whole_move(mover.intent)
    size, toward = length(move), dot(move, facing)
    is_away = toward < -TOWARD * size
    if abs(move.y) > TOWARD * size and not is_away:
        return math.copysign(size, move.y), 0.0
    if abs(toward) >= TOWARD * length(horizontal(move)):
        return math.copysign(size, toward), 0.0
    return 0.0, dot(move, cross(UP, facing))


@compiled
def _climb(mover: Mover, ladder: LadderHit, rise: float, across: float, dt: float) -> None:
    """Try a stride along the face. Then hold on, stand, stay or fall, by what is at its end."""
    state, speed = mover.state, mover.params.climb_speed
    facing, wanted = ladder.facing, _way_along(ladder, rise, across) * speed
    move = slide(mover, Style.PUSH, state.position, wanted, dt, NO_SUPPORT)
    feet, lead = move.position, max(state.climb.lead - speed * dt, 0.0)
    is_blocked = dot(feet - state.position, wanted) < BLOCKED * dot(wanted, wanted) * dt
    is_down = rise < 0 and lead == 0 and (is_blocked or _has_met_floor(mover, move.plane_count))
    ahead = ladder if length(wanted) == 0 else _find_ladder(mover, feet, facing, lead)
    is_off = ahead.hit.body == NONE
    is_up = rise > 0 and (is_off or (is_blocked and not _goes_on_up(mover, feet, facing)))

    if (is_off or is_down or is_up) and _step_off(mover, feet, wanted, dt):
        return
    if is_up:
        state.velocity = ZERO
        _climb_over(mover, facing)
    elif is_off:
        let_go(state)
        commit(mover, move)
    elif lead == 0 and _leads_back(mover, ladder, ahead, feet - state.position):
        state.velocity = ZERO
    else:
        feet += _close_in(mover, feet, ahead, speed * dt)
        velocity, hands = (feet - state.position) / dt, _hands(mover, feet, ahead)
        move_hold(mover, CLIMB, feet, velocity, ahead.hit.body, hands, ahead.facing)
        state.base_velocity = carry_velocity(mover, ahead.hit.body, feet)
        state.climb.lead = lead


@compiled
def _way_along(ladder: LadderHit, rise: float, across: float) -> Vec3:
    normal, facing = ladder.hit.normal, ladder.facing
    along = normalize(facing * normal.y - UP * dot(normal, facing))
    return along * rise + cross(UP, facing) * across


@compiled
def _leads_back(mover: Mover, ladder: LadderHit, ahead: LadderHit, moved: Vec3) -> bool:
    """Where two faces meet, the same push may mean another way on each, and shake it."""
    rise, across = _shares(mover, ahead.facing)
    has_turned = dot(ladder.facing, ahead.facing) < SAME_FACING
    return has_turned and dot(_way_along(ahead, rise, across), moved) < 0


@compiled
def _has_met_floor(mover: Mover, count: int) -> bool:
    """The rungs of a leaning ladder could be stood on too, but they are no reason to get off."""
    for index in range(count):
        plane = mover.planes[index]
        if plane.body != mover.state.anchor.body and is_walkable(mover, plane.body, plane.normal):
            return True
    return False


@compiled
def _step_off(mover: Mover, feet: Vec3, wanted: Vec3, dt: float) -> bool:
    state, near = mover.state, mover.params.probe_distance + length(wanted) * dt
    if wanted.y > 0:  # Ground under where it is would only lead back to the ladder.
        near = max(feet.y - state.position.y, 0.0) + TOP_SLACK * state.radius
    ground = find_ground(mover, feet, near, near, NO_SUPPORT)
    if ground.kind != SupportKind.NONE:
        commit(mover, stay(feet, wanted, ground))
        state.visual.body_lag -= ground.shift
    return state.mode == WALK


@compiled
def _climb_over(mover: Mover, facing: Vec3) -> None:
    """A ladder that ends a little under the floor is left by a mantle. Otherwise it stops here."""
    state = mover.state
    wall = sweep(mover, state.position, facing, state.radius, TraceTag.LEDGE_WALL)
    if wall.body != NONE:
        ledge = find_ledge(mover, wall)
        is_low = ledge.top.body != NONE and ledge.edge.y < state.position.y + state.height / 2
        if is_low and try_mantle(mover, ledge):
            return
    trace_decision(mover, TraceTag.LADDER_AT_END, 0.0)


@compiled
def _close_in(mover: Mover, feet: Vec3, ladder: LadderHit, most: float) -> Vec3:
    """The way to the ladder's face, as far as it is free."""
    if abs(ladder.gap) < SAME_PLACE:
        return ZERO
    way, distance = normalize(ladder.facing * ladder.gap), min(abs(ladder.gap), most)
    return way * free_distance(sweep(mover, feet, way, distance, TraceTag.LADDER), distance)


@compiled
def _hands(mover: Mover, feet: Vec3, ladder: LadderHit) -> Vec3:
    state = mover.state
    face = ladder.hit.face_normal
    shoulders = feet + UP * (state.height - state.radius)
    if dot(face, ladder.facing) > -TOWARD:  # The plane of so flat a face would be met far away.
        return with_y(ladder.hit.point, shoulders.y)
    way = dot(ladder.hit.point - shoulders, face) / dot(ladder.facing, face)
    return shoulders + ladder.facing * way


@compiled
def _goes_on_up(mover: Mover, feet: Vec3, facing: Vec3) -> bool:
    radius = mover.state.radius
    start = feet + UP * radius - facing * radius
    return _cast_at_ladders(mover, start, facing, 3 * radius).body != NONE


@compiled
def _find_ladder(mover: Mover, feet: Vec3, facing: Vec3, lead: float) -> LadderHit:
    """The ladder in front of this place, or of the place that is `lead` under it."""
    state = mover.state
    back = 2 * padded_radius(state) if lead > 0 else 0.0  # That place may be inside the ladder.
    reach = back + max(back, STRIDE * state.radius)
    hit = _cast_at_ladders(mover, feet + DOWN * lead - facing * back, facing, reach)
    # An edge's normal turns as the capsule goes round it, and its face's does not.
    level = -horizontal(hit.face_normal)
    turned = normalize(level) if dot(level, facing) > BLOCKED else facing
    is_round_an_end = not UNDER_THE_FOOT < hit.normal.y < OVER_THE_TOP
    if hit.body == NONE or is_round_an_end or abs(cross(hit.normal, turned).y) > OFF_THE_SIDE:
        return NO_LADDER
    return LadderHit(hit, turned, hit.distance - back)


@compiled
def _cast_at_ladders(mover: Mover, feet: Vec3, direction: Vec3, distance: float) -> RawHit:
    """Nothing else is seen, so a ladder that is flush with its wall is found too."""
    set_filter(mover, NONE, ONLY_LADDERS | SKIP_CHARACTERS)
    hit = sweep(mover, feet, direction, distance, TraceTag.LADDER)
    set_filter(mover, NONE, 0)
    return hit
