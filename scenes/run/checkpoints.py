"""Remembers which of a scene's checkpoints the character has touched."""

from collections.abc import Iterable

from ...controller import Character, EventKind
from ...world import Body, World
from ...world.collision.casts import Capsule
from ...world.math.pose import Pose, rotated, yaw_of
from ...world.math.vec3 import DOWN, FORWARD, Vec3
from ...world.unchecked import sweep
from ..survey.spawn import Spawn

_PROBE_RADIUS = 0.01  # metres


class Checkpoints:
    """Each is a trigger. This is all that a game needs for them: watch for `entered`."""

    def __init__(self, bodies: Iterable[Body]) -> None:
        self._bodies = frozenset(bodies)
        self.reached: tuple[Body, ...] = ()  # The one that was touched last is at the end.

    def tick(self, hero: Character) -> None:
        for event in hero.events if self._bodies else ():
            if event.kind == EventKind.ENTERED and (body := event.body) in self._bodies:
                self.reached = (*(each for each in self.reached if each is not body), body)

    def latest(self, world: World, mask: int) -> Spawn | None:
        """On the floor under its middle, if that is within the trigger, and facing its +Z."""
        if not self.reached:
            return None
        body = self.reached[-1]
        corners = body.triangles.reshape(-1, 3)
        low, high = corners.min(axis=0), corners.max(axis=0)
        middle = Pose(body.position, body.rotation).to_world(Vec3(*((low + high) / 2).tolist()))
        down, depth = rotated(body.rotation, DOWN), float(high[1] - low[1]) / 2
        floor = sweep(world, Capsule(middle, middle, _PROBE_RADIUS), down, depth, mask)
        feet = middle + down * (depth if floor is None else floor.distance)
        return Spawn(feet, round(yaw_of(rotated(body.rotation, FORWARD)), 9))
