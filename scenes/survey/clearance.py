"""Whether the character has room at a place."""

import math

from ...controller import Character, Intent, Settings
from ...world import Vec3, World
from ...world.math.vec3 import UP

_AN_INSTANT = 1e-3  # Seconds. Too short to fall or slide in.


def fits(world: World, feet: Vec3, settings: Settings, slack: float = 0.0) -> bool:
    """`slack` is the metres by which it may be inside something."""
    radius, mask = settings.radius, settings.collision_mask
    low, high = feet + UP * radius, feet + UP * (settings.height - radius)
    if world.overlap_capsule(low, high, radius - slack, mask=mask):
        return False
    # Deep inside a solid it touches no face, but the controller knows, and throws it out.
    trial = Character(world, settings, position=feet)
    trial.step(Intent(), _AN_INSTANT)
    return math.dist(trial.position, feet) < radius
