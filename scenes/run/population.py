"""A scene's crowds in motion: one `Crowd` for each [[crowd]] table, steered by its behaviour."""

from typing import NamedTuple

import numpy as np

from ...controller import Crowd, CrowdSnapshot, Settings
from ...world import Vec3, World
from ..format.crowd import CrowdTable
from .behaviors import Behavior, Floats


class GroupSnapshot(NamedTuple):
    crowd: CrowdSnapshot
    settings: Settings
    behavior: Behavior


class RunningGroup:
    """The members of one [[crowd]] table. Their number and their mass can change as it runs."""

    def __init__(self, world: World, group: CrowdTable, index: int) -> None:
        self.group, self._index = group, index
        self._behavior = Behavior(group, index, group.count)
        self._settings = Settings(walk_speed=group.speed, mass=group.mass)
        self.crowd = Crowd(world, self._behavior.starts, self._settings)
        self._drawn_before = self.crowd.visual_positions

    @property
    def count(self) -> int:
        return len(self.crowd)

    @property
    def mass(self) -> float:
        return self._settings.mass

    @property
    def is_as_made(self) -> bool:
        is_as_written = (self.count, self.mass) == (self.group.count, self.group.mass)
        return is_as_written and np.array_equal(self.crowd.positions, self._behavior.starts)

    def step(self, time: float, player: Vec3, dt: float) -> None:
        self._drawn_before = self.crowd.visual_positions
        _, moves = self._behavior.steer(time, self.crowd, player)
        self.crowd.step(moves, dt)

    def start_again(self, unlucky: list[int], fallen_below: float) -> None:
        """Send back the members in that list, and those that fell or came to a stream's end."""
        feet = self.crowd.positions
        is_over = (feet[:, 1] < fallen_below) | self._behavior.finished(feet)
        is_over[unlucky] = True
        for row in np.flatnonzero(is_over).tolist():
            self.crowd[row].teleport(self._behavior.starts[row])
            self._drawn_before = self._drawn_before.copy()
            self._drawn_before[row] = self._behavior.starts[row]

    def regroup(self, count: int, mass: float) -> None:
        """The last members leave, or new ones come in at their starting places."""
        if mass != self.mass:
            self._weigh(self._settings.replace(mass=mass))
        self._behavior = Behavior(self.group, self._index, count)
        for member in reversed(tuple(self.crowd)[count:]):
            self.crowd.remove(member)
        for start in self._behavior.starts[self.count :]:
            self.crowd.add(start, self._settings)
        self._drawn_before = self.crowd.visual_positions

    def drawn_between(self, blend: float) -> Floats:
        """Where to draw the feet: 0 is before the last tick, and 1 after it."""
        return self._drawn_before + (self.crowd.visual_positions - self._drawn_before) * blend

    def ways(self, time: float, player: Vec3) -> Floats:
        """The (x, z) from each member to its goal, in the member's own frame."""
        return self._behavior.steer(time, self.crowd, player)[0]

    def snapshot(self) -> GroupSnapshot:
        return GroupSnapshot(self.crowd.snapshot(), self._settings, self._behavior)

    def restore(self, snapshot: GroupSnapshot) -> None:
        self.crowd.restore(snapshot.crowd)
        self._behavior = snapshot.behavior
        self._weigh(snapshot.settings)
        self._drawn_before = self.crowd.visual_positions

    def _weigh(self, settings: Settings) -> None:
        self._settings = settings
        for member in self.crowd:
            if member.settings is not settings:
                member.settings = settings
