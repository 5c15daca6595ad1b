"""One character's snapshot as a value. It copies the character's row as it is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ...world import World
from ...world.snapshots.census import Census
from ...world.snapshots.envelope import damaged, seal, unseal
from ...world.world import census_in
from ..data.whereabouts import NOWHERE, Whereabouts
from .columns import CONTACTS, ROWS
from .stored import SavedStates, StoredCharacters, load, store

# Its row, its contacts, the serials of the bodies that it ignores, and its triggers.
SavedTables: TypeAlias = tuple[bytes, bytes, tuple[int, ...], Whereabouts]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A character's whole state, but not its settings, for `Character.restore`."""

    _tables: SavedTables = field(repr=False)
    # The bodies that its slots stand for. Once it has been pickled, its own bytes instead.
    _origin: Census | bytes = field(repr=False, compare=False)

    def to_bytes(self) -> bytes:
        """For a file or the network. `restore` reads them in this and any later version."""
        if isinstance(self._origin, bytes):
            return self._origin
        row, contacts, ignored, whereabouts = self._tables
        words = ROWS.words(row), CONTACTS.words(contacts)
        states = SavedStates(*words, {0: ignored}, {0: whereabouts})
        return seal(b"C", store(states, self._origin))

    def __deepcopy__(self, memo: Any) -> "Snapshot":
        return self

    def __copy__(self) -> "Snapshot":
        return self

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        *tables, whereabouts = self._tables  # Its bodies would bring their whole world along.
        return Snapshot, ((*tables, Whereabouts((), (), whereabouts.tokens)), self.to_bytes())


def tables_for(world: World, snapshot: Any) -> SavedTables:
    """What a snapshot or its bytes hold, with this world's slots."""
    census, is_value = census_in(world), isinstance(snapshot, Snapshot)
    if is_value and census.is_of_same_world(snapshot._origin):
        return snapshot._tables
    stored = unseal(b"C", snapshot.to_bytes() if is_value else snapshot, StoredCharacters)
    if stored.count != 1:
        damaged(f"it has {stored.count} characters")
    row, contacts, ignored, whereabouts = load(stored, census, strict=not is_value)
    return row.tobytes(), contacts.tobytes(), ignored.get(0, ()), whereabouts.get(0, NOWHERE)
