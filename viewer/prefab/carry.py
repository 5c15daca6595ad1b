"""The stock controller rides nothing, so games add a platform's motion to the player themselves."""

import math
from collections import deque
from typing import NamedTuple

from ...world import Vec3

# Seconds by which a game's move may trail the platform's. One frame is always allowed.
_MAX_LAG = 0.05


class _Entry(NamedTuple):
    time: float
    distance: float
    unclaimed: list[float]  # x, y, z and yaw.


class CarryLedger:
    """Keeps the ground's recent motion. As much of a game's move as repeats it is not made again.

    Each axis and the yaw count by themselves, because many games carry the player along only one.
    """

    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque()
        self._now = 0.0
        self.game_carries = False  # It has repeated most of the ground's motion of a moment ago.

    def add_frame(self, frame_time: float, motion: tuple[Vec3, float] | None) -> None:
        """`motion` is how far the ground's Entity has moved the feet, and by what yaw."""
        if not self._entries:
            self.game_carries = False
        while self._entries and self._entries[0].time < self._now - _MAX_LAG:
            _, distance, unclaimed = self._entries.popleft()
            self.game_carries = math.hypot(*unclaimed[:3]) < distance / 2
        self._now += frame_time
        if motion:
            shift, turn = motion
            self._entries.append(_Entry(self._now, shift.length(), [*shift, turn]))

    def claim(self, shift: Vec3, turn: float) -> tuple[Vec3, float]:
        """What is left of a game's move once the ground's motion is taken out."""
        left = [*shift, turn]
        for _, _, unclaimed in self._entries:
            for axis, available in enumerate(unclaimed):
                claimed = min(max(left[axis], min(available, 0.0)), max(available, 0.0))
                left[axis] -= claimed
                unclaimed[axis] -= claimed
        return Vec3(*left[:3]), left[3]
