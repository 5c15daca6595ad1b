"""Feels for the level on behalf of a camera. Characters are never in its way."""

from ...world import Vec3, World
from ...world.collision.casts import Capsule, RawHit
from ...world.unchecked import sweep


def probe(world: World, start: Vec3, radius: float, way: Vec3, mask: int) -> RawHit | None:
    """The first hit of a sphere that travels all of `way`."""
    return sweep(world, Capsule(start, start, radius), way.normalized(), way.length(), mask)
