"""Walks the tree over one body's faces, testing all the boxes of a branch at once.

    leaf = first_faces(branches, body.root, swept, distance)
    while leaf.branch != NONE:
        ...  # The faces from `leaf.first` up to `leaf.end`.
        leaf = next_faces(branches, leaf, swept, distance)

The walk needs no stack. It climbs back to a branch that had more to offer, and tests it again,
which also leaves out what a shorter `distance` no longer reaches.
"""

from typing import NamedTuple

from ..jit.compiling import compiled, inlined
from ..jit.records import WIDTH, Table
from ..math.aabb import PADDING, SweptAabb
from ..math.boxes import lanes_touched
from .tables import NONE, Branch, span_of

LONGEST_TRAIL = 1 << 60  # One that grows beyond this gives way to -1, which has every bit set.


class Leaf(NamedTuple):
    """Some faces, and where the walk found them."""

    first: int
    end: int
    branch: int  # NONE once the walk is over.
    lane: int
    trail: int  # A bit for this branch and each above it, set if it has lanes still to visit.


@inlined
def first_faces(branches: Table[Branch], root: int, swept: SweptAabb, distance: float) -> Leaf:
    return next_faces(branches, Leaf(0, 0, root, NONE, 1), swept, distance)


@inlined
def next_faces(branches: Table[Branch], last: Leaf, swept: SweptAabb, distance: float) -> Leaf:
    """A ray meets the nearer leaves first. A round shape meets them in the order of their faces."""
    _, _, index, lane, trail = last
    while trail != 0 and index > NONE:
        branch, waiting, flip = branches[index], 0, 0
        if trail & 1:
            flip = _flip(branch, swept)
            waiting = _flipped(lanes_touched(swept, distance, branch.boxes), flip)
            waiting &= -1 if lane == NONE else -2 << (lane ^ flip)
        if waiting == 0:
            index, lane, trail = branch.parent // WIDTH, branch.parent % WIDTH, trail >> 1
            continue
        turn = 0
        while waiting >> turn & 1 == 0:  # The processor guesses this, and goes on before it knows.
            turn += 1
        lane = turn ^ flip
        trail -= waiting == 1 << turn  # That was the last.
        link = branch.links[lane]
        if link >= 0:
            first, end = span_of(link)
            return Leaf(first, end, index, lane, trail)
        index, lane = ~link, NONE
        trail = 2 * trail + 1 if abs(trail) < LONGEST_TRAIL else -1
    return Leaf(0, 0, NONE, NONE, 0)


@compiled
def _flip(branch: Branch, swept: SweptAabb) -> int:
    """The bits of a lane's number whose halves a ray meets in the reverse order."""
    x, y, z = swept.direction
    backward = branch.along_x * (x < 0) | branch.along_y * (y < 0) | branch.along_z * (z < 0)
    return backward if swept.radius == PADDING else 0


@compiled
def _flipped(bits: int, flip: int) -> int:
    """Each lane's bit goes to the place `lane ^ flip`."""
    bits = (bits & 0b0101) << (flip & 1) | (bits & 0b1010) >> (flip & 1)
    return (bits & 0b0011) << (flip & 2) | (bits & 0b1100) >> (flip & 2)
