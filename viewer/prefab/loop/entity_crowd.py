"""Steps all CharacterEntities as one crowd, and draws each between its last two ticks.

There may be hundreds, so what is done for each on every frame is done by NumPy or by `map`.
"""

from itertools import compress
from operator import attrgetter, ne
from typing import Any

import numpy as np
from panda3d.core import NodePath
from ursina import application, scene

from ....controller import Character, Intent
from ....controller.crowd.open_crowd import OpenCrowd, set_solid
from ....world import Vec3
from ...entities.lead import Lead
from ...entities.obstacles import Obstacles
from .callbacks import report
from .member import Member

_NEGLIGIBLE = 1e-4  # Metres or degrees.
_get_drawn, _get_intent = attrgetter("drawn"), attrgetter("intent")
_get_before_tick, _get_turn_speed = attrgetter("before_tick"), attrgetter("turn_speed")


class EntityCrowd:
    """In each frame: `begin_frame`; for each tick `plan_tick`, `step` and `finish_tick`; `draw`."""

    def __init__(self, obstacles: Obstacles) -> None:
        self.members: dict[int, Member] = {}  # By the `id` of the Entity.
        self._obstacles, self._crowd = obstacles, OpenCrowd(obstacles.world)
        self._leads: dict[int, Lead] = {}
        self._intents: list[Intent] = []
        self._active: list[Member] = []
        # For each active member: its last two places, its ground's last turn, how much of that is
        # yet to be drawn, and the (x, z) that it last tried to go.
        self._earlier, self._later = np.empty((0, 3)), np.empty((0, 3))
        self._last_turn, self._undrawn_turn, self._way = np.empty(0), np.empty(0), np.empty((0, 2))
        self._was_in_motion = False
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
        offsets = self._later - point
        return self._crowd[int(np.einsum("ij,ij->i", offsets, offsets).argmin())]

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
        if not self._active:
            return
        self._way = self._crowd.step_by(self._intents, dt)
        self._earlier, self._later = self._later, self._crowd.visual_positions
        self._last_turn = self._crowd.turns
        self._undrawn_turn += self._last_turn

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
        feet = self._earlier + (self._later - self._earlier) * blend
        self._add_leads(feet, frame_time, blend)
        yaws = self._next_yaws(frame_time, blend)
        for member, entity, (x, y, z), yaw in zip(
            self._active, self._entities, feet.tolist(), yaws, strict=True
        ):
            if entity.parent is scene:
                entity.setPos(x, y, z)
            else:
                entity.setPos(scene, x, y, z)
            if yaw is not None:
                entity.setH(-yaw)
            member.drawn = entity.getPos()
        for entity in filter(None, self._hooked):
            entity._after_draw(frame_time, blend)

    def _activate(self, active: list[Member]) -> None:
        """Those who stay keep their rows, so that they are drawn on without a hitch."""
        old_rows = {member: row for row, member in enumerate(self._active)}
        rows = [old_rows.get(member, -1) for member in active]

        def rearranged(array: np.ndarray, fill: float) -> np.ndarray:
            return np.concatenate((array, np.full((1, *array.shape[1:]), fill)))[rows]

        self._earlier, self._later = (rearranged(a, np.nan) for a in (self._earlier, self._later))
        self._last_turn, self._undrawn_turn, self._way = (
            rearranged(each, 0.0) for each in (self._last_turn, self._undrawn_turn, self._way)
        )
        self._leads = {row: self._leads[old] for row, old in enumerate(rows) if old in self._leads}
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
        places = self._crowd.visual_positions
        jumped = (places != self._later).any(axis=1)
        if not jumped.any():
            return
        self._earlier, self._later = np.where(jumped[:, None], places, self._earlier), places
        self._last_turn[jumped] = self._undrawn_turn[jumped] = 0.0
        for row in np.flatnonzero(jumped).tolist():
            self._leads.pop(row, None)
            self._entities[row]._after_teleport()

    def _add_leads(self, feet: np.ndarray, frame_time: float, blend: float) -> None:
        obstacles, leads = self._obstacles, self._leads
        riders = (
            {*self._crowd.carried_by(obstacles.drawn_poses())} if obstacles.in_motion else set()
        )
        for row in riders - leads.keys():
            leads[row] = Lead(self._crowd[row], obstacles, eases_in=self._was_in_motion)
        self._was_in_motion = obstacles.in_motion
        for row, lead in [*leads.items()]:
            offset = lead.next(frame_time, blend)
            feet[row] += offset
            if row not in riders and offset.length() < _NEGLIGIBLE:
                del leads[row]

    def _next_yaws(self, frame_time: float, blend: float) -> list[float | None]:
        """Each turns with its ground, and toward its way. None leaves a rotation as it is."""
        yaws = -np.fromiter(map(NodePath.getH, self._entities), np.float64)
        speeds = np.array([*map(_get_turn_speed, self._active)], np.float64)  # None is NaN.
        undrawn, self._undrawn_turn = self._undrawn_turn, self._last_turn * (1.0 - blend)
        turns = undrawn - self._undrawn_turn
        gaps = (np.degrees(np.arctan2(*self._way.T)) - yaws - turns + 180) % 360 - 180
        most = speeds * frame_time
        turns += np.clip(gaps * self._way.any(axis=1), -most, most)
        return np.where(np.abs(turns) > _NEGLIGIBLE, yaws + turns, None).tolist()  # pyright: ignore
