"""How the gate's queries see one-way bodies. For `core`, see world/collision/one_way.py."""

from ...world.collision.filter import SKIP_ONE_WAY, Filter
from ...world.collision.one_way import GIVE
from ...world.collision.tables import FIRST_CHARACTER, Geometry
from ...world.jit.compiling import compiled
from ..data.mover import Mover
from ..data.state import WALK, State

PLACED_CORE = 0.8  # Radii. It is enough for feet that are put on a slope of 36°.


@compiled
def cast_core(world: Geometry, state: State) -> float:
    """A top that is in the skin still holds.

    But one that sinks past a character who stands on something else would lift it on its way.
    """
    has_other_ground = state.mode == WALK and not _stands_on_one_way(world, state)
    return state.radius + (state.current_skin if has_other_ground else 0.0) - GIVE


@compiled
def overlap_rule(world: Geometry, mover: Mover, radius: float) -> tuple[Filter, float]:
    """The filter and the core for a shape of this radius. A one-way body pushes nobody out.

    It only lifts a character whose feet were put on it, and gives back the skin of one who stands.
    """
    state, filter = mover.state, mover.result.filter
    if state.just_placed:
        return filter, PLACED_CORE * state.radius
    is_for_skin = radius > state.radius and _stands_on_one_way(world, state)
    return filter if is_for_skin else without_one_ways(filter), state.radius - GIVE


@compiled
def without_one_ways(filter: Filter) -> Filter:
    return Filter(filter.mask, filter.ignore, filter.flags | SKIP_ONE_WAY, filter.ignored)


@compiled
def _stands_on_one_way(world: Geometry, state: State) -> bool:
    slot = state.ground.body
    return state.mode == WALK and slot < FIRST_CHARACTER and world.bodies[slot].one_way
