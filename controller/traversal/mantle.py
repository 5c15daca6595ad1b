"""The mantle mode: the capsule hangs still while the animation plays, then teleports to its end."""

from ...world.jit.compiling import compiled, outlined
from ...world.math.transform import point_to_local, point_to_world
from ...world.math.vec3 import UP, ZERO, with_y
from ..collide.commit import place_on_ground
from ..data.mover import MANTLE_FINISHED, MANTLE_STARTED, Mover
from ..data.state import INSTANT, LONG_AGO, MANTLE
from ..moves.hold import held_place, let_go, loses_ledge, take_hold
from ..query.gate import body_info, capsule_at, overlaps_anything, overlaps_neighbor
from ..query.slope import project_keep_speed
from .ledge_top import Ledge, find_landing
from .mantle_curve import curve_at


@compiled
def try_mantle(mover: Mover, ledge: Ledge) -> bool:
    """Start the climb, if there is room for it."""
    landing, fits = find_landing(mover, ledge)
    if fits:
        state, transform = mover.state, body_info(mover, ledge.top.body).transform
        take_hold(mover, MANTLE, ledge.top.body, ledge.edge, ledge.toward)
        state.mantle.landing = point_to_local(transform, landing + UP * state.radius)
        state.mantle.progress = 0.0
        mover.result.events |= MANTLE_STARTED
    return fits


@outlined
def mantle_move(mover: Mover, dt: float) -> float:
    state = mover.state
    if loses_ledge(mover):
        let_go(state)
        return dt
    transform = body_info(mover, state.anchor.body).transform
    landing = point_to_world(transform, state.mantle.landing) - UP * state.radius
    progress = min(state.mantle.progress + dt / mover.params.mantle_time, 1.0)
    rise, inward = curve_at(progress)
    way = landing - state.position
    offset = with_y(way * inward, way.y * rise)

    at_the_end = capsule_at(state, landing, state.radius)
    on_the_way = capsule_at(state, state.position + offset, state.radius / 2)
    is_blocked = overlaps_anything(mover, at_the_end) or overlaps_anything(mover, on_the_way)
    if is_blocked or overlaps_neighbor(mover, at_the_end):
        let_go(state)
    elif progress < 1 - INSTANT:
        state.mantle.progress, state.visual.mantle_offset = progress, offset
    else:
        _, facing = held_place(mover)
        state.position, state.visual.mantle_offset = landing, ZERO
        place_on_ground(mover)
        kept = facing * (state.mantle.run_up_speed * mover.params.mantle_speed_kept)
        state.velocity = project_keep_speed(state.ground.normal, kept)
        state.mantle.since_wall_contact = LONG_AGO
        mover.result.events |= MANTLE_FINISHED
    return dt
