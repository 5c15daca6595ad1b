"""Stage 5 in the air: every contact is a plane to slide on, until one can be landed on."""

import math

from ...world.collision.casts import RawHit
from ...world.collision.overlaps import RawContact
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import set_plane
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, length, level, unit
from ..collide.queries import is_walkable
from ..collide.slide import MOST_SLIDES, advance, allowed, relative_velocity, set_barrier
from ..data.state import BUMPED_HEAD, Hero, State
from ..ground.snap import NO_REST, Rest, seek_ground
from ..ground.support import UPRIGHT, Footing
from .steer import fall

SAME_BARRIER = 0.99  # The dot product of two normals. One rounded face must not count as two.
CEILING = -0.5  # A normal with a lower upward part ends a jump. Others only deflect it.


@compiled
def fly(hero: Hero, dt: float) -> tuple[float, Rest]:
    """Move through the air. Returns the time that took, and what it landed on, if anything."""
    state = hero.state
    fall(hero, dt / 2)  # Half before the move and half after gives the exact arc at any tick rate.
    wanted = state.velocity
    velocity = _less_head_start(hero, wanted, dt)
    left, rest = dt, NO_REST
    state.other_barrier_age += dt
    if not state.sliding:
        state.barrier = ZERO
    state.sliding = False
    for count in range(MOST_SLIDES):
        hit, used = advance(hero, velocity, left)
        left -= used
        if hit.body == NONE:
            break
        rest = _landing(hero, hit, wanted)
        if rest.footing != Footing.NONE:
            break
        if hit.normal.y < CEILING and wanted.y > 0:
            wanted = level(wanted)
            hero.report.events |= BUMPED_HEAD
        hero.found[count].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
        velocity = _velocity_along_faces(hero, wanted, count + 1, 0.0)
        state.velocity = _velocity_along_faces(hero, wanted, count + 1, 1.0)
        _note_face(state, hit.normal)
    used = dt if rest.footing == Footing.NONE else dt - left
    fall(hero, used - dt / 2)
    return used, rest


@compiled
def _landing(hero: Hero, hit: RawHit, velocity: Vec3) -> Rest:
    """On the way up only walkable ground ends a jump, and not straight after take-off."""
    rise = velocity.y - relative_velocity(hero, hit.body, hit.point).y
    is_early = hero.state.launch_age < hero.settings.reground_delay
    may_land = rise <= 0 or (not is_early and is_walkable(hero, hit.body, hit.normal))
    return seek_ground(hero, 0.0, 0.0, math.inf) if may_land and hit.normal.y > UPRIGHT else NO_REST


@compiled
def _velocity_along_faces(hero: Hero, wanted: Vec3, count: int, give: float) -> Vec3:
    """No face adds upward speed, and running into one does not break a fall."""
    if wanted.y <= 0:
        for index in range(count):
            face = hero.found[index].contact
            barrier = unit(level(face.normal)) if face.normal.y > -UPRIGHT else ZERO
            set_barrier(hero, index, barrier, give)
        wanted = allowed(hero, level(wanted), count) + UP * wanted.y
    for index in range(count):
        set_barrier(hero, index, hero.found[index].contact.normal, give)
    set_plane(hero.planes[count], DOWN, -max(wanted.y, 0.0))
    return allowed(hero, wanted, count + 1)


@compiled
def _note_face(state: State, normal: Vec3) -> None:
    """Keep the last two faces, which are all that a crease has, for the next tick's steering."""
    barrier = unit(level(normal))
    if dot(barrier, state.barrier) < SAME_BARRIER:
        state.other_barrier, state.other_barrier_age = state.barrier, 0.0
    state.barrier = barrier
    state.sliding = state.sliding or normal.y > UPRIGHT


@compiled
def _less_head_start(hero: Hero, velocity: Vec3, dt: float) -> Vec3:
    """A body that pushed us the way we were going has made part of this move for us."""
    pushed, hero.report.head_start = hero.report.head_start, ZERO
    way = unit(pushed)
    return velocity - way * min(length(pushed) / dt, max(dot(velocity, way), 0.0))
