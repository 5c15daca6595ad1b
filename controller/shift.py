"""Moves a character between two ticks, for a game that sets its position. It is not public."""

from ..world.collision.tables import NONE
from ..world.math.transform import direction_to_local
from ..world.math.vec3 import Vec3
from .character import Character
from .data.frame import frame_vector


def shift_character(character: Character, offset: Vec3) -> None:
    """Unlike a teleport, this keeps the velocity, the ground and the jump's timers.

    Nothing is collided with, so the caller checks that the way is free.
    """
    state, anchor = character._state, character._state.anchor
    step = frame_vector(state.frame, offset)
    state.position += step
    state.visual.position += step
    foothold = state.walk.foothold
    state.walk.foothold = foothold._replace(point=foothold.point + step)
    if anchor.body != NONE:  # Or the ground would take the character back to its old place.
        transform = character._store.geometry.bodies[anchor.body].transform
        state.anchor = anchor._replace(point=anchor.point + direction_to_local(transform, offset))
    character._publish()
