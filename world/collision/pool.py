"""Hands out runs of rows from a table that grows, and takes them back."""

import bisect
from typing import Generic

from ..jit.records import T, Table


class Pool(Generic[T]):
    """A best-fit allocator. Its holes are indexed, so their number does not slow it down."""

    def __init__(self, record: type[T]) -> None:
        self.table = Table.of(record, 64)
        self._end = 0  # No row from here on is in use.
        # The free runs before the end: by their ends, to merge them, and by size, to find one.
        self._stop_of: dict[int, int] = {}
        self._start_of: dict[int, int] = {}
        self._starts_by_size: dict[int, dict[int, None]] = {}  # A dict pops in a repeatable order.
        self._sizes: list[int] = []  # Sorted.

    def take(self, count: int) -> int:
        """The first of `count` free rows. This may replace `table`."""
        index = bisect.bisect_left(self._sizes, count)
        if index < len(self._sizes):
            size = self._sizes[index]
            start, _ = self._starts_by_size[size].popitem()
            self._remove_hole(start, start + size)
            self._add_hole(start + count, start + size)
            return start
        start = self._end
        if start + count > len(self.table):
            self.table = self.table.grown(start + count + len(self.table), used=start)
        self._end += count
        return start

    def give_back(self, start: int, count: int) -> None:
        if count == 0:
            return
        stop = start + count
        if (after := self._stop_of.get(stop)) is not None:
            self._remove_hole(stop, after)
            stop = after
        if (before := self._start_of.get(start)) is not None:
            self._remove_hole(before, start)
            start = before
        if stop == self._end:
            self._end = start
        else:
            self._add_hole(start, stop)

    def _add_hole(self, start: int, stop: int) -> None:
        size = stop - start
        if size == 0:
            return
        self._stop_of[start], self._start_of[stop] = stop, start
        if size not in self._starts_by_size:
            bisect.insort(self._sizes, size)
        self._starts_by_size.setdefault(size, {})[start] = None

    def _remove_hole(self, start: int, stop: int) -> None:
        size = stop - start
        del self._stop_of[start], self._start_of[stop]
        self._starts_by_size[size].pop(start, None)
        if not self._starts_by_size[size]:
            del self._starts_by_size[size], self._sizes[bisect.bisect_left(self._sizes, size)]
