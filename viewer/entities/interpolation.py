"""Spreads what an Entity moves in a frame over the ticks, of which a frame holds none or many."""

import math
from itertools import accumulate
from typing import Any

from ...world import Body, Vec3
from ...world.math.pose import Pose, yaw_of
from ...world.math.vec3 import FORWARD, ZERO

# A move beyond this allowance plus this speed is a teleport, unless it was going that fast already.
_MAX_STRIDE, _MAX_SPEED = 0.5, 30.0  # Metres, and metres a second.
_MAX_SWING, _MAX_SPIN = math.radians(20), math.radians(720)  # The same for turning.
_MAX_ANIMATION_STEP = 0.1  # Seconds.
_ARRIVED = 1 - 1e-6  # Of the way. Sums of ticks and of frames round differently.
_ANIMATORS = tuple(
    f"{space}{name}_animator"
    for space in ("", "world_")
    for name in ("position", "x", "y", "z", "rotation", "rotation_x", "rotation_y", "rotation_z")
)


class Interpolator:
    """Moves a body, a tick at a time, to where its Entity is."""

    def __init__(self, body: Body, now: float) -> None:
        self._body = body
        self._earlier = self._later = self.goal = Pose(body.position, body.rotation)
        self._last_goal = self.goal
        self._seen = self._due = now
        self._velocity, self._spin = ZERO, 0.0

    def aim(self, goal: Pose, now: float, frame_time: float) -> None:
        """The Entity is at `goal` now."""
        span = max(now - self._seen, frame_time, 1e-9)
        stride, swing = goal.position - self.goal.position, goal.angle_to(self.goal)
        allowed = _MAX_STRIDE + _MAX_SPEED * span
        leapt = math.hypot(*stride) > allowed and math.dist(stride, self._velocity * span) > allowed
        self._last_goal = self.goal
        if leapt or swing > _MAX_SWING + (self._spin + _MAX_SPIN) * span:
            self._body.teleport(*goal)
            self._earlier = self._later = self._last_goal = goal
        self._velocity, self._spin = stride / span, swing / span
        self.goal, self._seen = goal, now
        self._due = now + _until_next_step(self._body.user_data)

    def step(self, tick_start: float, dt: float) -> None:
        self._earlier, left = self._later, self._due - tick_start
        if self._later == self.goal:
            return
        self._later = (
            self.goal if dt >= left * _ARRIVED else self._later.toward(self.goal, dt / left)
        )
        position, rotation = self._later
        self._body.move_to(position, None if rotation is self._earlier.rotation else rotation)

    def has_stopped(self, now: float) -> bool:
        return self._seen < now and self._earlier == self._later == self.goal

    def motion(self, point: Vec3, now: float) -> tuple[Vec3, float] | None:
        """How far the Entity has taken a point in this frame, and by what yaw."""
        if self._seen < now:
            return None
        old, new = self._last_goal, self.goal
        if old.rotation == new.rotation:
            return new.position - old.position, 0.0
        moved, ahead = (new.to_world(old.to_local(each)) for each in (point, point + FORWARD))
        return moved - point, yaw_of(ahead - moved)

    def lead(self, point: Vec3, blend: float) -> Vec3:
        """How far the Entity, as it is drawn, is ahead of a point that rides the body."""
        local = self._later.to_local(point)
        earlier = self._earlier.to_world(local)
        return self.goal.to_world(local) - (earlier + (point - earlier) * blend)


def _until_next_step(entity: Any) -> float:
    """`animate` moves in 60 steps a second, so a frame sees none, one or two of them.

    A body that arrives just as the next step is due moves at the animation's true speed.
    """
    while hasattr(entity, "animations"):
        for name in _ANIMATORS if entity.animations else ():
            sequence = getattr(entity, name, None)
            if sequence is None or not sequence.started or sequence.paused or sequence.finished:
                continue
            waits = [wait for wait in sequence.args if not callable(wait)]
            if sequence.t >= waits[0]:  # Before that it only waits out its delay.
                due = next((time for time in accumulate(waits) if time > sequence.t), sequence.t)
                return min(due - sequence.t, _MAX_ANIMATION_STEP)
        entity = entity.parent
    return 0.0
