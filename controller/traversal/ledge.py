"""The way from the air onto a ledge: catch a flat top that a jump has missed."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import cross, horizontal, length
from ..data.mover import Mover, gravity_of
from ..data.state import AIR, MANTLE, NO_SUPPORT
from ..data.trace import TraceTag
from ..moves.wall import ARMS_REACH
from ..query.gate import surface_velocity, trace_decision
from ..query.support import SupportKind, classify_support, has_floor_beside
from .hang import try_hang
from .ledge_top import find_ledge, wall_ahead
from .mantle import try_mantle

RUN_UP_MEMORY = 0.5  # Seconds after touching a wall for which the speed before it is kept.


@compiled
def grab_ledge(mover: Mover, dt: float) -> None:
    state, params = mover.state, mover.params
    _note_run_up(mover, dt)
    is_wanted = params.ledge_grab or params.ledge_hang
    if state.mode != AIR or not is_wanted or state.mantle.grab_wait > 0:
        return
    wall = wall_ahead(mover, ARMS_REACH)
    if wall.body == NONE:
        return
    velocity = state.velocity + state.base_velocity - surface_velocity(mover, wall.body, wall.point)
    if velocity.y > 0 or classify_support(mover, wall, NO_SUPPORT) != SupportKind.NONE:
        return  # It may yet get there by itself.
    ledge = find_ledge(mover, wall)
    if ledge.top.body == NONE or has_floor_beside(mover, ledge.edge, -ledge.toward):
        return  # An edge that is only a step above a floor is walked up.
    sideways = abs(cross(velocity, ledge.toward).y)
    if sideways > params.ledge_max_speed:
        trace_decision(mover, TraceTag.LEDGE_TOO_FAST, sideways)
        return
    fall = (gravity_of(mover) * params.fall_gravity_scale * dt - velocity.y) * dt
    if not (params.ledge_hang and try_hang(mover, ledge, fall)):
        try_mantle(mover, ledge)


@compiled
def _note_run_up(mover: Mover, dt: float) -> None:
    """Keep the speed from before a wall was touched, a share of which outlasts a mantle."""
    mantle, speed = mover.state.mantle, length(horizontal(mover.state.velocity))
    if mover.state.mode == MANTLE:
        return
    for index in range(mover.result.contact_count):
        if mover.contacts[index].contact.normal.y < mover.params.min_ground_y:
            mantle.since_wall_contact = 0.0
    is_past = mantle.since_wall_contact > RUN_UP_MEMORY
    mantle.run_up_speed = speed if is_past else max(mantle.run_up_speed, speed)
    mantle.since_wall_contact += dt
    mantle.grab_wait = max(mantle.grab_wait - dt, 0.0)
