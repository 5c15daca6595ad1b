"""Moving platforms: go along with the body underfoot, and give way to other moving bodies."""

import math

from ...world.collision.casts import Capsule, Cast
from ...world.collision.filter import SKIP_MOVED, Filter
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import SLOP
from ...world.math.transform import (
    direction_to_local,
    direction_to_world,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import FORWARD, UP, ZERO, Vec3, dot, length, normalize
from ..collide.displace import STILL, displace
from ..data.mover import CRUSHED, Mover
from ..data.state import MANTLE, NO_ANCHOR, Anchor
from ..data.trace import TraceTag
from ..query.gate import (
    body_info,
    capsule_at,
    cast_at_body,
    is_attached,
    lower_center,
    next_moved_body,
    obstacles,
    padded_radius,
    record_contact,
    surface_velocity,
)

MAX_PUSH_ROUNDS = 6


@compiled
def ride_platforms(mover: Mover, dt: float, bodies_moved: bool) -> None:
    start = lower_center(mover.state)
    if is_attached(mover):
        _follow_anchor(mover, dt)
    if bodies_moved:
        _be_pushed_by_bodies(mover, start)


@compiled
def attach(mover: Mover, slot: int) -> None:
    body = body_info(mover, slot)
    point = point_to_local(body.transform, lower_center(mover.state))
    mover.state.anchor = Anchor(
        slot, body.generation, point, direction_to_local(body.transform, FORWARD)
    )


@compiled
def detach(mover: Mover) -> None:
    """Turn a velocity that was relative to the ground into one in the world."""
    state, params = mover.state, mover.params
    kept = ZERO
    if params.keeps_platform_velocity:
        kept = state.base_velocity
    elif params.keeps_platform_rise:
        kept = UP * max(state.base_velocity.y, 0.0)
    state.velocity += kept
    state.jump.cut_floor += kept.y
    state.base_velocity, state.anchor = ZERO, NO_ANCHOR


@compiled
def _unmoved(mover: Mover) -> Filter:
    """Bodies that moved are left out, because each is swept against by its own motion."""
    return Filter(mover.params.collision_mask, NONE, SKIP_MOVED)


@compiled
def _follow_anchor(mover: Mover, dt: float) -> None:
    state, anchor = mover.state, mover.state.anchor
    body = body_info(mover, anchor.body)
    displace(
        mover,
        point_to_world(body.transform, anchor.point) - lower_center(state),
        _unmoved(mover),
        TraceTag.RIDE,
    )
    if state.mode != MANTLE:
        belt = direction_to_world(body.transform, body.surface_velocity)
        displace(
            mover,
            (belt - state.ground.normal * dot(belt, state.ground.normal)) * dt,
            obstacles(mover),
            TraceTag.SLIDE,
        )
    state.base_velocity = surface_velocity(mover, anchor.body, state.position)

    forward = direction_to_world(body.transform, anchor.forward)
    if abs(forward.x) > STILL:
        yaw = math.atan2(forward.x, forward.z)
        sine, cosine, v = math.sin(yaw), math.cos(yaw), state.velocity
        state.velocity = Vec3(v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine)
        state.anchor = Anchor(
            anchor.body,
            anchor.generation,
            anchor.point,
            direction_to_local(body.transform, FORWARD),
        )
        mover.result.turn = math.degrees(yaw)


@compiled
def _be_pushed_by_bodies(mover: Mover, start: Vec3) -> None:
    """Let every moved body push, until none has to."""
    state = mover.state
    carried = state.position
    deepest = 0.0
    for _ in range(MAX_PUSH_ROUNDS):
        deepest = 0.0
        shape = capsule_at(state, state.position, padded_radius(state))
        near = Capsule(shape.a, shape.b, shape.radius + length(shape.a - start))
        slot = next_moved_body(mover, near, NONE)
        while slot != NONE:
            deepest = max(deepest, _be_pushed(mover, slot, start))
            slot = next_moved_body(mover, near, slot)
        if deepest == 0:
            break
    mover.result.head_start = state.position - carried
    if deepest > state.radius / 2:  # A thin, fast body may be past us before recovery can see it.
        mover.result.events |= CRUSHED


@compiled
def _be_pushed(mover: Mover, slot: int, start: Vec3) -> float:
    """Sweep as the body saw us move, and undo what went into it. Returns how much that was."""
    state, body = mover.state, body_info(mover, slot)
    seen_start = point_to_world(body.transform, point_to_local(body.previous_transform, start))
    motion = lower_center(state) - seen_start
    if length(motion) < STILL:
        return 0.0
    shape = capsule_at(state, state.position - motion, padded_radius(state))
    cast = Cast(shape, normalize(motion), length(motion), True)
    hit = cast_at_body(mover, cast, slot)
    depth = (cast.distance - hit.distance) * -dot(cast.direction, hit.normal)
    if hit.body == NONE or depth < SLOP or (hit.from_behind and body.solid):
        return 0.0
    record_contact(mover, hit)
    displace(mover, hit.normal * depth, _unmoved(mover), TraceTag.RIDE)
    return depth
