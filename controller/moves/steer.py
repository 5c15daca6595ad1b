"""Stage 4, Steer: bend the velocity toward the wish. It is never overwritten."""

from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.vec3 import Vec3, dot, length, level, unit, with_y
from ..data.state import Hero
from ..ground.slope import lay_along, pace_of
from .jump import try_jump

# Seconds. A slide down a crease meets its sides in turn, and steering must respect both.
CREASE_MEMORY = 0.25


@compiled
def steer(hero: Hero, dt: float) -> None:
    try_jump(hero)
    if not hero.intent.steer:
        return
    if hero.state.supported:
        _steer_on_ground(hero, dt)
    else:
        _steer_in_air(hero, dt)


@compiled
def wish_of(hero: Hero) -> Vec3:
    """The level velocity that the player asks for."""
    state, settings, intent = hero.state, hero.settings, hero.intent
    speed = settings.sprint_speed if intent.sprint else settings.walk_speed
    if state.supported and (intent.crouch or state.height < settings.height):
        speed = settings.crouch_speed
    return Vec3(intent.move_x * speed, 0.0, intent.move_z * speed)


@compiled
def fall(hero: Hero, dt: float) -> None:
    state, settings = hero.state, hero.settings
    rise = state.velocity.y
    pull = gravity_of(hero) * dt
    on_the_way_up = min(rise, pull) if rise > 0 else 0.0
    pull = on_the_way_up + (pull - on_the_way_up) * settings.fall_gravity_scale
    state.velocity = with_y(state.velocity, max(rise - pull, min(rise, -settings.max_fall_speed)))


@compiled
def gravity_of(hero: Hero) -> float:
    """None while crushed: the floor may be inside the capsule then, and could not stop a fall."""
    return 0.0 if hero.state.crushed else hero.settings.gravity * hero.intent.gravity_scale


@compiled
def _steer_on_ground(hero: Hero, dt: float) -> None:
    state, wish = hero.state, wish_of(hero)
    rate = hero.settings.acceleration if length(wish) > 0 else hero.settings.braking
    pace = _approach(pace_of(state.velocity), wish, rate * dt)
    state.velocity = lay_along(state.ground.normal, pace)


@compiled
def _steer_in_air(hero: Hero, dt: float) -> None:
    """No input keeps the velocity whole, and input never slows what already goes its way."""
    state, wish = hero.state, wish_of(hero)
    if length(wish) == 0:
        return
    drift, heading = level(state.velocity), unit(wish)
    along = dot(drift, heading)
    goal = heading * max(length(wish), along) + (drift - heading * along) * hero.settings.air_strafe
    if state.sliding and state.velocity.y <= 0:  # Steering into a steep face would brake the slide.
        set_plane(hero.planes[0], state.barrier, 0.0)
        set_plane(hero.planes[1], state.other_barrier, 0.0)
        count = 2 if state.other_barrier_age < CREASE_MEMORY else 1
        change, possible = nearest_allowed(goal - drift, hero.planes, count)
        # What is left steers along the face, and no faster than the wish.
        room = max(length(wish) - dot(drift, unit(change)), 0.0) if possible else 0.0
        goal = drift + (change if length(change) <= room else unit(change) * room)
    drift = _approach(drift, goal, hero.settings.air_acceleration * dt)
    state.velocity = with_y(drift, state.velocity.y)


@compiled
def _approach(start: Vec3, goal: Vec3, most: float) -> Vec3:
    distance = length(goal - start)
    return goal if distance <= most else start + (goal - start) * (most / distance)
