"""Among solid characters: be shoved by those that press, leave those that overlap, slip off heads.

Nobody moves another. A shove changes where the character itself wants to go, and it walks there as
it walks anywhere. So no shove can put it into a wall, or crush it.
"""

import math

from ...world.collision.filter import SKIP_CHARACTERS
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.tolerances import SAME_PLACE
from ...world.math.vec3 import ZERO, Vec3, dot, horizontal, length, normalize
from ..data.mover import Mover
from ..data.state import AIR
from ..query.gate import capsule_at, is_character, neighbor_at, touched_neighbor
from ..query.neighbors import Neighbor, squared
from .platforms import be_moved
from .steer import own_wish

FEEL = 0.5  # Radii from which a neighbour's approach is felt.
NOTICE = 1 / 30  # Seconds. One that would arrive sooner is pressing already.
MAX_SHOVE_GAIN = 2.0  # Metres a second that shoves may add in one tick.
RIGHT_OF_WAY = 100.0  # One that has it counts as this many times heavier.
HEAVIEST = 1e3  # Being heavier than this many times pushes no harder.
NO_CLAIM = 1e-6  # Metres a second.
STUCK = 0.5  # One in front that makes less than this share of its speed is backed away from.
PARTING_SPEED = 15.0  # Metres a second, at the most.
OVERSHOOT = 1.3  # Parting this many times as far as it must loosens a heap far sooner.
LONGEST_PARTING = 1.25  # Radii in a tick. With more, members leap past each other and scatter.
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
def claim_way(mover: Mover) -> None:
    """Find where it could go if those behind it made way. They will in the next tick."""
    state, count = mover.state, 0
    for index in range(mover.result.contact_count):
        contact = mover.contacts[index].contact
        is_wall = abs(contact.normal.y) < mover.params.min_ground_y
        if is_wall and (not is_character(contact.body) or _must_let_pass(mover, contact.body)):
            set_plane(mover.constraints[count], normalize(horizontal(contact.normal)), 0.0)
            count += 1
    drive = state.push.wish + state.push.shove
    state.push.claim, _ = nearest_allowed(drive, mover.constraints, count)


@compiled
def _must_let_pass(mover: Mover, slot: int) -> bool:
    shape = capsule_at(mover.state, mover.state.position, mover.state.radius)
    return _is_ahead(mover, touched_neighbor(mover, slot, shape))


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
        size = min(length(way) * OVERSHOOT, LONGEST_PARTING * state.radius, PARTING_SPEED * dt)
        be_moved(mover, normalize(way) * size, NONE, SKIP_CHARACTERS)
        be_moved(mover, normalize(slip) * (SLIP_SPEED * dt), NONE, 0)


@compiled
def _take_shoves(mover: Mover, dt: float) -> None:
    """Steer for the weighted mean of its own wish and what each neighbour asks of it."""
    state, push = mover.state, mover.state.push
    shape = capsule_at(state, state.position, state.radius)
    total, weights, backing = ZERO, 1.0, 0.0
    for index in range(mover.result.neighbor_count):
        other = neighbor_at(mover, index, shape)
        if other.gap > FEEL * state.radius:
            continue
        slack = max(other.gap, 0.0) / max(dt, NOTICE)
        change, weight = _make_way(mover, other, slack), RIGHT_OF_WAY
        if length(change) == 0:
            change, mass = _be_pressed(mover, other, slack)
            weight, backing = _grain(min(mass / mover.params.mass, HEAVIEST)), max(backing, mass)
        total, weights = total + _grained(change * weight), weights + weight
    goal = push.wish + total / weights
    fastest = max(length(push.wish), length(state.velocity)) + MAX_SHOVE_GAIN
    goal = goal if length(goal) <= fastest else normalize(goal) * fastest
    push.shove, push.backing = goal - push.wish, backing


@compiled
def _be_pressed(mover: Mover, other: Neighbor, slack: float) -> tuple[Vec3, float]:
    """The change of velocity that would keep up with the other, and the mass behind that.

    Two that press together end up at the mean of their speeds, weighted by mass. Only the one that
    loses has to do anything about it. The other is blocked, as by a moving wall.
    """
    away = squared(normalize(horizontal(other.normal)), other.drive)
    speed, own = dot(other.drive, away) - slack, dot(mover.state.push.wish, away)
    mass = max(other.mass, other.backing)
    if other.is_wedged and other.normal.y < 0 and other.gap < SAME_PLACE:
        speed, mass = max(speed, SLIP_SPEED), max(mass, mover.params.mass * RIGHT_OF_WAY)
    if speed > max(own, 0.0) and own * mover.params.mass + speed * mass > 0:
        return away * (speed - own), mass
    return ZERO, 0.0


@compiled
def _make_way(mover: Mover, other: Neighbor, slack: float) -> Vec3:
    """The change of velocity that lets one in front go by. Without it, crowds arch over doors."""
    away, wish = normalize(horizontal(other.normal)), mover.state.push.wish
    speed = dot(other.claim, away) - slack
    if speed < NO_CLAIM or not _is_ahead(mover, other):
        return ZERO
    if length(other.velocity) < STUCK * length(other.claim):
        return away * length(other.claim) - wish
    is_light = other.mass < mover.params.mass / 2
    return ZERO if is_light else away * max(speed - dot(wish, away), 0.0)


@compiled
def _is_ahead(mover: Mover, other: Neighbor) -> bool:
    """Of two that go the same way, the one in front goes first."""
    wish = mover.state.push.wish
    heading = normalize(wish) + normalize(other.wish)
    is_in_front = dot(other.feet - mover.state.position, heading) > 0
    return is_in_front and dot(wish, other.wish) > 0


@compiled
def _grain(value: float) -> float:
    """Sums of whole grains are exact, and so do not depend on the order of the neighbours."""
    return math.floor(value / GRAIN + 0.5) * GRAIN


@compiled
def _grained(level: Vec3) -> Vec3:
    return Vec3(_grain(level.x), 0.0, _grain(level.z))
