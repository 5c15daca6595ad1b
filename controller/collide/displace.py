"""Moves the character by something other than its own velocity: a deck, a belt or a wall."""

from ...world.collision.casts import Cast
from ...world.collision.filter import Filter
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.vec3 import ZERO, Vec3, length
from ..data.mover import Mover
from ..data.trace import TraceTag
from ..query.gate import capsule_at, cast_shape, free_distance, padded_radius, record_contact

STILL = 1e-9  # Metres or radians. A smaller change of pose is rounding.
MAX_SLIDES = 4


@compiled
def displace(mover: Mover, motion: Vec3, filter: Filter, tag: TraceTag) -> None:
    """Be moved, sliding along what is in the way. The velocity is not changed."""
    state = mover.state
    for count in range(MAX_SLIDES):
        distance = length(motion)
        if distance < STILL:
            return
        shape = capsule_at(state, state.position, padded_radius(state))
        hit = cast_shape(mover, Cast(shape, motion / distance, distance, True), filter, tag)
        done = motion * (free_distance(hit, distance) / distance)
        state.position += done
        if hit.body == NONE:
            return
        record_contact(mover, hit)
        set_plane(mover.planes[count], hit.normal, 0.0)
        allowed, possible = nearest_allowed(motion - done, mover.planes, count + 1)
        motion = allowed if possible else ZERO
