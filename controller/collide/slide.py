"""Stage 5, Slide: sweep the capsule, stop a skin short of contact, and go on along what was met.

This is what its two forms share: walk.py on the ground, and fly.py in the air.
"""

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.vec3 import ZERO, Vec3, dot, length
from ..data.mover import Mover
from ..data.trace import TraceTag
from ..query.gate import free_distance, record_contact, surface_velocity, sweep

MAX_SLIDES = 8
NO_MOVE = 1e-12  # Metres.


@compiled
def advance(mover: Mover, velocity: Vec3, dt: float) -> tuple[RawHit, float]:
    """Move until something is touched. Returns that, and the time used."""
    state, speed = mover.state, length(velocity)
    if speed * dt < NO_MOVE:
        return MISS, dt
    direction = velocity / speed
    hit = sweep(mover, state.position, direction, speed * dt, TraceTag.SLIDE)
    state.position += direction * free_distance(hit, speed * dt)
    if hit.body == NONE:
        return hit, dt
    record_contact(mover, hit)
    if hit.normal.y < mover.params.min_ground_y:
        state.mantle.since_wall_contact = 0.0
    return hit, min(hit.distance / speed, dt)


@compiled
def set_barrier(mover: Mover, index: int, normal: Vec3, give: float) -> None:
    """With `give` 1, a face that moves away may be followed at its speed, and not in stutters."""
    face = mover.found[index].contact
    retreat = min(dot(relative_velocity(mover, face.body, face.point), normal), 0.0)
    set_plane(mover.planes[index], normal, retreat * give)


@compiled
def allowed(mover: Mover, wanted: Vec3, count: int) -> Vec3:
    """The nearest velocity that the first `count` planes allow."""
    velocity, possible = nearest_allowed(wanted, mover.planes, count)
    return velocity if possible else ZERO


@compiled
def relative_velocity(mover: Mover, body: int, point: Vec3) -> Vec3:
    return surface_velocity(mover, body, point) - mover.state.base_velocity
