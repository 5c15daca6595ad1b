"""What a solid character shows the others. All of it follows from its row."""

from ..world.collision.capsule_grid import refile
from ..world.collision.filter import Filter
from ..world.collision.tables import NONE, Geometry
from ..world.jit.compiling import compiled, entry
from ..world.jit.records import Table
from ..world.math.vec3 import Vec3, length
from .data.frame import arc_to, world_point, world_vector
from .data.intent import Command, frame_command
from .data.mover import CharacterRow, CharacterTables
from .data.params import Params
from .data.state import AIR, CLIMB, HANG, MANTLE, SWIM
from .moves.push import FEEL, MAX_SHOVE_GAIN
from .query.gravity import find_up

MANTLE_RADII = 6.0  # No mantle ends further than this from where it hangs.
STALLED = 1.0  # Metres a second. A fall that is slower, and touches two things, is wedged.


@entry
def publish(
    world: Geometry, characters: CharacterTables, params: Table[Params], index: int
) -> None:
    """For a change that was made from Python."""
    row = characters.rows[index]
    show_all(world, row, params[row.params])


@compiled
def show_all(world: Geometry, row: CharacterRow, params: Params) -> None:
    show(world, row)
    capsule = world.capsules[row.presence.capsule]
    capsule.skin, capsule.mass = params.skin, params.mass
    capsule.mask, capsule.ignored = params.collision_mask, row.presence.ignored
    finish_move(world, row, params)


@compiled
def finish_move(world: Geometry, row: CharacterRow, params: Params) -> None:
    """The part of `show` that has to wait until no other thread reads the grid."""
    world.capsules[row.presence.capsule].girth = _girth_of(row, params)
    refile(world.capsules, row.presence.capsule)


@compiled
def show(world: Geometry, row: CharacterRow) -> None:
    """All that a tick changes, but for the place in the grid."""
    state, capsule = row.state, world.capsules[row.presence.capsule]
    frame, push = state.frame, state.push
    capsule.feet, capsule.up = world_point(frame, state.position), frame.transform.up
    capsule.radius, capsule.height = state.radius, state.height
    capsule.base, capsule.base_generation, capsule.base_point, _ = state.anchor
    capsule.base_velocity = world_vector(frame, state.base_velocity)
    capsule.velocity = world_vector(frame, state.velocity + state.base_velocity)
    capsule.seen_moves, capsule.held_back = state.seen_moves, push.held_back
    capsule.wish, capsule.claim = world_vector(frame, push.wish), world_vector(frame, push.claim)
    capsule.drive, capsule.backing = world_vector(frame, push.wish + push.shove), push.backing
    is_stalled = state.mode == AIR and abs(state.velocity.y) < STALLED
    capsule.is_wedged = is_stalled and row.result.contact_count > 1


@compiled
def stride_of(
    world: Geometry, row: CharacterRow, params: Params, intent: Command, carry: Vec3, dt: float
) -> float:
    """The furthest that it can go or feel in this tick."""
    state = row.state
    move = frame_command(state.frame, intent)
    # It may crouch or stand up before it steers, so either speed may be the one that counts.
    pace = max(params.sprint_speed if intent.sprint else params.walk_speed, params.crouch_speed)
    wished = max(
        length(Vec3(move.move_x * pace, 0.0, move.move_z * pace)), _sudden_speed(row, params)
    )
    speed = max(length(state.velocity), wished) + MAX_SHOVE_GAIN
    speed += params.gravity * intent.gravity_scale * max(params.fall_gravity_scale, 1.0) * dt
    carried = max(length(carry), length(state.base_velocity) * dt)
    radii = MANTLE_RADII if state.mode == MANTLE else FEEL
    felt = radii * max(state.radius, params.radius)
    return speed * dt + carried + felt + _swing_of(world, row, params, carry)


@compiled
def _sudden_speed(row: CharacterRow, params: Params) -> float:
    """The level speed that a kick off a wall, or a mode other than walking, can give at once."""
    state = row.state
    if state.mode == SWIM:
        return params.swim_speed
    if state.mode == HANG:
        return 2 * params.shimmy_speed  # Each stride also closes in on the wall.
    if state.mode == CLIMB:
        return max(2 * params.climb_speed, params.wall_jump_speed)
    may_kick = params.wall_jump and state.wall.touch.body != NONE
    return length(state.velocity) + params.wall_jump_speed if may_kick else 0.0


@compiled
def _swing_of(world: Geometry, row: CharacterRow, params: Params, carry: Vec3) -> float:
    """How far a turn to another up may take any part of the capsule, with its push."""
    state, filter = row.state, Filter(params.collision_mask, NONE, 0, row.presence.ignored)
    up, _ = find_up(world, state, filter, carry)
    if up == state.frame.transform.up:
        return 0.0
    return state.height * min(3 * arc_to(state.frame, up)[1], 1.5)


@compiled
def _girth_of(row: CharacterRow, params: Params) -> float:
    """With any up but +Y, the height counts too, and so do the moves that go along it at once."""
    state = row.state
    girth = max(state.radius, params.radius) + params.skin
    if not state.frame.is_turned:
        return girth
    stair = max(params.step_height, params.snap_distance)
    rise = params.ledge_reach if state.mode == MANTLE else stair
    return girth + max(state.height, params.height) - state.height / 2 + rise
