"""Where the eye is after a tick: in the head, moved by a mantle, and out of all geometry."""

import math
from itertools import pairwise
from typing import NamedTuple

from ..controller import Character
from ..world import Vec3, World

EYE_BELOW_CROWN = 0.15  # metres
# Metres kept clear round the eye. It holds a near plane at NEAR_PLANE up to a 120° view.
EYE_RADIUS = 0.1
NEAR_PLANE = 0.04
# Per second: how fast the head comes back after a mantle is cut short or a ceiling ends.
_RECOVERY_RATE = 12.0
_UP = Vec3(0.0, 1.0, 0.0)


class _HeadKey(NamedTuple):
    progress: float
    dip: float  # as a share of the height that is climbed
    lean: float  # metres toward the wall
    nod: float  # degrees down
    roll: float  # degrees


# The arms take the weight and the eyes find the hands; then the body folds over the lip and stands.
_MANTLE_HEAD = (
    _HeadKey(0.00, dip=0.00, lean=0.00, nod=0.0, roll=0.0),
    _HeadKey(0.30, dip=0.22, lean=-0.14, nod=20.0, roll=-1.5),
    _HeadKey(0.68, dip=0.42, lean=-0.04, nod=24.0, roll=2.5),
    _HeadKey(1.00, dip=0.00, lean=0.00, nod=0.0, roll=0.0),
)


class EyePose(NamedTuple):
    """The character as it is drawn. `nod` and `roll` are degrees added to the player's look."""

    feet: Vec3
    position: Vec3
    nod: float
    roll: float

    def toward(self, later: "EyePose", blend: float) -> "EyePose":
        return EyePose(
            self.feet + (later.feet - self.feet) * blend,
            self.position + (later.position - self.position) * blend,
            self.nod + (later.nod - self.nod) * blend,
            self.roll + (later.roll - self.roll) * blend,
        )


class Eye:
    """Follows one character, a tick at a time."""

    def __init__(self, world: World, hero: Character, below_crown: float = EYE_BELOW_CROWN) -> None:
        self._world = world
        self._hero = hero
        self.below_crown = below_crown
        self.reset()

    def reset(self) -> None:
        """Put the head at rest."""
        self._shift = Vec3(0.0, 0.0, 0.0)
        self._nod = self._roll = 0.0
        self._held_back = 0.0

    def follow(self, dt: float) -> EyePose:
        """The pose after a tick of `dt` seconds."""
        hero = self._hero
        fade = math.exp(-_RECOVERY_RATE * dt)
        self._move_head(fade)
        feet = hero.visual_position
        eye_height = max(hero.visual_height - self.below_crown, hero.visual_height / 2)
        wanted = feet + _UP * eye_height + self._shift
        return EyePose(feet, self._kept_clear(wanted, fade), self._nod, self._roll)

    def _move_head(self, fade: float) -> None:
        hero = self._hero
        mantle = hero.mantle
        if mantle is None:
            self._shift *= fade
            self._nod *= fade
            self._roll *= fade
            return
        head = _mantle_head(mantle.progress)
        climb = min(mantle.edge.y - hero.position.y, hero.height)
        self._shift = mantle.facing * head.lean - _UP * (head.dip * climb)
        self._nod, self._roll = head.nod, head.roll

    def _kept_clear(self, wanted: Vec3, fade: float) -> Vec3:
        """As near to `wanted` as a sphere gets from inside the capsule's head, which is clear."""
        hero = self._hero
        feet = hero.position if hero.mantle is None else hero.visual_position
        anchor = feet + _UP * (hero.height - hero.radius)
        distance = math.dist(anchor, wanted)
        if distance < 1e-9:
            return wanted
        direction = (wanted - anchor) * (1.0 / distance)
        radius = min(EYE_RADIUS, hero.radius * 0.9)
        mask = hero.settings.collision_mask
        hit = self._world.sphere_cast(anchor, radius, direction, distance, mask=mask)
        blocked = 0.0 if hit is None else distance - hit.distance
        self._held_back = min(max(blocked, self._held_back * fade), distance)
        return wanted - direction * self._held_back


def _mantle_head(progress: float) -> _HeadKey:
    for start, end in pairwise(_MANTLE_HEAD):
        if progress <= end.progress:
            share = (progress - start.progress) / (end.progress - start.progress)
            eased = share * share * (3.0 - 2.0 * share)
            return _HeadKey(*(a + (b - a) * eased for a, b in zip(start, end, strict=True)))
    return _MANTLE_HEAD[-1]
