"""The classic mistakes, as real behaviour, so that they can be felt beside the proper ways."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import DOWN, UP, Vec3, horizontal, normalize
from ..collide.ground import NO_GROUND, GroundHit
from ..collide.walk_slide import walk
from ..data.mover import Mover
from ..data.trace import TraceTag
from ..query.gate import free_distance, overlap, padded_radius, ray, sweep, trace_decision
from ..query.support import SupportKind
from .step_up import ANKLE


@compiled
def touches_anything(mover: Mover) -> bool:
    """`ground_check="contact"`: a wall or a ceiling counts as ground, so jumps climb walls."""
    state = mover.state
    return (
        mover.result.contact_count > 0
        or overlap(mover, state.position, padded_radius(state) + RAY_OFFSET) > 0
    )


@compiled
def step_by_equal_rays(mover: Mover, start: Vec3, velocity: Vec3, dt: float) -> GroundHit:
    """`step_check="equal_rays"`: a steep slope leans away from the high ray, like a step."""
    state, height = mover.state, min(mover.params.step_height, mover.state.height)
    toward, span = (
        -normalize(horizontal(mover.found[0].contact.normal)),
        padded_radius(state) + 10 * RAY_OFFSET,
    )
    ground = state.position - UP * state.current_skin
    low = ray(mover, ground + UP * ANKLE, toward, span, TraceTag.STEP_LOW)
    high = ray(mover, ground + UP * height, toward, span, TraceTag.STEP_HIGH)
    if low.body == NONE or high.body != NONE:
        return NO_GROUND
    lift = free_distance(sweep(mover, start, UP, height, TraceTag.STEP_SWEEP), height)
    state.position, state.velocity = start + UP * lift, velocity
    walk(mover, dt)
    hit = sweep(
        mover, state.position, DOWN, state.position.y - start.y + RAY_OFFSET, TraceTag.SETTLE
    )
    trace_decision(mover, TraceTag.STEP_TAKEN, lift - hit.distance)
    return NO_GROUND if hit.body == NONE else GroundHit(SupportKind.STAIR, hit, DOWN * hit.distance)
