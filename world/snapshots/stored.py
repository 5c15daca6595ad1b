"""A world's snapshot as it is stored, and how it is put into any world that has those bodies."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from ..body import Body
from ..inputs.checks import MAX_COORDINATE
from ..math.transform import Quaternion
from ..math.vec3 import Vec3
from ..registry import Registry, rank_of_name
from .census import Census, Roll, StoredRoll, census_of, describe
from .envelope import Count, Stored, damaged
from .group import apply_states, check_rotations, prepare_bodies, read_states, still_group

_Metres = Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]  # And not NaN.
_Pose = tuple[tuple[_Metres, _Metres, _Metres], tuple[_Metres, _Metres, _Metres, _Metres]]


class StoredWorld(Stored):
    moves: Count
    edits: Count
    next_rank: Count
    still: StoredRoll
    moving: StoredRoll
    still_fields: dict[str, bytes]
    moving_fields: dict[str, bytes]
    goals: dict[Count, _Pose]  # Each `move_to` that waits for its step, by the place in `moving`.


class _Wanted(NamedTuple):
    name: str | None
    rank: int | None
    shape: int
    layer: int
    moving: bool


def restore_stored(registry: Registry, stored: StoredWorld) -> None:
    """Nothing changes until all of it is known to fit. What is as it was costs next to nothing."""
    store, census = registry.store, census_of(registry)
    still, moving = census.still, census.moving
    has_same_bodies = (still.stored, moving.stored) == (stored.still, stored.moving)
    still_states = None
    if not has_same_bodies or stored.still_fields != still_group(census).fields:
        still_states = read_states(stored.still_fields, len(stored.still.names), moving=False)
    moving_states = read_states(stored.moving_fields, len(stored.moving.names), moving=True)
    if stored.goals:
        check_rotations(np.array([rotation for _, rotation in stored.goals.values()]))
        if max(stored.goals) >= len(moving_states):
            damaged("it sends a body somewhere that it does not list")
    if has_same_bodies:
        _check_next_rank(stored, max(still.highest_rank, moving.highest_rank))
        wanted, still_bodies, moving_bodies = [], still.bodies, moving.bodies
    else:
        wanted, split = _wanted(stored), len(stored.still.names)
        bodies = _match(census, wanted)
        still_bodies, moving_bodies = bodies[:split], bodies[split:]
    if still_states is not None:
        prepare_bodies(store, still_bodies, still_states)
    prepare_bodies(store, moving_bodies, moving_states)

    if not has_same_bodies:
        still, moving = _take_bodies(registry, wanted, still_bodies, moving_bodies)
    if still_states is not None:
        apply_states(still, still_states)
        store.still_edits += 1
    registry.under_way = apply_states(moving, moving_states)
    registry.goals.clear()
    for place, (position, rotation) in stored.goals.items():
        registry.goals[moving.bodies[place]] = Vec3(*position), Quaternion(*rotation)
    store.moves, store.edits, registry.next_rank = stored.moves, stored.edits, stored.next_rank
    census = census_of(registry)
    for slot in census.bodies if census.latest_edit > stored.edits else ():
        census.backdate(slot, stored.edits)
    census.latest_edit = min(census.latest_edit, stored.edits)


def _check_next_rank(stored: StoredWorld, highest: int) -> None:
    if highest >= stored.next_rank:
        damaged("the next body would get a rank that is taken")


def _take_bodies(
    registry: Registry, wanted: list[_Wanted], still: list[Body], moving: list[Body]
) -> tuple[Roll, Roll]:
    """Have these bodies and no others, with their stored ranks."""
    store, bodies = registry.store, still + moving
    ranks = [rank_of_name(each.name or "") if each.rank is None else each.rank for each in wanted]
    registry.keep_only(sorted(bodies, key=lambda body: store.generation(body._rows.slot)))
    for body, rank in zip(bodies, ranks, strict=True):
        body._row().rank = rank
    registry.census, split = None, len(still)
    return Roll(store, still, ranks[:split]), Roll(store, moving, ranks[split:])


def _wanted(stored: StoredWorld) -> list[_Wanted]:
    wanted: list[_Wanted] = []
    for roll, moving in ((stored.still, False), (stored.moving, True)):
        lists = roll.names, roll.ranks, roll.shapes, roll.layers
        if len(set(map(len, lists))) > 1:
            damaged("its lists of bodies differ in length")
        wanted += (_Wanted(*each, moving) for each in zip(*lists, strict=True))
    ranks = [each.rank for each in wanted if each.rank is not None]
    names = [each.name for each in wanted if each.name is not None]
    if len(set(ranks)) != len(ranks) or len(set(names)) != len(names):
        damaged("two bodies have one name or one rank")
    if any(each.name is None and each.rank is None for each in wanted):
        damaged("a body has neither a name nor a rank")
    _check_next_rank(stored, max(ranks, default=-1))
    return wanted


def _match(census: Census, wanted: list[_Wanted]) -> list[Body]:
    """This world's body for each stored one. Removed ones count, if they can still come back."""
    registry = census.registry
    # Of bodies with one name or rank, one that is in the world is tried first.
    known: dict[str | int | None, list[Body]] = {}
    for body in (*registry.bodies.values(), *reversed(list(registry.removed()))):
        known.setdefault(body._name or registry.store.rank(body._rows.slot), []).append(body)
    found: dict[_Wanted, Body | None] = {}
    for each in wanted:
        alike = known.get(each.rank if each.name is None else each.name, ())
        found[each] = next((body for body in alike if not _difference(census, body, each)), None)

    # An unnamed body's rank counts the ones removed before it. A world that never had those
    # has other ranks, and its bodies go by their places.
    unnamed = sorted((each for each in wanted if each.name is None), key=lambda e: e.rank or 0)
    places = {each: place for place, each in enumerate(unnamed)}
    if not all(found[each] for each in unnamed):
        found |= dict.fromkeys(unnamed)
    return [
        found[each] or _body_at(census, places.get(each, each.name or ""), each) for each in wanted
    ]


def _body_at(census: Census, key: str | int, wanted: _Wanted) -> Body:
    body = census.by_key.get(key)
    if body is None:
        raise ValueError(f"the snapshot has {describe(key)}, which is not in this world")
    if difference := _difference(census, body, wanted):
        raise ValueError(f"{describe(key)} has another {difference} than in the snapshot")
    return body


def _difference(census: Census, body: Body, wanted: _Wanted) -> str:
    if census.shape_of(body) != wanted.shape:
        return "shape"
    if body._layer != wanted.layer:
        return "layer"
    return "value of moving" if body._moving != wanted.moving else ""
