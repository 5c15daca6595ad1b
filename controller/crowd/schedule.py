"""The order in which a crowd's members step, and how threads share them.

Solid members move one after another, so their order matters. It is set by where they stand, and
not by their numbers. The ground is cut into strips, each so wide that nobody in it can meet anybody
in the next strip but one. All even strips step side by side, and then all odd ones.
"""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from ...world.collision.store import Store
from ...world.collision.tables import NONE, Geometry
from ...world.jit.compiling import entry
from ..data.intent import Command, IntentRow, command_of
from ..data.mover import CharacterTables
from ..data.params import Params
from ..data.roster import this_thread
from ..data.trace import NO_TRACE
from ..presence import finish_move, stride_of
from ..query.neighbors import carry_due
from ..tick import tick
from .rows import MemberRows, column, span

MIN_SHARE = 64  # Members. Waking a thread for fewer takes longer than stepping them.
SHARES_PER_THREAD = 4  # Some members cost more than others, and small shares even that out.
NARROWEST_STRIP = 4.0  # Metres. Wider than needed, so that the strips seldom change.

_UNUSED = Command(0.0, 0.0, False, False, False, True, 1.0)
_POSITION, _NEXT = span("state.position"), column("next")
_TELLING = np.r_[
    span("intent", IntentRow.size // 8), span("params", Params.size // 8),
    span("state.velocity"), column("state.height"), column("state.mode"),
]  # fmt: skip


def step_members(
    store: Store, rows: MemberRows, solid: bool, threads: int | None, dt: float
) -> None:
    """Each member's intent is in its row already."""
    order, tables, geometry = rows.indices, rows.tables, store.geometry
    threads, count = threads or _cores(), len(order)
    chain(rows, order)
    widest, starts, odd = 0.0, None, count
    if solid:
        widest = _announce_strides.run(geometry, tables, int(order[0]), dt, store.moves)
        order, starts, odd = _in_strips(rows, max(2.01 * widest, NARROWEST_STRIP))
        chain(rows, order)
    widest = max(widest, store.widest)

    def step_share(share: tuple[int, int]) -> None:
        tick.run(
            geometry, tables, int(order[share[0]]), share[1] - share[0], this_thread.scratch,
            NO_TRACE, _UNUSED, dt, store.moves, store.edits, widest,
        )  # fmt: skip

    try:
        if threads == 1 or count < 4 * MIN_SHARE:
            step_share((0, count))
            return
        for start, stop in ((0, odd), (odd, count)):
            shares = iter(_shares(start, stop, starts, threads))  # Each thread takes the next.
            helpers = [_pool(threads, os.getpid()).submit(list, map(step_share, shares))
                       for _ in range(threads - 1)]  # fmt: skip
            try:
                list(map(step_share, shares))
            finally:
                for helper in helpers:
                    if not helper.cancel():
                        helper.result()
    finally:
        if solid:
            _refile_all.run(geometry, tables, int(order[0]))


def chain(rows: MemberRows, order: np.ndarray) -> None:
    rows.words[order[:-1], _NEXT], rows.words[order[-1], _NEXT] = order[1:], NONE


def _in_strips(rows: MemberRows, width: float) -> tuple[np.ndarray, np.ndarray, int]:
    """The rows in order, the places at which a strip starts, and where the odd strips do."""
    x, y, z = rows.numbers[rows.indices, _POSITION].T
    across, along = (x, z) if x.max() - x.min() >= z.max() - z.min() else (z, x)
    strips = np.floor(across / width)
    is_odd = strips % 2
    strips += is_odd * (strips.max() - strips.min() + 1)  # The odd ones go last.
    # Complex numbers sort by both of their parts, and much sooner than `lexsort` does.
    keys = strips + 1j * along
    order = np.argsort(keys)
    if (keys[order[1:]] == keys[order[:-1]]).any():
        order = np.lexsort((y, across, along, strips))
        if not np.diff(np.array((x, y, z))[:, order]).any(axis=0).all():
            order = np.lexsort((_rank_by_content(rows), y, across, along, strips))
    starts = np.flatnonzero(np.diff(strips[order])) + 1
    return rows.indices[order], starts, len(order) - int(is_odd.sum())


def _rank_by_content(rows: MemberRows) -> np.ndarray:
    """For members at one point. Those that this cannot tell apart either are interchangeable."""
    content = np.ascontiguousarray(rows.words[np.ix_(rows.indices, _TELLING)])
    whole_rows = content.view(np.dtype((np.void, 8 * len(_TELLING)))).ravel()
    return np.unique(whole_rows, return_inverse=True)[1]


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


@entry
def _announce_strides(
    world: Geometry, characters: CharacterTables, index: int, dt: float, moves: int
) -> float:
    """The grid stands still during the step, so each says how far it may go. Returns the most."""
    widest = 0.0
    while index != NONE:
        row = characters.rows[index]
        if row.presence.capsule != NONE:
            capsule = world.capsules[row.presence.capsule]
            carry = carry_due(world, capsule, dt, moves)
            capsule.stride = stride_of(row, command_of(row.intent), carry, dt)
            widest = max(widest, capsule.girth + capsule.stride)
        index = row.next
    return widest


@entry
def _refile_all(world: Geometry, characters: CharacterTables, index: int) -> None:
    while index != NONE:
        row = characters.rows[index]
        if row.presence.capsule != NONE:
            finish_move(world, row)
        index = row.next
