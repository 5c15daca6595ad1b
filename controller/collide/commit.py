"""The one place where a candidate move becomes the character's position, velocity and ground."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import UP, ZERO, Vec3, horizontal, length
from ..data.mover import Mover
from ..data.state import AIR, NO_SUPPORT, WALK, State, Support
from ..query.gate import (
    carry_velocity,
    is_on_face,
    record_contact,
)
from ..query.slope import planar_velocity, project_keep_speed
from ..query.support import SupportKind
from .ground import find_ground_nearby, is_leaving
from .slide import NO_GROUND, GroundHit, Move, Style, slide, stay

STILL = 1e-9  # Metres or radians. A smaller change of pose is rounding.


@compiled
def commit(mover: Mover, move: Move) -> None:
    """Stand on the move's ground, or be in the air if it has none."""
    state, ground = mover.state, move.ground
    state.walk.on_flank = ground.kind == SupportKind.FLANK
    if ground.kind == SupportKind.NONE:
        state.position, state.velocity = move.position, move.velocity
        state.mode, state.ground, state.walk.stairs_left = AIR, NO_SUPPORT, 0.0
        return

    state.position = move.position + ground.shift
    planar = planar_velocity(move.velocity) if state.mode == WALK else horizontal(move.velocity)
    if state.mode != WALK or not ground.hit.body == state.ground.body == state.anchor.body:
        base_velocity = carry_velocity(mover, ground.hit.body, state.position)
        planar += horizontal(state.base_velocity - base_velocity)
        state.base_velocity = base_velocity
    if ground.kind == SupportKind.SLOPE:
        state.walk.foothold = _foothold_on_slope(state, ground)
    elif not state.walk.on_flank or state.mode != WALK or _is_below_foothold(state, ground):
        state.walk.foothold = Support(ground.hit.point, UP, ground.hit.body)
    elif move.foothold.body != NONE:  # Measured from another, the flank might not hold next time.
        state.walk.foothold = move.foothold
    state.mode, state.ground = WALK, Support(ground.hit.point, ground.normal, ground.hit.body)
    state.walk.face = ground.hit.face
    state.velocity = project_keep_speed(ground.normal, planar)
    state.walk.sinking, state.walk.sink_speed = ground.kind == SupportKind.EDGE, 0.0
    state.air.sliding, state.air.tuck, state.jump.can_cut = False, 0.0, False
    if move.met_stair or ground.kind == SupportKind.STAIR or state.walk.on_flank:
        state.walk.stairs_left = state.radius / 2  # Far enough to get over a bevel or a rail.
    record_contact(mover, ground.hit)


@compiled
def _foothold_on_slope(state: State, ground: GroundHit) -> Support:
    hit, point = ground.hit, ground.hit.point
    if hit.face_normal == ZERO:  # A wedge's steep faces are no leg up, so it is under the feet.
        point = state.position - UP * state.current_skin
    # The tangent of a rounded edge or a wedge tells nothing of the ground ahead.
    return Support(point, hit.normal if is_on_face(hit) else UP, hit.body)


@compiled
def _is_below_foothold(state: State, ground: GroundHit) -> bool:
    return ground.hit.point.y < state.walk.foothold.point.y


@compiled
def place_on_ground(mover: Mover) -> None:
    """Find the ground after being put somewhere: no landing, and no skid if the ground moves."""
    state = mover.state
    state.mode = AIR
    ground = find_ground_nearby(mover, state.position)
    if ground.kind == SupportKind.NONE or is_leaving(mover, ground, state.velocity):
        ground = NO_GROUND
    else:
        state.base_velocity = carry_velocity(mover, ground.hit.body, state.position)
    commit(mover, stay(state.position, state.velocity, ground))


@compiled
def displace(mover: Mover, style: Style, motion: Vec3) -> bool:
    """Be moved along what is in the way, with the velocity and the ground kept. Was any met?"""
    if length(motion) < STILL:
        return False
    move = slide(mover, style, mover.state.position, motion, 1.0, NO_SUPPORT)
    mover.state.position = move.position
    return move.met_wall
