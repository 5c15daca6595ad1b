"""Turns frames of any length into ticks of one length."""

from ...world import Vec3

TICK_RATE = 60.0
# Seconds. Time beyond this in one frame is dropped, so a stall pauses the game.
MAX_FRAME_TIME = 0.2
# Of a tick. Keeps rounding from running 0 and 2 ticks by turns when frames last exactly one tick.
_ROUNDING = 1e-9


class TickClock:
    """Says how many ticks a frame owes, and where the frame falls between the last two."""

    def __init__(self) -> None:
        self.dt = 1.0 / TICK_RATE
        self._ticks_owed = 0.0

    def advance(self, frame_time: float) -> int:
        """Let a frame's seconds pass, and return the number of ticks to run."""
        self._ticks_owed += min(max(frame_time, 0.0), MAX_FRAME_TIME) / self.dt
        ticks = int(self._ticks_owed + _ROUNDING)
        self._ticks_owed = max(self._ticks_owed - ticks, 0.0)
        return ticks

    def show_last_tick(self) -> None:
        """Move the instant to draw up to the last tick, for a pause. The next is then due."""
        self._ticks_owed = 1.0

    @property
    def blend(self) -> float:
        """The instant to draw: 0 is the tick before last, and 1 the last."""
        return self._ticks_owed


def lerp(start: Vec3, end: Vec3, blend: float) -> Vec3:
    """Runs on every frame, so it makes one Vec3 where the operators would make three."""
    (x, y, z), (end_x, end_y, end_z) = start, end
    return Vec3(x + (end_x - x) * blend, y + (end_y - y) * blend, z + (end_z - z) * blend)
