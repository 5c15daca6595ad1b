"""Pause, single ticks, slow motion and rewinding: decides which tick comes next, and when.

A tick comes from one of three places: the timeline's past, a recording, or the player.
"""

from typing import Protocol

from ...controller import Intent
from ...scenes.history.ghost import Ghost
from ...scenes.history.playback import Playback
from ...scenes.history.recording_format import RecordingError
from ...scenes.history.timeline import Timeline
from .clock import MAX_FRAME_TIME, TICK_RATE, TickClock

SPEEDS = (1.0, 0.5, 0.25, 0.1)
# Winding starts slowly, to find a moment, and gains this much speed a second, up to the fastest.
_WINDING_START, _WINDING_GAIN, _MAX_WINDING = 0.5, 2.0, 6.0
_GHOST_SHARE = 0.12  # of each frame's time; a long ghost grows over several
_MIN_DT = 0.001  # seconds. A recording of shorter ones is shown slower than it was made.


class TransportListener(Protocol):
    """Whatever shows the timeline."""

    def take_input(self) -> tuple[Intent, float, float]:
        """The next tick's intent, and the yaw and pitch of the view."""
        ...

    def ticked(self, *, live: bool, new: bool, cut: bool) -> None:
        """Time went on by a tick: the player's if `live`, and one not seen before if `new`.

        With `cut`, the character was put where it is.
        """

    def seeked(self) -> None:
        """Time jumped."""

    def tell(self, news: str) -> None: ...


class Transport:
    def __init__(
        self,
        timeline: Timeline,
        clock: TickClock,
        listener: TransportListener,
        playback: Playback | None = None,
    ) -> None:
        self.timeline = timeline
        self.playback = playback
        self.paused = False
        self.speed = SPEEDS[0]
        self.ghost: Ghost | None = None
        self._clock, self._listener = clock, listener
        self._wound_for = self._ticks_wound = 0.0
        if playback is not None and playback.next_tick is not None:
            clock.dt = max(playback.next_tick.dt, _MIN_DT)

    @property
    def is_live(self) -> bool:
        """Whether the next tick is the player's."""
        return self.playback is None and not self.timeline.rewound

    @property
    def seconds_back(self) -> float:
        timeline = self.timeline
        return timeline.moment(timeline.last).time - timeline.moment().time

    def advance(self, frame_time: float, winding: int = 0) -> None:
        """One frame. `winding` is -1 while rewind is held, and 1 for fast forward."""
        frame_time = min(frame_time, MAX_FRAME_TIME)
        if winding < 0 or (winding > 0 and not self.is_live):
            self._wind(frame_time, winding)
        else:
            self._wound_for = self._ticks_wound = 0.0
        if not self.paused:
            for _ in range(self._clock.advance(frame_time * self.speed)):
                self._next_tick()
                if self.paused:
                    break
        self._update_ghost(_GHOST_SHARE * frame_time)

    def pause(self) -> None:
        self.paused = True
        self._clock.show_last_tick()

    def toggle_pause(self) -> None:
        """In the past, playing shows what happened. Only `take_over` forgets it."""
        if self.paused:
            self._update_ghost(0.0)
            self.paused = False
        else:
            self.pause()

    def next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def tick_forward(self) -> None:
        self._next_tick()
        self.pause()

    def tick_back(self) -> None:
        self.seek(self.timeline.now - 1)

    def seek(self, moment: int) -> None:
        self.pause()
        before = self.timeline.now
        self.timeline.seek(moment)
        if self.timeline.now != before:
            self._listener.seeked()

    def take_over(self) -> None:
        """The player plays on from the tick shown. What came after it is forgotten."""
        self.timeline.take_over()
        self.playback, self.paused = None, False
        self._clock.dt = 1.0 / TICK_RATE

    def _next_tick(self) -> None:
        timeline = self.timeline
        if timeline.rewound:
            timeline.seek(timeline.now + 1)
            self._listener.ticked(live=False, new=False, cut=timeline.moment().jumps_there)
            if self.is_live:  # The player's hands are not on the keys.
                self.pause()
        elif self.playback is None:
            intent, yaw, pitch = self._listener.take_input()
            mishap = timeline.tick(intent, 1.0 / TICK_RATE, yaw=yaw, pitch=pitch)
            self._listener.ticked(live=True, new=True, cut=mishap is not None)
        else:
            self._play_recorded_tick(self.playback)

    def _play_recorded_tick(self, playback: Playback) -> None:
        try:
            played = playback.step()
        except RecordingError as error:
            self.take_over()
            played = None
            self._listener.tell(str(error))
        if played is not None:
            self._clock.dt = max(played.tick.dt, _MIN_DT)
            self._listener.ticked(live=False, new=True, cut=played.cut)
        if played is None or playback.done:
            self.pause()
        if playback.done and self.playback is not None:
            self._listener.tell(str(playback.result()))

    def _wind(self, frame_time: float, direction: int) -> None:
        self.pause()
        self._wound_for += frame_time
        speed = min(_WINDING_START + _WINDING_GAIN * self._wound_for, _MAX_WINDING)
        ticks, self._ticks_wound = divmod(
            self._ticks_wound + speed * frame_time / self._clock.dt, 1
        )
        if direction < 0 or self.timeline.rewound:
            self.seek(self.timeline.now + direction * int(ticks))
        else:
            for _ in range(int(ticks)):
                self._next_tick()

    def _update_ghost(self, seconds: float) -> None:
        """There is a ghost where the settings differ from those that the rest was played with."""
        timeline = self.timeline
        if not timeline.rewound:
            self.ghost = None
        elif self.paused:
            played = (timeline.moment(timeline.now + 1), timeline.moment(timeline.last))
            differs = any(each.settings != timeline.running.hero.settings for each in played)
            self.ghost = timeline.ghost(seconds) if differs else None
        elif self.ghost:  # While the past plays, it keeps its start, to be compared with.
            timeline.grow(self.ghost, seconds)
