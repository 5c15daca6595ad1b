"""One tick of one character. docs/learn/architecture.md explains the same list, stage by stage."""

from ..world.collision.tables import NONE, Geometry
from ..world.jit.compiling import compiled, entry
from ..world.jit.records import Table
from ..world.jit.threads import release_gil, take_gil
from ..world.math.vec3 import ZERO, Vec3, horizontal
from .collide.commit import displace, place_on_ground
from .collide.resize import resize
from .collide.slide import Style
from .collide.unstick import depenetrate
from .data.frame import frame_vector
from .data.intent import Command, PlainCommand, command_of, frame_command
from .data.mover import CROSSED, MAX_CONTACTS, CharacterTables, Mover, Scratch
from .data.params import Params
from .data.state import AIR, CLIMB, HANG, MANTLE, SWIM, WALK
from .data.trace import TraceRow
from .loose.effort import note_effort
from .moves.air import air_move
from .moves.jump import update_jump
from .moves.naive import touches_anything
from .moves.platforms import attach, detach, ride_platforms
from .moves.push import claim_way, give_room
from .moves.turn_up import turn_up
from .moves.walk import MAX_SUBSTEPS, walk_move
from .moves.wall import feel_wall
from .presence import finish_move, show, stride_of
from .query.gate import is_attached, may_turn, set_filter
from .query.neighbors import carry_due, gather
from .query.path import begin_path, end_path, pass_by, restart_path
from .smoothing import smooth_visuals
from .traversal.climb import catch_ladder, climb_move
from .traversal.hang import hang_move
from .traversal.ledge import grab_ledge
from .traversal.mantle import mantle_move
from .traversal.swim import climb_out, enter_water, swim_move
from .visual_turn import ease_turn


@entry
def tick(
    world: Geometry,
    characters: CharacterTables,
    all_params: Table[Params],
    index: int,
    members: int,
    scratch: Scratch,
    trace: Table[TraceRow],
    intent: PlainCommand,
    dt: float,
    moves: int,
    edits: int,
    widest: float,
) -> int:
    """Step one character, or, without the GIL, a chain of a crowd's `members` from `index` on.

    Both share this entry, because the tick takes long to compile. `moves` and `edits` are the
    world's counts, which tell what is new since the last tick. For `widest`, see `gather`.

    It stops after one that has entered or left a trigger, and returns how many it has stepped, so
    that Python can attend to the last. If none has, it returns 0.
    """
    thread = release_gil() if members else 0
    planes, overlaps, constraints, neighbors, waypoints = scratch
    stopped_after = 0
    for done in range(max(members, 1)):
        row, first = characters.rows[index], index * MAX_CONTACTS
        command = command_of(row.intent) if members else Command(*intent)
        params = all_params[row.params]
        mover = Mover(
            command, world, row.state, params, row.presence, row.result,
            characters.contacts[first : first + MAX_CONTACTS],
            planes, overlaps, constraints, neighbors, waypoints, trace,
        )  # fmt: skip
        carry, row.result.neighbor_count, is_solid = ZERO, 0, row.presence.capsule != NONE
        if is_solid:
            capsule = world.capsules[row.presence.capsule]
            carry = carry_due(world, capsule, dt, moves)
            stride = stride_of(world, row, params, command, carry, dt)
            gather(world, mover, stride, widest, dt, moves)
            carry = frame_vector(row.state.frame, carry)
        begin_path(world, mover, moves != row.state.seen_moves)
        _run_stages(mover, dt, moves, edits, carry)
        if is_solid:
            show(world, row)
            if not members:
                finish_move(world, row, params)
        if end_path(world, mover):
            row.result.events, stopped_after = row.result.events | CROSSED, done + 1
            break
        index = row.next
    if members:
        take_gil(thread)
    return stopped_after


@compiled
def _run_stages(mover: Mover, dt: float, moves: int, edits: int, carry: Vec3) -> None:
    state, result, is_solid = mover.state, mover.result, mover.presence.capsule != NONE
    result.events = result.contact_count = result.trace_count = 0
    result.work = result.sweep_work = 0
    result.turn = result.step_rise = result.sidestep = 0.0
    set_filter(mover, NONE, 0)

    ride_platforms(mover, dt, moves != state.seen_moves)  # 1
    pass_by(mover, state.position)
    if may_turn(mover):
        turn_up(mover, dt)  # 2
    mover = Mover(frame_command(state.frame, mover.intent), *mover[1:])
    is_free = depenetrate(mover, edits != state.seen_edits)  # 3
    arrival = state.velocity + state.base_velocity
    if is_free:
        _find_footing(mover)  # 4
        if is_solid:
            give_room(mover, dt, carry)  # 5
        resize(mover)  # 6
        update_jump(mover, dt)  # 7
        _move(mover, dt)  # 8
        _change_mode(mover, dt)  # 9
        if is_solid:
            claim_way(mover)  # 10
    smooth_visuals(mover, dt)  # 11
    if state.frame.is_turned:
        ease_turn(mover, dt)  # 12
    _finish(mover, dt)  # 13
    note_effort(mover, dt, arrival)  # 14
    state.just_placed, state.seen_moves, state.seen_edits = not is_free, moves, edits


@compiled
def _find_footing(mover: Mover) -> None:
    """Look for ground afresh if the character was teleported, or its ground was taken away."""
    state = mover.state
    if state.just_placed or (state.mode == WALK and not is_attached(mover)):
        place_on_ground(mover)
        state.grounded = state.mode == WALK


@compiled
def _move(mover: Mover, dt: float) -> None:
    """Let the present mode move until the time is used up. One tick may pass through several."""
    state, result, left, steers = mover.state, mover.result, dt, mover.intent.steer
    if state.just_placed:  # It has not been where it had to be pushed out of.
        restart_path(mover)
    for _ in range(2 * MAX_SUBSTEPS):
        pass_by(mover, state.position)
        carried = state.base_velocity + (result.deflection if state.mode == AIR else ZERO)
        if state.mode == WALK:
            left -= walk_move(mover, dt, left, steers)
        elif state.mode == AIR:
            left -= air_move(mover, dt, left, steers)
        elif state.mode == MANTLE:
            left -= mantle_move(mover, left)
        elif state.mode == HANG:
            left -= hang_move(mover, left)
        elif state.mode == CLIMB:
            left -= climb_move(mover, left)
        elif state.mode == SWIM:
            left -= swim_move(mover, dt, left, steers)
        steers = False  # The first mode has steered for the whole tick.
        if left < dt * 1e-9:
            break
        # A deck that was stepped or landed on has made this tick's move already. Catch up with it.
        displace(mover, Style.PUSH, horizontal(state.base_velocity - carried) * left)
        result.deflection = ZERO


@compiled
def _change_mode(mover: Mover, dt: float) -> None:
    """Each of these modes has its own test for entering it. A ladder wins over a ledge."""
    enter_water(mover)
    catch_ladder(mover)
    climb_out(mover)
    grab_ledge(mover, dt)


@compiled
def _finish(mover: Mover, dt: float) -> None:
    """Hold on to the ground or let go of it, and note what the next tick may jump from."""
    state = mover.state
    if state.mode == WALK:
        attach(mover, state.ground.body)
        state.jump.since_grounded = 0.0
    elif state.mode == AIR:
        detach(mover)
        state.jump.since_grounded += 0.0 if state.grounded else dt
    if state.mode != AIR:
        state.jump.air_jumps_used = 0
    feel_wall(mover, dt)
    state.jump.since_takeoff += dt
    state.grounded = state.mode == WALK
    if mover.params.any_touch_grounds and state.mode == AIR:
        state.grounded = touches_anything(mover)
