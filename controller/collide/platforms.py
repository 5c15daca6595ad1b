"""Stage 1, Ride: go along with the body underfoot, and give way to other moving bodies."""

import math

from ...world.collision.casts import Cast, back_out, cast_body
from ...world.collision.tables import BODY_TREE, NONE, next_leaf, velocity_at
from ...world.jit.compiling import compiled
from ...world.math.aabb import make_swept_aabb
from ...world.math.tolerances import SLOP
from ...world.math.transform import (
    direction_to_local,
    direction_to_world,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import FORWARD, UP, ZERO, Vec3, dot, length, normalize
from ..data.state import CRUSHED, NO_ANCHOR, Anchor, Mover
from ..data.trace import TraceTag
from .displace import STILL, displace
from .queries import capsule_at, lower_center, padded_radius, record_contact

MAX_PUSH_ROUNDS = 6


@compiled
def ride_platforms(mover: Mover, dt: float, bodies_moved: bool) -> None:
    start = lower_center(mover.state)
    if is_attached(mover):
        _follow_anchor(mover, dt)
    if bodies_moved:
        _be_pushed_by_bodies(mover, start)


@compiled
def is_attached(mover: Mover) -> bool:
    """False too if the anchor's body has been removed or teleported."""
    anchor, bodies = mover.state.anchor, mover.world.bodies
    return 0 <= anchor.body < len(bodies) and bodies[anchor.body].generation == anchor.generation


@compiled
def attach(mover: Mover, slot: int) -> None:
    body = mover.world.bodies[slot]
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
    state.cut_floor += kept.y
    state.base_velocity, state.anchor = ZERO, NO_ANCHOR


@compiled
def _follow_anchor(mover: Mover, dt: float) -> None:
    state, anchor = mover.state, mover.state.anchor
    body = mover.world.bodies[anchor.body]
    displace(
        mover, point_to_world(body.transform, anchor.point) - lower_center(state), TraceTag.RIDE
    )
    if not state.mantling:
        belt = direction_to_world(body.transform, body.surface_velocity)
        displace(
            mover,
            (belt - state.ground.normal * dot(belt, state.ground.normal)) * dt,
            TraceTag.SLIDE,
        )
    state.base_velocity = velocity_at(body, state.position)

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
    state, nodes = mover.state, mover.world.nodes
    carried = state.position
    deepest = 0.0
    for _ in range(MAX_PUSH_ROUNDS):
        deepest = 0.0
        shape = capsule_at(state, state.position, padded_radius(state))
        swept = make_swept_aabb(shape.a, shape.b, shape.radius + length(shape.a - start), ZERO)
        leaf = next_leaf(nodes, nodes[BODY_TREE].left, swept, 0.0)
        while leaf != NONE:
            deepest = max(deepest, _be_pushed(mover, nodes[leaf].first, start))
            leaf = next_leaf(nodes, nodes[leaf].skip, swept, 0.0)
        if deepest == 0:
            break
    mover.result.head_start = state.position - carried
    if deepest > state.radius / 2:  # A thin, fast body may be past us before recovery can see it.
        mover.result.events |= CRUSHED


@compiled
def _be_pushed(mover: Mover, slot: int, start: Vec3) -> float:
    """Sweep as the body saw us move, and undo what went into it. Returns how much that was."""
    state, body = mover.state, mover.world.bodies[slot]
    if not (body.moved and body.layer_bit & mover.params.collision_mask):
        return 0.0
    seen_start = point_to_world(body.transform, point_to_local(body.previous_transform, start))
    motion = lower_center(state) - seen_start
    if length(motion) < STILL:
        return 0.0
    shape = capsule_at(state, state.position - motion, padded_radius(state))
    cast = Cast(shape, normalize(motion), length(motion), True)
    hit = back_out(cast_body(mover.world, cast, slot), cast)
    depth = (cast.distance - hit.distance) * -dot(cast.direction, hit.normal)
    if hit.body == NONE or depth < SLOP or (hit.from_behind and body.solid):
        return 0.0
    record_contact(mover, hit)
    displace(mover, hit.normal * depth, TraceTag.RIDE)
    return depth
