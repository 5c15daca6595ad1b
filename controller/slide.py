"""Stage 5, Slide: sweep the capsule, stop a skin short of contact, and go on along what was met.

On the ground the character walks: it keeps to the ground, and all that is steep is a wall.
In the air it flies: every contact is a plane to slide on, until one can be landed on.
"""

import math

from ..world.casts import MISS, RawHit
from ..world.compiling import compiled
from ..world.geometry import NONE, velocity_at
from ..world.overlaps import RawContact
from ..world.vec3 import DOWN, UP, ZERO, Vec3, dot, length, level, unit
from .footing import UPRIGHT, Footing, gentle_footing
from .ground import NO_REST, Rest, remember_stairs, seek_ground
from .pace import lay_along, lift_onto, pace_of, rise_along
from .planes import nearest_allowed, set_plane
from .senses import SAME_FACING, free_distance, is_walkable, sweep, touch
from .state import BUMPED_HEAD, Hero, State
from .steer import fall
from .trace import Why

MOST_SLIDES = 8
NO_MOVE = 1e-12  # Metres.
SAME_FLOOR = 1 - 1e-6  # The dot product of two normals, which on a rounded edge differ a little.
CEILING = -0.5  # A normal with a lower upward part ends a jump. Others only deflect it.


@compiled
def walk(hero: Hero, dt: float) -> int:
    """Move along the ground. Returns the number of walls met, which are left in `hero.found`."""
    state = hero.state
    wanted = pace = pace_of(state.velocity)
    keeps_level_pace = state.stairs_left > 0
    floor = UP if keeps_level_pace else state.ground.normal
    last_floor = ZERO
    floor_ends = math.inf  # The height of the feet at which an edge has been climbed.
    walls = 0
    for _ in range(MOST_SLIDES):
        velocity = lift_onto(floor, pace) if keeps_level_pace else lay_along(floor, pace)
        leg = dt
        if velocity.y > 0:  # Going on up the edge's tangent would bump a lintel that we fit under.
            leg = min(dt, max(floor_ends - state.position.y, 0.0) / velocity.y)
        hit, used = _advance(hero, velocity, leg)
        dt -= used
        # A wall can turn the walk back onto the floor that it left. It then follows their valley.
        is_back = walls > 0 and dot(hit.normal, last_floor) > SAME_FLOOR
        is_gentle = is_walkable(hero, hit.body, hit.normal) and not is_back
        footing = gentle_footing(hero, hit) if is_gentle else Footing.NONE
        if hit.body == NONE:
            if dt <= 0:
                break
            floor, last_floor, floor_ends = UP, ZERO, math.inf
        elif footing != Footing.NONE:
            floor, last_floor = hit.normal, floor
            if footing == Footing.STAIR:
                remember_stairs(state)
            if footing != Footing.SLOPE:
                keeps_level_pace, floor_ends = True, hit.point.y + state.margin
        else:
            hero.found[walls].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
            walls += 1
        pace = _pace_along_walls(hero, wanted, floor, walls, 0.0)
        if length(pace) < NO_MOVE and rise_along(floor, wanted) < 0:
            floor = UP  # The way down is pinched shut, but the level way may be open.
            pace = _pace_along_walls(hero, wanted, floor, walls, 0.0)
    if walls:
        pace = _pace_along_walls(hero, wanted, floor, walls, 1.0)
        state.velocity = lay_along(state.ground.normal, pace)
    return walls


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
        hit, used = _advance(hero, velocity, left)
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
def _advance(hero: Hero, velocity: Vec3, dt: float) -> tuple[RawHit, float]:
    """Move until something is touched. Returns that, and the time used."""
    state, speed = hero.state, length(velocity)
    if speed * dt < NO_MOVE:
        return MISS, dt
    direction = velocity / speed
    hit = sweep(hero, state.position, direction, speed * dt, Why.SLIDE)
    state.position += direction * free_distance(hit, speed * dt)
    if hit.body == NONE:
        return hit, dt
    touch(hero, hit)
    if hit.normal.y < hero.settings.min_ground_y:
        state.wall_age = 0.0
    return hit, min(hit.distance / speed, dt)


@compiled
def _pace_along_walls(hero: Hero, wanted: Vec3, floor: Vec3, walls: int, give: float) -> Vec3:
    """Each wall is seen as the level line where it meets the floor, so it cannot be climbed."""
    for index in range(walls):
        wall = hero.found[index].contact
        barrier = unit(level(wall.normal - floor * (wall.normal.y / floor.y)))
        _set_barrier(hero, index, barrier, give)
    return _allowed(hero, wanted, walls)


@compiled
def _velocity_along_faces(hero: Hero, wanted: Vec3, count: int, give: float) -> Vec3:
    """No face adds upward speed, and running into one does not break a fall."""
    if wanted.y <= 0:
        for index in range(count):
            face = hero.found[index].contact
            barrier = unit(level(face.normal)) if face.normal.y > -UPRIGHT else ZERO
            _set_barrier(hero, index, barrier, give)
        wanted = _allowed(hero, level(wanted), count) + UP * wanted.y
    for index in range(count):
        _set_barrier(hero, index, hero.found[index].contact.normal, give)
    set_plane(hero.planes[count], DOWN, -max(wanted.y, 0.0))
    return _allowed(hero, wanted, count + 1)


@compiled
def _note_face(state: State, normal: Vec3) -> None:
    """Keep the last two faces, which are all that a crease has, for the next tick's steering."""
    barrier = unit(level(normal))
    if dot(barrier, state.barrier) < SAME_FACING:
        state.other_barrier, state.other_barrier_age = state.barrier, 0.0
    state.barrier = barrier
    state.sliding = state.sliding or normal.y > UPRIGHT


@compiled
def _set_barrier(hero: Hero, index: int, normal: Vec3, give: float) -> None:
    """With `give` 1, a face that moves away may be followed at its speed, and not in stutters."""
    face = hero.found[index].contact
    retreat = min(dot(_relative_velocity(hero, face.body, face.point), normal), 0.0)
    set_plane(hero.planes[index], normal, retreat * give)


@compiled
def _allowed(hero: Hero, wanted: Vec3, count: int) -> Vec3:
    velocity, possible = nearest_allowed(wanted, hero.planes, count)
    return velocity if possible else ZERO


@compiled
def _relative_velocity(hero: Hero, body: int, point: Vec3) -> Vec3:
    return velocity_at(hero.world.bodies[body], point) - hero.state.frame_velocity


@compiled
def _landing(hero: Hero, hit: RawHit, velocity: Vec3) -> Rest:
    """On the way up only walkable ground ends a jump, and not straight after take-off."""
    rise = velocity.y - _relative_velocity(hero, hit.body, hit.point).y
    is_early = hero.state.launch_age < hero.settings.reground_delay
    may_land = rise <= 0 or (not is_early and is_walkable(hero, hit.body, hit.normal))
    return seek_ground(hero, 0.0, 0.0, math.inf) if may_land and hit.normal.y > UPRIGHT else NO_REST


@compiled
def _less_head_start(hero: Hero, velocity: Vec3, dt: float) -> Vec3:
    """A body that pushed us the way we were going has made part of this move for us."""
    pushed, hero.report.head_start = hero.report.head_start, ZERO
    way = unit(pushed)
    return velocity - way * min(length(pushed) / dt, max(dot(velocity, way), 0.0))
