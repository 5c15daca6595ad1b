"""Among solid characters: be shoved by those that press, leave those that overlap, slip off heads.

Nobody moves another. A shove changes where the character itself wants to go, and it walks there as
it walks anywhere. So no shove can put it into a wall, or crush it.
"""

import math

from ...world.collision.filter import SKIP_CHARACTERS
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import SAME_PLACE
from ...world.math.vec3 import ZERO, Vec3, dot, horizontal, length, normalize
from ..data.mover import Mover
from ..data.state import AIR
from ..query.gate import capsule_at, neighbor_at
from ..query.neighbors import Neighbor, squared
from .platforms import be_moved
from .steer import own_wish

FEEL = 0.5  # Radii from which a neighbour's approach is felt.
NOTICE = 1 / 30  # Seconds. One that would arrive sooner is pressing already.
MAX_SHOVE_GAIN = 2.0  # Metres a second that shoves may add in one tick.
RIGHT_OF_WAY = 100.0  # One that has it counts as this many times heavier.
PARTING_SPEED = 15.0  # Metres a second, at the most.
OVERSHOOT = 0.5  # Parting by this share too much loosens a heap far sooner.
SLIP_SPEED = 1.5  # Metres a second, off a head or out from under one that is wedged overhead.
CROWN = 0.95  # Where a head's normal points up by more, gravity alone would take too long.
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
GRAIN = 2.0**-24


@compiled
def give_room(mover: Mover, dt: float, carry: Vec3) -> None:
    """`carry` is how far its base was due to take it in this tick."""
    state, push = mover.state, mover.state.push
    push.wish = own_wish(state, mover.params, mover.intent)
    start = state.position
    _part(mover, dt)
    lost = dot(start - state.position - mover.result.deflection * dt, carry)
    push.held_back = min(lost / dot(carry, carry), 1.0) if lost > 0 else 0.0
    _take_shoves(mover, dt)


@compiled
def _part(mover: Mover, dt: float) -> None:
    """This moves the capsule and leaves its velocity alone."""
    state, push = mover.state, mover.state.push
    shape, way, slip = capsule_at(state, state.position, state.radius), ZERO, ZERO
    coincident, is_stuck = 0, False
    for index in range(mover.result.neighbor_count):
        other = neighbor_at(mover, index, shape)
        offset = horizontal(state.position - other.feet)
        is_inside = other.gap < -SAME_PLACE
        is_on_top = state.mode == AIR and other.normal.y > CROWN and other.gap < SAME_PLACE
        is_stuck = is_stuck or is_inside or is_on_top
        if (is_inside or is_on_top) and length(offset) < SAME_PLACE:
            coincident += 1
        elif is_inside:
            share = min(2 * other.mass / (other.mass + mover.params.mass), 1.0)
            way += _grained(normalize(offset) * (-other.gap * share))
        elif is_on_top:
            slip += _grained(normalize(offset))
    push.parting_ticks = push.parting_ticks + 1 if is_stuck else 0
    if coincident:  # No way out is best. Each of a heap takes another, and another if that fails.
        angle = GOLDEN_ANGLE * (coincident + push.parting_ticks)
        way += Vec3(math.sin(angle), 0.0, math.cos(angle)) * state.radius
    if is_stuck:
        size = length(way)
        size = min(size + min(size * OVERSHOOT, state.radius / 2), PARTING_SPEED * dt)
        be_moved(mover, normalize(way) * size, NONE, SKIP_CHARACTERS)
        be_moved(mover, normalize(slip) * (SLIP_SPEED * dt), NONE, 0)


@compiled
def _take_shoves(mover: Mover, dt: float) -> None:
    """Two that press together want the mean of their speeds, weighted by mass.

    Only the one that loses has to do anything about it. The other is blocked, as by a moving wall.
    """
    state, push, mass = mover.state, mover.state.push, mover.params.mass
    shape = capsule_at(state, state.position, state.radius)
    total, weights, backing = ZERO, 1.0, 0.0
    for index in range(mover.result.neighbor_count):
        other = neighbor_at(mover, index, shape)
        if other.gap > FEEL * state.radius:
            continue
        away = squared(normalize(horizontal(other.normal)), other.drive)
        speed = dot(other.drive, away) - max(other.gap, 0.0) / max(dt, NOTICE)
        heavy = max(other.mass, other.backing)
        if other.is_wedged and other.normal.y < 0 and other.gap < SAME_PLACE:
            speed, heavy = max(speed, SLIP_SPEED), heavy * RIGHT_OF_WAY
        weight = heavy / mass * (RIGHT_OF_WAY if _is_ahead(mover, other) else 1.0)
        own = dot(push.wish, away)
        if speed > max(own, 0.0) and own + speed * weight > 0:
            weight = _grain(min(weight, 1e3))
            total += _grained(away * ((speed - own) * weight))
            weights, backing = weights + weight, max(backing, heavy)
    goal = push.wish + total / weights
    fastest = max(length(push.wish), length(state.velocity)) + MAX_SHOVE_GAIN
    goal = goal if length(goal) <= fastest else normalize(goal) * fastest
    push.shove, push.backing = goal - push.wish, backing


@compiled
def _is_ahead(mover: Mover, other: Neighbor) -> bool:
    """Of two that go the same way, the one in front goes first. Else they would arch over doors."""
    wish = mover.state.push.wish
    heading = normalize(wish) + normalize(other.wish)
    is_in_front = dot(other.feet - mover.state.position, heading) > 0
    return is_in_front and dot(wish, other.wish) > 0 and other.mass >= mover.params.mass / 2


@compiled
def _grain(value: float) -> float:
    """Sums of whole grains are exact, and so do not depend on the order of the neighbours."""
    return math.floor(value / GRAIN + 0.5) * GRAIN


@compiled
def _grained(level: Vec3) -> Vec3:
    return Vec3(_grain(level.x), 0.0, _grain(level.z))
