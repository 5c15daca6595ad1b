"""How far the capsule can swing toward another up. Like a slide, this is only a trial."""

import math
from typing import NamedTuple

from ...world.collision.casts import Capsule
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.aabb import Aabb, union
from ...world.math.tolerances import RAY_OFFSET, SAME_PLACE, SLOP
from ...world.math.vec3 import UP, ZERO, Vec3, length, normalize
from ..data.frame import tilted_up
from ..data.mover import Mover
from ..data.state import State
from ..data.trace import TraceTag
from ..query.gate import (
    WORK_BUDGET,
    capsule_at,
    is_inside_solid,
    neighbor_at,
    overlap,
    overlaps_anything,
    padded_radius,
    ray,
)
from .depenetrate import push_clear

# Radians. A step is taken whole or not at all, so a capsule that is held up rests and cannot creep.
MAX_STEP = math.radians(5)
MAX_STEPS = 256  # A needle of a capsule needs more, and goes on in the next tick.
MAX_ROUNDS = 6  # Of giving way to the world and to neighbours in turn.


class Leeway(NamedTuple):
    angle: float  # How far it gets, in radians.
    push: Vec3  # By which it has to give way to what it meets.
    obstacle: Vec3  # The normal of a face that stopped it, or ZERO.
    is_blocked: bool  # If not, a swing that ends early has only done enough work for one tick.


@compiled
def swing(mover: Mover, pivot: float, axis: Vec3, angle: float) -> Leeway:
    """Turn about a level axis through the point that is `pivot` above the feet."""
    state, limit = mover.state, mover.result.work + WORK_BUDGET
    arm = max(pivot - state.radius, state.height - state.radius - pivot)
    # No end goes further than half a radius in one step, so none can get through a face.
    steps = math.ceil(angle * max(1 / MAX_STEP, 2 * arm / state.radius))
    # More than this, and it would be squeezed out of a gap like a pip.
    most = 2 * arm * angle / steps + mover.params.skin + SAME_PLACE
    done, total = 0.0, ZERO
    for step in range(1, min(steps, MAX_STEPS) + 1):
        tried = angle * (step / steps)
        shape = _tilted_capsule(state, state.position + total, pivot, tilted_up(axis, tried))
        push, fits = _make_room(mover, shape)
        is_near = length(push) <= most and length(total + push) <= state.height / 2
        if not (fits and is_near):
            obstacle = mover.overlaps[0].contact.normal if overlap(mover, shape) else ZERO
            return Leeway(done, total, obstacle, True)
        done, total = tried, total + push
        if mover.result.work > limit:
            break
    return Leeway(done, total, ZERO, False)


@compiled
def can_stand_toward(mover: Mover, up: Vec3) -> bool:
    """Could the capsule be put on its feet with another up, with no swing to get there?"""
    state, half = mover.state, mover.state.height / 2
    push, fits = push_clear(mover, _tilted_capsule(state, state.position, 0.0, up))
    is_buried = is_inside_solid(mover, state.position + up * half)
    if is_buried or not fits or length(push) > state.radius:
        return False
    # One that is well placed as it is must not end up on the other side of the floor.
    way = (up - UP) * half
    wall = ray(mover, state.position + UP * half, normalize(way), length(way), TraceTag.UNSTICK)
    as_it_is = capsule_at(state, state.position, state.radius - RAY_OFFSET)
    return wall.body == NONE or overlaps_anything(mover, as_it_is)


@compiled
def _tilted_capsule(state: State, feet: Vec3, pivot: float, up: Vec3) -> Capsule:
    """The capsule with its skin, turned to `up` about the point that is `pivot` above the feet."""
    base = feet + (UP - up) * pivot
    low, high = base + up * state.radius, base + up * (state.height - state.radius)
    return Capsule(low, high, padded_radius(state))


@compiled
def _make_room(mover: Mover, shape: Capsule) -> tuple[Vec3, bool]:
    """A push that takes the shape clear of the world and of other characters, if there is one."""
    state, total = mover.state, ZERO
    present = capsule_at(state, state.position, state.radius)
    for _ in range(MAX_ROUNDS):
        push, is_clear = push_clear(mover, Capsule(shape.a + total, shape.b + total, shape.radius))
        total += push
        if not is_clear:
            break
        # The pushes are boxed and not summed, so that the neighbours' order changes no bit.
        bare, pushes = Capsule(shape.a + total, shape.b + total, state.radius), Aabb(ZERO, ZERO)
        for index in range(mover.result.neighbor_count):
            other = neighbor_at(mover, index, bare)
            # One that it is inside already is no obstacle. The two are being parted.
            if other.gap < -2 * SLOP and neighbor_at(mover, index, present).gap >= -SAME_PLACE:
                away = other.normal * -other.gap
                pushes = union(pushes, Aabb(away, away))
        if pushes.low == pushes.high:
            return total, True
        total += pushes.low + pushes.high
    return total, False
