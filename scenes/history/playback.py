"""Runs a recording tick by tick, and compares each tick with the recorded one."""

import math
from collections import Counter, deque
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...world import Vec3
from ..run.actions import Impulse, Regroup, Retune, Teleport, Tick
from ..run.running import Mishap, RunningScene, SceneSnapshot
from .recording import Change, Enter, Recording, Rewind
from .recording_format import RecordingError
from .timeline import Timeline


class Played(NamedTuple):
    tick: Tick  # With the view's yaw and pitch.
    mishap: Mishap | None
    cut: bool  # The character was put somewhere, so the view should not glide there.
    distance: float  # Metres from where the recording has the feet.


class Difference(NamedTuple):
    tick: int  # Counted from 1.
    distance: float
    recorded: Vec3
    replayed: Vec3


@dataclass(frozen=True, kw_only=True)
class ReplayResult:
    """`str` gives a report for people. It may gain fields."""

    path: Path
    made_by: str
    ticks: int
    seconds: float
    cut_off: bool
    first_difference: Difference | None
    largest_difference: Difference | None

    @property
    def matches(self) -> bool:
        return self.first_difference is None

    def __str__(self) -> str:
        length = f"{self.ticks} tick{'s' * (self.ticks != 1)}, {self.seconds:.1f} s"
        first, largest = self.first_difference, self.largest_difference
        lines = [f"{self.path}: matches to the bit ({length})."]
        if first is not None and largest is not None:
            lines = [
                f"{self.path}: first differs at tick {first.tick}, by {first.distance:.3g} m.",
                f"  recorded {tuple(first.recorded)}",
                f"  replayed {tuple(first.replayed)}",
                f"The most is {largest.distance:.3g} m, at tick {largest.tick} (of {length}).",
                f"It was recorded by {self.made_by}.",
            ]
        if self.cut_off:
            lines.append(
                f"The recording is cut off after tick {self.ticks}, and played up to there."
            )
        return "\n".join(lines)


class Playback:
    """Between steps, its `timeline` may be sought and other settings tried: `step` undoes both.

    Once the timeline is taken over, the recording no longer applies.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.ticks = 0  # Played so far.
        self.first_difference: Difference | None = None
        self._largest_difference: Difference | None = None
        self._seconds = 0.0
        self._changes = deque(recording.changes)
        # The rewinds are known beforehand, so only the moments that they go to are kept.
        rewinds = (each.what for each in recording.changes if isinstance(each.what, Rewind))
        self._wanted = Counter(rewind.ticks for rewind in rewinds)
        self._kept: dict[int, SceneSnapshot] = {}
        self.timeline = Timeline(recording.start.start())
        self._settle()

    @property
    def running(self) -> RunningScene:
        """It becomes another object when the recording enters another scene."""
        return self.timeline.running

    @property
    def done(self) -> bool:
        return self.ticks == self.recording.ticks

    @property
    def next_tick(self) -> Tick | None:
        return None if self.done else self.recording.tick(self.ticks + 1)[0]

    def step(self) -> Played | None:
        """Play the next tick, and what came before it. None at the end."""
        if self.done:
            return None
        self.timeline.seek(self.timeline.last)
        if self.running.hero.settings is not self._settings:
            self.running.hero.settings = self._settings
        kinds = set()
        while self._changes and self._changes[0].ticks == self.ticks:
            kinds.add(type(self._changes[0].what))
            self._apply(self._changes.popleft())
        self.ticks += 1
        tick, recorded = self.recording.tick(self.ticks)
        try:
            mishap = self.timeline.tick(tick.intent, tick.dt, yaw=tick.yaw, pitch=tick.pitch)
        except ValueError as error:
            raise RecordingError(f"{self.recording.path}, tick {self.ticks}: {error}") from None
        self._seconds += tick.dt
        self._settle()
        cut = mishap is not None or not kinds.isdisjoint((Enter, Rewind, Teleport))
        return Played(tick, mishap, cut, self._compare(recorded))

    def result(self) -> ReplayResult:
        """Of the ticks played so far."""
        return ReplayResult(
            path=self.recording.path,
            made_by=self.recording.made_by,
            ticks=self.ticks,
            seconds=self._seconds,
            cut_off=self.done and self.recording.cut_off,
            first_difference=self.first_difference,
            largest_difference=self._largest_difference,
        )

    def _apply(self, change: Change) -> None:
        try:
            match change.what:
                case Enter() as enter:
                    self.timeline.enter(enter.start())
                    self._settle()
                case Rewind(ticks):
                    self._rewind(ticks)
                case Teleport() | Impulse() | Regroup() as edit:
                    self.timeline.apply(edit)
                case Retune(settings):
                    self.running.hero.settings = settings
        except ValueError as error:
            raise RecordingError(f"{self.recording.path}, line {change.line}: {error}") from None

    def _rewind(self, ticks: int) -> None:
        """Not by seeking, so that a file may go back further than a timeline reaches."""
        self.running.restore(self._kept[ticks])
        self.timeline.enter(self.running)
        self._wanted[ticks] -= 1
        if not self._wanted[ticks]:
            del self._kept[ticks]

    def _settle(self) -> None:
        """Note what later steps will need of this moment."""
        self._settings = self.running.hero.settings
        if self._wanted[self.ticks]:
            self._kept[self.ticks] = self.running.snapshot()

    def _compare(self, recorded: Vec3) -> float:
        replayed = self.running.hero.position
        if replayed == recorded:
            return 0.0
        difference = Difference(self.ticks, math.dist(recorded, replayed), recorded, replayed)
        self.first_difference = self.first_difference or difference
        largest = self._largest_difference
        if largest is None or difference.distance > largest.distance:
            self._largest_difference = difference
        return difference.distance
