"""Notices when a runner touches one of the points that the user has asked about."""

import numpy as np

from ...controller import Settings
from ...world import Vec3, World

_TOUCH = 0.4  # Heights from the capsule's axis.
_ON_SURFACE = 0.05  # Metres. A goal may be this far inside the floor that it lies on.


class GoalWatch:
    def __init__(self, goals: list[Vec3], world: World, settings: Settings) -> None:
        self.points = np.array(goals).reshape(-1, 3)
        self.reached: dict[int, tuple[int, int]] = {}  # By goal: a step, and how many of its ticks.
        self._world, self._settings = world, settings

    @property
    def missing(self) -> list[int]:
        return [index for index in range(len(self.points)) if index not in self.reached]

    def watch(
        self, steps: np.ndarray, paths: np.ndarray, ups: np.ndarray, is_alive: np.ndarray
    ) -> None:
        """A goal has to be in plain sight, so that none is touched through a wall or a floor."""
        if not self.missing:
            return
        height, mask = self._settings.height, self._settings.collision_mask
        low, high = paths.min(axis=1) - 2 * height, paths.max(axis=1) + 2 * height
        for index in self.missing:
            goal = self.points[index]
            (near,) = (((low < goal) & (goal < high)).all(axis=1) & is_alive).nonzero()
            offsets, up = goal - paths[near], ups[near, None]
            along = (offsets * up).sum(axis=2, keepdims=True).clip(0, height)
            misses = np.linalg.norm(offsets - up * along, axis=2)
            runs, ticks = (misses < _TOUCH * height).nonzero()
            eyes = paths[near[runs], ticks] + ups[near[runs]] * self._settings.crouch_height / 2
            distances = np.linalg.norm(goal - eyes, axis=1)
            ways = np.where(distances[:, None] > 0, goal - eyes, 1.0)
            reach = np.maximum(distances - _ON_SURFACE, 0)
            (seen,) = (~self._world.raycast_many(eyes, ways, reach, mask=mask).hit).nonzero()
            if len(seen):
                best = seen[distances[seen].argmin()]
                self.reached[index] = int(steps[near[runs[best]]]), int(ticks[best]) + 1
