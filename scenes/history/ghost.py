"""What a timeline keeps of each tick, and the path that those ticks give with other settings."""

import math
from collections.abc import Sequence
from contextlib import suppress
from time import perf_counter
from typing import NamedTuple

from ...controller import Settings
from ...world import Vec3
from ..run.actions import Edit, Retune, Teleport, Tick
from ..run.running import Mishap, RunningScene, SceneSnapshot


class TickRecord(NamedTuple):
    """The end of one tick, and what led to it from the moment before."""

    edits: tuple[Edit, ...]
    tick: Tick
    mishap: Mishap | None
    time: float
    feet: Vec3  # As drawn.
    settings: Settings
    recorded: int  # The ticks in the recording by then, if there is one.
    member_ticks: int  # The crowds' members, summed over every moment so far.
    snapshot: SceneSnapshot | None

    def apply(self, running: RunningScene) -> None:
        """Take a scene here from the moment before."""
        for action in (*self.edits, self.tick):
            action.apply(running)

    @property
    def jumps_there(self) -> bool:
        """Whether the character got here by a teleport or a respawn."""
        return self.mishap is not None or any(isinstance(edit, Teleport) for edit in self.edits)


class Ghost:
    """`old` is the path as it was played, and `new` the path with `settings`.

    Each is a list of strokes, and each stroke a list of points, one a tick. A teleport or a respawn
    starts a new stroke. `new` grows until `done`.
    """

    def __init__(self, running: RunningScene, moments: Sequence[TickRecord]) -> None:
        """The scene is at the first of the moments, and its character has the settings to try."""
        self.settings = running.hero.settings
        self.old: list[list[Vec3]] = [[moments[0].feet]]
        self.new: list[list[Vec3]] = [[moments[0].feet]]
        for moment in moments[1:]:
            _extend(self.old, moment.feet, moment.jumps_there)
        self._running, self._state = running, running.snapshot()
        self._to_run = list(reversed(moments[1:]))

    @property
    def done(self) -> bool:
        return not self._to_run

    def advance(self, seconds: float | None) -> None:
        """Run for about that long, or to the end. It leaves the scene where the ghost is."""
        running = self._running
        deadline = perf_counter() + (math.inf if seconds is None else seconds)
        running.restore(self._state)
        while self._to_run:
            moment = self._to_run.pop()
            for edit in moment.edits:
                if not isinstance(edit, Retune):
                    with suppress(ValueError):  # An impulse may be too much for a faster ghost.
                        edit.apply(running)
            outcome = moment._replace(mishap=moment.tick.apply(running))
            _extend(self.new, running.hero.visual_position, outcome.jumps_there)
            if perf_counter() >= deadline:
                break
        self._state = running.snapshot()


def _extend(strokes: list[list[Vec3]], point: Vec3, lift_the_pen: bool) -> None:
    if lift_the_pen:
        strokes.append([])
    strokes[-1].append(point)
