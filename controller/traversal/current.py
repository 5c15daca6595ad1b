"""The current that a swimmer feels."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.transform import direction_to_world
from ...world.math.vec3 import FORWARD, RIGHT, UP, Vec3
from ..data.mover import Mover
from ..query.gate import body_info, water_holding

SIDES = (RIGHT, -RIGHT, FORWARD, -FORWARD, UP, -UP)
HALVINGS = 20  # They find a border to a millionth of a radius.


@compiled
def current_of(mover: Mover, slot: int) -> Vec3:
    body = body_info(mover, slot)
    return direction_to_world(body.transform, body.surface_velocity)


@compiled
def felt_current(mover: Mover, slot: int) -> Vec3:
    """Within a radius of other water the two currents blend, or opposing ones would shake it."""
    state = mover.state
    center, own = state.position + UP * (state.height / 2), current_of(mover, slot)
    felt, nearest = own, 1.0
    for index in range(len(SIDES)):
        way = SIDES[index] * state.radius
        other = water_holding(mover, center + way)
        if other != NONE and other != slot:
            share = _share_within(mover, slot, center, way)
            if share < nearest:
                felt, nearest = own + (current_of(mover, other) - own) * ((1 - share) / 2), share
    return felt


@compiled
def _share_within(mover: Mover, slot: int, start: Vec3, way: Vec3) -> float:
    """How much of the way lies in that water."""
    inside, outside = 0.0, 1.0
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        if water_holding(mover, start + way * middle) == slot:
            inside = middle
        else:
            outside = middle
    return inside
