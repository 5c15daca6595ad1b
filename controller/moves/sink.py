"""Where a walk is not snapped down to the ground, it sinks toward it no faster than a fall.

That is so on an edge over a real drop, where snapping would pull a run-off short, and wherever the
ground falls away by more than `snap_distance`. Once the ground is out of reach, the fall goes on.
"""

import math

from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET, SAME_PLACE
from ...world.math.vec3 import DOWN, dot, horizontal, length, normalize, with_y
from ..collide.slide import NO_GROUND, GroundHit, Move, amend
from ..data.mover import Mover, gravity_of
from ..query.gate import free_distance
from ..query.slope import rise_along
from ..query.support import SupportKind


@compiled
def sink(mover: Mover, move: Move, dt: float) -> tuple[Move, bool, float]:
    """The move with its snap limited, whether it is sinking now, and how fast."""
    state, params = mover.state, mover.params
    kind, hit, normal, shift = move.ground
    if kind == SupportKind.NONE:
        if not state.walk.sinking:
            return move, False, 0.0
        _, speed = _fall(mover, free_distance(hit, math.inf), dt)
        return _falling(mover, move, speed), False, 0.0

    moved, gap = move.position - state.position, -shift.y
    is_snapped = is_within_snap(mover, move)
    if (is_snapped and kind != SupportKind.EDGE) or length(horizontal(shift)) > 0:
        return move, kind == SupportKind.EDGE, 0.0

    given_back = min(max(moved.y, 0.0) if is_snapped else _bump(mover, move), gap)
    is_new_edge = kind != SupportKind.SLOPE and not state.walk.sinking
    drop, speed = _fall(mover, gap - given_back, _time_past(move, dt) if is_new_edge else dt)
    hover = gap - given_back - drop
    if hover > params.probe_distance + RAY_OFFSET:
        return _falling(mover, move, speed), False, 0.0
    if hover <= 0 and kind == SupportKind.SLOPE:
        return move, False, 0.0
    if not is_snapped:  # The speed then counts from the plane of the walk, which may change here.
        normal = normal if hover <= 0 else state.ground.normal
        # A walk that ends up heading downhill may not have gone down yet.
        rise = max(move.velocity.y, min(moved.y, 0.0) / dt) if dt > 0 else move.velocity.y
        speed = max(speed + rise_along(normal, move.velocity) - rise, 0.0)
    ground = GroundHit(kind, hit, normal, DOWN * (given_back + drop))
    return amend(move, move.velocity, ground), True, speed


@compiled
def is_within_snap(mover: Mover, move: Move) -> bool:
    return -move.ground.shift.y - _bump(mover, move) <= mover.params.snap_distance + SAME_PLACE


@compiled
def _bump(mover: Mover, move: Move) -> float:
    """How far the move has risen above the plane that it set out in."""
    state = mover.state
    moved = move.position - state.position
    tangent = 0.0 if state.walk.stairs_left > 0 else rise_along(state.ground.normal, moved)
    return max(moved.y - tangent, 0.0)


@compiled
def _falling(mover: Mover, move: Move, sink_speed: float) -> Move:
    rise = 0.0 if mover.state.walk.stairs_left > 0 else max(move.velocity.y, 0.0)
    return amend(move, with_y(move.velocity, min(move.velocity.y, rise - sink_speed)), NO_GROUND)


@compiled
def _fall(mover: Mover, gap: float, dt: float) -> tuple[float, float]:
    """How much of the gap gravity closes in `dt`, and the speed after that."""
    speed, gravity = (
        mover.state.walk.sink_speed,
        gravity_of(mover) * mover.params.fall_gravity_scale,
    )
    if dt <= 0:
        return 0.0, speed
    drop = min(gap, (speed + gravity * dt / 2) * dt)
    return drop, drop / dt + max(drop / dt - speed, 0.0)  # As if it had sped up evenly.


@compiled
def _time_past(move: Move, dt: float) -> float:
    """The part of `dt` since the centre crossed the edge."""
    past = horizontal(move.position - move.ground.hit.point)
    outward = dot(move.velocity, normalize(past))
    return min(length(past) / outward, dt) if outward > 0 else 0.0
