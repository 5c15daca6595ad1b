"""The order in which a crowd's solid members step.

They move one after another, so their order matters. It is set by where they stand, and not by their
numbers. The ground is cut into strips, each so wide that nobody in it can meet anybody in the next
strip but one. All even strips come first and may step side by side, and then all odd ones.
"""

import math

import numpy as np

from ...world.collision.store import Store
from ...world.collision.tables import NONE, Geometry
from ...world.jit.compiling import compiled, entry
from ...world.jit.records import Table
from ...world.math.aabb import Aabb, union
from ...world.math.vec3 import UP, Vec3
from ..data.frame import FrameState, world_point
from ..data.intent import IntentRow, command_of
from ..data.mover import CharacterRow, CharacterTables
from ..data.params import Params, shared_params
from ..presence import finish_move, stride_of
from ..query.neighbors import carry_due
from .rows import MemberRows, QueueRow, column, span

NARROWEST = 4.0  # Metres. Wider than most crowds need, so that the strips seldom change.
# Two that push each other stutter whenever their order changes. It is taken along a slanted line,
# so that it does not hang on rounding for those that walk along an axis.
SLANT = 0.382
ODD = 1e12  # Added to the number of an odd strip. No strip is this far out.

# What tells apart two at one place in the order, with their settings after the first part.
# Those alike in all this are interchangeable.
_TELLING_FIRST = np.r_[span("state.position"), span("intent", IntentRow.size // 8)]
_TELLING_LAST = np.r_[
    span("state.velocity"), column("state.height"), column("state.mode"),
    span("state.frame", FrameState.size // 8), span("state.up.assigned"),
]  # fmt: skip


def line_up(store: Store, rows: MemberRows, dt: float) -> float:
    """Sort the queue and chain the rows. Returns the furthest that any member can reach."""
    widest = _measure.run(
        store.geometry, rows.tables, shared_params.table, rows.queue, dt, store.moves
    )
    # Complex numbers sort by both of their parts, and much sooner than `lexsort` does.
    rows.order[:] = rows.keys.argsort()
    if _link.run(rows.tables, rows.queue):
        words = rows.words[rows.indices]
        params = np.frombuffer(shared_params.table.memory, np.int64).reshape(-1, Params.size // 8)
        parts = (
            words[:, _TELLING_FIRST],
            params[words[:, column("params")]],
            words[:, _TELLING_LAST],
        )
        content = np.ascontiguousarray(np.hstack(parts))
        by_content = content.view(np.dtype((np.void, content.strides[0]))).ravel().argsort()
        rows.order[:] = by_content[rows.keys[by_content].argsort(kind="stable")]
        _link.run(rows.tables, rows.queue)
    return widest


def strip_starts(rows: MemberRows) -> tuple[np.ndarray, int]:
    """The places in the order at which a strip starts, and where the odd strips do."""
    strips = rows.keys.real[rows.order]
    return np.flatnonzero(strips[1:] != strips[:-1]) + 1, int(strips.searchsorted(ODD / 2))


@entry
def _measure(
    world: Geometry,
    characters: CharacterTables,
    params: Table[Params],
    queue: Table[QueueRow],
    dt: float,
    moves: int,
) -> float:
    """The grid stands still during the step, so each member says how far it may stray."""
    widest, first = 0.0, _center_of(characters.rows[queue[0].row])
    bounds = Aabb(first, first)
    for index in range(len(queue)):
        row = characters.rows[queue[index].row]
        center = _center_of(row)
        bounds = union(bounds, Aabb(center, center))
        queue[index].strip, _, queue[index].along = center
        if row.presence.capsule != NONE:
            capsule = world.capsules[row.presence.capsule]
            carry = carry_due(world, capsule, dt, moves)
            command = command_of(row.intent)
            capsule.stride = stride_of(world, row, params[row.params], command, carry, dt)
            widest = max(widest, capsule.girth + capsule.stride)
    size, width = bounds.high - bounds.low, max(2.01 * widest, NARROWEST)
    for index in range(len(queue)):
        place = queue[index]
        if size.z > size.x:  # Cut across the longer side, which gives more strips to share.
            place.strip, place.along = place.along, place.strip
        strip = math.floor(place.strip / width)
        place.strip, place.along = strip + ODD * (strip & 1), place.along + SLANT * place.strip
        row = characters.rows[place.row]
        if row.state.frame.is_turned:  # It may well walk along Y.
            place.along += _center_of(row).y / SLANT
    return widest


@compiled
def _center_of(row: CharacterRow) -> Vec3:
    return world_point(row.state.frame, row.state.position + UP * (row.state.height / 2))


@entry
def _link(characters: CharacterTables, queue: Table[QueueRow]) -> bool:
    """Returns whether any two are tied."""
    has_ties = False
    for index in range(len(queue) - 1):
        place, after = queue[queue[index].order], queue[queue[index + 1].order]
        characters.rows[place.row].next = after.row
        has_ties = has_ties or (place.strip == after.strip and place.along == after.along)
    return has_ties


@entry
def refile_all(
    world: Geometry, characters: CharacterTables, params: Table[Params], queue: Table[QueueRow]
) -> None:
    for index in range(len(queue)):
        row = characters.rows[queue[index].row]
        if row.presence.capsule != NONE:
            finish_move(world, row, params[row.params])
