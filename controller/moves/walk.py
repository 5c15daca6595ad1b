"""Stage 5 on the ground: the character keeps to the floor, and all that is steep is a wall."""

import math

from ...world.collision.overlaps import RawContact
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import UP, ZERO, Vec3, dot, length, level, unit
from ..collide.queries import is_walkable
from ..collide.slide import MOST_SLIDES, NO_MOVE, advance, allowed, set_barrier
from ..data.state import Hero
from ..ground.slope import lay_along, lift_onto, pace_of, rise_along
from ..ground.snap import remember_stairs
from ..ground.support import Footing, gentle_footing

SAME_FLOOR = 1 - 1e-6  # The dot product of two normals, which on a rounded edge differ a little.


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
        hit, used = advance(hero, velocity, leg)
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
            floor, last_floor = UP, floor  # The way down is pinched shut. The level may be open.
            pace = _pace_along_walls(hero, wanted, floor, walls, 0.0)
    if walls:
        pace = _pace_along_walls(hero, wanted, floor, walls, 1.0)
        state.velocity = lay_along(state.ground.normal, pace)
    return walls


@compiled
def _pace_along_walls(hero: Hero, wanted: Vec3, floor: Vec3, walls: int, give: float) -> Vec3:
    """Each wall is seen as the level line where it meets the floor, so it cannot be climbed."""
    for index in range(walls):
        wall = hero.found[index].contact
        barrier = unit(level(wall.normal - floor * (wall.normal.y / floor.y)))
        set_barrier(hero, index, barrier, give)
    return allowed(hero, wanted, walls)
