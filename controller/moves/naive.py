"""The classic mistakes, as real behaviour, so that they can be felt beside the proper ways."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import DOWN, UP, Vec3, horizontal, normalize
from ..collide.slide import GroundHit, Move, Style, amend, slide
from ..data.mover import Mover
from ..data.state import NO_SUPPORT
from ..data.trace import TraceTag
from ..query.gate import (
    capsule_at,
    free_distance,
    is_character,
    overlaps_anything,
    padded_radius,
    ray,
    sweep,
    trace_decision,
)
from ..query.support import SupportKind
from .step_up import ANKLE


@compiled
def touches_anything(mover: Mover) -> bool:
    """`ground_check="contact"`: a wall or a ceiling counts as ground, so jumps climb walls."""
    shape = capsule_at(mover.state, mover.state.position, padded_radius(mover.state) + RAY_OFFSET)
    return mover.result.contact_count > 0 or overlaps_anything(mover, shape)


@outlined
def step_by_equal_rays(mover: Mover, blocked: Move, wanted: Vec3, dt: float) -> Move:
    """`step_check="equal_rays"`: a steep slope leans away from the high ray, like a step."""
    state, height = mover.state, min(mover.params.step_height, mover.state.height)
    wall = 1
    while mover.planes[wall].kind != SupportKind.NONE:
        wall += 1
    toward = -normalize(horizontal(mover.planes[wall].normal))
    foot, span = blocked.position - UP * state.current_skin, padded_radius(state) + 10 * RAY_OFFSET
    low = ray(mover, foot + UP * ANKLE, toward, span, TraceTag.STEP_LOW)
    high = ray(mover, foot + UP * height, toward, span, TraceTag.STEP_HIGH)
    if low.body == NONE or high.body != NONE:
        return blocked
    lift = free_distance(sweep(mover, state.position, UP, height, TraceTag.STEP_SWEEP), height)
    move = slide(mover, Style.STAIRS, state.position + UP * lift, wanted, dt, NO_SUPPORT)
    drop = move.position.y - state.position.y + RAY_OFFSET
    hit = sweep(mover, move.position, DOWN, drop, TraceTag.SNAP)
    trace_decision(mover, TraceTag.STEP_TAKEN, lift - hit.distance)
    kind = SupportKind.NONE if hit.body == NONE or is_character(hit.body) else SupportKind.STAIR
    return amend(move, move.velocity, GroundHit(kind, hit, UP, DOWN * hit.distance))
