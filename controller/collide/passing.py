"""A loose body that leaves a character no room passes through it, until the two are apart.

The engine that moves such a body knows nothing of characters, and would never stop pressing.
"""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.vec3 import UP
from ..data.mover import Mover
from ..data.state import PASSES_ALL, PASSES_BUT_GROUND, PASSES_NONE
from ..query.gate import body_info, capsule_at, is_inside_solid, overlap, set_filter


@compiled
def pass_through(mover: Mover, slot: int) -> bool:
    """Stop colliding with a body that squeezes. False if it is not loose, and so may crush."""
    if body_info(mover, slot).mass == 0:
        return False
    is_ground = slot == mover.state.walk.foothold.body
    _set_passing(mover, PASSES_ALL if is_ground else PASSES_BUT_GROUND)
    return True


@outlined
def pass_through_overlaps(mover: Mover) -> bool:
    """The same for a loose body that is in the capsule. False if there is none."""
    slot = _loose_overlap(mover)
    return slot != NONE and pass_through(mover, slot)


@outlined
def end_passing(mover: Mover) -> None:
    """Collide with loose bodies again, once the capsule is clear of them all."""
    state, passing = mover.state, mover.state.passing
    _set_passing(mover, PASSES_NONE)
    center = state.position + UP * (state.height / 2)
    if _loose_overlap(mover) != NONE or is_inside_solid(mover, center):
        _set_passing(mover, passing)


@compiled
def _set_passing(mover: Mover, passing: int) -> None:
    mover.state.passing = passing
    set_filter(mover, NONE, 0)


@compiled
def _loose_overlap(mover: Mover) -> int:
    """One that is in the bare capsule, or NONE. The ground comes last, to be stood on if it can."""
    state, work, found = mover.state, mover.result.work, NONE
    for index in range(overlap(mover, capsule_at(state, state.position, state.radius))):
        slot = mover.overlaps[index].contact.body
        if body_info(mover, slot).mass > 0 and (found == NONE or slot != state.walk.foothold.body):
            found = slot
    mover.result.work = work  # The search for a way out keeps its whole budget.
    return found
