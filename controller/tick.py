"""One tick of one character, from top to bottom. Each stage has a file of its own."""

from ..world.collision.tables import Geometry
from ..world.jit.compiling import compiled, entry
from ..world.math.vec3 import ZERO, horizontal, length
from .collide.depenetrate import depenetrate
from .collide.displace import displace
from .collide.platforms import attach, detach, is_attached, ride_platforms
from .collide.resize import resize
from .data.intent import Command
from .data.state import Buffers, Mover
from .data.trace import TraceTag
from .ground.snap import NO_GROUND, find_ground, place_on_ground, snap_to_ground, would_slip_back
from .ground.support import SupportKind
from .moves.air import air_move
from .moves.jump import read_jump_button
from .moves.ledge import grab_ledge, note_run_up
from .moves.mantle import advance_mantle
from .moves.naive import step_by_equal_rays, touches_anything
from .moves.steer import steer
from .moves.step_up import step_up
from .moves.walk import walk
from .smoothing import smooth_visuals

MAX_SUBSTEPS = 256  # Beyond 1,100 m/s at 30 ticks a second, pieces grow longer instead.


@entry
def tick(
    world: Geometry, memory: Buffers, intent: Command, dt: float, moves: int, edits: int
) -> None:
    """`moves` and `edits` are the world's counts, which tell what is new since the last tick."""
    state, result = memory.state[0], memory.result[0]
    mover = Mover(
        world, intent, state, memory.params[0], result,
        memory.touched, memory.found, memory.planes, memory.trace,
    )  # fmt: skip
    result.events = result.touch_count = result.trace_count = 0
    result.turn, result.step_rise, result.head_start = 0.0, 0.0, ZERO
    lost_ground = state.supported and not is_attached(mover)

    ride_platforms(mover, dt, moves != state.seen_moves)  # 1
    depenetrate(mover, edits != state.seen_edits)  # 2
    if state.just_placed or lost_ground:
        place_on_ground(mover)
        state.grounded = state.supported
    read_jump_button(mover, dt)
    if state.mantling:
        advance_mantle(mover, dt)  # 3
    else:
        resize(mover)
        steer(mover, dt)  # 4
        _move(mover, dt)  # 5, 6 and 7
        note_run_up(mover, dt)
        if not state.supported:
            grab_ledge(mover)  # 8
    smooth_visuals(mover, dt)
    _finish(mover, dt)
    state.just_placed, state.seen_moves, state.seen_edits = False, moves, edits


@compiled
def _move(mover: Mover, dt: float) -> None:
    """Walk or fly until the time is used up. One tick may do both."""
    state, left = mover.state, dt
    for _ in range(2 * MAX_SUBSTEPS):
        base_velocity = state.base_velocity
        if state.supported:
            # Half a radius at a time, since one fast tick can cross two treads.
            substep, speed = left, length(state.velocity)
            if speed * left > state.radius / 2:
                substep = min(left, max(state.radius / 2 / speed, dt / MAX_SUBSTEPS))
            _walk_substep(mover, substep)
        else:
            substep, ground = air_move(mover, left)  # 5
            if ground.kind == SupportKind.NONE:
                ground = find_ground(mover, 0.0, 0.0)  # 7
            snap_to_ground(mover, ground, 0.0, substep)
        left -= substep
        if left < dt * 1e-9:
            break
        # A deck that was stepped or landed on has made this tick's move already. Catch up with it.
        displace(mover, horizontal(state.base_velocity - base_velocity) * left, TraceTag.SLIDE)


@compiled
def _walk_substep(mover: Mover, dt: float) -> None:
    state = mover.state
    start, velocity, was_on_stairs = state.position, state.velocity, state.stairs_left > 0
    walls = walk(mover, dt)  # 5
    ground = NO_GROUND
    if walls and mover.params.equal_step_rays:
        ground = step_by_equal_rays(mover, start, velocity, dt)
    elif walls:
        ground = step_up(mover, start, velocity, walls, dt)  # 6
    if ground.kind == SupportKind.NONE:
        moved = state.position - start
        ground = find_ground(mover, moved.y, length(velocity) * dt - length(moved))  # 7
    if would_slip_back(mover, ground, start, velocity, walls):
        state.position, state.velocity = start, ZERO
        ground = find_ground(mover, 0.0, 0.0)
    state.stairs_left -= length(horizontal(state.position - start))
    snap_to_ground(mover, ground, state.position.y - start.y, dt)
    if was_on_stairs or state.stairs_left > 0:
        state.step_lag -= state.position.y - start.y


@compiled
def _finish(mover: Mover, dt: float) -> None:
    state = mover.state
    if state.supported:
        attach(mover, state.ground.body)
        state.air_time, state.sliding = 0.0, False
    elif not state.mantling:
        detach(mover)
        state.air_time += 0.0 if state.grounded else dt
    state.since_takeoff += dt
    state.grounded = state.supported
    if mover.params.any_touch_grounds and not state.mantling:
        state.grounded = state.supported or touches_anything(mover)
