"""The named fields of a stored character: where each is in memory, and what it may hold.

The names come from the records, so a new field is stored without more ado, and a snapshot that
lacks it gives it the value that a character has when it is just placed. Stored snapshots are read
for ever, so a field that is renamed must still be read under its old name.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from ...world.collision.overlaps import ContactRow
from ...world.collision.store import TELEPORTS
from ...world.jit.records import Record, Table
from ...world.math.vec3 import Vec3
from ...world.snapshots.envelope import damaged
from ..collide.unstick import DIRECTIONS, THROUGH_FACES
from ..data.fields import describe
from ..data.mover import MAX_CONTACTS, TickResult
from ..data.results import EventKind
from ..data.settings import Settings
from ..data.state import MANTLE, State, just_placed_state

GONE = -2  # In place of a body that had been removed when the snapshot was taken.
LARGEST = 1e20  # Beyond any real length or speed, and far too small to overflow in a tick.
_ONE = 1 + 1e-6
_SETTINGS = {field.name: field.valid for field in describe(Settings) if field.kind == "number"}

# Compiled code checks nothing, so every whole number is listed here, but for the bodies.
RANGES = {
    "mode": (0, MANTLE),
    "radius": _SETTINGS["radius"],
    "height": _SETTINGS["height"],
    "current_skin": _SETTINGS["skin"],
    "ground.normal": (-_ONE, _ONE),
    "anchor.generation": (0, TELEPORTS),
    "anchor.forward": (-_ONE, _ONE),
    "seen_moves": (0, 2**53),
    "seen_edits": (0, 2**53),
    "mantle.progress": (0, 1),
    "mantle.facing": (-_ONE, _ONE),
    "search.attempt": (0, THROUGH_FACES),
    "search.direction": (0, DIRECTIONS - 1),
    "search.distance": (0, 1e5),
    "search.closed": (0, 2**DIRECTIONS - 1),
    "search.shortest": (0, 1e5),
    "push.parting_ticks": (0, 2**53),
    "result.events": (0, 2 ** len(EventKind) - 1),
    "result.work": (0, 2**53),
    "result.contact_count": (0, MAX_CONTACTS),
    "contact.normal": (-_ONE, _ONE),
}
# These mean nothing between ticks.
_PASSING = ("result.filter.", "result.trace_count")


class SavedRow(Record):
    """The start of a `CharacterRow`: all but its settings."""

    state: State
    result: TickResult


class Columns:
    """Turns rows of a record into named columns of float64, and back."""

    def __init__(self, record: type[Record], default: bytes) -> None:
        leaves = list(_leaves(record, ""))
        self.kinds = {leaf.name: leaf.kind for leaf in leaves}
        self.spans: dict[str, slice] = {}
        words = [leaf for leaf in leaves for _ in range(3 if leaf.kind is Vec3 else 1)]
        for index, leaf in enumerate(words):
            if not leaf.name.startswith(_PASSING):
                self.spans.setdefault(leaf.name, slice(index, index + words.count(leaf)))
        self._names = [leaf.name for leaf in words]
        self.passing = np.array([name not in self.spans for name in self._names])
        self.bodies = [index for index, leaf in enumerate(words) if leaf.name.endswith(".body")]
        self._is_bool = np.array([leaf.kind is bool for leaf in words])
        self._is_whole = np.array([leaf.kind in (bool, int) for leaf in words])
        self._low, self._high = np.array([_range(leaf) for leaf in words], np.float64).T
        self._default = self._as_numbers(self.words(default))[0]

    def at(self, name: str) -> int:
        return self.spans[name].start

    def words(self, memory: bytes) -> np.ndarray:
        return np.frombuffer(memory, np.int64).reshape(-1, len(self._names)).copy()

    def store(self, words: np.ndarray) -> dict[str, bytes]:
        """A field that has its default in every row is left out."""
        numbers = self._as_numbers(words)
        differs = (numbers.view(np.int64) != self._default.view(np.int64)).any(axis=0).tolist()
        return {
            name: numbers[:, span].astype("<f8").tobytes()
            for name, span in self.spans.items()
            if any(differs[span])
        }

    def load(self, fields: dict[str, bytes], count: int) -> np.ndarray:
        """Raises ValueError for anything that compiled code could not be given."""
        for name, content in fields.items():
            if name not in self.spans:
                raise ValueError(f'the snapshot has a field "{name}", which needs a newer Surefoot')
            if len(content) != 8 * count * (self.spans[name].stop - self.spans[name].start):
                damaged(f"{name} has the wrong length")
        numbers = np.tile(self._default, (count, 1))
        for name, content in fields.items() if count else ():
            numbers[:, self.spans[name]] = np.frombuffer(content, "<f8").reshape(count, -1)
        is_good = (self._low <= numbers) & (numbers <= self._high)
        if is_good.all():
            is_good = ~self._is_whole | (numbers == np.floor(numbers))
        if not is_good.all():
            row, word = np.argwhere(~is_good)[0]
            damaged(f"{self._names[word]} cannot be {numbers[row, word]:g}")
        words = numbers.view(np.int64)
        words[:, self._is_whole] = numbers[:, self._is_whole].astype(np.int64)
        return words

    def _as_numbers(self, words: np.ndarray) -> np.ndarray:
        numbers = words.view(np.float64).copy()
        numbers[:, self._is_whole] = words[:, self._is_whole]
        numbers[:, self._is_bool] = words[:, self._is_bool] & 1  # The other bytes are padding.
        return numbers


class _Leaf(NamedTuple):
    name: str
    kind: type


def _leaves(kind: Any, name: str) -> Iterator[_Leaf]:
    if kind in (float, int, bool, Vec3):
        yield _Leaf(name.removeprefix(".").removeprefix("state."), kind)
    elif issubclass(kind, Record):
        for part, field in kind.fields.items():
            yield from _leaves(field.kind, f"{name}.{part}")
    else:
        for part, part_kind in get_type_hints(kind).items():
            yield from _leaves(part_kind, f"{name}.{part}")


def _range(leaf: _Leaf) -> tuple[float, float]:
    if leaf.name.endswith(".body"):
        return GONE, 2**53
    return RANGES.get(leaf.name, {bool: (0, 1), int: (0, 0)}.get(leaf.kind, (-LARGEST, LARGEST)))


ROWS = Columns(SavedRow, just_placed_state() + bytes(TickResult.size))
CONTACTS = Columns(ContactRow, bytes(Table.of(ContactRow).memory))
