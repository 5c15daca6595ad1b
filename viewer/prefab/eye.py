"""The eye of a stock controller, which sits right on top of the head."""

import math

from ...controller import Character
from ...world import Vec3, World
from ...world.collision.casts import Capsule, Cast, run_cast
from ...world.collision.overlaps import ContactRow, run_overlap
from ...world.collision.tables import NONE
from ...world.jit.records import Table
from ...world.math.vec3 import UP, with_y
from ..player.eye import Eye, EyePose

# Metres. It holds Ursina's default near plane, 0.1 m ahead, at the stock 90° view.
_CLEARANCE = 0.16
_RISE_RATE = 12.0  # Per second: how fast the eye comes back up where a ceiling ends.
_RISEN = 1e-5  # Metres.
_HEAD_SETTLES = 0.75  # Seconds after a mantle.


class PrefabEye(Eye):
    """Outside a mantle it only has to duck under ceilings, which is far less work."""

    def __init__(self, world: World, hero: Character, above_crown: float) -> None:
        super().__init__(world, hero, -above_crown)
        self._ducked = self._settling = 0.0
        self._found = Table.of(ContactRow)

    def follow(self, dt: float) -> EyePose:
        hero = self._hero
        self._settling = _HEAD_SETTLES if hero.mantle else self._settling - dt
        if self._settling > 0:
            return super().follow(dt)
        feet = hero.visual_position
        eye = Vec3(feet.x, feet.y + hero.visual_height - self.below_crown, feet.z)
        if self._ducked or self._is_near_anything(eye):
            self._ducked = max(self._blocked_above(eye), self._still_ducked(dt))
            eye = with_y(eye, eye.y - self._ducked)
        return EyePose(feet, eye, 0.0, 0.0)

    def _is_near_anything(self, eye: Vec3) -> bool:
        """Seldom so, and far cheaper to learn than how far the eye can rise."""
        hero = self._hero
        crown = Vec3(eye.x, hero.position.y + hero.height, eye.z)
        space, mask = Capsule(crown, eye, _CLEARANCE), hero.settings.collision_mask
        return run_overlap.run(self._world._store.geometry, space, mask, self._found) > 0

    def _blocked_above(self, eye: Vec3) -> float:
        """The metres by which the eye is too high, felt from inside the head, which is clear."""
        hero = self._hero
        head = with_y(eye, hero.position.y + hero.height - hero.radius)
        reach = max(eye.y - head.y, 0.0)
        cast = Cast(Capsule(head, head, min(_CLEARANCE, 0.9 * hero.radius)), UP, reach, False)
        hit = run_cast.run(self._world._store.geometry, cast, hero.settings.collision_mask)
        return 0.0 if hit.body == NONE else reach - hit.distance

    def _still_ducked(self, dt: float) -> float:
        return self._ducked * math.exp(-_RISE_RATE * dt) if dt and self._ducked > _RISEN else 0.0
