"""Stage 4, Steer: bend the velocity toward the wish. It is never overwritten."""

from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.vec3 import Vec3, dot, horizontal, length, normalize, with_y
from ..data.state import Mover
from ..ground.slope import planar_velocity, project_keep_speed
from .jump import try_jump

# Seconds. A slide down a crease meets its sides in turn, and steering must respect both.
CREASE_MEMORY = 0.25


@compiled
def steer(mover: Mover, dt: float) -> None:
    try_jump(mover)
    if not mover.intent.steer:
        return
    if mover.state.supported:
        _steer_on_ground(mover, dt)
    else:
        _steer_in_air(mover, dt)


@compiled
def wish_velocity(mover: Mover) -> Vec3:
    """The level velocity that the player asks for."""
    state, params, intent = mover.state, mover.params, mover.intent
    speed = params.sprint_speed if intent.sprint else params.walk_speed
    if state.supported and (intent.crouch or state.height < params.height):
        speed = params.crouch_speed
    return Vec3(intent.move_x * speed, 0.0, intent.move_z * speed)


@compiled
def fall(mover: Mover, dt: float) -> None:
    state, params = mover.state, mover.params
    rise = state.velocity.y
    pull = gravity_of(mover) * dt
    on_the_way_up = min(rise, pull) if rise > 0 else 0.0
    pull = on_the_way_up + (pull - on_the_way_up) * params.fall_gravity_scale
    state.velocity = with_y(state.velocity, max(rise - pull, min(rise, -params.max_fall_speed)))


@compiled
def gravity_of(mover: Mover) -> float:
    """None while crushed: the floor may be inside the capsule then, and could not stop a fall."""
    return 0.0 if mover.state.crushed else mover.params.gravity * mover.intent.gravity_scale


@compiled
def _steer_on_ground(mover: Mover, dt: float) -> None:
    state, wish = mover.state, wish_velocity(mover)
    rate = mover.params.acceleration if length(wish) > 0 else mover.params.braking
    planar = _approach(planar_velocity(state.velocity), wish, rate * dt)
    state.velocity = project_keep_speed(state.ground.normal, planar)


@compiled
def _steer_in_air(mover: Mover, dt: float) -> None:
    """No input keeps the velocity whole, and input never slows what already goes its way."""
    state, wish = mover.state, wish_velocity(mover)
    if length(wish) == 0:
        return
    drift, heading = horizontal(state.velocity), normalize(wish)
    along = dot(drift, heading)
    goal = heading * max(length(wish), along) + (drift - heading * along) * mover.params.air_strafe
    if state.sliding and state.velocity.y <= 0:  # Steering into a steep face would brake the slide.
        set_plane(mover.planes[0], state.barrier, 0.0)
        set_plane(mover.planes[1], state.other_barrier, 0.0)
        count = 2 if state.other_barrier_age < CREASE_MEMORY else 1
        change, possible = nearest_allowed(goal - drift, mover.planes, count)
        # What is left steers along the face, and no faster than the wish.
        room = max(length(wish) - dot(drift, normalize(change)), 0.0) if possible else 0.0
        goal = drift + (change if length(change) <= room else normalize(change) * room)
    drift = _approach(drift, goal, mover.params.air_acceleration * dt)
    state.velocity = with_y(drift, state.velocity.y)


@compiled
def _approach(start: Vec3, goal: Vec3, most: float) -> Vec3:
    distance = length(goal - start)
    return goal if distance <= most else start + (goal - start) * (most / distance)
