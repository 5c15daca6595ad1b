"""Going up on the spot, as a step, a mantle and standing up do, even under a leaning wall."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET, SLOP, UPRIGHT
from ...world.math.vec3 import UP, ZERO, Vec3, horizontal, length, normalize
from ..data.mover import Mover
from ..data.state import NO_SUPPORT
from ..data.trace import TraceTag
from ..query.gate import free_distance, sweep
from .slide import Style, slide


@compiled
def find_lift(mover: Mover, needed: float, slack: float, tag: TraceTag) -> tuple[float, Vec3]:
    """How far the capsule can rise, and the way aside that this takes.

    That way is no longer than `slack`, nor than half a radius.
    """
    start, slack = mover.state.position, min(slack, mover.state.radius / 2) + RAY_OFFSET
    roof = sweep(mover, start, UP, needed, tag)
    lift, lean = free_distance(roof, needed), length(horizontal(roof.normal))
    if roof.body == NONE or lean < UPRIGHT:
        return lift, ZERO
    along = normalize(UP - roof.normal * roof.normal.y)
    way = min((needed - lift) / lean, slack / max(-roof.normal.y, UPRIGHT))
    end = slide(mover, Style.PUSH, start + UP * lift, along * way, 1.0, NO_SUPPORT).position
    aside = horizontal(end - start)
    return (end.y - start.y, aside) if length(aside) < slack + SLOP else (lift, ZERO)


@compiled
def swept_to(mover: Mover, feet: Vec3, motion: Vec3, tag: TraceTag) -> Vec3:
    """Where a straight motion ends, or is stopped."""
    direction, distance = normalize(motion), length(motion)
    return feet + direction * free_distance(sweep(mover, feet, direction, distance, tag), distance)
