"""For the other packages, whose arguments need no checking. It is not public."""

from .body import Body
from .collision.casts import Capsule
from .collision.overlaps import ContactRow, run_overlap
from .jit.records import Table
from .math.pose import Pose
from .math.vec3 import Vec3
from .shapes import Mesh
from .world import World

_IGNORED = Table.of(ContactRow)  # Only the count is read.


def add_moving_mesh(world: World, mesh: Mesh, pose: Pose) -> Body:
    """Unlike `World.add_mesh`, this keeps a closed mesh solid."""
    return world._add(mesh, pose.position, rotation=pose.rotation, moving=True)


def overlaps(world: World, a: Vec3, b: Vec3, radius: float, mask: int) -> bool:
    """Whether any surface is inside a capsule."""
    return run_overlap.run(world._store.geometry, Capsule(a, b, radius), mask, _IGNORED) > 0
