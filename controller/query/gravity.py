"""The gate's knowledge of gravity zones: which of them rules a character, and which way is up."""

from ...world.collision.casts import Capsule, Cast, cast_world
from ...world.collision.filter import ONLY_ONE, ONLY_TRIGGERS, Filter
from ...world.collision.one_way import ANY_SIDE
from ...world.collision.tables import NONE, Geometry
from ...world.collision.volumes import down_in, gravity_zone_at, has_triggers
from ...world.jit.compiling import compiled, outlined
from ...world.math.transform import point_to_world
from ...world.math.vec3 import UP, ZERO, Vec3, length
from ..data.frame import world_point
from ..data.state import AIR, State


@compiled
def find_up(world: Geometry, state: State, filter: Filter, shift: Vec3) -> tuple[Vec3, int]:
    """The up that it should have, and the zone that says so. `shift` moves it first."""
    if not has_triggers(world):
        return state.up.assigned, NONE
    center = world_point(state.frame, state.position + UP * (state.height / 2)) + shift
    slot = _ruling_zone(world, state, filter, center)
    if slot == NONE:
        return state.up.assigned, NONE
    zone = world.bodies[slot]
    # Measured at the point that it will turn about, the answer is the same after the turn.
    pivot = 0.0 if state.just_placed else state.height / 2 if state.mode == AIR else state.radius
    point = world_point(state.frame, state.position + UP * pivot) + shift
    to_middle = point_to_world(zone.transform, zone.center) - point
    if zone.pulls_to_center and length(to_middle) < state.radius:
        return state.frame.transform.up, slot  # Here it would turn over on every tick.
    return -down_in(zone, point) + ZERO, slot  # Adding zero turns -0.0 into 0.0.


@outlined
def _ruling_zone(world: Geometry, state: State, filter: Filter, center: Vec3) -> int:
    """The smallest zone that holds the centre, unless it has not yet quite left a smaller one.

    A zone lets go only when the capsule would be clear of it however it was turned. So neither the
    turn that a border causes nor a step back can undo the crossing, and nothing flickers there.
    """
    found, present = gravity_zone_at(world, center, filter), state.up.body
    if present in (NONE, found):
        return found
    zone = world.bodies[present]
    is_zone = zone.pulls_to_center or zone.gravity != ZERO
    if not is_zone or (found != NONE and world.bodies[found].volume < zone.volume):
        return found
    ball = Cast(Capsule(center, center, state.height / 2), UP, 0.0, False)
    only_present = Filter(filter.mask, present, ONLY_TRIGGERS | ONLY_ONE, filter.ignored)
    return found if cast_world(world, ball, only_present, ANY_SIDE).body == NONE else present
