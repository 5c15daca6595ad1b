"""The level as one character meets it, for the other packages. It is not public."""

from ..world import Hit, Vec3
from ..world.collision.casts import Capsule, Cast, run_cast
from ..world.collision.filter import Filter
from ..world.collision.tables import NONE
from ..world.world import body_in
from .character import Character


def cast_for(character: Character, shape: Capsule, direction: Vec3, distance: float) -> Hit | None:
    """It passes through characters and what this one ignores, and may leave what it touches."""
    seen = Filter(character.settings.collision_mask, NONE, 0, character._presence[1])
    hit = run_cast.run(character._store.geometry, Cast(shape, direction, distance, True), seen)
    if hit.body == NONE:
        return None
    body = body_in(character.world, hit.body, character._store.edits)
    assert body
    return Hit(hit.distance, hit.point, hit.normal, hit.face_normal, body)


def ray_for(character: Character, origin: Vec3, direction: Vec3, distance: float) -> Hit | None:
    return cast_for(character, Capsule(origin, origin, 0.0), direction, distance)
