"""Keeps a crowd's members in one table, so that compiled code and NumPy can take them at once."""

from typing import Any

import numpy as np

from ...world.collision.overlaps import ContactRow
from ...world.jit.records import Record, Table
from ..character import Character
from ..data.mover import MAX_CONTACTS, CharacterRow, CharacterTables


class QueueRow(Record):
    """One for each member, in the crowd's own order. See strips.py."""

    strip: float
    along: float
    row: int
    order: int  # The member that steps at this place in the queue.


class MemberRows:
    """It holds nothing that lasts: each member takes its row along when it comes or goes."""

    def __init__(self, room: int = 0) -> None:
        self.members: list[Character] = []
        self._queue_up([])
        self._allocate(room)

    def __reduce__(self) -> tuple[Any, ...]:
        return MemberRows, ()

    def follow(self, members: list[Character]) -> None:
        """Have a row for each of these, and for no others."""
        if members == self.members:
            return
        for member in set(self.members).difference(members):
            if member._tables is self.tables:
                member._move_row(None)
        if len(members) > len(self.tables.rows):
            self._allocate(max(len(members), len(self.members) * 5 // 4))
        taken = {member._index for member in members if member._tables is self.tables}
        free = (index for index in range(len(self.tables.rows)) if index not in taken)
        for member in members:
            if member._tables is not self.tables:
                member._move_row((self.tables, next(free)))
        self.members = list(members)
        self._queue_up([member._index for member in members])

    def _queue_up(self, indices: list[int]) -> None:
        self.indices = np.array(indices, np.intp)  # Each member's row.
        self.queue = Table.of(QueueRow, len(indices))
        words = np.frombuffer(self.queue.memory, np.int64).reshape(-1, QueueRow.size // 8)
        words[:, 2], words[:, 3] = self.indices, np.arange(len(indices))
        self.keys, self.order = words.view(np.complex128)[:, 0], words[:, 3]

    def _allocate(self, count: int) -> None:
        count = max(count, 1)
        rows, contacts = Table.of(CharacterRow, count), Table.of(ContactRow, count * MAX_CONTACTS)
        self.tables = CharacterTables(rows, contacts)
        # The same memory twice over, with a column for each number.
        self.words = np.frombuffer(rows.memory, np.int64).reshape(count, -1)
        self.numbers = self.words.view(np.float64)


def column(path: str) -> int:
    """Where a field of `CharacterRow`, such as "state.position", starts."""
    kind: Any = CharacterRow
    offset = 0
    for name in path.split("."):
        assert issubclass(kind, Record)
        kind, offset = kind.fields[name].kind, offset + kind.fields[name].offset
    return offset // 8


def span(path: str, width: int = 3) -> slice:
    return slice(column(path), column(path) + width)
