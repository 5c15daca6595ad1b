"""A crowd's snapshot: who its members were, and the state of each."""

import weakref
from typing import Any, NamedTuple

import numpy as np

from ...world import World
from ...world.snapshots.census import Census
from ...world.snapshots.envelope import (
    Count,
    SealedValue,
    Stored,
    content_of,
    damaged,
    seal,
    unseal,
)
from ...world.world import census_in
from ..character import Character
from ..snapshots.columns import CONTACTS, ROWS
from ..snapshots.stored import CONTACT_COUNT, StoredCharacters, load, store


class StoredCrowd(Stored):
    founders: Count
    joined: Count
    numbers: list[Count]
    members: StoredCharacters


class Membership:
    """Numbers a crowd's members as they join. That is how stored snapshots know them."""

    def __init__(self, founders: int) -> None:
        self.founders = founders  # How many the crowd was made with.
        self.joined = 0
        self.numbers: weakref.WeakKeyDictionary[Character, int] = weakref.WeakKeyDictionary()

    def join(self, member: Character) -> None:
        self.numbers[member] = self.joined
        self.joined += 1

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"numbers": dict(self.numbers)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, numbers=weakref.WeakKeyDictionary(state["numbers"]))


class SavedCrowd(NamedTuple):
    membership: Membership
    joined: int
    members: list[Character]
    numbers: list[int]
    rows: np.ndarray
    contacts: np.ndarray
    census: Census


class CrowdSnapshot(SealedValue[SavedCrowd]):
    """Who a crowd's members were, and their states but not their settings, for `Crowd.restore`."""

    __slots__ = ()

    def _seal(self, saved: SavedCrowd) -> bytes:
        members = store(saved.rows, saved.contacts, saved.census)
        founders = saved.membership.founders
        return seal(b"M", StoredCrowd(founders, saved.joined, saved.numbers, members))


def save_crowd(world: World, membership: Membership, members: list[Character]) -> CrowdSnapshot:
    tables = [member._saved_tables() for member in members]
    rows = ROWS.words(b"".join(row for row, _ in tables))
    contacts = CONTACTS.words(b"".join(contacts for _, contacts in tables))
    numbers = [membership.numbers[member] for member in members]
    return CrowdSnapshot(
        SavedCrowd(
            membership, membership.joined, list(members), numbers, rows, contacts, census_in(world)
        )
    )


def saved_for(
    world: World, membership: Membership, members: list[Character], snapshot: Any
) -> SavedCrowd:
    """A snapshot or its bytes, in terms of this crowd and its world. Raises ValueError."""
    if isinstance(snapshot, CrowdSnapshot):
        saved = content_of(snapshot)
        if isinstance(saved, SavedCrowd) and saved.membership is membership:
            return saved
        snapshot = snapshot.to_bytes()
    stored, census = unseal(b"M", snapshot, StoredCrowd), census_in(world)
    numbers = stored.numbers
    if len(numbers) != stored.members.count or numbers != sorted(set(numbers)):
        damaged("its list of members does not fit")
    if max(numbers, default=-1) >= stored.joined:
        damaged("the next member would get a number that is taken")
    found = _match(membership, members, stored)
    rows, contacts = load(stored.members, census, strict=True)
    return SavedCrowd(membership, stored.joined, found, numbers, rows, contacts, census)


def put_back(saved: SavedCrowd) -> None:
    membership, ends = saved.membership, np.cumsum(saved.rows[:, CONTACT_COUNT]).tolist()
    membership.joined = saved.joined
    for member, number, row, end in zip(
        saved.members, saved.numbers, saved.rows, ends, strict=True
    ):
        membership.numbers[member] = number
        member._load_tables(row.tobytes(), saved.contacts[end - row[CONTACT_COUNT] : end].tobytes())


def _match(
    membership: Membership, members: list[Character], stored: StoredCrowd
) -> list[Character]:
    """By their numbers if the crowds began alike. Failing that, by their places."""
    if stored.founders == membership.founders:
        # After a rollback a number is given out again. One who is a member now has it first.
        known = {number: member for member, number in membership.numbers.items()}
        known |= {membership.numbers[member]: member for member in members}
        if all(number in known for number in stored.numbers):
            return [known[number] for number in stored.numbers]
    if len(members) != len(stored.numbers):
        raise ValueError(
            f"the snapshot has {len(stored.numbers)} members, and this crowd has {len(members)}"
        )
    return list(members)
