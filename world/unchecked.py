"""For the other packages, whose arguments need no checking. It is not public."""

from typing import Unpack

from .body import Body
from .collision.casts import Capsule, Cast, RawHit, run_cast
from .collision.filter import ONLY_ONE, Filter
from .collision.overlaps import ContactRow
from .collision.tables import NONE
from .collision.volumes import find_water
from .jit.records import Table
from .math.pose import Pose
from .math.vec3 import Vec3
from .options import BodyOptions
from .query_entries import overlap_one
from .shapes import Mesh
from .world import World

_IGNORED = Table.of(ContactRow)  # Only the count is read.


def add_moving_mesh(world: World, mesh: Mesh, pose: Pose, **options: Unpack[BodyOptions]) -> Body:
    """Unlike `World.add_mesh`, this keeps a closed mesh solid."""
    return world._add(mesh, pose.position, rotation=pose.rotation, moving=True, **options)


def sweep(
    world: World,
    shape: Capsule,
    direction: Vec3,
    distance: float,
    mask: int,
    *,
    only: Body | None = None,
    flags: int = 0,
    ignored: int = NONE,
    may_leave: bool = True,
) -> RawHit | None:
    """Unlike `World.capsule_cast`, this may leave or slide along what it starts out touching."""
    slot, flags = (NONE, flags) if only is None else (only._rows.slot, flags | ONLY_ONE)
    cast = Cast(shape, direction, distance, may_leave)
    hit = run_cast.run(world._store.geometry, cast, Filter(mask, slot, flags, ignored))
    return None if hit.body == NONE else hit


def moved_bodies(world: World) -> dict[Body, Pose]:
    """The bodies that the last `World.step` moved, and where each was before it."""
    rows = {body: body._row() for body in world._registry.under_way if body._store}
    return {
        body: Pose(row.previous_transform.position, row.previous_rotation)
        for body, row in rows.items()
        if row.moved
    }


def overlaps(world: World, a: Vec3, b: Vec3, radius: float, mask: int) -> bool:
    """Whether any surface is inside a capsule."""
    return overlap_one.run(world._store.geometry, a, b, radius, mask, False, False, _IGNORED) > 0


def water_over(world: World, point: Vec3, up: Vec3, limit: float) -> tuple[Body, float] | None:
    """The water that a point is in, and how far up its surface is: at most `limit`."""
    slot, depth = find_water.run(world._store.geometry, point, up, limit)
    return None if slot == NONE else (world._body_at(slot), depth)
