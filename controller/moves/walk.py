"""The walk mode: slide along the ground, step up what blocks the way, and snap to the ground."""

import math

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, inlined
from ...world.math.tolerances import RAY_OFFSET, SLOP
from ...world.math.transform import point_to_world
from ...world.math.vec3 import ZERO, Vec3, dot, horizontal, length, normalize
from ..collide.commit import commit
from ..collide.ground import find_ground, last_ground, slack_left
from ..collide.planes import NO_SPEED
from ..collide.slide import NO_GROUND, GroundHit, Move, Style, amend, slide, stay
from ..data.mover import Mover
from ..data.state import NO_SUPPORT, State
from ..query.gate import body_info, is_attached, is_on_face, is_overworked, lower_center, up_at
from ..query.slope import planar_velocity
from ..query.support import SupportKind
from .naive import step_by_equal_rays
from .progress import has_room_ahead, note_stride, note_wish, would_shake, would_slip_back
from .sink import is_within_snap, sink
from .steer import steered_on_ground, wish_velocity
from .step_up import step_up

MAX_SUBSTEPS = 256  # Beyond 1,100 m/s at 30 ticks a second, substeps grow longer instead.
SHORT_STRIDE = 0.02  # Metres. A longer stride that is refused is tried again at this length.
STEEP_MARGIN = 0.005  # Of a normal's upward part. It leaves room to glide along the slope limit.


@compiled
def walk_move(mover: Mover, dt: float, left: float, steers: bool) -> float:
    """Walk for a part of the time that is `left` of the tick. Returns the time used."""
    state, start = mover.state, mover.state.position
    note_wish(mover)
    if steers:
        state.velocity = steered_on_ground(mover, dt)
    speed = length(state.velocity)
    substep = max(left / count_strides(state, speed * left), min(left, dt / MAX_SUBSTEPS))
    if substep < left == dt:
        substep = max(substep, _time_to_make_up(mover, dt))

    wanted = planar_velocity(state.velocity)
    move, is_refused = _plan_stride(mover, wanted, substep)
    if is_refused and speed * substep > SHORT_STRIDE and not is_overworked(mover):
        # The trouble may be only at its far end.
        move, is_refused = _plan_stride(mover, normalize(wanted) * SHORT_STRIDE / substep, substep)
        is_off = move.ground.kind == SupportKind.NONE
        is_refused = is_refused or (is_off and not has_room_ahead(mover, wanted))
    if is_refused:
        move = _stand_still(mover, wanted)
    # A slip takes time too, or every substep could add one to the tick's way.
    covered = _level_distance(state, move.position + move.ground.shift)
    if substep < left and covered > speed * substep + SLOP:
        substep = min(covered / speed, left)
    # Every substep wants what the first did. One that took over the last one's turn along a wall
    # would carry on round a blunt corner, and the next tick would come back.
    if substep < left and move.ground.kind != SupportKind.NONE and length(move.velocity) > NO_SPEED:
        move = amend(move, state.velocity, move.ground)
    commit_walk(mover, move, substep)
    note_stride(state, start)
    return substep


@compiled
def count_strides(state: State, distance: float) -> int:
    """Half a radius at a time, since a longer one could cross two treads."""
    return max(math.ceil(distance / (state.radius / 2) - 1e-9), 1)


@compiled
def _time_to_make_up(mover: Mover, dt: float) -> float:
    """A walk against a belt goes back over this tick's carry, and must do so in one stride.

    Partway it may be off the belt's end, where it has never really been.
    """
    state = mover.state
    if not is_attached(mover):
        return 0.0
    start = point_to_world(body_info(mover, state.anchor.body).transform, state.anchor.point)
    lost = horizontal(start - lower_center(state))
    speed = dot(state.velocity, normalize(lost))
    return min(length(lost) / speed, dt) if 2 * speed * dt > length(lost) else 0.0


@compiled
def _plan_stride(mover: Mover, wanted: Vec3, dt: float) -> tuple[Move, bool]:
    """A candidate move, and whether it has to be refused."""
    state, params = mover.state, mover.params
    style, stride = walking_style(state), length(wanted) * dt
    wish = wish_velocity(state, params, mover.intent)
    countersteer = wish if mover.intent.steer and dot(wish, wanted) < 0 else ZERO
    move = try_walk(mover, style, wanted, dt, countersteer)
    # Going along the tangent and then down covers more than was asked, over a crest.
    covered = length(move.position + move.ground.shift - state.position)
    is_long = style == Style.WALK and 0 < stride < covered - 10 * SLOP
    if is_long and _is_on_slope(move) and is_within_snap(mover, move):
        shorter = try_walk(mover, style, wanted, dt * stride / covered, countersteer)
        move = shorter if _is_on_slope(shorter) else move
    if _steepens_past(mover, move, params.min_ground_y + STEEP_MARGIN):
        downhill = normalize(horizontal(move.ground.normal))
        across = wanted - downhill * min(dot(wanted, downhill), 0.0)
        move = try_walk(mover, style, across, dt, countersteer)
        if _steepens_past(mover, move, params.min_ground_y):
            return move, True
    slips_back = would_slip_back(mover, move, wanted, stride)
    if slips_back and not move.met_wall and has_room_ahead(mover, wanted):
        return amend(move, move.velocity, NO_GROUND), False  # A fall goes on where a slip does not.
    return move, slips_back or would_shake(mover, move, wanted)


@compiled
def walking_style(state: State) -> Style:
    return Style.STAIRS if state.walk.stairs_left > 0 else Style.WALK


@compiled
def try_walk(mover: Mover, style: Style, wanted: Vec3, dt: float, countersteer: Vec3) -> Move:
    """Slide, step if that was blocked, and look for the ground at the end."""
    move = slide(mover, style, mover.state.position, wanted, dt, NO_SUPPORT)
    if move.met_wall and mover.params.equal_step_rays:
        move = step_by_equal_rays(mover, move, wanted, dt)
    elif move.met_wall:
        move = step_up(mover, move, wanted, dt, countersteer)
    if move.ground.kind != SupportKind.NONE:
        return move
    ground = _ground_after(mover, move.position, length(wanted) * dt)
    return amend(move, move.velocity, ground)


@compiled
def commit_walk(mover: Mover, move: Move, dt: float) -> None:
    state, walk = mover.state, mover.state.walk
    start, was_on_stairs = state.position, walk.stairs_left > 0
    move, sinking, sink_speed = sink(mover, move, dt)
    walk.stairs_left = max(walk.stairs_left - length(horizontal(move.position - start)), 0.0)
    commit(mover, move)
    walk.sinking, walk.sink_speed = sinking, sink_speed
    if was_on_stairs or walk.stairs_left > 0:
        state.visual.step_lag -= state.position.y - start.y


@inlined
def _ground_after(mover: Mover, feet: Vec3, stride: float) -> GroundHit:
    """A walk goes over a bump along its tangent, so what it climbed may have to be given back.

    It may slip down steep faces as far as a fall would before it landed, or by what they took from
    its stride. With less, it would leave the ground only to land on the next tick.
    """
    state, params = mover.state, mover.params
    rise = max(feet.y - state.position.y, 0.0)
    near = params.probe_distance + rise
    drop = near if state.walk.sinking else max(near, params.snap_distance)
    slip = max(near, stride - length(feet - state.position))
    ground = find_ground(mover, feet, drop, slip, state.walk.foothold)
    if _level_distance(state, feet + ground.shift) > stride + slack_left(mover) + RAY_OFFSET:
        return find_ground(mover, feet, drop, 0.0, state.walk.foothold)  # Only a fall gets there.
    return ground


@compiled
def _level_distance(state: State, feet: Vec3) -> float:
    return length(horizontal(feet - state.position))


@compiled
def _is_on_slope(move: Move) -> bool:
    return move.ground.kind == SupportKind.SLOPE and not move.met_stair


@compiled
def _steepens_past(mover: Mover, move: Move, min_ground_y: float) -> bool:
    """Round a planet, up turns as one walks, so a flat ramp gets steeper the higher one goes."""
    ground = move.ground
    if mover.state.up.body == NONE or not (_is_on_slope(move) and is_on_face(ground.hit)):
        return False
    ground_y = dot(ground.normal, up_at(mover, move.position + ground.shift))
    return ground_y < min(min_ground_y, ground.normal.y - SLOP)


@compiled
def _stand_still(mover: Mover, wanted: Vec3) -> Move:
    """It settles backward only after a push, which could lift it a little more on every tick."""
    feet = mover.state.position
    ground = _ground_after(mover, feet, 0.0)
    kind, hit, normal, shift = ground if ground.kind != SupportKind.NONE else last_ground(mover)
    settles = dot(shift, wanted) >= 0 or mover.result.deflection != ZERO
    return stay(feet, ZERO, GroundHit(kind, hit, normal, shift if settles else ZERO))
