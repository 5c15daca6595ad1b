"""A world's snapshot as a value. It copies the bodies' rows as they are, and no triangles."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..body import Body
from ..math.transform import Quaternion
from ..math.vec3 import Vec3
from ..registry import Registry
from .census import Census, census_of
from .envelope import SealedValue, seal, unseal
from .group import Group, still_group
from .stored import StoredWorld, restore_stored


class _Saved(NamedTuple):
    census: Census
    still: Group  # Snapshots share this for as long as none of its bodies changes.
    moving: Group
    goals: dict[Body, tuple[Vec3, Quaternion]]
    under_way: Sequence[Body]
    counts: tuple[int, int, int]


class WorldSnapshot(SealedValue[_Saved]):
    """Which bodies a world had, where they were and how they moved, for `World.restore`."""

    __slots__ = ()

    def _seal(self, saved: _Saved) -> bytes:
        return seal(b"W", _stored(saved))


def save_world(registry: Registry) -> WorldSnapshot:
    store, census = registry.store, census_of(registry)
    groups = still_group(census), Group(census.moving)
    counts = store.moves, store.edits, registry.next_rank
    return WorldSnapshot(_Saved(census, *groups, dict(registry.goals), registry.under_way, counts))


def restore_world(registry: Registry, snapshot: Any) -> None:
    saved = snapshot._content if isinstance(snapshot, WorldSnapshot) else None
    if isinstance(saved, _Saved) and saved.census.registry is registry:
        _restore_saved(registry, saved)
    else:
        data = snapshot if saved is None else snapshot.to_bytes()
        restore_stored(registry, unseal(b"W", data, StoredWorld))


def _restore_saved(registry: Registry, saved: _Saved) -> None:
    store, census = registry.store, saved.census
    if registry.census is not census:
        registry.keep_only(census.bodies.values())
        registry.keep_only_characters(census.characters)
        registry.census, census.last_still = census, None
    if census.last_still != (store.still_edits, saved.still):
        saved.still.put_back()
        census.last_still = store.still_edits, saved.still
    saved.moving.put_back()
    registry.goals.clear()
    registry.goals.update(saved.goals)
    registry.under_way = saved.under_way
    store.moves, store.edits, registry.next_rank = saved.counts


def _stored(saved: _Saved) -> StoredWorld:
    still, moving, goals = saved.still, saved.moving, saved.goals
    waiting: Any = {at: goals[body] for at, body in enumerate(moving.roll.bodies) if body in goals}
    return StoredWorld(
        *saved.counts, still.roll.stored, moving.roll.stored, still.fields, moving.fields, waiting
    )
