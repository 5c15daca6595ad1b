"""Where the eye is after a tick: in the head, moved by a climb, and out of all geometry."""

import math
from typing import NamedTuple

import numpy as np
from scipy.interpolate import PchipInterpolator

from ...controller import Character, EventKind, Hold, Mantle
from ...controller.posture import Posture, posture_of
from ...world import Quaternion, Vec3, World
from ...world.math.vec3 import ZERO
from ...world.unchecked import overlaps
from .clock import lerp
from .frames import across, between
from .probe import probe

EYE_BELOW_CROWN = 0.15  # metres
# Metres kept clear round the eye. It holds a near plane at NEAR_PLANE up to a 120° view.
EYE_RADIUS = 0.1
NEAR_PLANE = 0.04
# Per second: how fast the head comes back after a mantle is cut short or a ceiling ends.
_RECOVERY_RATE = 12.0
_LEAN = 0.65  # Radii that the head leans back from a ladder or a ledge, to see the hands.
_SETTLED = 1e-3  # metres
_RESTING = 1e-5  # Metres or degrees. A recovery ends here.

# How the head moves against the body in a mantle. The dip is a share of the height, the lean is
# metres toward the wall, and the nod and roll are degrees.
_MANTLE_HEAD = np.array(
    [
        # progress, dip, lean, nod, roll
        (0.00, 0.00, 0.00, 0.0, 0.0),
        (0.06, 0.015, -0.02, 2.0, -0.2),  # The hands catch.
        (0.25, 0.18, -0.16, 19.0, -1.5),  # The eyes find them.
        (0.45, 0.35, -0.14, 27.0, 0.5),  # The pull.
        (0.62, 0.40, -0.04, 24.0, 2.5),  # The body folds over the lip.
        (0.94, 0.025, 0.00, 1.5, 0.2),
        (1.00, 0.00, 0.00, 0.0, 0.0),  # Standing.
    ]
)
_mantle_head = PchipInterpolator(_MANTLE_HEAD[:, 0], _MANTLE_HEAD[:, 1:])
# The hands are further under the eyes on a low ledge, so the head stoops more to keep them in view.
_STOOP_AT_THE_FEET, _STOOP_AT_THE_CROWN = 1.35, 0.75


def eye_height(height: float, below_crown: float = EYE_BELOW_CROWN) -> float:
    return max(height - below_crown, height / 2)


class EyePose(NamedTuple):
    """The character as it is drawn. `nod` and `roll` are degrees added to the player's look."""

    feet: Vec3
    position: Vec3
    nod: float
    roll: float


class Eye:
    """Follows one character, a tick at a time. It keeps `clearance` metres from all geometry."""

    def __init__(
        self,
        world: World,
        hero: Character,
        below_crown: float = EYE_BELOW_CROWN,
        clearance: float = EYE_RADIUS,
    ) -> None:
        self._world, self._hero = world, hero
        self.below_crown, self._clearance = below_crown, clearance
        self.cut()

    def cut(self) -> None:
        """Put the head at rest, and forget the ticks before."""
        self._shift = self._lean = ZERO
        self._nod = self._roll = self._held_back = 0.0
        self._rise = self._earlier_rise = math.nan
        posture = posture_of(self._hero)
        self._horizons = posture.rotation, posture.rotation
        self._earlier = self._later = self._next_pose(posture, 0.0)

    def follow(self, dt: float) -> EyePose:
        """The pose after a tick of `dt` seconds."""
        posture, self._earlier_rise = posture_of(self._hero), self._rise
        self._horizons = self._horizons[1], posture.rotation
        self._earlier, self._later = self._later, self._next_pose(posture, dt)
        return self._later

    def pose(self, blend: float) -> EyePose:
        """The pose between the last two ticks: 0 is the earlier one, and 1 the later."""
        start, end = self._earlier, self._later
        return EyePose(
            lerp(start.feet, end.feet, blend),
            lerp(start.position, end.position, blend),
            start.nod + (end.nod - start.nod) * blend,
            start.roll + (end.roll - start.roll) * blend,
        )

    def horizon(self, blend: float) -> Quaternion:
        """The rotation that takes +Y to the up that is drawn, between the last two ticks."""
        return between(*self._horizons, blend)

    def is_steady_at(self, height: float) -> bool:
        """Whether it was this high straight over the feet, and level, in both of the last ticks."""
        return abs(self._rise - height) + abs(self._earlier_rise - height) < _RESTING

    def _next_pose(self, posture: Posture, dt: float) -> EyePose:
        hero, feet, head = self._hero, posture.feet, posture.head
        rise = eye_height(posture.height, self.below_crown)
        eye = over_the_feet = feet + posture.up * rise
        mantle, hold = (hero.mantle, hero.hold) if posture.holds_on else (None, None)
        fade = math.exp(-_RECOVERY_RATE * dt)
        if mantle or self._nod:
            self._move_head(mantle, fade)
            eye += self._shift
        if hold or self._lean != ZERO:
            eye += self._lean_back(hold, fade if dt else 0.0)
        # Seldom is anything near, and that is far cheaper to learn than how far the eye can go.
        reach = hero.radius if posture.head_lag > _SETTLED else 0.0
        mask = hero.settings.collision_mask
        if self._held_back or overlaps(self._world, head, eye, self._clearance + reach, mask):
            eye = self._kept_clear(head, eye, fade, dt)
        self._rise = rise if eye is over_the_feet else math.nan
        return EyePose(feet, eye, self._nod, self._roll)

    def _move_head(self, mantle: Mantle | None, fade: float) -> None:
        hero = self._hero
        if mantle is None:
            finished = any(event.kind == EventKind.MANTLE_FINISHED for event in hero.events)
            if finished or abs(self._nod) < _RESTING:  # The keyframes end at rest.
                fade = 0.0
            self._shift *= fade
            self._nod *= fade
            self._roll *= fade
            return
        climb = min((mantle.edge - hero.position).dot(hero.up) / hero.height, 1.0)
        stoop = _STOOP_AT_THE_FEET + (_STOOP_AT_THE_CROWN - _STOOP_AT_THE_FEET) * climb
        dip, lean, self._nod, self._roll = (stoop * _mantle_head(mantle.progress)).tolist()
        self._shift = mantle.facing * lean - hero.up * (dip * hero.height)

    def _lean_back(self, hold: Hold | None, fade: float) -> Vec3:
        wanted = ZERO if hold is None else hold.facing * (-_LEAN * self._hero.radius)
        lag = (self._lean - wanted) * fade
        self._lean = wanted + lag if lag.length() > _RESTING else wanted
        return self._lean

    def _kept_clear(self, head: Vec3, wanted: Vec3, fade: float, dt: float) -> Vec3:
        """As near to `wanted` as a sphere gets from inside the capsule's head, which is clear."""
        hero = self._hero
        way = wanted - head
        radius = min(self._clearance, hero.radius * 0.9)
        held_back = max(self._held_back * fade, self._blocked(head, way, radius))

        # In a crouch the eye sinks after the capsule, so it could meet a roof's edge side on.
        # Feeling from the front of the head lets it duck in time.
        velocity = across(hero.velocity, hero.up)
        if hero.visual_height > hero.height + _SETTLED and velocity.length() > 0.0:
            room = 0.95 * (hero.radius - radius)
            ahead = self._blocked(head + velocity.normalized() * room, way, radius)
            haste = min(2.0 * velocity.length() * dt / room, 1.0)
            held_back += max(ahead - held_back, 0.0) * haste

        self._held_back = min(held_back, way.length()) if held_back > _RESTING else 0.0
        return wanted - way.normalized() * self._held_back

    def _blocked(self, start: Vec3, way: Vec3, radius: float) -> float:
        """The metres of `way` that a sphere cannot travel."""
        distance = way.length()
        if distance < _SETTLED:
            return 0.0
        hit = probe(self._world, start, radius, way, self._hero.settings.collision_mask)
        return 0.0 if hit is None else distance - hit.distance
