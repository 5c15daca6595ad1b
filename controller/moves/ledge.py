"""Stage 8, Ledge: catch a flat top that a jump has missed, and start the mantle."""

import math

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE, velocity_at
from ...world.jit.compiling import compiled
from ...world.math.vec3 import DOWN, UP, Vec3, dot, length, level, unit, with_y
from ..collide.queries import decide, free_distance, is_walkable, ray, reach_of, sweep
from ..data.state import Hero
from ..data.trace import Why
from ..ground.support import Footing, footing_of, has_floor_beside
from ..ground.tread import HAIR
from .mantle import start_mantle

ARMS_REACH = 0.03  # Metres ahead of the capsule at which a wall is as good as touched.
SQUARE_ON = math.cos(math.radians(70))  # Pushing more glancingly than this is running past.
INSETS = (0.1, 0.5, 1.0)  # Radii past the wall at which to look for the top, for bevelled lips.
RUN_UP_MEMORY = 0.5  # Seconds after touching a wall for which the speed before it is kept.


@compiled
def grab_ledge(hero: Hero) -> None:
    state, intent = hero.state, hero.intent
    heading = unit(Vec3(intent.move_x, 0.0, intent.move_z))
    if not hero.settings.ledge_grab or intent.crouch or state.grab_wait > 0 or length(heading) == 0:
        return
    wall = sweep(hero, state.position, heading, ARMS_REACH, Why.LEDGE_WALL)
    toward = -unit(level(wall.normal))
    if wall.body == NONE or dot(heading, toward) < SQUARE_ON:
        return
    rise = (
        state.velocity
        + state.frame_velocity
        - velocity_at(hero.world.bodies[wall.body], wall.point)
    )
    if rise.y > 0 or footing_of(hero, wall, math.inf) != Footing.NONE:
        return  # It may yet get there by itself.
    top = _find_top(hero, wall, toward)
    edge = top.point - toward * (INSETS[0] * state.radius)
    if top.body == NONE or has_floor_beside(hero, edge, -toward):
        return  # An edge that is only a step above a floor is walked up.
    landing, fits = _find_landing(hero, top, edge, toward)
    if fits:
        start_mantle(hero, top.body, landing, edge, toward)


@compiled
def note_run_up(hero: Hero, dt: float) -> None:
    """Keep the speed from before a wall was touched, a share of which outlasts a mantle."""
    state = hero.state
    speed = length(level(state.velocity))
    state.run_up_speed = speed if state.wall_age > RUN_UP_MEMORY else max(state.run_up_speed, speed)
    state.wall_age += dt
    state.grab_wait = max(state.grab_wait - dt, 0.0)


@compiled
def _find_top(hero: Hero, wall: RawHit, toward: Vec3) -> RawHit:
    """Cast down from above and in front. Only a flat top counts."""
    state, reach = hero.state, hero.settings.ledge_reach + HAIR
    top = MISS
    for inset in INSETS:
        above = with_y(wall.point + toward * (inset * state.radius), state.position.y + reach)
        top = ray(hero, above, DOWN, above.y - wall.point.y + 10 * HAIR, Why.LEDGE_TOP)
        if top.body == NONE or (top.from_behind and hero.world.bodies[top.body].solid):
            decide(hero, Why.LEDGE_TOO_HIGH, 0.0)
            return MISS
        if _is_flat(hero, top):
            return top
    decide(hero, Why.LEDGE_TOO_STEEP, top.normal.y)
    return MISS


@compiled
def _find_landing(hero: Hero, top: RawHit, edge: Vec3, toward: Vec3) -> tuple[Vec3, bool]:
    """Sweep the capsule up, in and down, as the mantle will go."""
    state = hero.state
    tilt = length(level(top.normal)) / top.normal.y
    lift = top.point.y + state.margin + 2 * reach_of(state) * tilt + HAIR - state.position.y
    if sweep(hero, state.position, UP, lift, Why.LEDGE_SWEEP).body != NONE:
        decide(hero, Why.LEDGE_NO_ROOM, 0.0)
        return state.position, False

    above = state.position + UP * lift
    wanted = dot(edge - above, toward) + state.radius
    blocker = sweep(hero, above, toward, wanted, Why.LEDGE_SWEEP)
    inward = free_distance(blocker, wanted)
    above += toward * inward
    floor = sweep(hero, above, DOWN, 4 * reach_of(state) * tilt + 10 * HAIR, Why.LEDGE_SWEEP)
    if inward < wanted - state.radius / 2 or not _is_flat(hero, floor):
        is_overhead = (
            blocker.body != NONE and inward < wanted - state.radius - reach_of(state) + HAIR
        )
        is_overhead = is_overhead or blocker.normal.y < -HAIR
        decide(hero, Why.LEDGE_NO_ROOM if is_overhead else Why.LEDGE_TOO_SHALLOW, 0.0)
        return state.position, False
    return above + DOWN * floor.distance, True


@compiled
def _is_flat(hero: Hero, hit: RawHit) -> bool:
    return is_walkable(hero, hit.body, hit.normal) and hit.normal.y >= hero.settings.min_ledge_y
