"""Which bodies a world has, what they are called, and the removed ones that may come back."""

import hashlib
import weakref
from collections.abc import Collection, Iterator, MutableMapping, Sequence
from typing import Any

from .body import Body
from .collision.store import Rows, Store
from .inputs import checks
from .math.transform import Quaternion
from .math.vec3 import Vec3

# Unnamed bodies are ranked in the order in which they were added. Named ones come after them,
# ranked by a hash of the name, so that their order does not matter.
FIRST_NAMED_RANK = 1 << 62


def rank_of_name(name: str) -> int:
    digest = hashlib.blake2b(name.encode(), digest_size=8).digest()
    return FIRST_NAMED_RANK + (int.from_bytes(digest, "big") >> 2)


def lasting_key(body: Body) -> str | int:
    """What tells a body from others even once it has been removed."""
    return body._name or body._any_row().rank


class Registry:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.bodies: dict[int, Body] = {}  # By slot, in the order in which they were added.
        self.characters: dict[int, Any] = {}  # The bodies of solid ones, by slot.
        self.names: dict[str, Body] = {}
        self.goals: dict[Body, tuple[Vec3, Quaternion]] = {}  # For the next step.
        self.under_way: Sequence[Body] = ()  # Those that had a goal in the last step.
        self.next_rank = 0
        # What snapshots share for as long as no body is added or removed.
        self.census: Any = None
        # Once there are snapshots, a removed body keeps its rows for as long as anything holds it.
        self.keeps_removed = False
        self._kept: dict[Rows, weakref.ref[Body] | None] = {}
        self._abandoned: list[Rows] = []
        # By name, or else by rank. A character has yet to report leaving a trigger that is gone.
        self.departed: MutableMapping[str | int, Body] = weakref.WeakValueDictionary()

    def check_name(self, name: str | None) -> None:
        if name in self.names:
            checks.refuse("name", "one that no other body in this world has", name)

    def take_rank(self, name: str | None) -> int:
        if name is not None:
            return rank_of_name(name)
        self.next_rank += 1
        return self.next_rank - 1

    def enter(self, body: Body) -> None:
        """Take in a new body, or one that was removed. It still has to be placed."""
        self._kept.pop(body._rows, None)
        self.bodies[body._rows.slot], body._store, self.census = body, self.store, None
        if body._name is not None:
            self.names[body._name] = body
        self._free_abandoned()

    def leave(self, body: Body) -> None:
        body._last_row = bytes(body._row().memory)
        self.departed[lasting_key(body)] = body
        self.store.take_out(body._rows.slot)
        del self.bodies[body._rows.slot]
        self.goals.pop(body, None)
        if body._name is not None:
            del self.names[body._name]
        body._store = None
        rows, abandoned, self.census = body._rows, self._abandoned, None
        if self.keeps_removed:
            # The collector may call back at any moment, so the rows are only noted then.
            self._kept[rows] = weakref.ref(body, lambda _: abandoned.append(rows))
        else:
            self.store.free(rows)

    def keep_only(self, bodies: Collection[Body]) -> None:
        """Have just these, in this order. Those that come back still have to be placed."""
        wanted = set(bodies)
        for body in [body for body in self.bodies.values() if body not in wanted]:
            self.leave(body)
        for body in bodies:
            if body._store is None:
                self.enter(body)
        self.bodies.clear()
        self.bodies.update((body._rows.slot, body) for body in bodies)

    def keep_only_characters(self, bodies: dict[int, Any]) -> None:
        for body in [body for slot, body in self.characters.items() if slot not in bodies]:
            body.leave()
        for body in bodies.values():
            if body._store is None:
                body.enter()
        self.characters = bodies.copy()

    def move_to_goals(self, dt: float) -> bool:
        """Those that are under way and have no new goal stop. Returns whether any has moved."""
        goals = self.goals
        stopping = (body for body in self.under_way if body not in goals and body._store)
        placements = [(body._rows.slot, body.position, body.rotation, dt) for body in stopping]
        placements += [(body._rows.slot, at, turn, dt) for body, (at, turn) in goals.items()]
        self.under_way = tuple(goals)
        goals.clear()
        return self.store.place(placements)

    def removed(self) -> Iterator[Body]:
        """Those that can come back, the latest last."""
        return (body for held in list(self._kept.values()) if held and (body := held()))

    def __getstate__(self) -> dict[str, Any]:
        """A copy has no snapshots, so nothing can come back to it."""
        gone = {"_kept": dict.fromkeys(self._kept), "_abandoned": list(self._kept)}
        return vars(self) | gone | {"census": None, "keeps_removed": False, "departed": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, departed=weakref.WeakValueDictionary())

    def _free_abandoned(self) -> None:
        while self._abandoned:
            rows = self._abandoned.pop()
            del self._kept[rows]
            self.store.free(rows)
