"""Notes the way that the capsule takes in a tick, in the world's coordinates, for the triggers."""

from ...world.collision.passage import Path, add_waypoint, has_crossed
from ...world.collision.tables import NONE, Geometry
from ...world.collision.volumes import has_triggers
from ...world.jit.compiling import compiled
from ...world.math.vec3 import Vec3
from ..data.frame import world_point
from ..data.mover import Mover
from .framing import world_capsule
from .gate import capsule_at, is_attached, lower_center


@compiled
def begin_path(world: Geometry, mover: Mover, bodies_moved: bool) -> None:
    passage = mover.result.passage
    passage.is_followed = has_triggers(world)
    if passage.is_followed:
        passage.carrier = mover.state.anchor.body if is_attached(mover) else NONE
        passage.bodies_moved = bodies_moved
        restart_path(mover)


@compiled
def restart_path(mover: Mover) -> None:
    state, passage = mover.state, mover.result.passage
    passage.count, passage.start = 0, world_point(state.frame, lower_center(state))


@compiled
def pass_by(mover: Mover, feet: Vec3) -> None:
    state, passage = mover.state, mover.result.passage
    if passage.is_followed:
        shape = world_capsule(state.frame, capsule_at(state, feet, state.radius))
        add_waypoint(Path(passage, mover.waypoints), shape)


@compiled
def end_path(world: Geometry, mover: Mover) -> bool:
    """Has the character entered or left a trigger?"""
    result, tokens = mover.result, mover.presence.tokens
    if not result.passage.is_followed:
        return tokens != 0  # It was in the last trigger that the world had.
    pass_by(mover, mover.state.position)
    return has_crossed(world, Path(result.passage, mover.waypoints), result.filter, tokens)
