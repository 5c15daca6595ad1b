"""A World that holds a body for each of a game's colliders, and keeps up with them."""

from typing import Any

from ...world import Body
from .collider_bodies import ColliderBodies
from .obstacles import Obstacle, Obstacles


class SceneBodies(Obstacles):
    """Call `follow` once a frame and `step` once a tick."""

    def __init__(self) -> None:
        super().__init__()
        self._colliders = ColliderBodies(self)

    def follow(self, frame_time: float) -> None:
        """Take in all that the game has changed since the last frame."""
        self.advance(frame_time, self._changed())
        self.raise_mistakes()

    def catch_up(self) -> None:
        """Between frames, take in all that the game has changed but for moves."""
        self.add_new(self._changed())
        self.raise_mistakes()

    def body_of(self, entity: Any) -> Body | None:
        self._colliders.ask_next(entity)
        self.catch_up()
        return self._colliders.body_of(entity)

    def clear(self) -> None:
        """Let go of every Entity."""
        self._colliders.clear()

    def _changed(self) -> list[Obstacle]:
        return self._colliders.changed(self.audience.take_changes())
