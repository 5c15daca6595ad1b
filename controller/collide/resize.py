"""Crouching, and following a changed radius or height. The capsule grows only into free space."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import SLOP
from ...world.math.vec3 import DOWN, UP, ZERO, length, normalize
from ..data.mover import Mover
from ..data.state import AIR, HANG, MANTLE, WALK
from ..data.trace import TraceTag
from ..query.gate import free_distance, overlaps_neighbor, sweep, upright_capsule
from .commit import commit
from .depenetrate import push_clear
from .ground import find_ground_nearby
from .lift import find_lift, swept_to
from .slide import stay


@compiled
def resize(mover: Mover) -> None:
    state, params = mover.state, mover.params
    if state.mode == MANTLE or state.mode == HANG:
        return
    state.radius = min(state.radius, params.radius)
    growth = (params.crouch_height if mover.intent.crouch else params.height) - state.height
    if growth != 0:
        _change_height(mover, growth)
    if state.radius < params.radius and 2 * params.radius <= state.height:
        _widen(mover)


@outlined
def _widen(mover: Mover) -> None:
    """Make room by stepping straight aside, no further than a corner would need."""
    state, radius = mover.state, mover.params.radius
    wider = upright_capsule(state.position, radius, state.height, state.current_skin)
    way, clear = push_clear(mover, wider)
    if clear and length(way) <= 2 * (radius - state.radius):
        hit = sweep(mover, state.position, normalize(way), length(way), TraceTag.RESIZE)
        there = upright_capsule(state.position + way, radius, state.height, 0.0)
        if hit.body == NONE and not overlaps_neighbor(mover, there):
            state.position, state.radius = state.position + way, radius
            if state.mode == WALK and way.y > SLOP:  # A steep face may have lifted it.
                ground = find_ground_nearby(mover, state.position)
                commit(mover, stay(state.position, state.velocity, ground))


@outlined
def _change_height(mover: Mover, growth: float) -> None:
    """In the air the feet move, as far as they can. In every other mode the head does."""
    state, params = mover.state, mover.params
    feet_drop = growth if state.mode == AIR else 0.0
    if growth > 0:
        floor = sweep(mover, state.position, DOWN, feet_drop, TraceTag.RESIZE)
        feet_drop = free_distance(floor, feet_drop)
        head_rise = growth - feet_drop
        slack = 0.0 if state.mode == AIR else params.probe_distance  # A sidestep needs footing.
        lift, aside = find_lift(mover, head_rise, slack, TraceTag.RESIZE)
        if lift < head_rise - SLOP:
            return
        if aside != ZERO:  # All of the taller capsule needs room there.
            top = state.position + aside + UP * lift
            if swept_to(mover, top, DOWN * growth, TraceTag.RESIZE).y > top.y - growth + SLOP:
                return
            state.position, mover.result.sidestep = state.position + aside, length(aside)
            state.visual.body_lag -= aside
    state.height = params.crouch_height if mover.intent.crouch else params.height
    state.position -= UP * feet_drop
    state.air.tuck = max(state.air.tuck - feet_drop, 0.0)
    state.visual.body_lag += UP * feet_drop
    state.visual.head_lag -= growth
