"""One tick of one character, from top to bottom. Each stage has a file of its own."""

from ..world.collision.tables import Geometry
from ..world.jit.compiling import compiled, entry
from ..world.math.vec3 import ZERO, length, level
from .collide.depenetrate import recover
from .collide.displace import shove
from .collide.platforms import drop_anchor, is_anchored, leave_frame, ride
from .collide.resize import resize
from .data.intent import Command
from .data.state import Hero, Memory
from .data.trace import Why
from .ground.snap import NO_REST, find_ground, settle, settle_quietly, would_slip_back
from .ground.support import Footing
from .moves.air import fly
from .moves.jump import read_jump_button
from .moves.ledge import grab_ledge, note_run_up
from .moves.mantle import advance_mantle
from .moves.naive import step_by_equal_rays, touches_anything
from .moves.steer import steer
from .moves.step_up import step_up
from .moves.walk import walk
from .smoothing import smooth

MOST_PIECES = 256  # Beyond 1,100 m/s at 30 ticks a second, pieces grow longer instead.


@entry
def tick(
    world: Geometry, memory: Memory, intent: Command, dt: float, moves: int, edits: int
) -> None:
    """`moves` and `edits` are the world's counts, which tell what is new since the last tick."""
    state, report = memory.state[0], memory.report[0]
    hero = Hero(
        world, intent, state, memory.settings[0], report,
        memory.touched, memory.found, memory.planes, memory.trace,
    )  # fmt: skip
    report.events = report.touch_count = report.trace_count = 0
    report.turn, report.step_rise, report.head_start = 0.0, 0.0, ZERO
    lost_ground = state.supported and not is_anchored(hero)

    ride(hero, dt, moves != state.seen_moves)  # 1
    recover(hero, edits != state.seen_edits)  # 2
    if state.just_placed or lost_ground:
        settle_quietly(hero)
        state.grounded = state.supported
    read_jump_button(hero, dt)
    if state.mantling:
        advance_mantle(hero, dt)  # 3
    else:
        resize(hero)
        steer(hero, dt)  # 4
        _move(hero, dt)  # 5, 6 and 7
        note_run_up(hero, dt)
        if not state.supported:
            grab_ledge(hero)  # 8
    smooth(hero, dt)
    _finish(hero, dt)
    state.just_placed, state.seen_moves, state.seen_edits = False, moves, edits


@compiled
def _move(hero: Hero, dt: float) -> None:
    """Walk or fly until the time is used up. One tick may do both."""
    state, left = hero.state, dt
    for _ in range(2 * MOST_PIECES):
        frame_velocity = state.frame_velocity
        if state.supported:
            # Half a radius at a time, since one fast tick can cross two treads.
            piece, speed = left, length(state.velocity)
            if speed * left > state.radius / 2:
                piece = min(left, max(state.radius / 2 / speed, dt / MOST_PIECES))
            _walk_piece(hero, piece)
        else:
            piece, rest = fly(hero, left)  # 5
            if rest.footing == Footing.NONE:
                rest = find_ground(hero, 0.0, 0.0)  # 7
            settle(hero, rest, 0.0, piece)
        left -= piece
        if left < dt * 1e-9:
            break
        # A deck that was stepped or landed on has made this tick's move already. Catch up with it.
        shove(hero, level(state.frame_velocity - frame_velocity) * left, Why.SLIDE)


@compiled
def _walk_piece(hero: Hero, dt: float) -> None:
    state = hero.state
    start, velocity, was_on_stairs = state.position, state.velocity, state.stairs_left > 0
    walls = walk(hero, dt)  # 5
    rest = NO_REST
    if walls and hero.settings.equal_step_rays:
        rest = step_by_equal_rays(hero, start, velocity, dt)
    elif walls:
        rest = step_up(hero, start, velocity, walls, dt)  # 6
    if rest.footing == Footing.NONE:
        moved = state.position - start
        rest = find_ground(hero, moved.y, length(velocity) * dt - length(moved))  # 7
    if would_slip_back(hero, rest, start, velocity, walls):
        state.position, state.velocity = start, ZERO
        rest = find_ground(hero, 0.0, 0.0)
    state.stairs_left -= length(level(state.position - start))
    settle(hero, rest, state.position.y - start.y, dt)
    if was_on_stairs or state.stairs_left > 0:
        state.step_lag -= state.position.y - start.y


@compiled
def _finish(hero: Hero, dt: float) -> None:
    state = hero.state
    if state.supported:
        drop_anchor(hero, state.ground.body)
        state.air_time, state.sliding = 0.0, False
    elif not state.mantling:
        leave_frame(hero)
        state.air_time += 0.0 if state.grounded else dt
    state.launch_age += dt
    state.grounded = state.supported
    if hero.settings.any_touch_grounds and not state.mantling:
        state.grounded = state.supported or touches_anything(hero)
