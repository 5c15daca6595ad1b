"""Mutable records that Python and compiled code share, with the same named fields in both.

NumPy's records cannot hold a `Vec3`. These can, so a kernel writes `state.position += motion`.
A field is a float, an int, a bool, a NamedTuple of those with at most one bool, placed last,
another record, or a `PerLane`. A compiled helper can take a record, but cannot return one.
"""

import struct
from collections.abc import Callable
from functools import cache, partial
from operator import itemgetter
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin, get_type_hints, overload

import numpy as np
from numba.core import types
from numba.core.datamodel.models import RecordModel
from numba.extending import register_model

from .arithmetic import wrapped

WIDTH = 4  # The numbers in a `PerLane`. See math/lanes.py.
CACHE_LINE = 64  # Bytes.
_CODES = {float: "d", int: "q", bool: "?7x"}  # Eight bytes each, so nothing needs padding.
_SCALARS = {float: types.float64, int: types.int64, bool: types.boolean}


N = TypeVar("N", float, int)


class PerLane(list[N]):
    """The annotation for a field that has a number for each lane. Index it to read or write one."""


class Record:
    """Subclass this and annotate the fields. An instance is a view of one row of a `Table`."""

    __slots__ = ("_memory", "_start")
    fields: ClassVar[dict[str, "Field"]]
    size: ClassVar[int]

    def __init_subclass__(cls) -> None:
        cls.fields, cls.size = {}, 0
        for name, kind in get_type_hints(cls).items():
            if get_origin(kind) is not ClassVar:
                cls.fields[name] = field = Field(kind, cls.size)
                setattr(cls, name, field)
                cls.size += field.size

    def __init__(self, memory: memoryview, start: int) -> None:
        self._memory = memory
        self._start = start

    @property
    def memory(self) -> memoryview:
        return self._memory[self._start : self._start + self.size]

    @property
    def row_number(self) -> int:
        """Its place in the table that it was taken from."""
        return self._start // self.size


class Field(property):
    """Reads and writes one field of a record from Python."""

    def __init__(self, kind: type, offset: int) -> None:
        self.kind = kind
        self.offset = offset
        if get_origin(kind) is PerLane:
            code: Any = _CODES[get_args(kind)[0]]
            self.size = size = 8 * WIDTH
            super().__init__(lambda record: record.memory[offset : offset + size].cast(code))
            return
        if issubclass(kind, Record):
            self.size = kind.size
            super().__init__(lambda record: kind(record._memory, record._start + offset))
            return
        layout = struct.Struct("=" + _codes(kind))
        unpack, pack, build = layout.unpack_from, layout.pack_into, _builder(kind)
        self.size = layout.size

        def read_number(record: Record) -> Any:
            return unpack(record._memory, record._start + offset)[0]

        def read_tuple(record: Record) -> Any:
            return build(unpack(record._memory, record._start + offset))

        def write_tuple(record: Record, value: Any) -> None:
            pack(record._memory, record._start + offset, *_flatten(value))

        def write_number(record: Record, value: Any) -> None:
            try:
                pack(record._memory, record._start + offset, value)
            except struct.error:  # Compiled code would make it fit.
                pack(record._memory, record._start + offset, wrapped(kind(value)))

        if kind in _CODES:
            super().__init__(read_number, write_number)
        else:
            super().__init__(read_tuple, write_tuple)


T = TypeVar("T", bound=Record)


class Table(np.ndarray, Generic[T]):
    """A fixed number of records. Compiled code sees an array."""

    record: type[T]
    memory: memoryview

    @staticmethod
    def of(record: type[T], rows: int = 1) -> "Table[T]":
        raw = np.zeros(rows * record.size // 8, np.int64)
        if record.size % CACHE_LINE == 0:  # Then no row need touch a line more than it fills.
            roomy = np.zeros(len(raw) + CACHE_LINE // 8, np.int64)
            raw = roomy[-roomy.ctypes.data % CACHE_LINE // 8 :][: len(raw)]
        return Table.over(record, raw)

    @staticmethod
    def over(record: type[T], numbers: np.ndarray) -> "Table[T]":
        """A table that shares the memory of a flat array."""
        table: Any = numbers.view(_void(record.size), Table)
        table.record, table.memory = record, numbers.data.cast("B")
        return table

    @overload
    def __getitem__(self, row: int) -> T: ...
    @overload
    def __getitem__(self, row: slice) -> "Table[T]": ...
    def __getitem__(self, row: Any) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        size = self.record.size
        if isinstance(row, slice):
            part: Any = super().__getitem__(row)
            start, stop, _ = row.indices(len(self))
            part.record, part.memory = self.record, self.memory[start * size : stop * size]
            return part
        count = len(self)
        if not -count <= row < count:
            raise IndexError(f"row {row} of {count}")
        return self.record(self.memory, row % count * size)

    def grown(self, rows: int, used: int) -> "Table[T]":
        """A longer table that starts with this one's first `used` rows."""
        table = Table.of(self.record, rows)
        table.memory[: used * self.record.size] = self.memory[: used * self.record.size]
        return table

    def __reduce__(self) -> Any:
        """NumPy's own copy would lose the record type."""
        return _table_holding, (self.record, bytes(self.memory))

    def __deepcopy__(self, memo: Any) -> Any:
        return self.grown(len(self), len(self))


@cache
def _void(size: int) -> np.dtype:
    return np.dtype((np.void, size))


def _table_holding(record: type[T], content: bytes) -> Table[T]:
    table = Table.of(record, len(content) // record.size)
    table.memory[:] = content
    return table


@cache
def numba_type(kind: Any) -> Any:
    """The Numba type that an annotation stands for."""
    if kind in _SCALARS:
        return _SCALARS[kind]
    if get_origin(kind) is Table:
        return types.Array(_RecordType(get_args(kind)[0]), 1, "C")
    if get_origin(kind) is PerLane:
        return types.NestedArray(_SCALARS[get_args(kind)[0]], (WIDTH,))
    if get_origin(kind) is tuple:
        return types.BaseTuple.from_types([numba_type(part) for part in get_args(kind)])
    if issubclass(kind, Record):
        return _RecordType(kind)
    return types.BaseTuple.from_types([numba_type(part) for part in _parts(kind)], kind)


class _RecordType(types.Record):
    def __init__(self, record: type[Record]) -> None:
        self._record_name = record.__name__
        fields: Any = [
            (name, {"type": numba_type(field.kind), "offset": field.offset})
            for name, field in record.fields.items()
        ]
        super().__init__(fields, record.size, aligned=True)

    @property
    def dtype(self) -> np.dtype:
        return _void(self.size)

    @property
    def mangling_args(self) -> Any:
        return self._record_name, ()


register_model(_RecordType)(RecordModel)


def _parts(kind: type) -> list[type]:
    return list(get_type_hints(kind).values())


def _codes(kind: type) -> str:
    return _CODES.get(kind) or "".join(_codes(part) for part in _parts(kind))


def _flatten(value: tuple[Any, ...]) -> list[Any]:
    numbers = []
    for part in value:
        if isinstance(part, tuple):
            numbers += _flatten(part)
        else:
            numbers.append(part)
    return numbers


def _builder(kind: Any) -> Callable[[tuple[Any, ...]], Any]:
    """A function that makes a `kind` from its flattened numbers."""
    if kind in _CODES:
        return itemgetter(0)
    if all(part in _CODES for part in _parts(kind)):
        return partial(tuple.__new__, kind)
    pieces, start = [], 0
    for part in _parts(kind):
        end = start + struct.calcsize("=" + _codes(part)) // 8
        pieces.append((_builder(part), slice(start, end)))
        start = end
    return lambda numbers: tuple.__new__(kind, [build(numbers[span]) for build, span in pieces])
