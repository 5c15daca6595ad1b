"""Stage 6, Step: when a walk is blocked, try it again from the height of the tread in the way.

Rays find the tread (see tread.py). A sweep up, forward and down then has to approve the move.
"""

import math

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import UP, Vec3, dot, length, level, unit, with_y
from ..collide.queries import decide, free_distance, is_walkable, ray, reach_of, sweep
from ..data.state import STEPPED, Hero, Support
from ..data.trace import Why
from ..ground.slope import rise_along
from ..ground.snap import NO_REST, Rest, remember_stairs, seek_ground
from ..ground.support import UPRIGHT, Footing
from ..ground.tread import HAIR, find_tread
from .walk import walk

MOST_TREADS = 3  # A wide capsule can meet more than one in a single piece of a move.
ANKLE = 0.02  # Metres above the ground at which the low ray runs.
LEAST_REPORTED_RISE = 0.03  # Metres. Less is the same edge again, being rolled over.


@compiled
def step_up(hero: Hero, start: Vec3, velocity: Vec3, walls: int, dt: float) -> Rest:
    """Redo the walk from `start`. Returns where it comes down, or NO_REST with nothing changed."""
    state = hero.state
    slid_to, slid_velocity, stairs_left = state.position, state.velocity, state.stairs_left
    base, lift = state.ground, 0.0
    for _ in range(MOST_TREADS):
        tread = _tread_among(hero, walls, base)
        needed = tread.point.y + state.margin - start.y
        if tread.body == NONE or needed <= lift:
            break
        lift = free_distance(sweep(hero, start, UP, needed, Why.STEP_SWEEP), needed)
        state.position, state.velocity = start + UP * lift, velocity
        remember_stairs(state)
        walls = walk(hero, dt)
        base = Support(tread.point, UP, tread.body)
    if lift > 0:
        slack = hero.settings.probe_distance
        rest = seek_ground(hero, slack, state.position.y - start.y + slack, math.inf)
        gain = dot(level(state.position + rest.shift - slid_to), velocity)
        if rest.footing != Footing.NONE and gain > 0:
            _report(hero, rest.hit.point.y - state.ground.point.y)
            return rest
    if base.point.y != state.ground.point.y:
        decide(hero, Why.STEP_NO_ROOM, 0.0)
    state.position, state.velocity, state.stairs_left = slid_to, slid_velocity, stairs_left
    return NO_REST


@compiled
def _tread_among(hero: Hero, walls: int, base: Support) -> RawHit:
    """Rays aim at each contact and not along the heading, or a glancing approach would miss."""
    state = hero.state
    for index in range(walls):
        wall = hero.found[index].contact
        if wall.normal.y < -UPRIGHT or is_walkable(hero, wall.body, wall.normal):
            continue  # Neither an overhang nor the other side of a valley is a riser.
        toward, offset = -unit(level(wall.normal)), reach_of(state) * length(level(wall.normal))
        # Heights count from the ground's own plane at the riser, not from the hovering feet.
        foot = base.point.y + rise_along(base.normal, wall.point - base.point)
        slope = max(rise_along(base.normal, toward), 0.0)

        # Where the low ray passes under an open tread, the contact stands in for it.
        origin = with_y(wall.point - toward * offset, foot + ANKLE)
        riser = free_distance(ray(hero, origin, toward, offset + HAIR, Why.STEP_LOW), offset)
        top = foot + min(hero.settings.step_height, state.height)
        tread, verdict = find_tread(hero, wall.point, wall.normal, riser, top, slope)
        if tread.body != NONE:
            return tread
        decide(hero, verdict, foot)
    return MISS


@compiled
def _report(hero: Hero, rise: float) -> None:
    if rise > LEAST_REPORTED_RISE:
        hero.report.events |= STEPPED
        hero.report.step_rise += rise
        decide(hero, Why.STEP_TAKEN, rise)
