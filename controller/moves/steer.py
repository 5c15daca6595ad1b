"""Steering: bend the velocity toward the wish. It is never overwritten."""

from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.vec3 import Vec3, dot, horizontal, length, normalize, with_y
from ..collide.slope import planar_velocity, project_keep_speed
from ..data.intent import Command
from ..data.mover import Mover, gravity_of
from ..data.params import Params
from ..data.state import WALK, State

# Seconds. A slide down a crease meets its sides in turn, and steering must respect both.
CREASE_MEMORY = 0.25


@compiled
def wish_velocity(state: State, params: Params, intent: Command) -> Vec3:
    """The level velocity that the player asks for."""
    speed = params.sprint_speed if intent.sprint else params.walk_speed
    if state.mode == WALK and (intent.crouch or state.height < params.height):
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
def steer_on_ground(mover: Mover, dt: float) -> None:
    state, wish = mover.state, wish_velocity(mover.state, mover.params, mover.intent)
    rate = mover.params.acceleration if length(wish) > 0 else mover.params.braking
    planar = _approach(planar_velocity(state.velocity), wish, rate * dt)
    state.velocity = project_keep_speed(state.ground.normal, planar)


@compiled
def steer_in_air(mover: Mover, dt: float) -> None:
    """No input keeps the velocity whole, and input never slows what already goes its way."""
    state, wish = mover.state, wish_velocity(mover.state, mover.params, mover.intent)
    if length(wish) == 0:
        return
    drift, heading = horizontal(state.velocity), normalize(wish)
    along = dot(drift, heading)
    goal = heading * max(length(wish), along) + (drift - heading * along) * mover.params.air_strafe
    if (
        state.air.sliding and state.velocity.y <= 0
    ):  # Steering into a steep face would brake the slide.
        set_plane(mover.planes[0], state.air.wall_normal, 0.0)
        set_plane(mover.planes[1], state.air.other_wall_normal, 0.0)
        count = 2 if state.air.since_other_wall < CREASE_MEMORY else 1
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
