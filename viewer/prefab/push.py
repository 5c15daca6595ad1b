"""Makes a move that a game asked for by setting the position, as far as there is room for it."""

import math

from ...controller import Character, Mode
from ...controller.shift import shift_character
from ...controller.sight import cast_for
from ...world import Vec3
from ...world.collision.casts import Capsule
from ...world.math.vec3 import UP, ZERO, horizontal, with_y
from ..player.frames import from_frame, to_frame

_MAX_SLIDES = 3
_NO_MOTION = 1e-7  # Metres.
_LIFT_OFF = 1e-9  # An impulse that only leaves the ground.


def push(character: Character, offset: Vec3) -> Vec3:
    """`offset` is in the character's frame. Returns how far it got, in the world.

    The character goes on as it was. One that holds on to a ledge or a ladder is not moved at all.
    """
    mode = character.mode
    if mode in (Mode.MANTLING, Mode.HANGING, Mode.CLIMBING):
        return ZERO
    start = character.position
    _slide(character, horizontal(offset))
    if offset.y > 0 or mode is not Mode.GROUNDED:
        _slide(character, UP * offset.y)
    if offset.y > 0 and mode is Mode.GROUNDED:
        character.add_impulse(character.up * _LIFT_OFF)
    return character.position - start


def _slide(character: Character, wanted: Vec3) -> None:
    settings, radius, motion = character.settings, character.radius, wanted
    for _ in range(_MAX_SLIDES):
        distance, feet = motion.length(), character.position
        if distance < _NO_MOTION or motion.dot(wanted) <= 0:  # A corner has turned it back.
            return
        ends = feet + character.up * radius, feet + character.up * (character.height - radius)
        shape = Capsule(*ends, radius + settings.skin)
        hit = cast_for(character, shape, from_frame(character, motion / distance), distance)
        free = motion if hit is None else motion * (hit.distance / distance)
        shift_character(character, from_frame(character, free))
        if hit is None:
            return
        normal = to_frame(character, hit.normal)
        is_walkable = normal.y >= math.cos(math.radians(settings.max_slope))
        if is_walkable and wanted.y < 0:  # Sliding would creep down the slope.
            return
        is_edge = hit.normal.dot(hit.surface_normal) < 0.999
        if not (is_walkable or is_edge or wanted.y):  # A steep face is a wall, and not climbed.
            normal = with_y(normal, min(normal.y, 0.0)).normalized()
        motion -= free
        motion -= normal * motion.dot(normal)
