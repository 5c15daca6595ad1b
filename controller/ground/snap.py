"""Stage 7, Ground: feel for something to stand on, and settle onto it."""

import math
from typing import NamedTuple

from ...world.collision.casts import GRAZE, MISS, Capsule, Cast, RawHit
from ...world.collision.tables import NONE, velocity_at
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, length, level, unit, with_y
from ..collide.queries import (
    SAME_FACING,
    free_distance,
    is_walkable,
    look,
    lower_center,
    reach_of,
    sweep,
    touch,
)
from ..data.state import LANDED, NO_SUPPORT, Hero, State, Support
from ..data.trace import Why
from ..moves.steer import gravity_of
from .slope import lay_along, pace_of
from .support import Footing, footing_of
from .tread import HAIR

MOST_WEDGE_SLIDES = 10
SAME_PLACE = 1e-5  # Metres. A face that was met further back may have curved away since.
FLAT = 1 - 1e-14  # The upward part of a normal that differs from UP only by rounding.
HEAD_ON = math.cos(math.radians(25))
PINCH = 0.02  # Metres. A level walk into a corner can leave the capsule so far over its ground.
PARTING = 1e-6  # Metres a second. Leaving the ground any faster is not landing on it.


class Rest(NamedTuple):
    """Where the capsule would come to rest."""

    footing: Footing
    hit: RawHit
    shift: Vec3  # From where it is now.


NO_REST = Rest(Footing.NONE, MISS, ZERO)


@compiled
def find_ground(hero: Hero, climbed: float, blocked: float) -> Rest:
    """One that was walking follows the ground down. One in the air must be coming down to it.

    A walk goes over a bump along its tangent, so what it `climbed` may have to be given back.
    It may slide back down by some of the distance that walls `blocked`.
    """
    state, settings = hero.state, hero.settings
    near, far, highest_tread = settings.probe_distance, 0.0, math.inf
    if state.supported:
        near += max(climbed, 0.0)
        far = 0.0 if state.on_brink else settings.snap_distance
        highest_tread = state.ground.point.y + settings.step_height + HAIR
    rest = seek_ground(hero, max(near, min(blocked, PINCH)), max(near, far), highest_tread)
    if rest.footing == Footing.NONE or state.supported:
        return rest
    velocity = _velocity_over(hero, rest.hit)
    is_early = velocity.y > 0 and state.launch_age < settings.reground_delay
    return NO_REST if is_early or dot(velocity, _pace_normal(hero, rest)) > PARTING else rest


@compiled
def seek_ground(hero: Hero, slide: float, drop: float, highest_tread: float) -> Rest:
    """Let the capsule `drop` at most so far, and then `slide` at most so far down what it meets."""
    state, settings = hero.state, hero.settings

    # The probe is narrower than the capsule, so that it feels the floor and not the walls.
    center, radius = lower_center(state), state.radius * settings.probe_width
    span = (reach_of(state) - radius) / settings.min_ground_y + settings.probe_distance
    probe = look(hero, Cast(Capsule(center, center, radius), DOWN, span + HAIR, True), Why.PROBE)
    is_flat = is_walkable(hero, probe.body, probe.normal) and probe.normal.y > FLAT
    if is_flat and abs(center.y - probe.point.y - reach_of(state)) < 2 * GRAZE:
        return Rest(Footing.SLOPE, probe, ZERO)  # Most ticks end here, already at rest.

    # Otherwise let the whole capsule down, and judge what it meets.
    hit = sweep(hero, state.position, DOWN, drop + HAIR, Why.SETTLE)
    footing = footing_of(hero, hit, highest_tread)
    if hit.body != NONE and footing == Footing.NONE:
        wedged = _wedge(hero, hit, slide + HAIR, highest_tread)
        if wedged.footing != Footing.NONE:
            return wedged
    return Rest(footing, hit, DOWN * hit.distance)


@compiled
def settle(hero: Hero, rest: Rest, climbed: float, dt: float) -> None:
    """Stand on what was found, or leave the ground if that is nothing."""
    state = hero.state
    shift, holds = rest.shift, rest.footing != Footing.NONE
    if rest.footing == Footing.BRINK and state.supported:
        given_back = min(max(climbed, 0.0), -shift.y)
        over_the_drop = dt if state.on_brink else _time_past_edge(state, rest.hit, dt)
        shift = DOWN * (given_back + _sink(hero, -shift.y - given_back, over_the_drop))
        holds = length(rest.shift - shift) <= hero.settings.probe_distance + HAIR
    if not holds:
        if state.supported and state.on_brink:
            if rest.footing == Footing.NONE:  # The fall has gone on during this last piece too.
                _sink(hero, free_distance(rest.hit, math.inf), dt)
            state.velocity = with_y(state.velocity, min(state.velocity.y, -state.sink_speed))
        state.supported, state.ground, state.stairs_left = False, NO_SUPPORT, 0.0
        return

    state.position += shift
    pace = pace_of(state.velocity)
    if not state.supported or rest.hit.body != state.ground.body:
        velocity = _velocity_over(hero, rest.hit)
        if state.supported:
            pace += level(velocity - state.velocity)
        else:
            pace, state.can_cut, state.sink_speed = level(velocity), False, 0.0
            state.step_lag -= shift.y
            hero.report.events |= LANDED
            hero.report.landing_speed = max(-velocity.y, 0.0)
        state.frame_velocity = velocity_at(hero.world.bodies[rest.hit.body], state.position)
    state.ground = Support(rest.hit.point, _pace_normal(hero, rest), rest.hit.body)
    state.velocity = lay_along(state.ground.normal, pace)
    state.supported, state.on_brink = True, rest.footing == Footing.BRINK
    if not state.on_brink:
        state.sink_speed = 0.0
    if rest.footing == Footing.STAIR:
        remember_stairs(state)
    touch(hero, rest.hit)


@compiled
def settle_quietly(hero: Hero) -> None:
    """Find the ground after being put somewhere: no landing, and no skid if the ground moves."""
    state = hero.state
    events, lag, velocity = hero.report.events, state.step_lag, state.velocity
    state.supported = False
    settle(hero, find_ground(hero, 0.0, 0.0), 0.0, 0.0)
    hero.report.events, state.step_lag = events, lag
    if state.supported:
        state.velocity = lay_along(state.ground.normal, level(velocity))


@compiled
def would_slip_back(hero: Hero, rest: Rest, start: Vec3, velocity: Vec3, walls: int) -> bool:
    """Such a walk would be tried again for ever, and shake. It is refused instead."""
    state = hero.state
    moved = state.position + rest.shift - start
    if rest.footing != Footing.NONE:
        return dot(level(moved), velocity) < -GRAZE
    # Has a wall steered it up onto something that will not hold, or has it walked straight up one?
    # When it pushes against the very edge that it rests on, level is as bad as up.
    facing = -dot(unit(level(rest.hit.normal)), unit(level(velocity)))
    is_same_edge = length(rest.hit.point - state.ground.point) < state.radius
    is_on_edge = state.stairs_left > 0 and facing > 0 and is_same_edge
    has_climbed = moved.y > (-HAIR if is_on_edge and walls > 0 else GRAZE)
    return rest.hit.body != NONE and has_climbed and (walls > 0 or facing > HEAD_ON)


@compiled
def remember_stairs(state: State) -> None:
    """Stay on stairs for a little way, over bevels and the flat tops of the edges."""
    state.stairs_left = state.radius / 2


@compiled
def _wedge(hero: Hero, hit: RawHit, left: float, highest_tread: float) -> Rest:
    """Slide down from a steep contact. Steep faces that together block descent are ground."""
    shift = DOWN * hit.distance
    count = 0
    for _ in range(MOST_WEDGE_SLIDES):
        if not hero.world.bodies[hit.body].layer_bit & hero.settings.ground_mask:
            break
        count = count + 1 if hit.distance < SAME_PLACE else 1
        set_plane(hero.planes[count - 1], hit.normal, 0.0)
        slip, possible = nearest_allowed(DOWN, hero.planes, count)
        combined = unit(slip + UP) if possible else UP  # The way that the faces push back.
        is_combined = dot(combined, hit.normal) < SAME_FACING
        if is_combined and combined.y >= hero.settings.min_ground_y:
            hit = RawHit(0.0, hit.point, combined, combined, hit.body, False)
            return Rest(Footing.SLOPE, hit, shift)
        hit = sweep(hero, hero.state.position + shift, unit(slip), left, Why.SETTLE)
        if hit.body == NONE:
            break
        shift, left = shift + unit(slip) * hit.distance, left - hit.distance
        footing = footing_of(hero, hit, highest_tread)
        if footing != Footing.NONE:
            return Rest(Footing.STAIR if footing == Footing.BRINK else footing, hit, shift)
    return NO_REST


@compiled
def _sink(hero: Hero, gap: float, dt: float) -> float:
    """Roll down round an edge no faster than falling would, or a run-off would be pulled short."""
    state, gravity = hero.state, gravity_of(hero) * hero.settings.fall_gravity_scale
    if dt <= 0:
        return 0.0
    drop = min(gap, (state.sink_speed + gravity * dt / 2) * dt)
    mean = drop / dt
    state.sink_speed = mean + max(mean - state.sink_speed, 0.0)  # As if it had sped up evenly.
    return drop


@compiled
def _time_past_edge(state: State, edge: RawHit, dt: float) -> float:
    """The part of `dt` since the centre crossed the edge."""
    past = level(state.position - edge.point)
    outward = dot(state.velocity, unit(past))
    return min(length(past) / outward, dt) if outward > 0 else 0.0


@compiled
def _velocity_over(hero: Hero, hit: RawHit) -> Vec3:
    """The character's velocity as the ground that was hit sees it."""
    state = hero.state
    surface = velocity_at(hero.world.bodies[hit.body], state.position)
    return state.velocity + state.frame_velocity - surface


@compiled
def _pace_normal(hero: Hero, rest: Rest) -> Vec3:
    hit = rest.hit
    if rest.footing == Footing.SLOPE:
        return hit.normal
    # Off a ramp's low end or along its side, its face still leads. Off the high end it does not.
    lean = level(hit.face_normal)
    leads = rest.footing == Footing.BRINK and dot(hit.normal, lean) >= dot(lean, lean) / 2
    return hit.face_normal if leads and is_walkable(hero, hit.body, hit.face_normal) else UP
