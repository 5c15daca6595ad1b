"""The capsules of solid characters, which are kept in a grid and not in the tree over the bodies.

They all move on every tick, and changing cells costs far less than mending a tree. The grid is
endless: each cell is hashed to a bucket, and a bucket is a linked list of capsules.

A cell is a column along the axis that is nearest to the first character's up, so that a crowd on
level ground spreads over many. Within this file that axis is called Y.
"""

import math
from typing import NamedTuple

from ..jit.compiling import compiled, entry
from ..jit.records import Table
from ..math.aabb import around
from ..math.vec3 import UP, ZERO, Vec3
from .casts import MISS, Capsule, Cast, RawHit, back_out, cast_at_capsule, sunk_in
from .distance import closest_to_capsule
from .overlaps import ContactRow, RawContact
from .tables import FIRST_CHARACTER, NONE, CapsuleRow, Geometry

CELL = 2.0  # Metres.
CELLS_IN_A_LEG = 9  # About how many a cast looks at for each `CELL` that it goes.
COLUMN = 1021  # Buckets from one column of cells to the next.
CHARACTER_LAYER_BIT = 1
ALONG_Y, ALONG_X, ALONG_Z = range(3)  # The values of `column_axis`.


class Cells(NamedTuple):
    """A rectangle of cells."""

    low_x: int
    low_z: int
    high_x: int
    high_z: int


@compiled
def shape_at(capsule: CapsuleRow, feet: Vec3, margin: float) -> Capsule:
    low = feet + capsule.up * capsule.radius
    high = feet + capsule.up * (capsule.height - capsule.radius)
    return Capsule(low, high, capsule.radius + margin)


@compiled
def cells_round(capsules: Table[CapsuleRow], a: Vec3, b: Vec3, margin: float) -> Cells:
    low, high = around(_in_grid(capsules, a), _in_grid(capsules, b), margin)
    return Cells(_cell(low.x), _cell(low.z), _cell(high.x), _cell(high.z))


@compiled
def next_capsule(capsules: Table[CapsuleRow], cells: Cells, last: int) -> int:
    """The next capsule in some cells, and perhaps others too. Start with `last` as NONE.

    The order depends on how the capsules have moved, so no result may depend on it.
    """
    if (cells.high_x - cells.low_x + 1.0) * (cells.high_z - cells.low_z + 1.0) > len(capsules):
        for index in range(last + 1, len(capsules)):
            if capsules[index].serial != 0:
                return index
        return NONE
    if last == NONE:
        x, z = cells.low_x, cells.low_z
        index = capsules[_bucket(capsules, x, z)].bucket
    else:
        x, z, index = capsules[last].cell_x, capsules[last].cell_z, capsules[last].next
    while index == NONE or capsules[index].cell_x != x or capsules[index].cell_z != z:
        if index != NONE:
            index = capsules[index].next
            continue
        x, z = (x, z + 1) if z < cells.high_z else (x + 1, cells.low_z)
        if x > cells.high_x:
            break
        index = capsules[_bucket(capsules, x, z)].bucket
    return index


@compiled
def refile(capsules: Table[CapsuleRow], index: int) -> None:
    """Put a capsule in the cell where its centre is now."""
    capsule, grid = capsules[index], capsules[0]
    if grid.widest == 0:  # It is the first.
        x, y, z = abs(capsule.up.x), abs(capsule.up.y), abs(capsule.up.z)
        grid.column_axis = ALONG_Y if y >= max(x, z) else ALONG_X if x > z else ALONG_Z
    # The girth of one whose up is +Y leaves out its height, which may lie across the columns.
    lies_across = grid.column_axis != ALONG_Y and capsule.up == UP
    grid.widest = max(grid.widest, capsule.girth + 2 * capsule.height * lies_across)
    capsule.filed_at, capsule.stride = capsule.feet + capsule.up * (capsule.height / 2), 0.0
    center = _in_grid(capsules, capsule.filed_at)
    if capsule.cell_x != _cell(center.x) or capsule.cell_z != _cell(center.z):
        _unlink(capsules, index)
        _link(capsules, index)


@entry
def link_capsules(capsules: Table[CapsuleRow], index: int) -> None:
    """Put one in the grid. With NONE, make the grid anew, as a table that has grown needs."""
    if index != NONE:
        _link(capsules, index)
        return
    for each in range(len(capsules)):
        capsules[each].bucket = NONE
    for each in range(len(capsules)):
        if capsules[each].serial != 0:
            _link(capsules, each)


@entry
def unlink_capsule(capsules: Table[CapsuleRow], index: int) -> None:
    _unlink(capsules, index)
    capsules[index].serial = 0


@compiled
def cast_at_characters(geometry: Geometry, cast: Cast) -> RawHit:
    """The first hit. A cast that starts inside a character, as from its eye, passes it."""
    capsules, shape, best = geometry.capsules, cast.shape, MISS
    sunk = Cast(sunk_in(shape), cast.direction, cast.distance, False)
    # A long cast goes a cell at a time, unless looking at every capsule is less work.
    legs = int(cast.distance / CELL) + 1
    legs = legs if legs * CELLS_IN_A_LEG < len(capsules) else 1
    size = _in_grid(capsules, shape.b - shape.a)
    margin = shape.radius + capsules[0].widest + max(abs(size.x), abs(size.z))
    leg = cast.direction * (cast.distance / legs)
    for done in range(legs):
        cells = cells_round(capsules, shape.a + leg * done, shape.a + leg * (done + 1), margin)
        index = next_capsule(capsules, cells, NONE)
        while index != NONE:
            other = shape_at(capsules[index], capsules[index].feet, 0.0)
            hit = cast_at_capsule(other, sunk, FIRST_CHARACTER + capsules[index].serial)
            is_first = hit.body != NONE and (best.body == NONE or comes_first(hit, best))
            if is_first and closest_to_capsule(other, shape.a, shape.b).distance >= 0:
                best = hit
            index = next_capsule(capsules, cells, index)
        if best.body != NONE and best.distance < cast.distance * (done + 1) / legs:
            break
    return back_out(best, cast)


@compiled
def overlap_characters(
    geometry: Geometry, shape: Capsule, found: Table[ContactRow], count: int
) -> int:
    """Add a contact for each character to the `count` in `found`. Returns how many there are."""
    capsules = geometry.capsules
    cells = cells_round(capsules, shape.a, shape.b, shape.radius + capsules[0].widest)
    index = next_capsule(capsules, cells, NONE)
    while index != NONE and count < len(found):
        capsule = capsules[index]
        closest = closest_to_capsule(shape_at(capsule, capsule.feet, 0.0), shape.a, shape.b)
        if closest.distance < shape.radius:
            depth, slot = shape.radius - closest.distance, FIRST_CHARACTER + capsule.serial
            found[count].contact = RawContact(closest.point, closest.normal, depth, slot)
            count += 1
        index = next_capsule(capsules, cells, index)
    return count


@compiled
def comes_first(hit: RawHit, best: RawHit) -> bool:
    """A tie goes by place, which is the same in whatever order the characters were added."""
    offset = hit.point - best.point if hit.distance == best.distance else ZERO
    for difference in (hit.distance - best.distance, offset.x, offset.z, offset.y):
        if difference != 0:
            return difference < 0
    return False


@compiled
def _in_grid(capsules: Table[CapsuleRow], v: Vec3) -> Vec3:
    axis = capsules[0].column_axis
    return v if axis == ALONG_Y else Vec3(v.y, v.x, v.z) if axis == ALONG_X else Vec3(v.x, v.z, v.y)


@compiled
def _cell(coordinate: float) -> int:
    return math.floor(min(max(coordinate / CELL, -1e12), 1e12))


@compiled
def _bucket(capsules: Table[CapsuleRow], x: int, z: int) -> int:
    return (x * COLUMN + z) % len(capsules)


@compiled
def _link(capsules: Table[CapsuleRow], index: int) -> None:
    capsule = capsules[index]
    center = _in_grid(capsules, capsule.filed_at)
    capsule.cell_x, capsule.cell_z = _cell(center.x), _cell(center.z)
    holder = capsules[_bucket(capsules, capsule.cell_x, capsule.cell_z)]
    capsule.next, holder.bucket = holder.bucket, index


@compiled
def _unlink(capsules: Table[CapsuleRow], index: int) -> None:
    capsule = capsules[index]
    holder = capsules[_bucket(capsules, capsule.cell_x, capsule.cell_z)]
    before = holder.bucket
    if before == index:
        holder.bucket = capsule.next
        return
    while capsules[before].next != index:
        before = capsules[before].next
    capsules[before].next = capsule.next
