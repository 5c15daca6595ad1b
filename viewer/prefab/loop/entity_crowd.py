"""Steps all CharacterEntities as one crowd.

There may be hundreds, so what is done for each on every frame is done by NumPy or by `map`.
"""

from itertools import compress
from operator import attrgetter, ne
from typing import Any

import numpy as np
from panda3d.core import NodePath
from ursina import application

from ....controller import Character, Intent
from ....controller.crowd.open_crowd import OpenCrowd, set_solid
from ....world import Vec3
from ...entities.obstacles import Obstacles
from .callbacks import report
from .member import Member
from .tracks import Tracks

_get_drawn, _get_intent = attrgetter("drawn"), attrgetter("intent")
_get_before_tick = attrgetter("before_tick")


class EntityCrowd:
    """In each frame: `begin_frame`; for each tick `plan_tick`, `step` and `finish_tick`; `draw`."""

    def __init__(self, obstacles: Obstacles) -> None:
        self.members: dict[int, Member] = {}  # By the `id` of the Entity.
        self._crowd = OpenCrowd(obstacles.world)
        self._tracks = Tracks(self._crowd, obstacles)
        self._intents: list[Intent] = []
        self._active: list[Member] = []
        self._activate([])

    def add(self, member: Member) -> None:
        """It steps from the next frame on."""
        self.members[id(member.entity)] = member
        member.show(not member.entity.isStashed())

    def remove(self, member: Member) -> None:
        del self.members[id(member.entity)]
        self._has_losses = True
        set_solid(member.character, False)

    def runs_while_paused(self) -> bool:
        return any(member.entity.ignore_paused for member in self.members.values())

    def nearest(self, point: Vec3) -> Character | None:
        if not self._active:
            return None
        offsets = self._tracks.feet - point
        return self._crowd[int(np.einsum("ij,ij->i", offsets, offsets).argmin())]

    def pushers(self) -> list[Character]:
        return self._crowd.with_pushes() if self._active else []

    def begin_frame(self) -> None:
        """One that is disabled has no body. One that is paused or ignored only stands still."""
        active, is_paused = [], application.paused
        for member in self.members.values():
            entity = member.entity
            if entity.isStashed() == member.is_shown:
                member.show(not member.is_shown)
            if member.is_shown and not entity.ignore and (not is_paused or entity.ignore_paused):
                active.append(member)
        if active != self._active:
            self._activate(active)

    def plan_tick(self, dt: float) -> None:
        self._drop_the_destroyed()
        if not self._active:
            return
        plans = {}
        for member, hook in zip(self._active, map(_get_before_tick, self._entities), strict=True):
            is_plain = getattr(hook, "__func__", None) is member.plain_before_tick
            if (member.has_hooks or not is_plain) and member.entity:
                plans[member] = member.entity._plan_tick(dt)
        self._take_changes()
        self._intents = [*map(plans.get, self._active, map(_get_intent, self._active))]

    def step(self, dt: float) -> None:
        if self._active:
            self._tracks.add_tick(self._crowd.step_by(self._intents, dt))

    def finish_tick(self, dt: float) -> None:
        if not self._active:
            return
        news = [(self._entity_of[each], each.events) for each in self._crowd.with_events()]
        for entity in filter(None, self._hooked):
            entity._after_tick(dt)
        for entity, events in news:
            report(entity, events)

    def draw(self, frame_time: float, blend: float) -> None:
        self._take_changes()
        if not self._active:
            return
        self._tracks.draw(self._active, frame_time, blend)
        for entity in filter(None, self._hooked):
            entity._after_draw(frame_time, blend)

    def _activate(self, active: list[Member]) -> None:
        old_rows = {member: row for row, member in enumerate(self._active)}
        self._tracks.rearrange([old_rows.get(member, -1) for member in active])
        self._active, self._has_losses = active, False
        self._entities: list[Any] = [member.entity for member in active]
        self._entity_of = {member.character: member.entity for member in active}
        self._hooked: list[Any] = [member.entity for member in active if member.has_hooks]
        self._crowd.set_members([member.character for member in active])
        self._take_changes()

    def _drop_the_destroyed(self) -> None:
        if self._has_losses:
            self._activate([each for each in self._active if id(each.entity) in self.members])

    def _take_changes(self) -> None:
        """Follow where the game has put the Entities or their characters."""
        self._drop_the_destroyed()
        if not self._active:
            return
        moved = map(ne, map(NodePath.getPos, self._entities), map(_get_drawn, self._active))
        for member in compress(self._active, moved):
            member.take_move()
        for entity in filter(None, [self._entities[row] for row in self._tracks.cut_teleports()]):
            entity._after_teleport()
