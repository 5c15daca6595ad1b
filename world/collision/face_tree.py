"""Builds the BVH over one body's triangles, by halving space along its longest side.

First, faces that are about as large as their box are set apart from the smaller ones. A floor
that stayed among the stairs on it would make every box on the way down to them as large as itself.
"""

import math

from ..jit.compiling import compiled, entry
from ..jit.records import WIDTH, Table
from ..math.aabb import Aabb, area, highest, lowest, union
from ..math.boxes import box_in, set_box
from ..math.vec3 import FORWARD, RIGHT, UP, ZERO, Vec3, dot
from .tables import NONE, Branch, Face, Geometry, Triangle, link_to, span_of

LEAF_SIZE = 2  # Faces. Testing a box is much cheaper than testing a face.
NO_FACES = 0  # The link of a lane that is not in use,
NOWHERE = Aabb(Vec3(1e30, 1e30, 1e30), Vec3(1e30, 1e30, 1e30))  # and its box.


@entry
def build_face_tree(geometry: Geometry, slot: int, first: int, count: int) -> int:
    """Sort faces into a tree at a body's `root`. Returns how many branches that took."""
    branches, faces, body = geometry.branches, geometry.faces, geometry.bodies[slot]
    _share_out(branches[body.root], faces, link_to(first, first + count), NONE)
    index, lane, end = body.root, 0, body.root + 1
    while index != NONE:  # Depth first, so that the branches of one region lie together in memory.
        branch = branches[index]
        if lane == WIDTH:  # All below it is built.
            index, lane = branch.parent // WIDTH, branch.parent % WIDTH
            if index != NONE:
                set_box(branches[index].boxes, lane, _box_round(branch))
            lane += 1
            continue
        first, stop = span_of(branch.links[lane])
        if stop - first > LEAF_SIZE:
            _share_out(branches[end], faces, branch.links[lane], index * WIDTH + lane)
            branch.links[lane] = ~end
            index, lane, end = end, 0, end + 1
        else:
            box = _measure(faces, first, stop)[0] if stop > first else NOWHERE
            set_box(branch.boxes, lane, box)
            lane += 1
    body.box = _box_round(branches[body.root]) if count else Aabb(ZERO, ZERO)
    return end - body.root


@compiled
def _share_out(branch: Branch, faces: Table[Face], link: int, parent: int) -> None:
    """Halve some faces, and then the halves, until each lane has its share."""
    for lane in range(WIDTH):
        branch.links[lane] = NO_FACES if lane else link
    branch.parent, branch.along_x, branch.along_y, branch.along_z = parent, 0, 0, 0
    bit = WIDTH // 2
    while bit:
        for lane in range(0, WIDTH, 2 * bit):
            first, end = span_of(branch.links[lane])
            if end - first > LEAF_SIZE:
                split, axis = _halve(faces, first, end)
                branch.links[lane] = link_to(first, split)
                branch.links[lane + bit] = link_to(split, end)
                if lane == 0:  # The others are mostly halved along the same axis.
                    branch.along_x += bit * int(axis.x)
                    branch.along_y += bit * int(axis.y)
                    branch.along_z += bit * int(axis.z)
        bit //= 2


@compiled
def _box_round(branch: Branch) -> Aabb:
    whole = box_in(branch.boxes, 0)
    for lane in range(1, WIDTH):
        if branch.links[lane] != NO_FACES:
            whole = union(whole, box_in(branch.boxes, lane))
    return whole


@compiled
def _box_of(triangle: Triangle) -> Aabb:
    a, b, c, _ = triangle
    return Aabb(lowest(lowest(a, b), c), highest(highest(a, b), c))


@compiled
def _center(box: Aabb) -> Vec3:
    return (box.low + box.high) * 0.5


@compiled
def _measure(faces: Table[Face], first: int, end: int) -> tuple[Aabb, Aabb, float]:
    """The boxes round some faces and round their centres, and the area to part them at, or 0."""
    whole = _box_of(faces[first].triangle)
    low = high = _center(whole)
    smallest, largest = math.inf, 0.0
    for index in range(first, end):
        box = _box_of(faces[index].triangle)
        center = _center(box)
        whole, low, high = union(whole, box), lowest(low, center), highest(high, center)
        smallest, largest = min(smallest, area(box)), max(largest, area(box))
    half = area(whole) / 2
    return whole, Aabb(low, high), half if smallest < half <= largest else 0.0


@compiled
def _halve(faces: Table[Face], first: int, end: int) -> tuple[int, Vec3]:
    """Move the small faces to the front, or else those in the lower half along an axis.

    Returns where the others start, and the axis or ZERO.
    """
    _, centers, size_limit = _measure(faces, first, end)
    size = centers.high - centers.low
    axis = RIGHT if size.x >= max(size.y, size.z) else UP if size.y >= size.z else FORWARD
    middle = dot(_center(centers), axis)
    split = first
    for index in range(first, end):
        triangle = faces[index].triangle
        box = _box_of(triangle)
        if area(box) < size_limit if size_limit > 0 else dot(_center(box), axis) < middle:
            face, other = faces[index], faces[split]
            face.triangle, other.triangle = other.triangle, triangle
            face.number, other.number = other.number, face.number
            split += 1
    if not first < split < end:  # Faces with one centre cannot be parted by place.
        return (first + end) // 2, ZERO
    return split, ZERO if size_limit > 0 else axis
