"""Builds the BVH over one body's triangles, by halving space along its longest side.

First, faces that are about as large as their node are set apart from the smaller ones. A floor
that stayed among the stairs on it would make every box on the way down to them as large as itself.
"""

import math

from ..jit.compiling import compiled, entry
from ..jit.records import Table
from ..math.aabb import Aabb, area, highest, lowest, union
from ..math.vec3 import FORWARD, RIGHT, UP, Vec3, dot
from .tables import NONE, Face, Geometry, Node, Triangle

LEAF_SIZE = 2  # Faces. Testing a box is much cheaper than testing a face.


@entry
def build_face_tree(geometry: Geometry, root: int, first: int, count: int) -> int:
    """Sort `count` faces into a tree at `root`. Returns the nodes used: under twice `count`."""
    nodes, faces = geometry.nodes, geometry.faces
    _start(nodes[root], first, count, NONE)
    index, end = root, root + 1
    while index != NONE:  # Depth first, so that the nodes of one region lie together in memory.
        node = nodes[index]
        node.box, centers, size_limit = _measure(faces, node.first, node.count)
        if node.count > LEAF_SIZE:
            low_count = _partition(faces, node.first, node.count, centers, size_limit)
            node.left, node.right = end, end + 1
            _start(nodes[node.left], node.first, low_count, node.right)
            _start(nodes[node.right], node.first + low_count, node.count - low_count, node.skip)
            end += 2
        index = node.skip if node.left == NONE else node.left
    return end - root


@compiled
def _start(node: Node, first: int, count: int, skip: int) -> None:
    node.first, node.count, node.skip, node.left = first, count, skip, NONE


@compiled
def _box_of(triangle: Triangle) -> Aabb:
    a, b, c, _ = triangle
    return Aabb(lowest(lowest(a, b), c), highest(highest(a, b), c))


@compiled
def _center(box: Aabb) -> Vec3:
    return (box.low + box.high) * 0.5


@compiled
def _measure(faces: Table[Face], first: int, count: int) -> tuple[Aabb, Aabb, float]:
    """The boxes round some faces and round their centres, and the area to part them at, or 0."""
    whole = _box_of(faces[first].triangle)
    low = high = _center(whole)
    smallest, largest = math.inf, 0.0
    for index in range(first, first + count):
        box = _box_of(faces[index].triangle)
        center = _center(box)
        whole, low, high = union(whole, box), lowest(low, center), highest(high, center)
        smallest, largest = min(smallest, area(box)), max(largest, area(box))
    half = area(whole) / 2
    return whole, Aabb(low, high), half if smallest < half <= largest else 0.0


@compiled
def _partition(faces: Table[Face], first: int, count: int, centers: Aabb, size_limit: float) -> int:
    """Move the small faces, or those in the lower half of `centers`, to the front. Count them."""
    size = centers.high - centers.low
    axis = RIGHT if size.x >= max(size.y, size.z) else UP if size.y >= size.z else FORWARD
    middle = dot(_center(centers), axis)
    split = first
    for index in range(first, first + count):
        triangle = faces[index].triangle
        box = _box_of(triangle)
        if area(box) < size_limit if size_limit > 0 else dot(_center(box), axis) < middle:
            face, other = faces[index], faces[split]
            face.triangle, other.triangle = other.triangle, triangle
            face.number, other.number = other.number, face.number
            split += 1
    # Faces with one centre cannot be parted by place.
    return split - first if first < split < first + count else count // 2
