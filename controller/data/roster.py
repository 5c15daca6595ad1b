"""Hands each character a row of its world's shared tables, and each thread its scratch space."""

import threading
import weakref

from ...world import World
from ...world.collision.overlaps import ContactRow
from ...world.collision.passage import VisitRow, Waypoint
from ...world.jit.records import Table
from ...world.math.plane_solver import Plane
from .mover import (
    MAX_CONSTRAINTS,
    MAX_CONTACTS,
    MAX_NEIGHBORS,
    MAX_WAYPOINTS,
    CharacterRow,
    CharacterTables,
    ContactPlane,
    NeighborRow,
    Scratch,
)

PAGE_ROWS = 32  # Tables are added a page at a time and never move, so a view of a row stays valid.

_free_rows: weakref.WeakKeyDictionary[World, list[tuple[CharacterTables, int]]]
_free_rows = weakref.WeakKeyDictionary()


def take_row(world: World) -> tuple[CharacterTables, int, CharacterRow]:
    """A row of zeros: its tables, its index, and a view. It is free again when the view is gone."""
    free = _free_rows.setdefault(world, [])
    if not free:
        contacts = Table.of(ContactRow, PAGE_ROWS * MAX_CONTACTS)
        page = CharacterTables(Table.of(CharacterRow, PAGE_ROWS), contacts)
        free += [(page, index) for index in reversed(range(PAGE_ROWS))]
    page, index = free.pop()
    row = page.rows[index]
    row.memory[:] = bytes(row.size)
    weakref.finalize(row, free.append, (page, index))
    return page, index, row


class _PerThread(threading.local):
    def __init__(self) -> None:
        planes, overlaps = Table.of(ContactPlane, MAX_CONTACTS), Table.of(ContactRow, MAX_CONTACTS)
        constraints = Table.of(Plane, MAX_CONSTRAINTS)
        neighbors = Table.of(NeighborRow, MAX_NEIGHBORS)
        waypoints = Table.of(Waypoint, MAX_WAYPOINTS)
        self.scratch = Scratch(planes, overlaps, constraints, neighbors, waypoints)
        self.visits = Table.of(VisitRow, 16)  # It grows as needed. See triggers.py.


this_thread = _PerThread()
