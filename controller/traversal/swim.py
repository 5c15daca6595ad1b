"""The swim mode: steer in three dimensions, drift with the current, and float at the surface."""

import math
from typing import NamedTuple

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import SAME_PLACE, SLOP, UPRIGHT
from ...world.math.vec3 import (
    FORWARD,
    RIGHT,
    UP,
    ZERO,
    Vec3,
    dot,
    horizontal,
    length,
    normalize,
    with_y,
)
from ..collide.commit import commit
from ..collide.ground import find_ground, find_ground_nearby
from ..collide.planes import clip_level
from ..collide.slide import NO_GROUND, Style, slide, stay
from ..data.mover import Mover
from ..data.state import AIR, LONG_AGO, NO_ANCHOR, NO_SUPPORT, SWIM, WALK, Support
from ..data.trace import TraceTag
from ..moves.platforms import change_base
from ..moves.steer import approach, level_move, whole_move
from ..moves.wall import ARMS_REACH
from ..query.gate import (
    carry_velocity,
    is_character,
    is_walkable,
    may_have_water,
    padded_radius,
    ray,
    trace_decision,
    water_above,
)
from ..query.support import SupportKind
from ..query.tread import find_tread
from .current import current_of, felt_current
from .ledge_top import find_ledge, wall_ahead
from .mantle import try_mantle

# Depths of the feet, as shares of the standing height. The gaps between them stop any flicker.
WADE = 0.64  # A swimmer that has ground in shallower water walks.
CHEST = 0.68  # In deeper water it swims.
FLOAT = 0.72  # It rests here, with its head out.
SCRAMBLE = 0.54  # It rises as far as this to get onto an underwater step.

DRAG = 3.0  # Each metre a second of difference adds this much acceleration. It ends a high dive.
SETTLING = 5.0  # The distance to the level of rest shrinks by a factor of e this often a second.
CLEARANCE = 0.01  # Metres over a step to aim for. The last of a rise takes for ever.
BANK_REACH = 4.0  # Radii from the axis, for a bank that leans away.
DEEP = 1e4  # Metres. A surface is looked for no further up than this.
AROUND = (ZERO, RIGHT, -RIGHT, FORWARD, -FORWARD, UP)


class Water(NamedTuple):
    body: int  # NONE if the character is not in water.
    surface: float  # Its height. With no water, every place is above it.


@compiled
def enter_water(mover: Mover) -> None:
    state = mover.state
    if (state.mode == WALK or state.mode == AIR) and may_have_water(mover):
        water = _water_around(mover)
        if state.position.y < _level(mover, water, CHEST):
            commit(mover, stay(state.position, state.velocity, NO_GROUND))
            state.mode, state.anchor = SWIM, NO_ANCHOR
            state.air.sliding, state.air.tuck = False, 0.0
            state.jump.since_grounded, state.jump.can_cut = LONG_AGO, False
            _join(mover, water)


@compiled
def is_afloat(mover: Mover) -> bool:
    """Would the water carry it here?"""
    return mover.state.position.y < _level(mover, _water_around(mover), FLOAT)


@outlined
def swim_move(mover: Mover, dt: float, left: float, steers: bool) -> float:
    """Swim for the time that is `left` of the tick, or use none and hand over."""
    state, water = mover.state, _water_around(mover)
    state.jump.since_press = LONG_AGO  # The button rises here, and must not jump on the beach.
    rest = _level(mover, water, FLOAT)
    if state.position.y > rest:
        ground = find_ground_nearby(mover, state.position)
        if ground.kind != SupportKind.NONE:
            rest = state.position.y  # Or it would creep down a beach.
            if state.position.y > _level(mover, water, WADE):
                commit(mover, stay(state.position, state.velocity, ground))
                state.visual.body_lag -= ground.shift
                return 0.0
    if water.body == NONE:
        state.mode = AIR
        return 0.0
    _join(mover, water)
    if steers:
        _steer(mover, water, felt_current(mover, water.body), rest, dt)
    start, velocity = state.position, state.velocity
    planes = _glide(mover, start, velocity, left)
    current = clip_level(mover, current_of(mover, water.body), planes)
    downstream = normalize(horizontal(current))
    drift = dot(velocity, downstream)
    if drift > 0 and dot(level_move(mover.intent), downstream) < -SLOP and _is_ashore(mover):
        # Washed ashore, it would walk back in, over and over. So it holds its own here.
        _glide(mover, start, horizontal(velocity) - downstream * drift, left)
        if state.position.y < start.y - SLOP or _is_ashore(mover):  # Ducked, it would bob up again.
            _glide(mover, start, ZERO, left)
    return left


@compiled
def _glide(mover: Mover, start: Vec3, velocity: Vec3, dt: float) -> int:
    """Returns the number of planes that it has met."""
    move = slide(mover, Style.LEVEL, start, velocity, dt, NO_SUPPORT)
    commit(mover, move)
    mover.state.mode = SWIM
    return move.plane_count


@compiled
def _is_ashore(mover: Mover) -> bool:
    state, water = mover.state, _water_around(mover)
    if state.position.y <= _level(mover, water, WADE):
        return False
    ground = find_ground(mover, state.position, state.height, 0.0, NO_SUPPORT)
    return ground.kind != SupportKind.NONE


@compiled
def climb_out(mover: Mover) -> None:
    """A swimmer that pushes against a bank mantles it, unless it can just swim up onto it."""
    state = mover.state
    if state.mode != SWIM or state.mantle.grab_wait > 0 or _rise_asked(mover) < -0.5:
        return
    wall = wall_ahead(mover, ARMS_REACH)
    if wall.body == NONE:
        return
    water = _water_around(mover)
    if water.body == NONE or _way_over(mover, water, wall.point, wall.normal, wall.body) < math.inf:
        return
    toward, eye = -normalize(horizontal(wall.normal)), with_y(state.position, water.surface)
    shore = ray(mover, eye, toward, BANK_REACH * state.radius, TraceTag.LEDGE_WALL)
    ledge = find_ledge(mover, shore if shore.body != NONE and wall.normal.y > UPRIGHT else wall)
    if ledge.top.body != NONE and ledge.edge.y > _level(mover, water, FLOAT):
        try_mantle(mover, ledge)


@compiled
def _steer(mover: Mover, water: Water, current: Vec3, rest: float, dt: float) -> None:
    """It rises no faster than will bring it to a stop at the height `rest`, so it never bobs."""
    state, params = mover.state, mover.params
    level = horizontal(whole_move(mover.intent) * params.swim_speed + current) + state.push.shove
    feel = slide(mover, Style.FEEL, state.position, normalize(level), ARMS_REACH, NO_SUPPORT)
    top = math.inf
    for index in range(feel.plane_count):
        plane = mover.planes[index]
        top = min(top, _way_over(mover, water, plane.point, plane.normal, plane.body))
    if top < math.inf:
        rest = max(rest, top)
    elif feel.plane_count:  # Sinking would bring back the step that it rose for, and it would bob.
        rest = max(rest, min(state.position.y, _level(mover, water, SCRAMBLE)))
    asked, way = _rise_asked(mover), rest - state.position.y
    rise = asked * params.swim_speed + (1 - abs(asked)) * params.float_speed + current.y
    easing = abs(way) * (1 - math.exp(-SETTLING * dt)) / dt
    arrival = math.copysign(min(easing, math.sqrt(params.swim_acceleration * abs(way))), way)
    vertical, velocity = UP * min(rise, arrival), state.velocity
    if top < math.inf:
        state.velocity = _pull(mover, velocity, level + vertical, dt)
    else:  # Each by itself, or a push against a wall would take the strength that floating needs.
        state.velocity = _pull(mover, horizontal(velocity), level, dt)
        state.velocity += _pull(mover, UP * velocity.y, vertical, dt)


@compiled
def _pull(mover: Mover, velocity: Vec3, goal: Vec3, dt: float) -> Vec3:
    rate = mover.params.swim_acceleration + DRAG * length(goal - velocity)
    return approach(velocity, goal, rate * dt)


@compiled
def _rise_asked(mover: Mover) -> float:
    intent = mover.intent
    buttons = (1.0 if intent.jump else 0.0) - (1.0 if intent.crouch else 0.0)
    return min(max(whole_move(intent).y + buttons, -1.0), 1.0)


@compiled
def _way_over(mover: Mover, water: Water, point: Vec3, normal: Vec3, body: int) -> float:
    """The height of the feet at which it passes what it touches, if it can. Or else infinity."""
    state = mover.state
    if is_character(body) or normal.y < -UPRIGHT:
        return math.inf
    if is_walkable(mover, body, normal):
        return state.position.y
    foot = with_y(state.position, min(state.position.y, _level(mover, water, FLOAT)))
    riser = padded_radius(state) * length(horizontal(normal))
    min_depth = mover.params.step_min_depth
    tread, _ = find_tread(mover, point, normal, riser, min_depth, Support(foot, UP, body))
    is_low = tread.body != NONE and tread.point.y < _level(mover, water, SCRAMBLE)
    return tread.point.y + state.current_skin + CLEARANCE if is_low else math.inf


@compiled
def _join(mover: Mover, water: Water) -> None:
    """Make the water's body the base, as a pool on a ship needs."""
    flow = carry_velocity(mover, water.body, mover.state.position)
    change_base(mover.state, flow - current_of(mover, water.body))
    trace_decision(mover, TraceTag.WATER_DEPTH, water.surface - mover.state.position.y)


@compiled
def _level(mover: Mover, water: Water, depth: float) -> float:
    return water.surface - depth * mover.params.height


@compiled
def _water_around(mover: Mover) -> Water:
    """The water that holds the capsule's centre.

    A swimmer is in deep water until its side is out too, or it would flicker where a current flows
    out of that.
    """
    state = mover.state
    center, water = state.position + UP * (state.height / 2), Water(NONE, -math.inf)
    for side in range(len(AROUND) if state.mode == SWIM else 1):
        point = center + AROUND[side] * state.radius
        slot, depth = water_above(mover, point, DEEP)
        if slot != NONE and point.y + depth > water.surface + SAME_PLACE:
            water = Water(slot, point.y + depth)
        if state.position.y <= _level(mover, water, WADE):
            break
    return water
