"""Crouch and jump together drop through a one-way floor."""

from ...world.collision.filter import SKIP_ONE_WAY
from ...world.collision.one_way import EDGE_HOLD, GIVE
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import DOWN
from ..data.mover import Mover
from ..data.state import WALK
from ..data.trace import TraceTag
from ..query.gate import body_info, padded_radius, set_filter, sweep


@compiled
def drop_through(mover: Mover) -> bool:
    """Sink so far that the floor and its seams no longer hold. False if that is not called for.

    Where something solid is in the way, the press is an ordinary jump.
    """
    state = mover.state
    is_asked = mover.intent.crouch and state.mode == WALK
    if not (is_asked and body_info(mover, state.ground.body).one_way):
        return False
    depth = (padded_radius(state) - EDGE_HOLD * (state.radius - 2 * GIVE)) / state.ground.normal.y
    set_filter(mover, NONE, SKIP_ONE_WAY)
    is_free = sweep(mover, state.position, DOWN, depth, TraceTag.SNAP).body == NONE
    set_filter(mover, NONE, 0)
    if is_free:
        state.position += DOWN * depth
        state.visual.body_lag -= DOWN * depth
    return is_free
