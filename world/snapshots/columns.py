"""Stores rows of a record as named columns, and checks every number on the way back.

The names come from the record, so a new field is stored without more ado, and a snapshot that
lacks it gives it its default. Stored snapshots are read for ever. So a field that is renamed must
still be read under its old name, and a default never changes.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from ..jit.records import Record
from ..math.transform import Quaternion
from ..math.vec3 import Vec3
from .envelope import damaged

LARGEST = 1e20  # Beyond any real length or speed, and far too small to overflow in a tick.
UNIT = (-1 - 1e-6, 1 + 1e-6)  # The range of a part of a direction or a rotation.
_WIDTHS = {float: 1, int: 1, bool: 1, Vec3: 3, Quaternion: 4}
# A whole number may be an index, so one that was given no range can only be 0.
_USUAL_RANGES = {bool: (0, 1), int: (0, 0), Quaternion: UNIT}


class Columns:
    """Turns rows of a record into named columns of float64, and back."""

    def __init__(
        self,
        record: type[Record],
        default: bytes,
        ranges: Mapping[str, tuple[float, float]],
        passing: tuple[str, ...] = (),
    ) -> None:
        """Fields whose names start with one of `passing` are not stored.

        A range goes by a field's whole name, or else by its last part, such as ".body".
        """
        leaves = list(_leaves(record, ""))
        self.kinds = {leaf.name: leaf.kind for leaf in leaves}
        self.spans: dict[str, slice] = {}
        words = [leaf for leaf in leaves for _ in range(_WIDTHS[leaf.kind])]
        for index, leaf in enumerate(words):
            if not leaf.name.startswith(passing):
                self.spans.setdefault(leaf.name, slice(index, index + words.count(leaf)))
        self._names = [leaf.name for leaf in words]
        self.passing = np.array([name not in self.spans for name in self._names])
        self.bodies = [index for index, leaf in enumerate(words) if leaf.name.endswith(".body")]
        self._bools = np.flatnonzero([leaf.kind is bool for leaf in words])
        self._whole = np.flatnonzero([leaf.kind in (bool, int) for leaf in words])
        self._low, self._high = np.array([_range(leaf, ranges) for leaf in words], np.float64).T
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
        is_good[:, self._whole] &= numbers[:, self._whole] == np.floor(numbers[:, self._whole])
        if not is_good.all():
            row, word = np.argwhere(~is_good)[0]
            damaged(f"{self._names[word]} cannot be {numbers[row, word]:g}")
        words = numbers.view(np.int64)
        words[:, self._whole] = numbers[:, self._whole].astype(np.int64)
        return words

    def _as_numbers(self, words: np.ndarray) -> np.ndarray:
        numbers = words.view(np.float64).copy()
        numbers[:, self._whole] = words[:, self._whole]
        numbers[:, self._bools] = words[:, self._bools] & 1  # The other bytes are padding.
        return numbers


class _Leaf(NamedTuple):
    name: str
    kind: type


def _range(leaf: _Leaf, ranges: Mapping[str, tuple[float, float]]) -> tuple[float, float]:
    given = ranges.get(leaf.name) or ranges.get("." + leaf.name.rpartition(".")[2])
    return given or _USUAL_RANGES.get(leaf.kind, (-LARGEST, LARGEST))


def _leaves(kind: Any, name: str) -> Iterator[_Leaf]:
    if kind in _WIDTHS:
        yield _Leaf(name.removeprefix(".").removeprefix("state."), kind)
    elif issubclass(kind, Record):
        for part, field in kind.fields.items():
            yield from _leaves(field.kind, f"{name}.{part}")
    else:
        for part, part_kind in get_type_hints(kind).items():
            yield from _leaves(part_kind, f"{name}.{part}")
