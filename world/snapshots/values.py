"""A world's snapshot as a value. It copies the bodies' rows as they are, and no triangles."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from ..body import Body, LastMove
from ..collision.body_tree import SlotRow, fit_leaves
from ..collision.store import TELEPORTS
from ..collision.tables import BodyRow
from ..jit.records import Table
from ..math.transform import Quaternion
from ..math.vec3 import Vec3
from ..registry import FIRST_NAMED_RANK, Registry
from .census import RANK, Census, census_of, slots_of
from .envelope import seal, unseal
from .stored import StoredBody, StoredWorld, restore_stored

_GENERATION = BodyRow.fields["generation"].offset // 8
_BELT = BodyRow.fields["surface_velocity"].offset // 8
_motion_of = attrgetter("_position", "_rotation", "_last_move")


class _Group(NamedTuple):
    """Some bodies, and the state that they were in."""

    bodies: list[Body]
    slots: Table[SlotRow]
    rows: np.ndarray
    motions: list[tuple[Vec3, Quaternion, LastMove | None]]


class _Saved(NamedTuple):
    census: Census
    still: _Group  # Snapshots share this for as long as none of its bodies changes.
    moving: _Group
    goals: dict[Body, tuple[Vec3, Quaternion]]
    moved: tuple[Body, ...]
    counts: tuple[int, int, int]


class WorldSnapshot:
    """Which bodies a world had, where they were and how they moved, for `World.restore`.

    Two are equal if their bytes are.
    """

    __slots__ = ("_content",)

    def __init__(self, content: "_Saved | bytes") -> None:
        self._content = content  # Bytes, once it has been pickled.

    def to_bytes(self) -> bytes:
        """For a file or the network. `World.restore` reads them in this and any later version."""
        content = self._content
        return content if isinstance(content, bytes) else seal(b"W", _stored(content))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WorldSnapshot) and self.to_bytes() == other.to_bytes()

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __deepcopy__(self, memo: Any) -> "WorldSnapshot":
        return self

    def __copy__(self) -> "WorldSnapshot":
        return self

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[bytes]]:
        return WorldSnapshot, (self.to_bytes(),)


def save_world(registry: Registry) -> WorldSnapshot:
    store, census = registry.store, census_of(registry)
    if census.last_still is None or census.last_still[0] != store.still_edits:
        still = [body for body in census.bodies.values() if not body._moving]
        census.last_still = store.still_edits, _group(registry, still, slots_of(still))
    moving = _group(registry, *census.moving)
    counts = store.moves, store.edits, registry.next_rank
    goals, moved = registry.goals.copy(), tuple(registry.moved)
    return WorldSnapshot(_Saved(census, census.last_still[1], moving, goals, moved, counts))


def restore_world(registry: Registry, snapshot: Any) -> None:
    saved = snapshot._content if isinstance(snapshot, WorldSnapshot) else None
    if isinstance(saved, _Saved) and saved.census.registry is registry:
        _restore_saved(registry, saved)
    else:
        data = snapshot if saved is None else snapshot.to_bytes()
        restore_stored(registry, unseal(b"W", data, StoredWorld))


def _group(registry: Registry, bodies: list[Body], slots: Table[SlotRow]) -> _Group:
    rows = registry.store.body_words()[np.frombuffer(slots.memory, np.int64)]
    return _Group(bodies, slots, rows, list(map(_motion_of, bodies)))


def _restore_saved(registry: Registry, saved: _Saved) -> None:
    store, census = registry.store, saved.census
    if registry.census is not census:
        registry.keep_only(census.bodies.values())
        registry.census, census.last_still = census, None
    last = census.last_still
    if last is None or last[0] != store.still_edits or last[1] is not saved.still:
        _put_back(registry, saved.still)
        census.last_still = store.still_edits, saved.still
    _put_back(registry, saved.moving)
    registry.goals.clear()
    registry.goals.update(saved.goals)
    registry.moved = list(saved.moved)
    store.moves, store.edits, registry.next_rank = saved.counts


def _put_back(registry: Registry, group: _Group) -> None:
    store = registry.store
    store.body_words()[np.frombuffer(group.slots.memory, np.int64)] = group.rows
    fit_leaves.run(store.geometry, group.slots)
    for body, motion in zip(group.bodies, group.motions, strict=True):
        body._position, body._rotation, body._last_move = motion


def _stored(saved: _Saved) -> StoredWorld:
    """In the order of the ranks, so that worlds built in different orders give the same bytes."""
    by_rank: dict[int, StoredBody] = {}
    for bodies, _, rows, motions in (saved.still, saved.moving):
        belts = rows[:, _BELT : _BELT + 3].view(np.float64).tolist()
        ranks, counts = rows[:, RANK].tolist(), (rows[:, _GENERATION] & TELEPORTS).tolist()
        for body, motion, belt, rank, teleports in zip(
            bodies, motions, belts, ranks, counts, strict=True
        ):
            by_rank[rank] = StoredBody(
                saved.census.shape_of(body), *motion, body._name,
                rank if rank < FIRST_NAMED_RANK else None, body._layer, body._moving,
                tuple(belt) if any(belt) else None, teleports, saved.goals.get(body),
            )  # fmt: skip
    return StoredWorld(*saved.counts, [by_rank[rank] for rank in sorted(by_rank)])
