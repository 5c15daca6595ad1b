"""The part of a character that looks after its row, its copies, and its capsule in the world."""

from contextlib import suppress
from typing import Any, Self

from ..world import World
from ..world.character_body import CharacterBody
from ..world.collision.overlaps import ContactRow
from ..world.collision.tables import NONE
from ..world.jit.lazy import Lazy
from ..world.world import new_character_body, store_of
from .data.frame import FrameState
from .data.mover import CROSSED, MAX_CONTACTS, CharacterRow, CharacterTables, TickResult
from .data.params import shared_params
from .data.roster import take_row
from .data.settings import Settings
from .data.state import State
from .data.trace import NO_TRACE
from .data.whereabouts import NOWHERE, Whereabouts
from .presence import publish
from .snapshots.character_snapshot import SavedTables
from .snapshots.columns import ROWS, SavedRow
from .triggers import after_crossing

_RECORDS = ("_row", "_state", "_frame", "_result")
_VIEWS = (*_RECORDS, "_index", "_rows", "_memory", "_grounded_at", "_trace", "_params")
# This is read on every tick, so it goes straight to the bytes. A row starts with its state.
_GROUNDED = State.fields["grounded"].offset
_PASSING = [8 * word for word, is_passing in enumerate(ROWS.passing) if is_passing]


class RowView:
    """The row may move: a crowd keeps its members' rows together."""

    _settings: Settings
    _whereabouts = NOWHERE

    def __init__(self, world: World, solid: bool) -> None:
        self._solid = solid
        self._world, self._store = world, store_of(world)
        self._capsule: CharacterBody | None = None
        self._presence = NONE, NONE  # As in its row.
        self._ignored: tuple[int, ...] = ()  # The serials of bodies.
        self._take_row()

    # These are made when first used. Most members of a crowd never need them, and so stay small.
    @Lazy
    def _row(self) -> CharacterRow:
        return self._rows[self._index]

    @Lazy
    def _state(self) -> State:
        return self._row.state

    @Lazy
    def _frame(self) -> FrameState:
        return self._state.frame

    @Lazy
    def _result(self) -> TickResult:
        return self._row.result

    def __getstate__(self) -> dict[str, Any]:
        """A copy takes a row of its own."""
        state = {name: value for name, value in vars(self).items() if name not in _VIEWS}
        return state | {"_tables": self._saved_tables()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._take_row()
        self._set_settings(self._settings)
        self._write_tables(*state["_tables"][:2])  # The copy of the world shows it already.
        self._set_whereabouts(self._whereabouts)

    def __copy__(self) -> Self:
        """Another character in the same world, so it needs a body of its own."""
        twin = object.__new__(type(self))
        presence = NONE, self._store.relist(NONE, self._ignored)
        twin.__setstate__(self.__getstate__() | {"_capsule": None, "_presence": presence})
        twin._add_body()
        return twin

    def _add_body(self) -> None:
        if self._solid:
            self._capsule = new_character_body(self._world, self, RowView._note_capsule)
            self._publish()

    def _note_capsule(self, capsule: int) -> None:
        """Its body has entered the world, or left it."""
        self._set_presence(capsule, self._presence[1])
        if capsule == NONE:
            push = self._state.push
            push.memory[:], push.taken_out = bytes(push.size), True
        else:
            self._state.push.taken_out = False
            self._publish()

    def _note_crossing(self) -> None:
        """The tick that this thread has just run has entered or left a trigger."""
        before = self._whereabouts
        self._set_whereabouts(after_crossing(self._world, self._tables, self._index, before))

    def _set_settings(self, settings: Settings) -> None:
        self._settings, (self._params, self._row.params) = settings, shared_params.row_for(settings)

    def _set_whereabouts(self, whereabouts: Whereabouts) -> None:
        self._whereabouts = whereabouts
        self._rows[self._index].presence.tokens = whereabouts.tokens

    def _set_ignored(self, serials: tuple[int, ...]) -> None:
        self._ignored, (capsule, first) = serials, self._presence
        self._set_presence(capsule, self._store.relist(first, serials))

    def _set_presence(self, capsule: int, ignored: int) -> None:
        presence = self._row.presence
        presence.capsule, presence.ignored = self._presence = capsule, ignored

    def _publish(self) -> None:
        """Show the world a change that was made from Python. It does nothing unless solid."""
        body = self._capsule
        if body is None:
            return
        is_in_world = self._presence[0] != NONE
        if self._state.push.taken_out:
            if is_in_world:
                body.leave()
            return
        if not is_in_world:
            body.enter()  # It calls back, and that publishes.
            return
        publish.run(self._store.geometry, self._tables, shared_params.table, self._index)

    def _move_row(self, place: tuple[CharacterTables, int] | None) -> None:
        """Into a crowd's tables, or with None back to a row of its own."""
        row, contacts, trace = self._row, self._contact_bytes, self._trace
        self._take_row(place)
        self._rows[self._index].memory[:], self._contact_bytes[:] = row.memory, contacts
        self._trace = trace

    def _take_row(self, place: tuple[CharacterTables, int] | None = None) -> None:
        for name in _RECORDS:
            with suppress(AttributeError):
                delattr(self, name)
        if place is None:
            self._tables, self._index, self._row = take_row(self._world)
            self._set_presence(*self._presence)
        else:
            self._tables, self._index = place
        self._rows, self._memory = self._tables.rows, self._tables.rows.memory
        self._grounded_at = self._index * CharacterRow.size + _GROUNDED
        self._trace = NO_TRACE

    @property
    def _contact_bytes(self) -> memoryview:
        size = MAX_CONTACTS * ContactRow.size
        return self._tables.contacts.memory[self._index * size : (self._index + 1) * size]

    def _saved_tables(self) -> SavedTables:
        row = bytearray(self._row.memory[: SavedRow.size])
        for start in _PASSING:
            row[start : start + 8] = bytes(8)
        contacts = self._contact_bytes[: self._result.contact_count * ContactRow.size]
        whereabouts = self._whereabouts.saved(self._result.events & CROSSED != 0)
        return bytes(row), bytes(contacts), self._ignored, whereabouts

    def _load_tables(
        self, row: bytes, contacts: bytes, ignored: tuple[int, ...], whereabouts: Whereabouts
    ) -> None:
        self._write_tables(row, contacts)
        self._set_whereabouts(whereabouts)
        if ignored != self._ignored:
            self._set_ignored(ignored)
        self._publish()

    def _write_tables(self, row: bytes, contacts: bytes) -> None:
        self._row.memory[: len(row)], self._contact_bytes[: len(contacts)] = row, contacts
