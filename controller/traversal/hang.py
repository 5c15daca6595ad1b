"""The hang mode: hold still under a ledge, shimmy along it, and climb it or drop."""

import math
from typing import NamedTuple

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import RAY_OFFSET, SAME_PLACE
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
from ..collide.ground import find_ground_nearby
from ..collide.slide import Style, slide
from ..data.mover import Mover
from ..data.state import HANG, LONG_AGO, NO_SUPPORT
from ..data.trace import TraceTag
from ..moves.hold import held_place, let_go, loses_ledge, move_hold, take_hold
from ..moves.jump import is_pressed
from ..moves.steer import level_move
from ..query.gate import free_distance, is_character, ray, sphere_cast, sweep, trace_decision
from ..query.support import SupportKind
from .ledge_top import INSETS, Ledge, is_flat, reach_of
from .mantle import try_mantle

# These four are in radii.
STRIDE = 0.5  # The longest move between two looks at the ledge.
HAND_SPAN = 0.8  # From the middle to the leading hand, which needs a top to hold too.
FINGERS = 0.1  # The ball that feels for the top. It bridges a crack.
UNEVEN = 0.3  # How much higher or lower the top may be after a stride.
GENTLE_BEND = math.cos(math.radians(50))
SIDEWAYS = math.sin(math.radians(25))  # A push that is more square than this does not shimmy.


class Grip(NamedTuple):
    """A place to hang. There is none if `ledge.top` is a miss."""

    feet: Vec3
    ledge: Ledge


NO_GRIP = Grip(ZERO, Ledge(MISS, ZERO, ZERO))


@compiled
def try_hang(mover: Mover, ledge: Ledge, fall: float) -> bool:
    """False if it cannot hang from this ledge. `fall` is how far the next tick would take it.

    It hangs with the edge at its shoulders or higher. From higher up it first falls on to there.
    """
    state = mover.state
    depth = min(state.height - state.radius, reach_of(mover))
    drop = max(state.position.y + depth - ledge.edge.y, 0.0)
    feet = slide(mover, Style.FEEL, state.position, DOWN, drop, NO_SUPPORT).position
    is_blocked = feet.y > state.position.y - 0.9 * drop + SAME_PLACE
    if is_blocked or find_ground_nearby(mover, feet).kind != SupportKind.NONE:
        return False
    grip = _find_grip(mover, feet, ledge.toward, ledge.edge.y)
    top, edge, toward = grip.ledge
    if top.body != NONE and drop <= fall:
        state.visual.body_lag += state.position - grip.feet
        state.position, state.jump.since_press = grip.feet, LONG_AGO
        take_hold(mover, HANG, top.body, edge, toward)
    return top.body != NONE


@outlined
def hang_move(mover: Mover, left: float) -> float:
    """Hang or shimmy for a part of the time that is `left` of the tick. Returns the time used."""
    state, params = mover.state, mover.params
    state.velocity = ZERO
    if loses_ledge(mover):
        let_go(state)
        return 0.0
    edge, toward = held_place(mover)
    top = _top_behind(mover, edge, toward)
    if top.body == NONE:  # It has tilted, or something has been put on it.
        let_go(state)
        return 0.0
    # If hanging is switched off, it climbs as it would have done, or else it drops.
    if is_pressed(state, params) or not params.ledge_hang:
        state.jump.since_press, state.mantle.run_up_speed = LONG_AGO, 0.0
        if not try_mantle(mover, Ledge(top, edge, toward)) and not params.ledge_hang:
            let_go(state)
        return left
    velocity = _shimmy_velocity(mover, toward)
    if length(velocity) == 0:
        return left
    used = min(left, STRIDE * state.radius / length(velocity))
    return used if _shimmy(mover, edge, toward, velocity, used) else left


@compiled
def _shimmy_velocity(mover: Mover, toward: Vec3) -> Vec3:
    move, side = level_move(mover.intent), cross(UP, toward)
    share = dot(move, side)
    is_sideways = abs(share) > SIDEWAYS * length(move)
    return side * (share * mover.params.shimmy_speed) if is_sideways else ZERO


@compiled
def _shimmy(mover: Mover, edge: Vec3, toward: Vec3, velocity: Vec3, dt: float) -> bool:
    """Try a stride, and take it only if there is a grip at its end."""
    state = mover.state
    feet = slide(mover, Style.PUSH, state.position, velocity, dt, NO_SUPPORT).position
    grip = _find_grip(mover, feet, toward, edge.y)
    top, new_edge, new_toward = grip.ledge
    # In a bend the same push may lead back, and the character would shake between the two sides.
    onward = normalize(_shimmy_velocity(mover, new_toward))
    hand = new_edge + onward * (HAND_SPAN * state.radius)
    goes_on = top.body != NONE and dot(onward, velocity) > 0
    if not goes_on or _top_behind(mover, hand, new_toward).body == NONE:
        trace_decision(mover, TraceTag.HANG_AT_END, 0.0)
        return False
    # The feet keep their distance under the edge. A floor that rises to meet them ends the way.
    rise = new_edge.y - edge.y - (grip.feet.y - state.position.y)
    feet = slide(mover, Style.PUSH, grip.feet, UP * rise, 1.0, NO_SUPPORT).position
    if abs(feet.y - grip.feet.y - rise) > abs(rise) / 2 + SAME_PLACE:
        return False
    move_hold(mover, HANG, feet, (feet - state.position) / dt, top.body, new_edge, new_toward)
    return True


@compiled
def _find_grip(mover: Mover, feet: Vec3, toward: Vec3, height: float) -> Grip:
    """Close in on the wall, and look for its edge at about this height."""
    radius = mover.state.radius
    wall = sweep(mover, feet, toward, STRIDE * radius, TraceTag.HANG)
    facing = -normalize(horizontal(wall.normal))
    if wall.body == NONE or is_character(wall.body) or dot(facing, toward) < GENTLE_BEND:
        return NO_GRIP
    feet += toward * wall.distance
    # A wall may lean, so the edge need not be right over the contact. A thin slab is missed here.
    lip = ray(mover, with_y(feet, height - FINGERS * radius), facing, 3 * radius, TraceTag.HANG)
    edge = with_y(wall.point if lip.body == NONE else lip.point, height)
    top = _top_behind(mover, edge, facing)
    return Grip(feet, Ledge(top, with_y(edge, top.point.y), facing))


@compiled
def _top_behind(mover: Mover, edge: Vec3, toward: Vec3) -> RawHit:
    """A flat top for the fingers, at about the height of this point and just past it."""
    radius = mover.state.radius
    above, fingers = edge + UP * (UNEVEN * radius), FINGERS * radius
    back = ray(mover, above - toward * radius, toward, 3 * radius, TraceTag.HANG)
    depth = free_distance(back, math.inf) - radius
    for inset in INSETS:
        if inset * radius + fingers > depth + RAY_OFFSET:
            break
        start = above + toward * (inset * radius) + UP * fingers
        hit = sphere_cast(mover, start, fingers, DOWN, 2 * UNEVEN * radius, TraceTag.HANG)
        if is_flat(mover, hit.body, hit.face_normal):
            return hit
    return MISS
