"""A crowd's snapshot: who its members were, and the state of each."""

import weakref
from typing import Any, NamedTuple

import numpy as np

from ...world import World
from ...world.collision.overlaps import ContactRow
from ...world.collision.tables import NONE, Geometry
from ...world.jit.compiling import entry
from ...world.jit.records import Table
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
from ...world.world import census_in, store_of
from ..character import Character
from ..data.mover import CROSSED, MAX_CONTACTS, CharacterTables
from ..data.params import Params, shared_params
from ..data.whereabouts import NOWHERE
from ..presence import show_all
from ..snapshots.columns import ROWS, SavedRow
from ..snapshots.stored import CONTACT_COUNT, SavedStates, StoredCharacters, load, store
from .rows import MemberRows, column
from .schedule import chain

_WIDTH, _CAPSULE = SavedRow.size // 8, column("presence.capsule")
_TAKEN_OUT, _EVENTS = column("state.push.taken_out"), column("result.events")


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
    states: SavedStates
    census: Census
    stored: StoredCharacters | None = None  # If it came from bytes.


class CrowdSnapshot(SealedValue[SavedCrowd]):
    """Who a crowd's members were, and their states but not their settings, for `Crowd.restore`."""

    __slots__ = ()

    def _seal(self, saved: SavedCrowd) -> bytes:
        members = store(saved.states, saved.census)
        founders = saved.membership.founders
        return seal(b"M", StoredCrowd(founders, saved.joined, saved.numbers, members))


def save_crowd(
    world: World, membership: Membership, members: list[Character], rows: MemberRows
) -> CrowdSnapshot:
    words = rows.words[rows.indices, :_WIDTH]
    words[:, ROWS.passing] = 0
    ignored = {row: member._ignored for row, member in enumerate(members) if member._ignored}
    whereabouts = {
        row: member._whereabouts.saved(words[row, _EVENTS] & CROSSED != 0)
        for row, member in enumerate(members)
        if member._whereabouts is not NOWHERE
    }
    contacts = _contact_words(rows)[_contacts_in_use(rows, words)]
    states = SavedStates(words, contacts, ignored, whereabouts)
    numbers = [membership.numbers[member] for member in members]
    return CrowdSnapshot(
        SavedCrowd(membership, membership.joined, list(members), numbers, states, census_in(world))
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
    states = load(stored.members, census, strict=True)
    return SavedCrowd(membership, stored.joined, found, numbers, states, census, stored.members)


def put_back(world: World, saved: SavedCrowd, rows: MemberRows) -> None:
    """The crowd has the saved members already."""
    saved.membership.joined = saved.joined
    saved.membership.numbers.update(zip(saved.members, saved.numbers, strict=True))
    _write(world, saved.members, saved.states, rows)
    if saved.stored is not None and census_in(world) is not saved.census:
        # Bytes know a solid character by its place, which is right only now that all are back.
        _write(world, saved.members, load(saved.stored, census_in(world), strict=True), rows)


def _write(world: World, members: list[Character], states: SavedStates, rows: MemberRows) -> None:
    words, store = states.rows, store_of(world)
    rows.words[rows.indices, :_WIDTH] = words
    _contact_words(rows)[_contacts_in_use(rows, words)] = states.contacts
    for row, member in enumerate(members):
        if member._ignored != (ignored := states.ignored.get(row, ())):
            member._set_ignored(ignored)
        if member._whereabouts is not (whereabouts := states.whereabouts.get(row, NOWHERE)):
            member._set_whereabouts(whereabouts)
    if not (members and members[0]._solid):
        return
    is_out = rows.words[rows.indices, _CAPSULE] == NONE
    for row in np.flatnonzero(is_out != (words[:, _TAKEN_OUT] & 1)).tolist():
        members[row]._publish()  # Its body enters the world, or leaves it.
    chain(rows, rows.indices)
    _publish_all.run(store.geometry, rows.tables, shared_params.table, int(rows.indices[0]))


def _contact_words(rows: MemberRows) -> np.ndarray:
    return np.frombuffer(rows.tables.contacts.memory, np.int64).reshape(-1, ContactRow.size // 8)


def _contacts_in_use(rows: MemberRows, words: np.ndarray) -> np.ndarray:
    member, place = np.nonzero(np.arange(MAX_CONTACTS) < words[:, CONTACT_COUNT, None])
    return rows.indices[member] * MAX_CONTACTS + place


@entry
def _publish_all(
    world: Geometry, characters: CharacterTables, params: Table[Params], index: int
) -> None:
    while index != NONE:
        row = characters.rows[index]
        if row.presence.capsule != NONE:
            show_all(world, row, params[row.params])
        index = row.next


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
