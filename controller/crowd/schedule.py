"""Steps a crowd's members, shared between threads so that their number changes nothing."""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from ...world.collision.store import Store
from ...world.collision.tables import NONE
from ...world.jit.warming import before_heavy_work
from ..data.intent import Command
from ..data.params import shared_params
from ..data.roster import this_thread
from ..data.trace import NO_TRACE
from ..tick import tick
from .rows import MemberRows, column
from .strips import line_up, refile_all, strip_starts

MANY_MEMBERS = 12  # Plain Python cannot step more of them in real time.
MIN_SHARE = 64  # Members. Waking a thread for fewer takes longer than stepping them.
SHARES_PER_THREAD = 4  # Some members cost more than others, and small shares even that out.

_UNUSED = Command(0.0, 0.0, False, False, False, True, 1.0, 0.0, 0.0)
_NEXT = column("next")


def expect_members(count: int) -> None:
    """While the tick is being compiled, a crowd that is too large for plain Python waits."""
    if count > MANY_MEMBERS:
        before_heavy_work(tick)


def step_members(
    store: Store, rows: MemberRows, solid: bool, threads: int | None, dt: float
) -> None:
    """Each member's intent is in its row already."""
    expect_members(len(rows.indices))
    tables, geometry, widest = rows.tables, store.geometry, 0.0
    params = shared_params.table
    threads, count = threads or _cores(), len(rows.indices)
    if solid:
        widest = line_up(store, rows, dt)
    else:
        chain(rows, rows.indices)

    def step_share(share: tuple[int, int]) -> None:
        start, stop = share
        while start < stop:
            first = int(rows.indices[rows.order[start]])
            stopped_after = tick.run(
                geometry, tables, params, first, stop - start, this_thread.scratch,
                NO_TRACE, _UNUSED, dt, store.moves, store.edits, widest,
            )  # fmt: skip
            if not stopped_after:
                break
            start += stopped_after
            rows.members[rows.order[start - 1]]._note_crossing()

    try:
        if threads == 1 or count < 4 * MIN_SHARE:
            step_share((0, count))
            return
        starts, odd = strip_starts(rows) if solid else (None, count)
        for start, stop in ((0, odd), (odd, count)):
            shares = _shares(start, stop, starts, threads)
            work = map(step_share, shares)  # Each thread takes the next share that is left.
            pool = _pool(threads, os.getpid())
            helpers = [pool.submit(list, work) for _ in range(min(threads, len(shares)) - 1)]
            try:
                list(work)
            finally:
                for helper in helpers:
                    if not helper.cancel():
                        helper.result()
    finally:
        if solid:
            refile_all.run(geometry, tables, params, rows.queue)


def chain(rows: MemberRows, order: np.ndarray) -> None:
    rows.words[order[:-1], _NEXT], rows.words[order[-1], _NEXT] = order[1:], NONE


def _shares(
    start: int, stop: int, starts: np.ndarray | None, threads: int
) -> list[tuple[int, int]]:
    """Runs of members of about one length. If there are `starts`, it cuts only at those."""
    pieces = max(min(threads * SHARES_PER_THREAD, (stop - start) // MIN_SHARE), 1)
    cuts = [start + (stop - start) * piece // pieces for piece in range(1, pieces)]
    if starts is not None:
        cuts = np.append(starts, stop)[np.searchsorted(starts, cuts)].tolist()
    return list(itertools.pairwise(sorted({start, *(min(cut, stop) for cut in cuts), stop})))


@cache
def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it gets a pool of its own."""
    return ThreadPoolExecutor(threads - 1, "surefoot-crowd")
