"""The wall beside the character: remembering it, sliding down it, and kicking off it."""

import math

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import UP, ZERO, Vec3, dot, horizontal, length, normalize, with_y
from ..data.mover import Mover
from ..data.params import Params
from ..data.state import AIR, INSTANT, NO_SUPPORT, WALK, State, Support
from ..data.trace import TraceTag
from ..query.gate import is_character, is_walkable, padded_radius, sphere_cast, surface_velocity
from .platforms import change_base
from .steer import level_move

MAX_LEAN = math.sin(math.radians(20))  # The largest upward or downward part of a wall's normal.
ARMS_REACH = 0.03  # Metres ahead of the capsule at which a wall is as good as touched.
SQUARE_ON = math.cos(math.radians(70))  # Pushing more glancingly than this is running past.
SAME_SIDE = math.cos(math.radians(60))  # Walls whose normals are nearer than this face one way.
SLIDE_BRAKING = 100.0  # Metres a second squared, for a fall that is faster than the slide.


@compiled
def feel_wall(mover: Mover, dt: float) -> None:
    state, wall = mover.state, mover.state.wall
    if state.mode == AIR:
        wall.kicked_at += state.base_velocity * dt
    else:
        wall.kicked_at = wall.kick_normal = ZERO
    wall.sliding = False
    touch = _wall_beside(mover) if state.mode == AIR or state.mode == WALK else NO_SUPPORT
    if touch.body != NONE:
        wall.touch, wall.since_touch = touch, 0.0
        if mover.params.wall_jump and state.mode == AIR:
            _slide_down(mover, touch, dt)
    elif wall.touch.body != NONE:
        point, normal, body = wall.touch
        wall.touch = Support(point + state.base_velocity * dt, normal, body)
        wall.since_touch += dt
        if wall.since_touch > mover.params.coyote_time + INSTANT:
            wall.touch, wall.since_touch = NO_SUPPORT, 0.0


@compiled
def can_kick(state: State, params: Params) -> bool:
    """A kick from higher than the last one needs a wall that faces the last one's place.

    So a shaft can be climbed, but neither one wall nor the outside of a pillar can.
    """
    wall, touch = state.wall, state.wall.touch
    if not params.wall_jump or touch.body == NONE:
        return False
    if length(wall.kick_normal) == 0 or _head_height(state) < wall.kicked_at.y:
        return True
    is_in_front = dot(horizontal(wall.kicked_at - touch.point), touch.normal) > state.radius / 2
    return is_in_front and dot(touch.normal, wall.kick_normal) < SAME_SIDE


@compiled
def kick(state: State, params: Params) -> None:
    """The level part of a wall jump. The speed along the wall is kept."""
    wall = state.wall
    away = normalize(horizontal(wall.touch.normal))
    state.velocity += away * max(params.wall_jump_speed - dot(state.velocity, away), 0.0)
    wall.kicked_at, wall.kick_normal = with_y(wall.touch.point, _head_height(state)), away
    wall.touch = NO_SUPPORT


@compiled
def _wall_beside(mover: Mover) -> Support:
    """A contact of this tick. Failing that, a cast tells if the remembered wall is still there."""
    state, normal = mover.state, mover.state.wall.touch.normal
    if state.walk.stairs_left == 0:  # The riser of a step that is being taken is no wall.
        for index in range(mover.result.contact_count):
            contact = mover.contacts[index].contact
            if _is_wall(mover, contact.body, contact.normal):
                return Support(contact.point, contact.normal, contact.body)
    if state.wall.touch.body == NONE:
        return NO_SUPPORT
    middle = state.position + UP * (state.height / 2)
    reach = ARMS_REACH + (state.height / 2 - state.radius) * abs(normal.y)
    hit = sphere_cast(mover, middle, padded_radius(state), -normal, reach, TraceTag.WALL)
    if not _is_wall(mover, hit.body, hit.normal):
        return NO_SUPPORT
    return Support(hit.point, hit.normal, hit.body)


@compiled
def _is_wall(mover: Mover, body: int, normal: Vec3) -> bool:
    if body == NONE or is_character(body) or abs(normal.y) >= MAX_LEAN:
        return False
    return not is_walkable(mover, body, normal)


@compiled
def _head_height(state: State) -> float:
    """Crouching in the air moves the feet, but not the head."""
    return state.position.y + state.height


@compiled
def _slide_down(mover: Mover, touch: Support, dt: float) -> None:
    """The wall becomes the base, so that the slide and a kick are relative to a wall that moves."""
    state, toward = mover.state, -normalize(horizontal(touch.normal))
    change_base(state, surface_velocity(mover, touch.body, touch.point))
    if state.velocity.y < 0 and dot(normalize(level_move(mover.intent)), toward) > SQUARE_ON:
        state.wall.sliding = True
        excess = max(-state.velocity.y - mover.params.wall_slide_speed, 0.0)
        state.velocity += UP * min(excess, SLIDE_BRAKING * dt)
