"""The gate's knowledge of other solid characters: who is near, and where each counts as being.

Characters move one after another, each against the capsules of the rest, so none can enter another.
Each has a frame of its own, so the capsules are in the world's.
"""

from typing import NamedTuple

from ...world.collision.capsule_grid import (
    CHARACTER_LAYER_BIT,
    cells_round,
    comes_first,
    next_capsule,
    shape_at,
)
from ...world.collision.casts import (
    MISS,
    Capsule,
    Cast,
    RawHit,
    back_out,
    cast_at_capsule,
    sunk_in,
)
from ...world.collision.distance import closest_to_capsule
from ...world.collision.filter import SKIP_MOVED, is_listed
from ...world.collision.tables import FIRST_CHARACTER, NONE, CapsuleRow, Geometry
from ...world.jit.compiling import compiled
from ...world.math.transform import point_to_world
from ...world.math.vec3 import UP, ZERO, Vec3, dot, horizontal, length, normalize
from ..data.frame import frame_point, frame_vector
from ..data.mover import Mover
from .framing import frame_hit, world_capsule, world_cast

SQUARE_ON = 1 - 5e-7  # The cosine of a thousandth of a radian.
LEVEL = 1e-6  # A normal with a smaller upward part is that of a capsule's side.


class Neighbor(NamedTuple):
    """Another character, as seen from this one's present place."""

    gap: float  # Less the skin. It is negative if they are inside each other.
    normal: Vec3  # Toward this one.
    feet: Vec3  # If it has another up, where they would be if it turned to this one's.
    wish: Vec3
    drive: Vec3
    claim: Vec3
    velocity: Vec3  # Relative to its base.
    mass: float
    backing: float
    is_wedged: bool


@compiled
def carry_due(world: Geometry, capsule: CapsuleRow, dt: float, moves: int) -> Vec3:
    """How far its base will take a character that has not stepped since bodies last moved."""
    if capsule.seen_moves == moves:
        return ZERO
    has_base = 0 <= capsule.base < len(world.bodies)
    if not has_base or world.bodies[capsule.base].generation != capsule.base_generation:
        return capsule.base_velocity * dt
    if not world.bodies[capsule.base].moved:
        return ZERO
    carried = point_to_world(world.bodies[capsule.base].transform, capsule.base_point)
    return carried - capsule.feet - capsule.up * capsule.radius


@compiled
def gather(
    world: Geometry, mover: Mover, stride: float, widest: float, dt: float, moves: int
) -> None:
    """List those that it may meet within its `stride`.

    While a crowd steps, `widest` is the furthest that a member reaches with its own stride.
    """
    capsules, own = world.capsules, world.capsules[mover.presence.capsule]
    center, reach = own.filed_at, own.girth + stride
    cells = cells_round(capsules, center, center, reach + max(widest, capsules[0].widest))
    carry, count = carry_due(world, own, dt, moves), 0
    index = next_capsule(capsules, cells, NONE)
    while index != NONE and count < len(mover.neighbors):
        # Another thread may be moving one that is further off, so nothing more of it is read.
        other = capsules[index]
        offset, limit = horizontal(other.filed_at - center), reach + other.girth + other.stride
        if dot(offset, offset) < limit * limit and _meet(world, own, other):
            row = mover.neighbors[count]
            row.capsule, row.feet, row.rides_along = index, other.feet, False
            if length(carry) > 0:
                # Whichever steps first, two on one train must not block each other's ride.
                due = carry_due(world, other, dt, moves)
                whole = other.base_velocity * dt if other.seen_moves == moves else due
                is_alike = length(whole - carry) <= length(carry) / 2
                if is_alike or (own.base != NONE and other.base == own.base):
                    row.feet, row.rides_along = other.feet + due * (1 - other.held_back), True
            count += not mover.state.frame.is_turned or _is_beside(mover, other, row.feet, stride)
        index = next_capsule(capsules, cells, index)
    mover.result.neighbor_count = count


@compiled
def sweep_neighbors(world: Geometry, mover: Mover, cast: Cast) -> RawHit:
    """The first of them in the way of the capsule, which is given without its skin."""
    best, frame = MISS, mover.state.frame
    sunk = world_cast(frame, Cast(sunk_in(cast.shape), cast.direction, cast.distance, True))
    for index in range(mover.result.neighbor_count):
        row = mover.neighbors[index]
        if not (row.rides_along and mover.result.filter.flags & SKIP_MOVED != 0):
            other = world.capsules[row.capsule]
            skin = max(other.skin, mover.params.skin)
            hit = cast_at_capsule(
                shape_at(other, row.feet, skin), sunk, FIRST_CHARACTER + other.serial
            )
            if hit.body != NONE:
                hit = frame_hit(frame, hit)
                point, normal = hit.point - hit.normal * skin, squared(hit.normal, -cast.direction)
                hit = RawHit(hit.distance, point, normal, normal, hit.body, NONE, False)
                best = hit if best.body == NONE or comes_first(hit, best) else best
    return back_out(best, cast)


@compiled
def describe(world: Geometry, mover: Mover, index: int, shape: Capsule) -> Neighbor:
    row = mover.neighbors[index]
    other = world.capsules[row.capsule]
    padded = shape_at(other, row.feet, max(other.skin, mover.params.skin))
    frame = mover.state.frame
    a, b, _ = world_capsule(frame, shape)
    closest, feet = closest_to_capsule(padded, a, b), frame_point(frame, row.feet)
    if other.up != frame.transform.up:
        feet += (frame_vector(frame, other.up) - UP) * (other.height / 2)
    return Neighbor(
        closest.distance - shape.radius, frame_vector(frame, closest.normal), feet,
        frame_vector(frame, other.wish), frame_vector(frame, other.drive),
        frame_vector(frame, other.claim), frame_vector(frame, other.velocity - other.base_velocity),
        other.mass, other.backing, other.is_wedged,
    )  # fmt: skip


@compiled
def neighbor_index(world: Geometry, mover: Mover, slot: int) -> int:
    """The place in `mover.neighbors` of one that was touched in this tick."""
    index = 0
    while FIRST_CHARACTER + world.capsules[mover.neighbors[index].capsule].serial != slot:
        index += 1
    return index


@compiled
def squared(normal: Vec3, heading: Vec3) -> Vec3:
    """Round sides are unstable. Without this, rounding would make two that meet head on slip by."""
    level = normalize(horizontal(heading))
    return level if abs(normal.y) < LEVEL and dot(normal, level) > SQUARE_ON else normal


@compiled
def _is_beside(mover: Mover, other: CapsuleRow, feet: Vec3, stride: float) -> bool:
    """With another up, many that are near in X and Z are too far to the side to be met."""
    state, half = mover.state, other.up * (other.height / 2)
    offset = horizontal(frame_point(state.frame, feet + half) - state.position)
    width = length(horizontal(frame_vector(state.frame, half))) + other.radius + other.skin
    return (
        length(offset) < max(state.radius, mover.params.radius) + mover.params.skin + stride + width
    )


@compiled
def _meet(world: Geometry, own: CapsuleRow, other: CapsuleRow) -> bool:
    """If either passes through the other, neither notices."""
    return (
        other.serial != own.serial
        and own.mask & other.mask & CHARACTER_LAYER_BIT != 0
        and not is_listed(world, own.ignored, other.serial)
        and not is_listed(world, other.ignored, own.serial)
    )
