"""Axis-aligned bounding boxes (AABBs), which the bounding volume hierarchies are made of."""

from typing import NamedTuple

from ..jit.compiling import compiled, inlined
from .tolerances import SLOP
from .transform import Transform, point_to_world
from .vec3 import ZERO, Vec3, dot

PADDING = 1e-6  # Metres added round a query, so that rounding never hides a flat box from it.
ROUNDING = 1e-14  # Of a coordinate. It is far more than a change of frame loses.
NEVER = 1e30  # Stands for 1 / 0, and unlike infinity gives 0 when multiplied by 0.


class Aabb(NamedTuple):
    low: Vec3
    high: Vec3


class SweptAabb(NamedTuple):
    """A box on the move, as the trees see a ray, a sphere or a capsule."""

    box: Aabb
    inverse_direction: Vec3
    core: Aabb  # Round the shape's axis alone.
    direction: Vec3
    radius: float


@compiled
def lowest(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(min(a.x, b.x), min(a.y, b.y), min(a.z, b.z))


@compiled
def highest(a: Vec3, b: Vec3) -> Vec3:
    return Vec3(max(a.x, b.x), max(a.y, b.y), max(a.z, b.z))


@compiled
def union(a: Aabb, b: Aabb) -> Aabb:
    return Aabb(lowest(a.low, b.low), highest(a.high, b.high))


@compiled
def around(a: Vec3, b: Vec3, margin: float) -> Aabb:
    spare = Vec3(margin, margin, margin)
    return Aabb(lowest(a, b) - spare, highest(a, b) + spare)


@compiled
def area(box: Aabb) -> float:
    """Half the surface area, which measures how likely a query is to touch the box."""
    size = box.high - box.low
    return size.x * size.y + size.y * size.z + size.z * size.x


@compiled
def aabb_to_world(transform: Transform, box: Aabb) -> Aabb:
    half = (box.high - box.low) * 0.5
    reach = (
        highest(transform.right, -transform.right) * half.x
        + highest(transform.up, -transform.up) * half.y
        + highest(transform.forward, -transform.forward) * half.z
    )
    center = point_to_world(transform, box.low + half)
    return Aabb(center - reach, center + reach)


@inlined
def make_swept_aabb(a: Vec3, b: Vec3, radius: float, direction: Vec3) -> SweptAabb:
    return _swept(a, b, radius + PADDING, direction)


@inlined
def make_tight_aabb(a: Vec3, b: Vec3, radius: float, direction: Vec3) -> SweptAabb:
    """For a round shape, this pads by less than `SLOP`.

    A capsule that stands on a level floor is then clear of the floor's boxes, so that its walk
    and its test for overlaps never get as far as a triangle.
    """
    padding = SLOP / 2 + ROUNDING * (abs(a.x) + abs(a.y) + abs(a.z))
    return _swept(a, b, radius + padding if radius > 0 else PADDING, direction)


@inlined
def _swept(a: Vec3, b: Vec3, radius: float, direction: Vec3) -> SweptAabb:
    inverse = Vec3(_inverse(direction.x), _inverse(direction.y), _inverse(direction.z))
    return SweptAabb(around(a, b, radius), inverse, around(a, b, 0.0), direction, radius)


@inlined
def intersects(swept: SweptAabb, distance: float, box: Aabb) -> bool:
    """May the shape touch the box within `distance`?"""
    if swept.radius == PADDING:  # It is a ray or a box.
        return _slabs_overlap(swept, distance, box)
    # A capsule is round. Its box alone would take in every triangle of a fine floor under it.
    low, high = passed_box(swept, distance)
    gap = highest(highest(box.low - high, low - box.high), ZERO)
    if dot(gap, gap) > swept.radius * swept.radius:
        return False
    # The box round a short move is tight enough by itself.
    return distance <= 2 * swept.radius or _slabs_overlap(swept, distance, box)


@inlined
def passed_box(swept: SweptAabb, distance: float) -> Aabb:
    """The box round all that the shape's axis passes."""
    motion = swept.direction * distance
    return Aabb(swept.core.low + lowest(motion, ZERO), swept.core.high + highest(motion, ZERO))


@compiled
def is_near(swept: SweptAabb, box: Aabb) -> bool:
    """`intersects` for a shape at rest. A second caller would keep that from being inlined."""
    gap = highest(highest(box.low - swept.core.high, swept.core.low - box.high), ZERO)
    return dot(gap, gap) <= swept.radius * swept.radius


@inlined
def _slabs_overlap(swept: SweptAabb, distance: float, box: Aabb) -> bool:
    """The slab test: within `distance`, do the boxes overlap on all three axes at once?"""
    to_low, to_high = box.low - swept.box.high, box.high - swept.box.low
    rate = swept.inverse_direction
    first = Vec3(to_low.x * rate.x, to_low.y * rate.y, to_low.z * rate.z)
    second = Vec3(to_high.x * rate.x, to_high.y * rate.y, to_high.z * rate.z)
    enter, leave = lowest(first, second), highest(first, second)
    return max(max(enter.x, enter.y), max(enter.z, 0.0)) <= min(
        min(leave.x, leave.y), min(leave.z, distance)
    )


@compiled
def _inverse(value: float) -> float:
    return 1 / value if abs(value) > 1 / NEVER else NEVER
