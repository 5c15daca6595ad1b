"""The world as compiled code sees it: five tables, and the walk over the bodies.

Each body has a bounding volume hierarchy (BVH) over its own triangles, in its own frame. A second
BVH holds the solid bodies, and a third the triggers, so that those never slow a cast. Solid
characters are kept apart from all these: see capsule_grid.py.
"""

from typing import NamedTuple

from ..jit.compiling import compiled, inlined
from ..jit.records import PerLane, Record, Table
from ..math.aabb import Aabb, SweptAabb, intersects
from ..math.boxes import Boxes
from ..math.transform import Quaternion, Transform, direction_to_world
from ..math.vec3 import Vec3, cross

SERIAL_SHIFT = 32  # Above this bit, a generation has a number that no other body ever had.
NONE = -1  # No node, or no body.
FIRST_CHARACTER = 1 << 40  # A character has no body row. Its slot is this plus its serial.
BODY_TREE, TRIGGER_TREE = 0, 1  # These nodes are in no tree: each `left` is a tree's root or NONE.


class Triangle(NamedTuple):
    a: Vec3
    b: Vec3
    c: Vec3
    normal: Vec3


class Face(Record):
    triangle: Triangle
    number: int  # Its place among the faces that the body was made from.
    is_top: bool  # One can land on it. This is worked out once its body is one-way.


class Branch(Record):
    """A part of the tree over a body's faces. Each lane has a box, and what is in that."""

    boxes: Boxes
    links: PerLane[int]  # Some faces, as `link_to` gives them, or ~ the index of another branch.
    parent: int  # Its index times `WIDTH`, plus the lane that leads here. NONE in the root.
    along_x: int  # The bits of a lane's number that tell halves apart along this axis.
    along_y: int
    along_z: int


class Node(Record):
    """A part of a tree over the bodies."""

    box: Aabb
    left: int  # NONE in a leaf.
    right: int
    parent: int
    skip: int  # Where a walk goes on after this node and all below it.
    first: int  # A leaf's body.
    count: int  # The tree that a leaf is in.


class BodyRow(Record):
    transform: Transform
    previous_transform: Transform  # Before the last `World.step`.
    rotation: Quaternion  # These three are what snapshots store, and the rest follows from them.
    previous_rotation: Quaternion
    move_seconds: float
    moved: bool  # In the last `World.step`.
    velocity: Vec3
    angular_velocity: Vec3  # The axis, as long as radians a second.
    surface_velocity: Vec3  # In the body's own frame.
    layer_bit: int
    solid: bool  # Closed and wound outward, so it has an inside.
    generation: int  # Changes when the row is given to another body, or the body teleports.
    rank: int  # Settles ties. Unlike the slot, it does not depend on how the world was built.
    token: int  # Random bits. The XOR of some bodies' tokens stands for that set of bodies.
    bounds: Aabb  # Round its last move. Its leaf's box is larger, by how it moved before that.
    radius: float  # Over 0 for a true capsule, whose faces are only for drawing.
    half_axis: Vec3  # From that capsule's middle to the centre of one end.
    box: Aabb  # Round its shape, in its own frame.
    root: int  # The first branch of the tree over its faces.
    leaf: int  # In the tree over the solid bodies, or in that over the triggers.

    trigger: bool  # From here on are the options, which `Body` explains.
    water: bool
    gravity: Vec3  # Of length 1, or ZERO.
    pulls_to_center: bool
    ladder: bool
    one_way: bool
    friction: float
    mass: float  # 0 for none.

    volume: float  # These three are its `Enclosure`, once it has been a trigger.
    center: Vec3
    is_wound_alike: bool
    has_tops: bool  # Its faces have their `is_top`.


class CapsuleRow(Record):
    """A solid character, as queries and other characters see it."""

    # The grid. While a crowd steps, these hold still, and they alone tell who may read the rest.
    bucket: int  # The first capsule in the bucket that has this row's number.
    widest: float  # In the first row only: the furthest that any has reached across the columns,
    column_axis: int  # and the axis that those run along.
    next: int  # In its own bucket.
    cell_x: int
    cell_z: int
    filed_at: Vec3  # Its centre.
    girth: float  # How far it reaches from there in X and Z, with its skin and any growth.
    stride: float  # How far from `filed_at` it may be.
    serial: int  # Its body's. It is 0 in a row that is not in use.

    mask: int
    ignored: int  # As in `Filter`.
    feet: Vec3
    up: Vec3
    velocity: Vec3
    radius: float
    height: float
    skin: float
    mass: float
    wish: Vec3  # See the controller's `PushState` and `Anchor` for these.
    drive: Vec3  # The wish and the shove.
    claim: Vec3
    backing: float
    is_wedged: bool
    held_back: float
    seen_moves: int
    base: int
    base_generation: int
    base_point: Vec3
    base_velocity: Vec3


class Geometry(NamedTuple):
    bodies: Table[BodyRow]
    nodes: Table[Node]
    branches: Table[Branch]
    faces: Table[Face]
    capsules: Table[CapsuleRow]


@inlined
def next_leaf(nodes: Table[Node], index: int, swept: SweptAabb, distance: float) -> int:
    """The first leaf that the swept box touches, from `index` on. Go on from its `skip`."""
    while index > NONE:  # With `!=`, each step would test for an index from the end.
        node = nodes[index]
        if not intersects(swept, distance, node.box):
            index = node.skip
        elif node.left == NONE:
            break
        else:
            index = node.left
    return index


@compiled
def link_to(first: int, end: int) -> int:
    """One number for the faces from `first` up to `end`."""
    return first << 32 | end


@compiled
def span_of(link: int) -> tuple[int, int]:
    return link >> 32, link & 0xFFFFFFFF


@compiled
def velocity_at(body: BodyRow, point: Vec3) -> Vec3:
    """How fast the body's surface moves at a point, a conveyor's belt included."""
    turning = cross(body.angular_velocity, point - body.transform.position)
    return body.velocity + turning + direction_to_world(body.transform, body.surface_velocity)
