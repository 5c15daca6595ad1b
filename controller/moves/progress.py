"""Does a walk's candidate gain ground? One that does not would be tried for ever, and shake."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import SAME_PLACE, SLOP
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, horizontal, length, normalize
from ..collide.planes import NO_SPEED
from ..collide.slide import Move, Style, slide
from ..data.mover import Mover
from ..data.state import ProgressState, State
from ..data.trace import TraceTag
from ..query.gate import sweep
from ..query.support import SupportKind
from .steer import wish_velocity

ROOM_AHEAD = 0.05  # Metres. With less, a walk off an edge may only be turned back in its fall.
LEAST_GAIN = 0.05  # The share of a stride that is worth going when walls end it on an edge.
SIDEWAYS = 0.2  # The cosine of an angle to the heading. A move that is further off gains little.
FREE_REVERSALS = 2  # Momentum can explain so many: it runs out, and the way back overshoots.
MAX_REVERSALS = 4  # A sway has died down by then, so any more are a shake.
SAME_WISH = 0.01  # The share of the wish by which a held stick wanders.


@compiled
def note_wish(mover: Mover) -> None:
    """A new push, a knock or a new place starts with a clean record."""
    state, progress = mover.state, mover.state.progress
    wish = wish_velocity(state, mover.params, mover.intent)
    is_new = length(wish - progress.wish) > SAME_WISH * length(wish)
    is_knocked = length(state.velocity) > progress.speed + NO_SPEED
    if is_new or is_knocked or length(progress.travel) > state.radius:
        progress.wish, progress.travel, progress.reversals = wish, ZERO, 0


@compiled
def note_stride(state: State, start: Vec3) -> None:
    progress, stride = state.progress, horizontal(state.position - start)
    progress.speed = length(state.velocity)
    if length(stride) > SAME_PLACE:
        progress.reversals += _reverses(progress, stride)
        progress.last_stride = stride
        progress.travel += stride if progress.reversals else ZERO


@compiled
def would_shake(mover: Mover, move: Move, wanted: Vec3) -> bool:
    """A walk that has gone to and fro may no longer overshoot, and at last may not turn again."""
    progress = mover.state.progress
    if progress.reversals < FREE_REVERSALS:
        return False
    stride = horizontal(move.position + move.ground.shift - mover.state.position)
    if _reverses(progress, stride):
        gains_little = dot(normalize(stride), normalize(wanted)) < SIDEWAYS
        return gains_little and progress.reversals >= MAX_REVERSALS
    return dot(stride, normalize(progress.wish)) < -SLOP


@compiled
def _reverses(progress: ProgressState, stride: Vec3) -> bool:
    return dot(normalize(stride), progress.last_stride) < -SAME_PLACE


@compiled
def would_slip_back(mover: Mover, move: Move, wanted: Vec3, stride: float) -> bool:
    ground = move.ground
    if ground.kind == SupportKind.NONE:
        return _would_fall_back(mover, move, wanted, stride)
    moved = move.position + ground.shift - mover.state.position
    # In a pinch on an edge, it would only go from side to side.
    is_pinched = ground.kind != SupportKind.SLOPE and length(move.velocity) < NO_SPEED
    least = LEAST_GAIN * stride * length(wanted) if move.met_wall and is_pinched else -SLOP
    return dot(moved, _forward(mover, move, wanted, moved)) < least


@compiled
def _would_fall_back(mover: Mover, move: Move, wanted: Vec3, stride: float) -> bool:
    """For a move that ends with no ground, see where the fall that follows would take it."""
    state, below = mover.state, move.ground.hit
    rise, foothold = move.position.y - state.position.y, state.walk.foothold
    if not move.met_wall and rise < SLOP and has_room_ahead(mover, wanted):
        return False  # It has walked off something.
    slip = below.distance + max(rise, 0.0) + 2 * stride
    fall = slide(mover, Style.SETTLE, move.position, DOWN, slip + state.radius, foothold)
    if fall.ground.kind == SupportKind.NONE:  # A long fall may pass under its start.
        fall = slide(mover, Style.SETTLE, move.position, DOWN, slip, foothold)
    if fall.plane_count == 0 and fall.ground.kind == SupportKind.NONE:
        return False
    moved = fall.position - state.position
    forward = _forward(mover, move, wanted, moved)
    return dot(moved, forward) < SAME_PLACE * length(forward)


@compiled
def _forward(mover: Mover, move: Move, wanted: Vec3, moved: Vec3) -> Vec3:
    """The direction in which a move has to gain.

    Beside a bank, going down off an edge takes the capsule aside, against its push. If the push
    leads away from that edge, and not up the new ground, nothing will undo that.
    """
    state, along = mover.state, horizontal(move.velocity)
    if not move.met_wall or move.met_stair or moved.y >= 0:
        return wanted
    is_on_edge = state.ground.normal == UP and not state.walk.on_flank
    outward = horizontal(state.position - state.ground.point)
    leads_off = is_on_edge and min(dot(outward, wanted), dot(outward, along)) > NO_SPEED
    stays_down = leads_off and dot(move.ground.normal, wanted) > -NO_SPEED
    return along if stays_down and has_room_ahead(mover, along) else wanted


@compiled
def has_room_ahead(mover: Mover, wanted: Vec3) -> bool:
    hit = sweep(mover, mover.state.position, normalize(wanted), ROOM_AHEAD, TraceTag.SLIDE)
    return hit.body == NONE
