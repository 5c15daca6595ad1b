"""Hands out runs of rows from a table that grows, and takes them back."""

import bisect
from typing import Generic

from ..jit.records import T, Table


class Pool(Generic[T]):
    def __init__(self, record: type[T]) -> None:
        self.table = Table.of(record, 64)
        self._end = 0  # No row from here on is in use.
        self._holes: list[tuple[int, int]] = []  # Free runs before the end, as (start, stop).

    def take(self, count: int) -> int:
        """The first of `count` free rows. This may replace `table`."""
        for index, (start, stop) in enumerate(self._holes):
            if stop - start >= count:
                self._holes[index : index + 1] = [(start + count, stop)] * (stop - start > count)
                return start
        start = self._end
        if start + count > len(self.table):
            self.table = self.table.grown(start + count + len(self.table), used=start)
        self._end += count
        return start

    def give_back(self, start: int, count: int) -> None:
        stop = start + count
        index = bisect.bisect(self._holes, (start, stop))
        if index < len(self._holes) and self._holes[index][0] == stop:
            stop = self._holes.pop(index)[1]
        if index > 0 and self._holes[index - 1][1] == start:
            index -= 1
            start = self._holes.pop(index)[0]
        if stop == self._end:
            self._end = start
        elif stop > start:
            self._holes.insert(index, (start, stop))
