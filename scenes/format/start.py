"""Where a scene starts: where its file says, at a level's spawn node, or somewhere roomy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from ...controller import Settings
from ...world import Vec3, World
from ...world.math.vec3 import UP, ZERO
from ..survey.clearance import fits
from ..survey.spawn import NO_ROOM, Spawn, above, find_spawn
from .scene import Solid
from .schema import Invalid, Number, Schema, Vector
from .source import Source

_SHORT_DROP = 0.5  # metres
SLACK = 0.05  # metres: a capsule this far into a floor is out again at once


class SpawnTable(Schema):
    position: Vector | None = None
    yaw: Number | None = None


def find_start(
    table: SpawnTable,
    solids: Sequence[Solid],
    source: Source,
    earlier: Spawn | None,
    progress: Callable[[float], object],
) -> tuple[Spawn, tuple[str, ...]]:
    """The spawn, and any warning about it."""
    spawn, warnings = Spawn(table.position, 0.0) if table.position else _spawn_node(solids), ()
    if spawn is None:
        with _trial_world(solids, source) as world:
            progress(0.5)
            spawn, warnings = _search(world, source, solids, earlier)
    return Spawn(spawn.position, spawn.yaw if table.yaw is None else table.yaw), warnings


def ground_below(world: World, feet: Vec3, within: float) -> bool:
    return world.raycast(feet + UP * SLACK, -UP, within + SLACK) is not None


def _spawn_node(solids: Sequence[Solid]) -> Spawn | None:
    for solid in solids:
        if solid.shape.level is not None and (node := solid.shape.level.spawn) is not None:
            return node.placed(solid.pose_at(0.0))
    return None


@contextmanager
def _trial_world(solids: Sequence[Solid], source: Source) -> Iterator[World]:
    world = World()
    for solid in solids:
        solid.add_to(world, source)
    yield world
    # Bodies and their world hold each other, which would keep a large level's memory for a while.
    for body in world.bodies:
        world.remove(body)


def _search(
    world: World, source: Source, solids: Sequence[Solid], earlier: Spawn | None
) -> tuple[Spawn, tuple[str, ...]]:
    # The origin means something in a scene written by hand, but not in an exported level.
    by_hand = all(solid.shape.level is None for solid in solids)
    for known in (Spawn(ZERO, 0.0) if by_hand else None, earlier):
        if known is not None and _can_stand(world, known.position):
            return known, ()
    if (found := find_spawn(world)) is not None:
        return found, ()
    corners = np.concatenate(
        [
            solid.pose_at(0.0).apply(body.triangles).reshape(-1, 3)
            for solid, body in zip(solids, world.bodies, strict=True)
        ]
    )
    if not len(corners):
        raise Invalid("there is nothing to stand on, since no face has any area")
    low, high = Vec3(*corners.min(axis=0).tolist()), Vec3(*corners.max(axis=0).tolist())
    return above(low, high), (f"{source.path}: {NO_ROOM}",)


def _can_stand(world: World, feet: Vec3) -> bool:
    return fits(world, feet, Settings(), SLACK) and ground_below(world, feet, _SHORT_DROP)
