"""Times a run along a scene's course."""

from typing import NamedTuple

from ...controller import Character, EventKind
from ..format.scene import Course


class Run(NamedTuple):
    seconds: float
    mantles: int


class StopwatchState(NamedTuple):
    ready: bool
    current: Run | None
    last: Run | None
    best: Run | None


class Stopwatch:
    """Starts when the feet leave the start zone, and stops when they stand in the finish zone."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._ready = False
        self.current: Run | None = None
        self.last: Run | None = None
        self.best: Run | None = None

    def abandon(self) -> None:
        self._ready = False
        self.current = None

    def snapshot(self) -> StopwatchState:
        return StopwatchState(self._ready, self.current, self.last, self.best)

    def restore(self, state: StopwatchState) -> None:
        self._ready, self.current, self.last, self.best = state

    def tick(self, hero: Character, dt: float) -> None:
        feet = hero.position
        if self._course.start.contains(feet):
            self._ready, self.current = True, None
            return
        if self._ready:
            self._ready, self.current = False, Run(0.0, 0)
        if self.current is None:
            return
        mantles = sum(event.kind == EventKind.MANTLE_STARTED for event in hero.events)
        self.current = run = Run(self.current.seconds + dt, self.current.mantles + mantles)
        if hero.grounded and self._course.finish.contains(feet):
            self.current, self.last = None, run
            self.best = min(run, self.best or run)
        elif feet.y < self._course.lost_below:
            self.abandon()
