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
from .footing import UPRIGHT, Footing, footing_of, gentle_footing
from .ground import remember_stairs
from .pace import lay_along, lift_onto, pace_of
from .planes import nearest_allowed, set_plane
from .senses import free_distance, is_walkable, sweep, touch
from .state import BUMPED_HEAD, Hero
from .steer import fall
from .trace import Why

MOST_SLIDES = 8
NO_MOVE = 1e-12  # Metres.
CEILING = -0.5  # A normal with a lower upward part ends a jump. Others only deflect it.


@compiled
def walk(hero: Hero, dt: float) -> int:
    """Move along the ground. Returns the number of walls met, which are left in `hero.found`."""
    state = hero.state
    wanted = pace = pace_of(state.velocity)
    keeps_level_pace = state.stairs_left > 0
    floor = UP if keeps_level_pace else state.ground.normal
    floor_ends = math.inf  # The height of the feet at which an edge has been climbed.
    walls = 0
    for _ in range(MOST_SLIDES):
        velocity = lift_onto(floor, pace) if keeps_level_pace else lay_along(floor, pace)
        leg = dt
        if velocity.y > 0:  # Going on up the edge's tangent would bump a lintel that we fit under.
            leg = min(dt, max(floor_ends - state.position.y, 0.0) / velocity.y)
        hit, used = _advance(hero, velocity, leg)
        dt -= used
        if hit.body == NONE:
            if dt <= 0:
                break
            floor, floor_ends = UP, math.inf
        elif is_walkable(hero, hit.body, hit.normal):
            floor, footing = hit.normal, gentle_footing(hero, hit)
            if footing == Footing.STAIR:
                remember_stairs(state)
            if footing != Footing.SLOPE:
                keeps_level_pace, floor_ends = True, hit.point.y + state.margin
        else:
            hero.found[walls].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
            walls += 1
        pace = _pace_along_walls(hero, wanted, floor, walls, 0.0)
    if walls:
        # What is kept for the next tick allows for walls that move away, or following would stutter.
        pace = _pace_along_walls(hero, wanted, floor, walls, 1.0)
        state.velocity = lay_along(state.ground.normal, pace)
    return walls


@compiled
def fly(hero: Hero, dt: float) -> tuple[float, bool]:
    """Move through the air. Returns the time that took, and whether it ended on a footing."""
    state = hero.state
    fall(hero, dt / 2)  # Half before the move and half after gives the exact arc at any tick rate.
    wanted = state.velocity
    velocity = _less_head_start(hero, wanted, dt)
    left, touched_down = dt, False
    for count in range(MOST_SLIDES):
        hit, used = _advance(hero, velocity, left)
        left -= used
        if hit.body == NONE:
            break
        surface = _relative_velocity(hero, hit.body, hit.point)
        touched_down = _can_land(hero, hit, wanted.y - surface.y)
        if touched_down:
            break
        if hit.normal.y < CEILING and wanted.y > 0:
            wanted = level(wanted)
            hero.report.events |= BUMPED_HEAD
        elif hit.normal.y > UPRIGHT:
            state.steep_normal = hit.normal
            downhill = unit(level(hit.normal))
            if wanted.y <= 0:  # Running into a steep face must not break the fall.
                wanted -= downhill * min(dot(wanted, downhill), 0.0)
        # The first plane caps the upward speed, so that no face ever adds to it.
        set_plane(hero.planes[0], DOWN, -max(wanted.y, 0.0))
        set_plane(hero.planes[count + 1], hit.normal, 0.0)
        velocity = _allowed(hero, wanted, count + 2)
        hero.planes[count + 1].least = min(dot(surface, hit.normal), 0.0)
        state.velocity = _allowed(hero, wanted, count + 2)
        hero.planes[count + 1].least = 0.0
    used = dt - left if touched_down else dt
    fall(hero, used - dt / 2)
    return used, touched_down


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
        retreat = min(dot(_relative_velocity(hero, wall.body, wall.point), barrier), 0.0)
        set_plane(hero.planes[index], barrier, retreat * give)
    return _allowed(hero, wanted, walls)


@compiled
def _allowed(hero: Hero, wanted: Vec3, count: int) -> Vec3:
    velocity, possible = nearest_allowed(wanted, hero.planes, count)
    return velocity if possible else ZERO


@compiled
def _relative_velocity(hero: Hero, body: int, point: Vec3) -> Vec3:
    return velocity_at(hero.world.bodies[body], point) - hero.state.frame_velocity


@compiled
def _can_land(hero: Hero, hit: RawHit, rise: float) -> bool:
    """On the way up only walkable ground ends a jump, and not straight after take-off."""
    is_early = hero.state.launch_age < hero.settings.reground_delay
    if rise > 0 and (is_early or not is_walkable(hero, hit.body, hit.normal)):
        return False
    return footing_of(hero, hit, math.inf) != Footing.NONE


@compiled
def _less_head_start(hero: Hero, velocity: Vec3, dt: float) -> Vec3:
    """A body that pushed us the way we were going has made part of this move for us."""
    pushed, hero.report.head_start = hero.report.head_start, ZERO
    way = unit(pushed)
    return velocity - way * min(length(pushed) / dt, max(dot(velocity, way), 0.0))
