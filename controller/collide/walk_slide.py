"""The slide on the ground: the character keeps to the floor, and all that is steep is a wall."""

import math

from ...world.collision.overlaps import RawContact
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import UP, ZERO, Vec3, dot, horizontal, length, normalize
from ..data.mover import Mover
from ..query.gate import is_walkable
from ..query.support import SupportKind, classify_walkable
from .ground import remember_stairs
from .slide import MAX_SLIDES, NO_MOVE, advance, allowed, set_barrier
from .slope import planar_velocity, project_keep_horizontal, project_keep_speed, rise_along

SAME_FLOOR = 1 - 1e-6  # The dot product of two normals, which on a rounded edge differ a little.


@compiled
def walk(mover: Mover, dt: float) -> int:
    """Move along the ground. Returns the number of walls met, which are left in `mover.found`."""
    state = mover.state
    wanted = planar = planar_velocity(state.velocity)
    keeps_level_pace = state.walk.stairs_left > 0
    floor = UP if keeps_level_pace else state.ground.normal
    last_floor = ZERO
    floor_ends = math.inf  # The height of the feet at which an edge has been climbed.
    walls = 0
    for _ in range(MAX_SLIDES):
        velocity = (
            project_keep_horizontal(floor, planar)
            if keeps_level_pace
            else project_keep_speed(floor, planar)
        )
        leg = dt
        if velocity.y > 0:  # Going on up the edge's tangent would bump a lintel that we fit under.
            leg = min(dt, max(floor_ends - state.position.y, 0.0) / velocity.y)
        hit, used = advance(mover, velocity, leg)
        dt -= used
        # A wall can turn the walk back onto the floor that it left. It then follows their valley.
        is_back = walls > 0 and dot(hit.normal, last_floor) > SAME_FLOOR
        is_gentle = is_walkable(mover, hit.body, hit.normal) and not is_back
        kind = classify_walkable(mover, hit) if is_gentle else SupportKind.NONE
        if hit.body == NONE:
            if dt <= 0:
                break
            floor, last_floor, floor_ends = UP, ZERO, math.inf
        elif kind != SupportKind.NONE:
            floor, last_floor = hit.normal, floor
            if kind == SupportKind.STAIR:
                remember_stairs(state)
            if kind != SupportKind.SLOPE:
                keeps_level_pace, floor_ends = True, hit.point.y + state.current_skin
        else:
            mover.found[walls].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
            walls += 1
        planar = _pace_along_walls(mover, wanted, floor, walls, 0.0)
        if length(planar) < NO_MOVE and rise_along(floor, wanted) < 0:
            floor, last_floor = UP, floor  # The way down is pinched shut. The level may be open.
            planar = _pace_along_walls(mover, wanted, floor, walls, 0.0)
    if walls:
        planar = _pace_along_walls(mover, wanted, floor, walls, 1.0)
        state.velocity = project_keep_speed(state.ground.normal, planar)
    return walls


@compiled
def _pace_along_walls(mover: Mover, wanted: Vec3, floor: Vec3, walls: int, give: float) -> Vec3:
    """Each wall is seen as the level line where it meets the floor, so it cannot be climbed."""
    for index in range(walls):
        wall = mover.found[index].contact
        barrier = normalize(horizontal(wall.normal - floor * (wall.normal.y / floor.y)))
        set_barrier(mover, index, barrier, give)
    return allowed(mover, wanted, walls)
