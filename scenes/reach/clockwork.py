"""The scene's time, which all runners share, and which is wound back to try a moment again.

A run that has been near a moving solid is *pinned*: it is only true at the very beat at which it
happened. Any other run can happen later just as well, because its recording can first stand still
for longer where it last rested. Resting away from all that moves frees a pinned run again.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from ...controller import Settings
from ...world import World
from ...world.world import body_in, store_of
from ..format.scene import Scene
from ..run.running import Part, RunningScene
from .plans import BEAT, DT
from .runners import Runners

_POSES = 400  # Of each moving solid, to find the room that it takes.
_SPARE = 0.03  # The share of that room which is added, for what lies between those poses.
_LURES = 24  # The poses that runs are aimed at.
_LONG_TIME = 10_000.0  # Seconds.


class Clockwork:
    """The scene without its crowds, which would make no two tries alike."""

    def __init__(self, scene: Scene, settings: Settings) -> None:
        self.running = running = RunningScene(replace(scene, groups=()), settings)
        self.world, self.beat = running.world, 0
        self._times, self._tick = [0.0], 0
        self._movers = running.movers
        self._awake = running.scripted.only([])
        corners = [_corners_over_time(part) for part in self._movers]
        boxes = np.array([(each.min((0, 1)), each.max((0, 1))) for each in corners])
        self.boxes = boxes.reshape(-1, 2, 3)
        """The low and high corners of the room that each moving solid takes."""
        self.boxes += np.ptp(self.boxes, axis=1, keepdims=True) * [[-_SPARE], [_SPARE]]
        cores = np.reshape([(c.min(1).max(0), c.max(1).min(0)) for c in corners], (-1, 2, 3))
        blocks = np.array([not part.body.trigger for part in self._movers], bool)
        self._cores = cores[blocks & (cores[:, 0] < cores[:, 1]).all(axis=1)]
        """The part of that room which a solid blocks all the time, if there is one."""
        self.lures = np.array([each[:_LURES].mean(axis=1) for each in corners]).reshape(-1, 3)
        """Points that moving solids pass."""

        store = store_of(self.world)
        # For each slot of a body. One more at the end is what NONE picks.
        self.moves, self._launches = np.zeros((2, len(store.geometry.bodies) + 1), bool)
        for slot in range(len(store.geometry.bodies)):
            if body := body_in(self.world, slot, store.edits):
                self.moves[slot] = body.user_data.motion is not None
                self._launches[slot] = body.user_data.launch is not None

        self.still_world = World() if self._movers else self.world
        """Only what never moves."""
        for solid in scene.solids if self._movers else ():
            if solid.motion is None:
                solid.add_to(self.still_world, scene.source).user_data = solid

    @property
    def has_movers(self) -> bool:
        return bool(self._movers)

    @property
    def moving_triangles(self) -> np.ndarray:
        """Of the moving solids that block, as the scene starts."""
        blocks = (part for part in self._movers if not part.body.trigger)
        parts = [solid.pose_at(0.0).apply(body.triangles) for solid, body in blocks]
        return np.concatenate([np.empty((0, 3, 3)), *parts])

    def is_near(self, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """For each box and each moving solid, whether they can ever meet."""
        return _overlap(low, high, self.boxes)

    def is_always_taken(self, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """For each box, whether a moving solid is in it all the time, as a turntable may be."""
        return _overlap(low, high, self._cores).any(axis=1)

    def begin_beat(self, feet: np.ndarray, reach: np.ndarray) -> None:
        """Only the solids that a runner can get to in this beat have to move."""
        self._tick = self.beat * BEAT
        while len(self._times) <= self._tick + BEAT:
            self._times.append(self._times[-1] + DT)  # As a running scene rounds it.
        is_needed = self.is_near(feet - reach[:, None], feet + reach[:, None]).any(axis=0)
        self._awake = self.running.scripted.only(np.flatnonzero(is_needed))
        self._show()

    def tick(self) -> None:
        self._tick += 1
        self._show()

    def launch(self, runners: Runners, rows: np.ndarray) -> None:
        """Those that stand on a jump pad."""
        if self._launches.any():
            for member in runners.members[rows[self._launches[runners.bases(rows)]]]:
                self.running.launch_from_pad(member)

    def _show(self) -> None:
        self.running.time = time = self._times[self._tick]
        self._awake.step(time, DT)


def _overlap(low: np.ndarray, high: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    return ((low[:, None] <= boxes[:, 1]) & (high[:, None] >= boxes[:, 0])).all(axis=2)


def _corners_over_time(part: Part) -> np.ndarray:
    points = part.body.triangles.reshape(-1, 3)
    points = points if len(points) else np.zeros((1, 3))
    corners = np.array([*product(*zip(points.min(axis=0), points.max(axis=0), strict=True))])
    times = np.random.default_rng(0).uniform(0, _LONG_TIME, _POSES).tolist()
    return np.array([part.solid.pose_at(time).apply(corners) for time in times])
