"""A world's snapshot as it is stored, and how it is put into any world that has those bodies."""

import math
from typing import Annotated

import msgspec

from ..body import MAX_SURFACE_SPEED, SHORTEST_MOVE, Body
from ..collision.store import TELEPORTS
from ..inputs.checks import MAX_COORDINATE, MAX_DT
from ..math.transform import Quaternion
from ..math.vec3 import ZERO, Vec3
from ..registry import Registry, rank_of_name
from .census import Census, census_of, describe
from .envelope import Count, Stored, damaged

# No NaN passes a pair of bounds.
_Metres = Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
_Speed = Annotated[float, msgspec.Meta(ge=-MAX_SURFACE_SPEED, le=MAX_SURFACE_SPEED)]
_Seconds = Annotated[float, msgspec.Meta(ge=SHORTEST_MOVE, le=MAX_DT)]
_Position = tuple[_Metres, _Metres, _Metres]
_Rotation = tuple[float, float, float, float]


class StoredBody(Stored):
    shape: int
    position: _Position
    rotation: _Rotation
    # From where and in what time. Its velocities follow from that, to the bit.
    last_move: tuple[_Position, _Rotation, _Seconds] | None = None
    name: str | None = None
    rank: Count | None = None  # None where it follows from the name.
    layer: int = 0
    moving: bool = False
    surface_velocity: tuple[_Speed, _Speed, _Speed] | None = None
    teleports: Annotated[int, msgspec.Meta(ge=0, lt=TELEPORTS)] = 0
    goal: tuple[_Position, _Rotation] | None = None  # Of a `move_to` that waits for its step.


class StoredWorld(Stored):
    moves: Count
    edits: Count
    next_rank: Count
    bodies: list[StoredBody]


def restore_stored(registry: Registry, stored: StoredWorld) -> None:
    """Nothing changes until all of it is known to fit."""
    _check(stored)
    store, bodies = registry.store, _match(registry, stored)
    returning = {body for body in bodies if body._store is None}
    if returning or len(bodies) != len(registry.bodies):
        registry.keep_only(sorted(bodies, key=lambda body: store.generation(body._rows.slot)))
    registry.goals.clear()
    for body, each in zip(bodies, stored.bodies, strict=True):
        row, pose = body._row(), (Vec3(*each.position), Quaternion(*each.rotation))
        if each.last_move is not None:
            position, rotation, dt = each.last_move
            body._place(Vec3(*position), Quaternion(*rotation), 0.0)
            body._place(*pose, dt)
        elif body._last_move or body in returning or pose != (body._position, body._rotation):
            body._place(*pose, 0.0)
        # Reading a field is much quicker than writing it.
        if row.surface_velocity != (each.surface_velocity or ZERO):
            row.surface_velocity = Vec3(*each.surface_velocity or ZERO)
        if row.generation & TELEPORTS != each.teleports:
            row.generation = row.generation & ~TELEPORTS | each.teleports
        rank = rank_of_name(each.name or "") if each.rank is None else each.rank
        if row.rank != rank:
            row.rank, registry.census = rank, None
        if each.goal is not None:
            registry.goals[body] = Vec3(*each.goal[0]), Quaternion(*each.goal[1])
        body._edit = min(body._edit, stored.edits)
    registry.moved = [body for body in bodies if body._last_move]
    store.moves, store.edits, registry.next_rank = stored.moves, stored.edits, stored.next_rank
    store.still_edits += 1


def _check(stored: StoredWorld) -> None:
    """What the types cannot say."""
    ranks = [each.rank for each in stored.bodies if each.rank is not None]
    names = [each.name for each in stored.bodies if each.name is not None]
    if ranks != sorted(set(ranks)) or (ranks and ranks[-1] >= stored.next_rank):
        damaged("its bodies are out of order")
    if len(set(names)) != len(names):
        damaged("two bodies have one name")
    for each in stored.bodies:
        if each.name is None and each.rank is None:
            damaged("a body has neither a name nor a rank")
        moves = [move for move in (each.last_move, each.goal) if move]
        if moves and not each.moving:
            damaged("a body moves that cannot")
        for rotation in (each.rotation, *(move[1] for move in moves)):
            if not abs(math.hypot(*rotation) - 1) < 1e-6:
                damaged("a rotation is not of length 1")


def _match(registry: Registry, stored: StoredWorld) -> list[Body]:
    """This world's body for each stored one. Removed ones count, if they can still come back."""
    census = census_of(registry)
    # Of bodies with one name or rank, one that is in the world is tried first.
    known: dict[str | int, list[Body]] = {}
    for body in (*registry.bodies.values(), *reversed(list(registry.removed()))):
        known.setdefault(body._name or registry.store.rank(body._rows.slot), []).append(body)

    def first_fit(each: StoredBody) -> Body | None:
        found = known.get(each.rank or 0 if each.name is None else each.name, ())
        return next((body for body in found if not _difference(census, body, each)), None)

    found = [first_fit(each) for each in stored.bodies]
    # An unnamed body's rank counts the ones removed before it. A world that never had those
    # has other ranks, and its bodies go by their places.
    by_place = any(
        body is None and each.name is None for body, each in zip(found, stored.bodies, strict=True)
    )
    bodies, place = [], -1
    for body, each in zip(found, stored.bodies, strict=True):
        place += each.name is None
        key = place if each.name is None else each.name
        if body is None or (by_place and each.name is None):
            body = census.by_key.get(key)
            if body is None:
                raise ValueError(f"the snapshot has {describe(key)}, which is not in this world")
            if difference := _difference(census, body, each):
                raise ValueError(f"{describe(key)} has another {difference} than in the snapshot")
        bodies.append(body)
    return bodies


def _difference(census: Census, body: Body, stored: StoredBody) -> str:
    if census.shape_of(body) != stored.shape:
        return "shape"
    if body._layer != stored.layer:
        return "layer"
    return "value of moving" if body._moving != stored.moving else ""
