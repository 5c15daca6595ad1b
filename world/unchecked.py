"""For the other packages, whose arguments need no checking. It is not public."""

from .body import Body
from .collision.casts import Capsule, Cast, RawHit, run_cast
from .collision.overlaps import ContactRow, run_overlap
from .collision.tables import NONE
from .jit.records import Table
from .math.pose import Pose
from .math.vec3 import Vec3
from .shapes import Mesh
from .world import World

_IGNORED = Table.of(ContactRow)  # Only the count is read.


def add_moving_mesh(world: World, mesh: Mesh, pose: Pose) -> Body:
    """Unlike `World.add_mesh`, this keeps a closed mesh solid."""
    return world._add(mesh, pose.position, rotation=pose.rotation, moving=True)


def sweep(
    world: World, shape: Capsule, direction: Vec3, distance: float, mask: int
) -> RawHit | None:
    """Unlike `World.capsule_cast`, this may leave or slide along what it starts out touching."""
    hit = run_cast.run(world._store.geometry, Cast(shape, direction, distance, True), mask)
    return None if hit.body == NONE else hit


def overlaps(world: World, a: Vec3, b: Vec3, radius: float, mask: int) -> bool:
    """Whether any surface is inside a capsule."""
    return run_overlap.run(world._store.geometry, Capsule(a, b, radius), mask, _IGNORED) > 0
