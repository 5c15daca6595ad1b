"""The eye of a stock controller, which sits right on top of the head."""

import math

from ..controller import Character
from ..world import Vec3, World
from ..world.casts import Capsule, Cast, run_cast
from ..world.geometry import NONE
from ..world.vec3 import UP
from .eye import Eye, EyePose

# Metres. It holds Ursina's default near plane, 0.1 m ahead, at the stock 90° view.
_CLEARANCE = 0.16
_RISE_RATE = 12.0  # Per second: how fast the eye comes back up where a ceiling ends.
_HEAD_SETTLES = 0.75  # Seconds after a mantle.


class PrefabEye(Eye):
    """Outside a mantle it only has to duck under ceilings, which takes a third of the time."""

    def __init__(self, world: World, hero: Character, above_crown: float) -> None:
        super().__init__(world, hero, -above_crown)
        self._ducked = self._settling = 0.0

    def follow(self, dt: float) -> EyePose:
        hero = self._hero
        self._settling = _HEAD_SETTLES if hero.mantle else self._settling - dt
        if self._settling > 0:
            return super().follow(dt)
        feet, radius = hero.visual_position, hero.radius
        top = feet.y + hero.visual_height - self.below_crown
        start = Vec3(feet.x, hero.position.y + hero.height - radius, feet.z)
        reach = max(top - start.y, 0.0)
        cast = Cast(Capsule(start, start, min(_CLEARANCE, 0.9 * radius)), UP, reach, False)
        hit = run_cast.run(self._world._store.geometry, cast, hero.settings.collision_mask)
        blocked = 0.0 if hit.body == NONE else reach - hit.distance
        self._ducked = max(blocked, self._ducked * math.exp(-_RISE_RATE * dt) if dt else 0.0)
        return EyePose(feet, Vec3(feet.x, top - self._ducked, feet.z), 0.0, 0.0)
