"""What a solid character shows the others. All of it follows from its row."""

from ..world.collision.capsule_grid import refile
from ..world.collision.tables import Geometry
from ..world.jit.compiling import compiled, entry
from ..world.math.vec3 import Vec3, length
from .data.intent import Command
from .data.mover import CharacterRow, CharacterTables
from .data.state import AIR, MANTLE
from .moves.push import FEEL, MAX_SHOVE_GAIN
from .moves.steer import own_wish

MANTLE_RADII = 4.0  # No mantle ends further than this from where it hangs.
STALLED = 1.0  # Metres a second. A fall that is slower, and touches two things, is wedged.


@entry
def publish(world: Geometry, characters: CharacterTables, index: int) -> None:
    """For a change that was made from Python."""
    show_all(world, characters.rows[index])


@compiled
def show_all(world: Geometry, row: CharacterRow) -> None:
    show(world, row)
    capsule = world.capsules[row.presence.capsule]
    capsule.skin, capsule.mass = row.params.skin, row.params.mass
    capsule.mask, capsule.ignored = row.params.collision_mask, row.presence.ignored
    finish_move(world, row)


@compiled
def finish_move(world: Geometry, row: CharacterRow) -> None:
    """The part of `show` that has to wait until no other thread reads the grid."""
    girth = max(row.state.radius, row.params.radius) + row.params.skin
    world.capsules[row.presence.capsule].girth = girth
    refile(world.capsules, row.presence.capsule)


@compiled
def show(world: Geometry, row: CharacterRow) -> None:
    """All that a tick changes, but for the place in the grid."""
    state, capsule = row.state, world.capsules[row.presence.capsule]
    capsule.feet, capsule.radius, capsule.height = state.position, state.radius, state.height
    capsule.base, capsule.base_generation, capsule.base_point, _ = state.anchor
    capsule.base_velocity, capsule.seen_moves = state.base_velocity, state.seen_moves
    capsule.held_back, capsule.backing = state.push.held_back, state.push.backing
    capsule.wish, capsule.drive = state.push.wish, state.push.wish + state.push.shove
    is_stalled = state.mode == AIR and abs(state.velocity.y) < STALLED
    capsule.is_wedged = is_stalled and row.result.contact_count > 1
    capsule.claim, capsule.velocity = state.push.claim, state.velocity + state.base_velocity


@compiled
def stride_of(row: CharacterRow, intent: Command, carry: Vec3, dt: float) -> float:
    """The furthest that it can go or feel in this tick."""
    state, params = row.state, row.params
    speed = max(length(state.velocity), length(own_wish(state, params, intent))) + MAX_SHOVE_GAIN
    speed += params.gravity * intent.gravity_scale * max(params.fall_gravity_scale, 1.0) * dt
    carried = max(length(carry), length(state.base_velocity) * dt)
    radii = MANTLE_RADII if state.mode == MANTLE else FEEL
    return speed * dt + carried + radii * max(state.radius, params.radius)
