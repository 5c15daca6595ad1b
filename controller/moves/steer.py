"""Steering: bend the velocity toward the wish. It is never overwritten."""

from ...world.jit.compiling import compiled
from ...world.math.vec3 import Vec3, dot, horizontal, length, normalize, with_y
from ..collide.planes import clip_in_air
from ..collide.slide import Style, slide
from ..data.intent import Command
from ..data.mover import Mover
from ..data.params import Params
from ..data.state import CLIMB, HANG, NO_SUPPORT, SWIM, WALK, State
from ..query.gate import body_info
from ..query.slope import planar_velocity, project_keep_speed

NEAR_FACE = 0.1  # Radii. A slide down a crease meets its sides in turn, and both must count.


@compiled
def level_move(intent: Command) -> Vec3:
    return Vec3(intent.move_x, 0.0, intent.move_z)


@compiled
def whole_move(intent: Command) -> Vec3:
    """With its part along up, which counts only in water and on ladders."""
    move = Vec3(intent.move_x, intent.move_y, intent.move_z)
    return move / max(length(move), 1.0)


@compiled
def wish_velocity(state: State, params: Params, intent: Command) -> Vec3:
    """The level velocity to steer for: the player's, and what other characters shove it by."""
    wish, shove = own_wish(state, params, intent), state.push.shove
    return wish if shove.x == 0 and shove.z == 0 else wish + shove


@compiled
def own_wish(state: State, params: Params, intent: Command) -> Vec3:
    """The level velocity that the player asks for."""
    speed = params.sprint_speed if intent.sprint else params.walk_speed
    if state.mode == WALK and (intent.crouch or state.height < params.height):
        speed = params.crouch_speed
    elif state.mode == SWIM:
        speed = params.swim_speed
    elif state.mode == CLIMB:
        speed = params.climb_speed
    elif state.mode == HANG:
        speed = params.shimmy_speed
    return level_move(intent) * speed


@compiled
def steered_on_ground(mover: Mover, dt: float) -> Vec3:
    state, wish = mover.state, wish_velocity(mover.state, mover.params, mover.intent)
    rate = mover.params.acceleration if length(wish) > 0 else mover.params.braking
    rate *= body_info(mover, state.ground.body).friction
    planar = approach(planar_velocity(state.velocity), wish, rate * dt)
    return project_keep_speed(state.ground.normal, planar)


@compiled
def steer_in_air(mover: Mover, dt: float) -> None:
    """No input keeps the velocity whole, and input never slows what already goes its way."""
    state, wish = mover.state, wish_velocity(mover.state, mover.params, mover.intent)
    if length(wish) == 0:
        return
    drift, heading = horizontal(state.velocity), normalize(wish)
    along = dot(drift, heading)
    goal = heading * max(length(wish), along) + (drift - heading * along) * mover.params.air_strafe
    if state.air.sliding and state.velocity.y <= 0:
        # Steering into a steep face would brake the slide.
        way, ahead = normalize(goal - drift), NEAR_FACE * state.radius + length(wish) * dt
        count = slide(mover, Style.FEEL, state.position, way, ahead, NO_SUPPORT).plane_count
        change = (
            horizontal(clip_in_air(mover, goal - drift, count, False)) if count else goal - drift
        )
        # What is left steers along the face, and no faster than the wish.
        room = max(length(wish) - dot(drift, normalize(change)), 0.0)
        goal = drift + (change if length(change) <= room else normalize(change) * room)
    drift = approach(drift, goal, mover.params.air_acceleration * dt)
    state.velocity = with_y(drift, state.velocity.y)


@compiled
def approach(start: Vec3, goal: Vec3, most: float) -> Vec3:
    distance = length(goal - start)
    return goal if distance <= most else start + (goal - start) * (most / distance)
