"""The mantle mode: the capsule hangs still while the animation plays, then teleports to its end."""

from ...world.jit.compiling import compiled
from ...world.math.transform import (
    direction_to_local,
    direction_to_world,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import UP, ZERO, Vec3, horizontal, length, normalize, with_y
from ..collide.commit import place_on_ground
from ..data.mover import MANTLE_FINISHED, MANTLE_STARTED, Mover
from ..data.state import AIR, LONG_AGO, MANTLE, State
from ..query.gate import (
    body_info,
    capsule_at,
    is_attached,
    lower_center,
    overlap,
    overlaps_neighbor,
    surface_velocity,
)
from ..query.slope import project_keep_speed
from .jump import INSTANT
from .mantle_curve import curve_at
from .platforms import attach

GRAB_WAIT = 0.4  # Seconds from letting go to the next grab: long enough to fall out of reach.
GRIP = 0.05  # Metres that the body can be forced from its place before the hands slip.


@compiled
def start_mantle(mover: Mover, slot: int, landing: Vec3, edge: Vec3, facing: Vec3) -> None:
    state, body = mover.state, body_info(mover, slot)
    attach(mover, slot)
    state.mantle.landing = point_to_local(body.transform, landing + UP * state.radius)
    state.mantle.edge = point_to_local(body.transform, edge)
    state.mantle.facing = direction_to_local(body.transform, facing)
    state.mantle.crouch_held = mover.intent.crouch  # Only a new press lets go.
    state.velocity, state.base_velocity = ZERO, surface_velocity(mover, slot, state.position)
    state.mode, state.mantle.progress, state.air.sliding = MANTLE, 0.0, False
    state.jump.since_grounded, state.jump.can_cut = LONG_AGO, False
    mover.result.events |= MANTLE_STARTED


@compiled
def mantle_move(mover: Mover, dt: float) -> float:
    state = mover.state
    is_pressed = mover.intent.crouch and not state.mantle.crouch_held
    state.mantle.crouch_held = mover.intent.crouch
    if is_pressed or not is_attached(mover) or state.crushed:
        let_go(state)
        return dt
    transform = body_info(mover, state.anchor.body).transform
    landing = point_to_world(transform, state.mantle.landing) - UP * state.radius
    progress = min(state.mantle.progress + dt / mover.params.mantle_time, 1.0)
    rise, inward = curve_at(progress)
    way = landing - state.position
    offset = with_y(way * inward, way.y * rise)

    grip = point_to_world(transform, state.anchor.point)
    is_pulled_off = length(grip - lower_center(state)) > GRIP
    at_the_end = capsule_at(state, landing, state.radius)
    on_the_way = capsule_at(state, state.position + offset, state.radius / 2)
    is_blocked = overlap(mover, at_the_end) or overlap(mover, on_the_way)
    if is_pulled_off or is_blocked or overlaps_neighbor(mover, at_the_end):
        let_go(state)
    elif progress < 1 - INSTANT:
        state.mantle.progress, state.visual.mantle_offset = progress, offset
    else:
        facing = normalize(horizontal(direction_to_world(transform, state.mantle.facing)))
        state.position, state.visual.mantle_offset = landing, ZERO
        place_on_ground(mover)
        kept = facing * (state.mantle.run_up_speed * mover.params.mantle_speed_kept)
        state.velocity = project_keep_speed(state.ground.normal, kept)
        state.mantle.since_wall_contact = LONG_AGO
        mover.result.events |= MANTLE_FINISHED
    return dt


@compiled
def let_go(state: State) -> None:
    """End a mantle where the body hangs. What is drawn eases back to it."""
    if state.mode == MANTLE:
        state.visual.body_lag += state.visual.mantle_offset
        state.mode, state.visual.mantle_offset, state.mantle.grab_wait = AIR, ZERO, GRAB_WAIT
