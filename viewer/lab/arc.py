"""Predicts a jump by making it, with a stand-in character in the same world."""

import numpy as np
from numpy.typing import NDArray

from ...controller import Character, Intent, Mode

_DT = 1 / 30  # The arc is the same at any tick rate, and this halves the work.
_MOST_TICKS = 60


class ArcPredictor:
    def __init__(self, hero: Character) -> None:
        self._hero = hero
        self._stand_in = Character(hero.world)

    def predict(self, intent: Intent) -> tuple[NDArray[np.float64], bool]:
        """The feet's path, with moving bodies held still, and whether it ends on something.

        On the ground it is a whole jump from here. In the air it is the rest of the flight.
        """
        hero, stand_in = self._hero, self._stand_in
        if stand_in.settings is not hero.settings:
            stand_in.settings = hero.settings
        stand_in.restore(hero.snapshot())
        if hero.mode == Mode.GROUNDED:
            stand_in.jump()
            intent = intent.replace(jump=True)
        points = [hero.position]
        while len(points) <= _MOST_TICKS and stand_in.mode in (Mode.AIRBORNE, Mode.SLIDING):
            stand_in.step(intent, _DT)
            points.append(stand_in.position)
        return np.array(points), len(points) <= _MOST_TICKS
