"""A World that holds a body for each of a game's colliders and rigid bodies, and keeps up."""

from typing import Any

from ...world import Body
from .bullet.deflection import deflect
from .bullet.forces import Forces
from .bullet.rigid_bodies import RigidBodies
from .collider_bodies import ColliderBodies
from .obstacles import Obstacle, Obstacles


class SceneBodies(Obstacles):
    """In each frame: `follow`; for each tick `step` and `forces.add_tick`; `act_on_loose`."""

    def __init__(self) -> None:
        super().__init__()
        self._colliders = ColliderBodies(self)
        self.rigid, self.forces = RigidBodies(self), Forces()

    def follow(self, frame_time: float) -> None:
        """Take in all that the game has changed since the last frame."""
        self.advance(frame_time, self._changed())
        self.rigid.note_loose()
        self.raise_mistakes()

    def catch_up(self) -> None:
        """Between frames, take in all that the game has changed but for moves."""
        self.add_new(self._changed())
        self.rigid.note_loose()
        self.raise_mistakes()

    def act_on_loose(self, frame_time: float) -> None:
        """Tell Bullet what the characters have done in this frame."""
        loose = self.rigid.loose
        self.forces.apply(loose, frame_time)
        for body, pose in self.drawn_poses().items() if loose else ():
            if body in loose and (hero := self.audience.nearest(pose.position)):
                deflect(loose[body], body, pose, hero, frame_time)

    def body_of(self, entity: Any) -> Body | None:
        self._colliders.ask_next(entity)
        self.rigid.search.suggest(entity)
        self.catch_up()
        rigid = self.rigid.find(entity)
        return (rigid and rigid.body) or self._colliders.body_of(entity)

    def clear(self) -> None:
        """Let go of every Entity."""
        self.forces.close()
        self.rigid.clear()
        self._colliders.clear()

    def _changed(self) -> list[Obstacle]:
        rigid = self.rigid.changed(self.audience.has_changed)
        return rigid + self._colliders.changed(self.audience.take_changes())
