"""The bodies that a world had at one moment, and how another world knows the same bodies."""

from functools import cached_property
from typing import Annotated, Any

import msgspec
import numpy as np

from ..body import Body
from ..collision.body_tree import SlotRow
from ..collision.tables import BodyRow
from ..jit.records import Table
from ..registry import Registry
from .envelope import Stored

RANK = BodyRow.fields["rank"].offset // 8


class BodyLabel(Stored):
    """A body in a character's stored snapshot."""

    key: str | Annotated[int, msgspec.Meta(ge=0)]  # Its name, or its place among the unnamed.
    shape: int


class Census:
    """Snapshots share one for as long as no body is added or removed."""

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.bodies = registry.bodies.copy()
        self._slots = np.fromiter(self.bodies, np.intp, len(self.bodies))
        self._ranks = registry.store.body_words()[self._slots, RANK]
        self.last_still: tuple[int, Any] | None = None  # With `Store.still_edits` as it was then.

    @cached_property
    def moving(self) -> tuple[list[Body], Table[SlotRow]]:
        bodies = [body for body in self.bodies.values() if body._moving]
        return bodies, slots_of(bodies)

    @cached_property
    def ranked(self) -> list[Body]:
        return [self.bodies[slot] for slot in self._slots[np.argsort(self._ranks)].tolist()]

    @cached_property
    def keys(self) -> dict[Body, str | int]:
        unnamed = (body for body in self.ranked if body.name is None)
        named = {body: body.name for body in self.ranked if body.name is not None}
        return {body: place for place, body in enumerate(unnamed)} | named

    @cached_property
    def by_key(self) -> dict[str | int, Body]:
        return {key: body for body, key in self.keys.items()}

    def shape_of(self, body: Body) -> int:
        """A fingerprint. It takes time by the triangle, so each body works it out only once."""
        if body._shape is None:
            body._shape = self.registry.store.fingerprint(body._rows)
        return body._shape

    def label(self, slot: int, edits: int) -> BodyLabel | None:
        """Of the body that had this slot when `Store.edits` had that value, if it is still here."""
        body = self.bodies.get(slot)
        if body is None or body._edit > edits:
            return None
        return BodyLabel(self.keys[body], self.shape_of(body))

    def find(self, label: BodyLabel) -> int:
        """The slot of a labelled body. Raises a ValueError that names it."""
        body = self.by_key.get(label.key)
        if body is None:
            raise ValueError(f"the snapshot has {describe(label.key)}, which is not in this world")
        if self.shape_of(body) != label.shape:
            raise ValueError(f"{describe(label.key)} has another shape than in the snapshot")
        return body._rows.slot

    def backdate(self, slot: int, edits: int) -> None:
        """Have a body count as added by then. This world may have been built in another order."""
        body = self.bodies[slot]
        body._edit = min(body._edit, edits)


def census_of(registry: Registry) -> Census:
    if registry.census is None:
        registry.census, registry.keeps_removed = Census(registry), True
    return registry.census


def slots_of(bodies: list[Body]) -> Table[SlotRow]:
    slots = Table.of(SlotRow, len(bodies))
    np.frombuffer(slots.memory, np.int64)[:] = [body._rows.slot for body in bodies]
    return slots


def describe(key: str | int) -> str:
    return f'the body "{key}"' if isinstance(key, str) else f"unnamed body number {key + 1}"
