"""The bodies that a world had at one moment, and how another world knows the same bodies."""

import math
from functools import cached_property
from typing import Annotated, Any

import msgspec
import numpy as np

from ..body import Body
from ..collision.body_tree import SlotRow
from ..collision.store import NO_BODY, TELEPORTS, Store
from ..collision.tables import BodyRow
from ..jit.records import Table
from ..registry import FIRST_NAMED_RANK, Registry, lasting_key
from .envelope import Count, Stored

RANK = BodyRow.fields["rank"].offset // 8


class BodyLabel(Stored):
    """A body in a character's stored snapshot."""

    key: str | Annotated[int, msgspec.Meta(ge=0)]  # Its name, or its place among the unnamed.
    shape: int
    is_character: bool = False  # Then the key is its place among the solid characters.
    is_removed: bool = False  # Then the key is its name or its rank, and the shape is 0.


class StoredRoll(Stored):
    """Who some bodies are. Each list has an entry for each of them."""

    names: list[str | None]
    ranks: list[Count | None]  # None where it follows from the name.
    shapes: list[int]
    layers: list[int]


class Roll:
    """Some bodies in the order of their ranks, which is the same however a world was built."""

    def __init__(self, store: Store, bodies: list[Body], ranks: list[int]) -> None:
        self.store, self.bodies, self._ranks = store, bodies, ranks
        self.table = Table.of(SlotRow, len(bodies))
        self.slots = np.frombuffer(self.table.memory, np.int64)
        self.slots[:] = [body._rows.slot for body in bodies]
        self.highest_rank = max((rank for rank in ranks if rank < FIRST_NAMED_RANK), default=-1)

    @cached_property
    def stored(self) -> StoredRoll:
        return StoredRoll(
            [body._name for body in self.bodies],
            [rank if rank < FIRST_NAMED_RANK else None for rank in self._ranks],
            [_shape_of(self.store, body) for body in self.bodies],
            [body._layer for body in self.bodies],
        )


class Census:
    """Snapshots share one for as long as no body is added or removed."""

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.bodies, self.characters = registry.bodies.copy(), registry.characters.copy()
        self._slots = np.fromiter(self.bodies, np.intp, len(self.bodies))
        self._ranks = registry.store.body_words()[self._slots, RANK]
        self.last_still: tuple[int, Any] | None = None  # With `Store.still_edits` as it was then.

    @cached_property
    def still(self) -> Roll:
        return self._roll(moving=False)

    @cached_property
    def moving(self) -> Roll:
        return self._roll(moving=True)

    @cached_property
    def latest_edit(self) -> int:
        return max((body._edit for body in self.bodies.values()), default=0)

    @cached_property
    def _rank_of(self) -> dict[int, int]:
        return dict(zip(self._slots.tolist(), self._ranks.tolist(), strict=True))

    @cached_property
    def keys(self) -> dict[Body, str | int]:
        ranked = [self.bodies[slot] for slot in self.by_rank(set(self.bodies))]
        unnamed = (body for body in ranked if body.name is None)
        named = {body: body.name for body in ranked if body.name is not None}
        return {body: place for place, body in enumerate(unnamed)} | named

    @cached_property
    def by_key(self) -> dict[str | int, Body]:
        return {key: body for body, key in self.keys.items()}

    @cached_property
    def slot_by_serial(self) -> dict[int, int]:
        return {body._serial: slot for slot, body in (self.bodies | self.characters).items()}

    @cached_property
    def _character_slots(self) -> list[int]:
        """In the order in which the characters were made."""
        return sorted(self.characters, key=lambda slot: self.characters[slot]._serial)

    @cached_property
    def _character_places(self) -> dict[int, int]:
        return {slot: place for place, slot in enumerate(self._character_slots)}

    def serial_at(self, slot: int) -> int:
        return (self.bodies.get(slot) or self.characters[slot])._serial

    def shape_of(self, body: Body) -> int:
        return _shape_of(self.registry.store, body)

    def is_of_same_world(self, other: object) -> bool:
        return isinstance(other, Census) and other.registry is self.registry

    def added_at(self, slot: int) -> float:
        """The value of `Store.edits` when the body in a slot was added."""
        body = self.bodies.get(slot) or self.characters.get(slot)
        return body._edit if body else math.inf

    def by_rank(self, slots: set[int]) -> list[int]:
        """The bodies of characters come last."""
        characters = sorted(slots & self.characters.keys(), key=self._character_places.__getitem__)
        return sorted(slots.difference(characters), key=self._rank_of.__getitem__) + characters

    def label(self, slot: int) -> BodyLabel:
        if slot in self.characters:
            return BodyLabel(self._character_places[slot], 0, True)
        return BodyLabel(self.keys[self.bodies[slot]], self.shape_of(self.bodies[slot]))

    def look_for(self, label: BodyLabel) -> int:
        """The slot of a labelled body, or NO_BODY."""
        if label.is_character:
            slots = self._character_slots
            return (
                slots[label.key]
                if isinstance(label.key, int) and label.key < len(slots)
                else NO_BODY
            )
        body = self.by_key.get(label.key)
        return body._rows.slot if body and self.shape_of(body) == label.shape else NO_BODY

    def find(self, label: BodyLabel) -> int:
        """The slot of a labelled body. If it is missing, this raises a ValueError that names it."""
        if label.is_character:  # Nobody stands on one, and a client may not know them all.
            return self.look_for(label)
        if label.key not in self.by_key:
            raise ValueError(f"the snapshot has {describe(label.key)}, which is not in this world")
        if (slot := self.look_for(label)) == NO_BODY:
            raise ValueError(f"{describe(label.key)} has another shape than in the snapshot")
        return slot

    def label_of(self, body: Body) -> BodyLabel:
        """For a body that may have been removed."""
        if self.bodies.get(body._rows.slot) is body:
            return self.label(body._rows.slot)
        return BodyLabel(lasting_key(body), 0, is_removed=True)

    def body_for(self, label: BodyLabel, strict: bool) -> Body | None:
        """If it is `strict`, only a body that had been removed may be missing."""
        if label.is_removed:
            return self.registry.departed.get(label.key)
        return self.bodies.get(self.find(label) if strict else self.look_for(label))

    def first_generation(self, slot: int) -> int:
        """The generation of a body before any teleport. For NO_BODY, one that it never has."""
        return TELEPORTS if slot == NO_BODY else self.registry.store.generation(slot) & ~TELEPORTS

    def backdate(self, slot: int, edits: int) -> None:
        """Have a body count as added by then. This world may have been built in another order."""
        if body := self.bodies.get(slot):
            body._edit = min(body._edit, edits)

    def _roll(self, moving: bool) -> Roll:
        slots = self.by_rank({slot for slot, body in self.bodies.items() if body._moving == moving})
        bodies = [self.bodies[slot] for slot in slots]
        return Roll(self.registry.store, bodies, [self._rank_of[slot] for slot in slots])


def census_of(registry: Registry) -> Census:
    if registry.census is None:
        registry.census, registry.keeps_removed = Census(registry), True
    return registry.census


def describe(key: str | int) -> str:
    return f'the body "{key}"' if isinstance(key, str) else f"unnamed body number {key + 1}"


def _shape_of(store: Store, body: Body) -> int:
    """A fingerprint. It takes time by the triangle, so each body works it out only once."""
    if body._shape is None:
        body._shape = store.fingerprint(body._rows)
    return body._shape
