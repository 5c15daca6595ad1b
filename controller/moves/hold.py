"""Holding on to a body with the hands, which mantling, hanging and climbing have in common."""

from ...world.jit.compiling import compiled
from ...world.math.transform import (
    direction_to_local,
    direction_to_world,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import ZERO, Vec3, horizontal, length, normalize
from ..collide.commit import commit
from ..collide.slide import NO_GROUND, stay
from ..data.mover import Mover
from ..data.state import AIR, LONG_AGO, State, is_holding
from ..query.gate import body_info, carry_velocity, is_attached, lower_center
from .platforms import attach

GRAB_WAIT = 0.4  # Seconds from letting go to the next grab: long enough to fall out of reach.
GRIP = 0.05  # Metres that the body can be forced from its place before the hands slip.


@compiled
def take_hold(mover: Mover, mode: int, slot: int, point: Vec3, facing: Vec3) -> None:
    """Come to rest on a body, which carries the character from now on."""
    state = mover.state
    move_hold(mover, mode, state.position, ZERO, slot, point, facing)
    state.base_velocity = carry_velocity(mover, slot, state.position)
    state.mantle.crouch_held = mover.intent.crouch  # Only a new press lets go.
    state.air.sliding, state.jump.since_grounded, state.jump.can_cut = False, LONG_AGO, False


@compiled
def move_hold(
    mover: Mover, mode: int, feet: Vec3, velocity: Vec3, slot: int, point: Vec3, facing: Vec3
) -> None:
    """Commit a move that ends with the hands at this point of a body."""
    state, transform = mover.state, body_info(mover, slot).transform
    commit(mover, stay(feet, velocity, NO_GROUND))
    attach(mover, slot)
    state.mode = mode
    state.mantle.edge = point_to_local(transform, point)
    state.mantle.facing = direction_to_local(transform, facing)


@compiled
def held_place(mover: Mover) -> tuple[Vec3, Vec3]:
    """Where the hands are now, and the level direction toward them."""
    state = mover.state
    transform = body_info(mover, state.anchor.body).transform
    facing = normalize(horizontal(direction_to_world(transform, state.mantle.facing)))
    return point_to_world(transform, state.mantle.edge), facing


@compiled
def loses_ledge(mover: Mover) -> bool:
    """Crouch was pressed, the ledge has gone, or something has forced the character off it."""
    state = mover.state
    is_pressed = mover.intent.crouch and not state.mantle.crouch_held
    state.mantle.crouch_held = mover.intent.crouch
    if is_pressed or not is_attached(mover) or state.crushed:
        return True
    place = point_to_world(body_info(mover, state.anchor.body).transform, state.anchor.point)
    return length(place - lower_center(state)) > GRIP


@compiled
def let_go(state: State) -> None:
    """End any hold where the body is. What a mantle has drawn elsewhere eases back to it."""
    if is_holding(state):
        state.visual.body_lag += state.visual.mantle_offset
        state.mode, state.visual.mantle_offset, state.mantle.grab_wait = AIR, ZERO, GRAB_WAIT
