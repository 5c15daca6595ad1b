"""Crouching, and following a changed radius or height. The capsule grows only into free space."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import SLOP
from ...world.math.vec3 import DOWN, UP, length, normalize
from ..data.mover import Mover
from ..data.state import MANTLE, WALK
from ..data.trace import TraceTag
from ..query.gate import free_distance, sweep
from .depenetrate import push_clear


@compiled
def resize(mover: Mover) -> None:
    state, params = mover.state, mover.params
    if state.mode == MANTLE:
        return
    state.radius = min(state.radius, params.radius)
    growth = (params.crouch_height if mover.intent.crouch else params.height) - state.height
    if growth != 0:
        _change_height(mover, growth)
    if state.radius < params.radius and 2 * params.radius <= state.height:
        _widen(mover)


@compiled
def _widen(mover: Mover) -> None:
    """Make room by stepping straight aside, no further than a corner would need."""
    state, old_radius = mover.state, mover.state.radius
    state.radius = mover.params.radius
    feet, clear = push_clear(mover, state.position, state.current_skin)
    way, growth = feet - state.position, state.radius - old_radius
    state.radius = old_radius
    is_near = clear and length(way) <= 2 * growth
    if (
        is_near
        and sweep(mover, state.position, normalize(way), length(way), TraceTag.RESIZE).body == NONE
    ):
        state.position, state.radius = feet, mover.params.radius


@compiled
def _change_height(mover: Mover, growth: float) -> None:
    """On the ground the head moves. In the air the feet do, as far as they can."""
    state, params = mover.state, mover.params
    feet_drop = 0.0 if state.mode == WALK else growth
    if growth > 0:
        feet_drop = free_distance(
            sweep(mover, state.position, DOWN, feet_drop, TraceTag.RESIZE), feet_drop
        )
        head_rise = growth - feet_drop
        if (
            free_distance(sweep(mover, state.position, UP, head_rise, TraceTag.RESIZE), head_rise)
            < head_rise - SLOP
        ):
            return
    state.height = params.crouch_height if mover.intent.crouch else params.height
    state.position -= UP * feet_drop
    state.visual.body_lag += UP * feet_drop
    state.visual.head_lag -= growth
