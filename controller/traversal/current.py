"""The current that a swimmer feels."""

from ...world.collision.casts import Capsule
from ...world.collision.filter import ONLY_TRIGGERS, ONLY_WATER
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.transform import direction_to_world
from ...world.math.vec3 import UP, Vec3
from ..data.mover import Mover
from ..query.gate import body_info, overlap, set_filter, water_holding


@compiled
def current_of(mover: Mover, slot: int) -> Vec3:
    body = body_info(mover, slot)
    return direction_to_world(body.transform, body.surface_velocity)


@compiled
def felt_current(mover: Mover, slot: int) -> Vec3:
    """Within a radius of other water the two currents blend, or opposing ones would shake it."""
    state, own = mover.state, current_of(mover, slot)
    center = state.position + UP * (state.height / 2)
    set_filter(mover, NONE, ONLY_TRIGGERS | ONLY_WATER)
    count = overlap(mover, Capsule(center, center, state.radius))
    set_filter(mover, NONE, 0)
    felt, deepest = own, 0.0
    for index in range(count):
        point, normal, depth, _ = mover.overlaps[index].contact
        other = water_holding(mover, point - normal * RAY_OFFSET)
        if other == slot:  # A centre that is right on the border belongs to either side.
            other = water_holding(mover, point + normal * RAY_OFFSET)
        if other != NONE and other != slot and depth > deepest:
            share = min(depth / state.radius, 1.0) / 2
            felt, deepest = own + (current_of(mover, other) - own) * share, depth
    return felt
