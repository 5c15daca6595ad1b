"""Turning to another up: the one that the game has assigned, or that of a gravity zone.

The frame turns with the capsule, and with it everything that the modes have stored. Only momentum
and what is touched stay as they are in the world, and are expressed anew.
"""

import math

from ...world.collision.overlaps import RawContact
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.transform import Transform, direction_to_world, point_to_world
from ...world.math.vec3 import UP, ZERO, Vec3, horizontal, length, normalize
from ..collide.commit import commit
from ..collide.slide import NO_GROUND, stay
from ..collide.swing import Leeway, can_stand_toward, swing
from ..data.frame import NO_ANGLE, arc_to, frame_transform, tilted_up, turn_frame, world_vector
from ..data.mover import Mover
from ..data.state import AIR, NO_SUPPORT, WALK, Support
from ..query.gate import is_attached, is_walkable, wanted_up
from ..query.slope import planar_velocity, project_keep_speed
from ..visual_turn import trail_turn
from .hold import let_go
from .jump import launch

# Radians. A character that stands or holds on makes a smaller turn about the capsule's lower end.
# That leaves it on the very spot, which a walk round a planet needs on every tick.
MAX_LEAN = math.radians(15)


@outlined
def turn_up(mover: Mover, dt: float) -> None:
    state = mover.state
    goal, state.up.body = wanted_up(mover)
    if goal == state.frame.transform.up:
        return
    axis, angle = arc_to(state.frame, goal)
    if angle < NO_ANGLE:
        return
    if state.just_placed and state.up.body != NONE and _stand_up(mover, axis, angle, goal):
        return
    leans = angle <= MAX_LEAN and state.mode != AIR and is_attached(mover)
    pivot = state.radius if leans else state.height / 2
    way = swing(mover, pivot, axis, angle)
    if way.is_blocked and angle > math.pi - NO_ANGLE:
        axis, way = _reverse_another_way(mover, pivot, axis, way)
    if way.angle == 0:
        return
    if way.angle < angle:
        goal = normalize(world_vector(state.frame, tilted_up(axis, way.angle)))
    center, old = state.position + UP * (state.height / 2), state.frame.transform
    state.position += way.push
    turn_frame(state.frame, state.position + UP * pivot, axis * way.angle, goal)
    change = frame_transform(state.frame, old)
    _keep_in_world(mover, change, leans, angle <= MAX_LEAN)
    trail_turn(state, axis * way.angle, change, center, dt)


@compiled
def _stand_up(mover: Mover, axis: Vec3, angle: float, goal: Vec3) -> bool:
    """A character that was put into a zone keeps its feet where they were put, if it fits so."""
    state, old = mover.state, mover.state.frame.transform
    if not can_stand_toward(mover, tilted_up(axis, angle)):
        return False
    turn_frame(state.frame, state.position, axis * angle, goal)
    _keep_in_world(mover, frame_transform(state.frame, old), False, True)
    return True


@compiled
def _reverse_another_way(
    mover: Mover, pivot: float, axis: Vec3, way: Leeway
) -> tuple[Vec3, Leeway]:
    """Turn over along the wall that stopped the roll, as in a corridor. Failing that, stay upright.

    A part of the turn would settle its axis for good, and there may soon be room about another.
    """
    across = normalize(horizontal(way.obstacle))
    if length(across) > 0:
        other = swing(mover, pivot, across, math.pi)
        if not other.is_blocked:
            return across, other
    return axis, way if way.angle > math.pi / 2 else Leeway(0.0, ZERO, ZERO, True)


@compiled
def _keep_in_world(mover: Mover, change: Transform, leans: bool, is_small: bool) -> None:
    """`change` takes the old frame's coordinates to the new one's."""
    state, result = mover.state, mover.result
    state.base_velocity = direction_to_world(change, state.base_velocity)
    result.deflection = direction_to_world(change, result.deflection)
    for index in range(result.contact_count):
        contact = mover.contacts[index].contact
        point = point_to_world(change, contact.point)
        normal = direction_to_world(change, contact.normal)
        mover.contacts[index].contact = RawContact(point, normal, *contact[2:])

    ground = _moved_support(change, state.ground)
    if state.mode == WALK and is_walkable(mover, ground.body, ground.normal):
        state.ground, state.walk.foothold = ground, _moved_support(change, state.walk.foothold)
        state.velocity = project_keep_speed(ground.normal, planar_velocity(state.velocity))
    elif state.mode == WALK or not leans:
        state.velocity = direction_to_world(change, state.velocity)
        if not is_small:
            let_go(state)
            state.wall.touch = NO_SUPPORT
            launch(state)  # With no coyote time, since there is no ground that way to jump from.
        elif state.mode == WALK:  # Its slope has become too steep, as a slope may under any walk.
            commit(mover, stay(state.position, state.velocity, NO_GROUND))


@compiled
def _moved_support(change: Transform, support: Support) -> Support:
    normal = direction_to_world(change, support.normal)
    return Support(point_to_world(change, support.point), normal, *support[2:])
