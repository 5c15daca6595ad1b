"""The air mode: every contact is a plane to slide on, until one can be landed on."""

import math

from ...world.collision.casts import RawHit
from ...world.collision.overlaps import RawContact
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import set_plane
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, horizontal, length, normalize
from ..collide.ground import NO_GROUND, GroundHit, find_ground, seek_ground, snap_to_ground
from ..collide.slide import MAX_SLIDES, advance, allowed, relative_velocity, set_barrier
from ..data.mover import BUMPED_HEAD, Mover
from ..data.state import State
from ..query.gate import is_walkable
from ..query.support import UPRIGHT, SupportKind
from .steer import fall, steer_in_air

SAME_BARRIER = 0.99  # The dot product of two normals. One rounded face must not count as two.
CEILING = -0.5  # A normal with a lower upward part ends a jump. Others only deflect it.


@compiled
def air_move(mover: Mover, dt: float, left: float, steers: bool) -> float:
    """Fly for the time that is `left` of the tick, or until a landing. Returns the time used."""
    if steers:
        steer_in_air(mover, dt)
    used, ground = _fly(mover, left)
    if ground.kind == SupportKind.NONE:
        ground = find_ground(mover, 0.0, 0.0)
    snap_to_ground(mover, ground, 0.0, used)
    return used


@compiled
def _fly(mover: Mover, dt: float) -> tuple[float, GroundHit]:
    """Move through the air. Returns the time that took, and what it landed on, if anything."""
    state = mover.state
    fall(mover, dt / 2)  # Half before the move and half after gives the exact arc at any tick rate.
    wanted = state.velocity
    velocity = _less_head_start(mover, wanted, dt)
    left, ground = dt, NO_GROUND
    state.air.since_other_wall += dt
    if not state.air.sliding:
        state.air.wall_normal = ZERO
    state.air.sliding = False
    for count in range(MAX_SLIDES):
        hit, used = advance(mover, velocity, left)
        left -= used
        if hit.body == NONE:
            break
        ground = _landing(mover, hit, wanted)
        if ground.kind != SupportKind.NONE:
            break
        if hit.normal.y < CEILING and wanted.y > 0:
            wanted = horizontal(wanted)
            mover.result.events |= BUMPED_HEAD
        mover.found[count].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
        velocity = _velocity_along_faces(mover, wanted, count + 1, 0.0)
        state.velocity = _velocity_along_faces(mover, wanted, count + 1, 1.0)
        _note_face(state, hit.normal)
    used = dt if ground.kind == SupportKind.NONE else dt - left
    fall(mover, used - dt / 2)
    return used, ground


@compiled
def _landing(mover: Mover, hit: RawHit, velocity: Vec3) -> GroundHit:
    """On the way up only walkable ground ends a jump, and not straight after take-off."""
    rise = velocity.y - relative_velocity(mover, hit.body, hit.point).y
    is_early = mover.state.jump.since_takeoff < mover.params.reground_delay
    may_land = rise <= 0 or (not is_early and is_walkable(mover, hit.body, hit.normal))
    return (
        seek_ground(mover, 0.0, 0.0, math.inf) if may_land and hit.normal.y > UPRIGHT else NO_GROUND
    )


@compiled
def _velocity_along_faces(mover: Mover, wanted: Vec3, count: int, give: float) -> Vec3:
    """No face adds upward speed, and running into one does not break a fall."""
    if wanted.y <= 0:
        for index in range(count):
            face = mover.found[index].contact
            barrier = normalize(horizontal(face.normal)) if face.normal.y > -UPRIGHT else ZERO
            set_barrier(mover, index, barrier, give)
        wanted = allowed(mover, horizontal(wanted), count) + UP * wanted.y
    for index in range(count):
        set_barrier(mover, index, mover.found[index].contact.normal, give)
    set_plane(mover.planes[count], DOWN, -max(wanted.y, 0.0))
    return allowed(mover, wanted, count + 1)


@compiled
def _note_face(state: State, normal: Vec3) -> None:
    """Keep the last two faces, which are all that a crease has, for the next tick's steering."""
    barrier = normalize(horizontal(normal))
    if dot(barrier, state.air.wall_normal) < SAME_BARRIER:
        state.air.other_wall_normal, state.air.since_other_wall = state.air.wall_normal, 0.0
    state.air.wall_normal = barrier
    state.air.sliding = state.air.sliding or normal.y > UPRIGHT


@compiled
def _less_head_start(mover: Mover, velocity: Vec3, dt: float) -> Vec3:
    """A body that pushed us the way we were going has made part of this move for us."""
    pushed, mover.result.head_start = mover.result.head_start, ZERO
    way = normalize(pushed)
    return velocity - way * min(length(pushed) / dt, max(dot(velocity, way), 0.0))
