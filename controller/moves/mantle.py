"""Stage 3, Mantle: the body hangs still while the animation plays, then teleports to its end."""

from ...world.collision.tables import velocity_at
from ...world.jit.compiling import compiled
from ...world.math.transform import (
    direction_to_local,
    direction_to_world,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import UP, ZERO, Vec3, horizontal, length, normalize, with_y
from ..collide.platforms import attach, is_attached
from ..collide.queries import lower_center, overlap
from ..data.state import LONG_AGO, MANTLE_FINISHED, MANTLE_STARTED, Climb, Mover, State
from ..ground.slope import project_keep_speed
from ..ground.snap import place_on_ground
from .jump import INSTANT
from .mantle_curve import curve_at

GRAB_WAIT = 0.4  # Seconds from letting go to the next grab: long enough to fall out of reach.
GRIP = 0.05  # Metres that the body can be forced from its place before the hands slip.


@compiled
def start_mantle(mover: Mover, slot: int, landing: Vec3, edge: Vec3, facing: Vec3) -> None:
    state, body = mover.state, mover.world.bodies[slot]
    attach(mover, slot)
    state.climb = Climb(
        point_to_local(body.transform, landing + UP * state.radius),
        point_to_local(body.transform, edge),
        direction_to_local(body.transform, facing),
    )
    state.velocity, state.base_velocity = ZERO, velocity_at(body, state.position)
    state.mantling, state.mantle_progress, state.sliding = True, 0.0, False
    state.air_time, state.can_cut = LONG_AGO, False
    mover.result.events |= MANTLE_STARTED


@compiled
def advance_mantle(mover: Mover, dt: float) -> None:
    state = mover.state
    if mover.intent.crouch or not is_attached(mover) or state.crushed:
        let_go(state)
        return
    transform = mover.world.bodies[state.anchor.body].transform
    landing = point_to_world(transform, state.climb.landing) - UP * state.radius
    progress = min(state.mantle_progress + dt / mover.params.mantle_time, 1.0)
    rise, inward = curve_at(progress)
    way = landing - state.position
    offset = with_y(way * inward, way.y * rise)

    is_pulled_off = (
        length(point_to_world(transform, state.anchor.point) - lower_center(state)) > GRIP
    )
    is_blocked = overlap(mover, landing, state.radius) or overlap(
        mover, state.position + offset, state.radius / 2
    )
    if is_pulled_off or is_blocked:
        let_go(state)
    elif progress < 1 - INSTANT:
        state.mantle_progress, state.mantle_offset = progress, offset
    else:
        facing = normalize(horizontal(direction_to_world(transform, state.climb.facing)))
        state.position, state.mantle_offset, state.mantling = landing, ZERO, False
        place_on_ground(mover)
        kept = facing * (state.run_up_speed * mover.params.mantle_speed_kept)
        state.velocity = project_keep_speed(state.ground.normal, kept)
        state.since_wall_contact = LONG_AGO
        mover.result.events |= MANTLE_FINISHED


@compiled
def let_go(state: State) -> None:
    """End a mantle where the body hangs. What is drawn eases back to it."""
    if state.mantling:
        state.body_lag += state.mantle_offset
        state.mantling, state.mantle_offset, state.grab_wait = False, ZERO, GRAB_WAIT
