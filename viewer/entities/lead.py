"""Bodies trail their Entities by up to a tick, so a rider has to be drawn ahead of its place."""

import math

from ...controller import Character
from ...world import Body, Vec3
from ...world.math.vec3 import ZERO
from .obstacles import Obstacles

_FADE_RATE = 10.0  # Per second.
_NEGLIGIBLE = 1e-5  # Metres.


class Lead:
    """The offset that draws one character still on what it rides."""

    def __init__(self, character: Character, obstacles: Obstacles, eases_in: bool = False) -> None:
        self._character, self._obstacles = character, obstacles
        self._carrier: Body | None = None
        self._lead: Vec3 | None = ZERO if eases_in else None
        self._fading = ZERO

    @property
    def is_spent(self) -> bool:
        """Whether it will be zero until some body moves."""
        return self._lead is None

    def next(self, frame_time: float, blend: float) -> Vec3:
        character = self._character
        support = character.ground or character.mantle or character.hold
        carrier = support.body if support else None
        lead = self._obstacles.lead(carrier, character.position, blend)
        # Getting on or off would make the view jump. A body that starts underfoot does not.
        if self._lead is not None and carrier is not self._carrier:
            self._fading += self._lead - lead
        self._carrier, self._lead = carrier, lead
        self._fading *= math.exp(-_FADE_RATE * frame_time)
        if self._fading.length() < _NEGLIGIBLE and not self._obstacles.in_motion:
            self._lead, self._fading = None, ZERO
        return lead + self._fading
