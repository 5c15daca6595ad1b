"""The stock controller rides nothing, so games add a platform's motion to the player themselves."""

import math
from collections import deque

from ...world import Vec3

# Seconds by which a game's move may trail the platform's. One frame is always allowed.
_MAX_LAG = 0.05


class CarryLedger:
    """Keeps the ground's recent motion. As much of a game's move as repeats it is not made again.

    Each axis and the yaw count by themselves, because many games carry the player along only one.
    """

    def __init__(self) -> None:
        self._unclaimed: deque[tuple[float, list[float]]] = deque()
        self._now = 0.0
        self._claimed_at = -math.inf
        self.game_carries = False

    def add_frame(self, frame_time: float, motion: tuple[Vec3, float] | None) -> None:
        """`motion` is how far the ground's Entity has moved the feet, and by what yaw."""
        while self._unclaimed and self._unclaimed[0][0] < self._now - _MAX_LAG:
            self._unclaimed.popleft()
        self.game_carries = self._claimed_at >= self._now - _MAX_LAG
        self._now += frame_time
        if motion:
            self._unclaimed.append((self._now, [*motion[0], motion[1]]))

    def claim(self, shift: Vec3, turn: float) -> tuple[Vec3, float]:
        """What is left of a game's move once the ground's motion is taken out."""
        left = [*shift, turn]
        for _, motion in self._unclaimed:
            for axis, available in enumerate(motion):
                claimed = min(max(left[axis], min(available, 0.0)), max(available, 0.0))
                left[axis] -= claimed
                motion[axis] -= claimed
        rest = Vec3(*left[:3])
        if rest.length() < shift.length() / 2:
            self._claimed_at, self.game_carries = self._now, True
        return rest, left[3]
