"""The dynamic BVHs over the bodies. Adding, moving or removing one changes one path in a tree."""

import math

from ..jit.compiling import compiled, entry
from ..jit.records import Record, Table
from ..math.aabb import Aabb, aabb_to_world, area, around, highest, union
from ..math.transform import Quaternion, make_transform, rotation_between
from ..math.vec3 import ZERO, Vec3, length
from .tables import BODY_TREE, NONE, TRIGGER_TREE, Geometry, Node

FAT_MARGIN = 0.25  # Metres round a moved body, so that most moves leave the tree alone.


class SlotRow(Record):
    slot: int


class Placement(Record):
    """Takes a body to a pose in so many seconds. In 0 it is simply there, at rest."""

    slot: int
    position: Vec3
    rotation: Quaternion
    seconds: float


@entry
def place_bodies(geometry: Geometry, placements: Table[Placement], count: int) -> bool:
    """Returns whether any of them has moved."""
    has_moved = False
    for index in range(count):
        each = placements[index]
        has_moved |= move_body(geometry, each.slot, each.position, each.rotation, each.seconds)
    return has_moved


@compiled
def move_body(
    geometry: Geometry, slot: int, position: Vec3, rotation: Quaternion, seconds: float
) -> bool:
    """Returns whether it has moved. A body that is sent to where it is comes to rest."""
    body = geometry.bodies[slot]
    if seconds > 0 and position == body.transform.position and rotation == body.rotation:
        if not body.moved:
            return False
        seconds = 0.0
    set_pose(geometry, slot, position, rotation, seconds)
    fit_leaf(geometry, slot)
    return seconds > 0


@compiled
def set_pose(
    geometry: Geometry, slot: int, position: Vec3, rotation: Quaternion, dt: float
) -> None:
    body = geometry.bodies[slot]
    body.previous_rotation, body.rotation, body.move_seconds = body.rotation, rotation, dt
    transform = make_transform(position, rotation)
    body.moved = dt > 0
    body.previous_transform = body.transform if body.moved else transform
    body.transform = transform
    body.velocity, body.angular_velocity = ZERO, ZERO
    if body.moved:
        body.velocity = (position - body.previous_transform.position) / dt
        body.angular_velocity = rotation_between(body.previous_transform, transform) / dt

    # The bounds cover the whole move, so that a fast body is found by what it passed.
    shape = body.box
    before = aabb_to_world(body.previous_transform, shape)
    body.bounds = union(aabb_to_world(transform, shape), before)
    if body.trigger:  # It is swept round its arc, which bulges out of the box round both ends.
        arm = length(highest(-shape.low, shape.high))
        bulge = arm * (1 - math.cos(length(body.angular_velocity) * dt / 2))
        body.bounds = around(body.bounds.low, body.bounds.high, bulge)


@entry
def fit_leaves(geometry: Geometry, slots: Table[SlotRow]) -> None:
    """Bring the tree up to date with bodies whose rows were written from outside."""
    for index in range(len(slots)):
        fit_leaf(geometry, slots[index].slot)


@compiled
def fit_leaf(geometry: Geometry, slot: int) -> None:
    nodes, body = geometry.nodes, geometry.bodies[slot]
    path = body.bounds
    roomy = around(path.low, path.high, FAT_MARGIN)
    leaf, tree = nodes[body.leaf], TRIGGER_TREE if body.trigger else BODY_TREE
    if leaf.left == NONE:  # It is in a tree already.
        if leaf.count == tree and area(union(leaf.box, path)) <= area(leaf.box) <= 2 * area(roomy):
            return
        _detach(nodes, body.leaf)
    leaf.box = roomy if body.moved else path
    leaf.left, leaf.first, leaf.count = NONE, slot, tree
    _attach(nodes, body.leaf)


@entry
def remove_body(geometry: Geometry, slot: int) -> None:
    _detach(geometry.nodes, geometry.bodies[slot].leaf)


@compiled
def _attach(nodes: Table[Node], leaf: int) -> None:
    """Pair a leaf with the one that suits it best. Its `right` is a spare node to join them."""
    tree = nodes[leaf].count
    sibling, box = nodes[tree].left, nodes[leaf].box
    if sibling == NONE:  # The first leaf is the root, and the tree keeps its spare.
        nodes[tree].left, nodes[tree].right = leaf, nodes[leaf].right
        nodes[leaf].parent, nodes[leaf].skip = tree, NONE
        return
    while nodes[sibling].left != NONE:
        left, right = nodes[sibling].left, nodes[sibling].right
        sibling = left if _cost(nodes[left], box) <= _cost(nodes[right], box) else right
    branch = nodes[leaf].right
    _replace(nodes, sibling, branch)
    _join(nodes, branch, sibling, leaf)
    _refit(nodes, branch)


@compiled
def _detach(nodes: Table[Node], leaf: int) -> None:
    """Take a leaf out, with the branch above it, which becomes its spare `right`."""
    branch = nodes[leaf].parent
    if branch == nodes[leaf].count:  # It is the tree's last.
        nodes[branch].left, nodes[leaf].right = NONE, nodes[branch].right
        return
    sibling = nodes[branch].left + nodes[branch].right - leaf
    _replace(nodes, branch, sibling)
    nodes[leaf].right = branch
    _refit(nodes, nodes[sibling].parent)


@compiled
def _cost(node: Node, box: Aabb) -> float:
    """The area that the tree gains, at the least, if `box` goes in under `node`."""
    joined = area(union(node.box, box))
    return joined if node.left == NONE else joined - area(node.box) + area(box)


@compiled
def _replace(nodes: Table[Node], old: int, new: int) -> None:
    parent = nodes[nodes[old].parent]
    nodes[new].parent = nodes[old].parent
    if parent.left == old:
        parent.left = new
    else:
        parent.right = new


@compiled
def _join(nodes: Table[Node], branch: int, left: int, right: int) -> None:
    nodes[branch].left, nodes[branch].right = left, right
    nodes[branch].box = union(nodes[left].box, nodes[right].box)
    nodes[left].parent, nodes[right].parent = branch, branch
    _skip_to(nodes, left, right)


@compiled
def _skip_to(nodes: Table[Node], index: int, target: int) -> None:
    """Send walks to `target` once they are done with node `index`."""
    nodes[index].skip = target
    while nodes[index].left != NONE:
        index = nodes[index].right
        nodes[index].skip = target


@compiled
def _refit(nodes: Table[Node], branch: int) -> None:
    """Mend the boxes and the walk from `branch` up, tightening the tree on the way."""
    while branch != BODY_TREE and branch != TRIGGER_TREE:
        _join(nodes, branch, nodes[branch].left, nodes[branch].right)
        _rotate(nodes, branch, nodes[branch].left, nodes[branch].right)
        _rotate(nodes, branch, nodes[branch].right, nodes[branch].left)
        branch = nodes[branch].parent
    _skip_to(nodes, nodes[branch].left, NONE)


@compiled
def _rotate(nodes: Table[Node], branch: int, child: int, other: int) -> None:
    """Swap `other` with a child of `child` if that shrinks it. Else rows of boxes make a list."""
    if nodes[child].left == NONE:
        return
    keep, lift = nodes[child].left, nodes[child].right
    with_keep = area(union(nodes[other].box, nodes[keep].box))
    with_lift = area(union(nodes[other].box, nodes[lift].box))
    if min(with_keep, with_lift) < area(nodes[child].box):
        if with_lift < with_keep:
            keep, lift = lift, keep
        _join(nodes, child, keep, other)
        _join(nodes, branch, child, lift)
