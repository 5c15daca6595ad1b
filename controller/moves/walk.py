"""The walk mode: slide along the ground, step up what blocks the way, and snap to the ground."""

from ...world.jit.compiling import compiled
from ...world.math.vec3 import ZERO, horizontal, length
from ..collide.ground import NO_GROUND, find_ground, snap_to_ground, would_slip_back
from ..collide.walk_slide import walk
from ..data.mover import Mover
from ..query.support import SupportKind
from .naive import step_by_equal_rays
from .steer import steer_on_ground
from .step_up import step_up

MAX_SUBSTEPS = 256  # Beyond 1,100 m/s at 30 ticks a second, substeps grow longer instead.


@compiled
def walk_move(mover: Mover, dt: float, left: float, steers: bool) -> float:
    """Walk for a part of the time that is `left` of the tick. Returns the time used."""
    state = mover.state
    if steers:
        steer_on_ground(mover, dt)
    # Half a radius at a time, since one fast tick can cross two treads.
    substep, speed = left, length(state.velocity)
    if speed * left > state.radius / 2:
        substep = min(left, max(state.radius / 2 / speed, dt / MAX_SUBSTEPS))
    _walk_substep(mover, substep)
    return substep


@compiled
def _walk_substep(mover: Mover, dt: float) -> None:
    state = mover.state
    start, velocity, was_on_stairs = state.position, state.velocity, state.walk.stairs_left > 0
    walls = walk(mover, dt)
    ground = NO_GROUND
    if walls and mover.params.equal_step_rays:
        ground = step_by_equal_rays(mover, start, velocity, dt)
    elif walls:
        ground = step_up(mover, start, velocity, walls, dt)
    if ground.kind == SupportKind.NONE:
        moved = state.position - start
        ground = find_ground(mover, moved.y, length(velocity) * dt - length(moved))
    if would_slip_back(mover, ground, start, velocity, walls):
        state.position, state.velocity = start, ZERO
        ground = find_ground(mover, 0.0, 0.0)
    state.walk.stairs_left -= length(horizontal(state.position - start))
    snap_to_ground(mover, ground, state.position.y - start.y, dt)
    if was_on_stairs or state.walk.stairs_left > 0:
        state.visual.step_lag -= state.position.y - start.y
