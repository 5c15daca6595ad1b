"""Moves many bodies along their motions in one compiled call. It is not public."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .body import SHORTEST_MOVE, Body, checked_pose
from .collision.body_tree import move_body
from .collision.tables import Geometry
from .jit.compiling import entry
from .jit.records import Record, Table
from .math.pose import Pose
from .math.transform import IDENTITY
from .motion import MotionTables, pose_at
from .world import World


class Script(NamedTuple):
    body: Body
    motion: int  # Its row in the tables.
    rest: Pose  # Before the motion is applied.


class ScriptRow(Record):
    slot: int
    motion: int
    rest: Pose


class ScriptedBodies:
    def __init__(self, world: World, tables: MotionTables, scripts: Sequence[Script]) -> None:
        self._world, self._registry = world, world._registry
        self._tables, self._scripts = tables, scripts
        self._bodies = tuple(script.body for script in scripts)
        self._rows = Table.of(ScriptRow, len(scripts))
        for index, (body, motion, rest) in enumerate(scripts):
            row = self._rows[index]
            row.slot, row.motion = body._rows.slot, motion
            row.rest = checked_pose(None, rest.rotation, rest.position, IDENTITY)  # As when added.
        self._seen_edits = world._store.edits

    def only(self, indices: Iterable[int]) -> "ScriptedBodies":
        """A part of them. While it steps, the rest stand still."""
        return ScriptedBodies(self._world, self._tables, [self._scripts[each] for each in indices])

    def step(self, time: float, dt: float) -> None:
        """As `move_to` for each of the bodies, to its pose at `time`, and then `World.step`."""
        if not self._bodies:
            return self._world.step(dt)
        registry, store, dt = self._registry, self._registry.store, max(dt, SHORTEST_MOVE)
        has_moved = False
        if (
            registry.goals
            or registry.under_way is not self._bodies
            or store.edits != self._seen_edits
        ):
            has_moved = self._step_the_others(dt)
        has_moved |= _follow.run(store.geometry, self._tables, self._rows, time, dt)
        store.moves += has_moved

    def _step_the_others(self, dt: float) -> bool:
        """Those that were given a `move_to` for this step or the last. Most steps have none."""
        registry = self._registry
        for body in self._bodies:
            body._home()  # It raises if the body has been removed.
            registry.goals.pop(body, None)
        ours = set(self._bodies)
        registry.under_way = [body for body in registry.under_way if body not in ours]
        has_moved = registry.move_to_goals(dt)
        registry.under_way = (
            [*registry.under_way, *self._bodies] if registry.under_way else self._bodies
        )
        self._seen_edits = registry.store.edits
        return has_moved


@entry
def _follow(
    geometry: Geometry, tables: MotionTables, rows: Table[ScriptRow], time: float, dt: float
) -> bool:
    has_moved = False
    for index in range(len(rows)):
        row = rows[index]
        pose = pose_at(tables, row.motion, row.rest, time)
        has_moved |= move_body(geometry, row.slot, pose.position, pose.rotation, dt)
    return has_moved
