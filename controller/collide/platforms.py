"""Stage 1, Ride: go along with the body underfoot, and give way to other moving bodies."""

import math

from ...world.collision.casts import GRAZE, Cast, back_out, cast_body
from ...world.collision.tables import BODY_TREE, NONE, next_leaf, velocity_at
from ...world.jit.compiling import compiled
from ...world.math.aabb import make_probe
from ...world.math.transform import (
    direction_to_local,
    direction_to_world,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import FORWARD, UP, ZERO, Vec3, dot, length, unit
from ..data.state import CRUSHED, NO_ANCHOR, Anchor, Hero
from ..data.trace import Why
from .displace import STILL, shove
from .queries import capsule_at, lower_center, reach_of, touch

MOST_PUSH_ROUNDS = 6


@compiled
def ride(hero: Hero, dt: float, bodies_moved: bool) -> None:
    start = lower_center(hero.state)
    if is_anchored(hero):
        _follow_anchor(hero, dt)
    if bodies_moved:
        _give_way(hero, start)


@compiled
def is_anchored(hero: Hero) -> bool:
    """False too if the anchor's body has been removed or teleported."""
    anchor, bodies = hero.state.anchor, hero.world.bodies
    return 0 <= anchor.body < len(bodies) and bodies[anchor.body].serial == anchor.serial


@compiled
def drop_anchor(hero: Hero, slot: int) -> None:
    body = hero.world.bodies[slot]
    point = point_to_local(body.pose, lower_center(hero.state))
    hero.state.anchor = Anchor(slot, body.serial, point, direction_to_local(body.pose, FORWARD))


@compiled
def leave_frame(hero: Hero) -> None:
    """Turn a velocity that was relative to the ground into one in the world."""
    state, settings = hero.state, hero.settings
    kept = ZERO
    if settings.keeps_platform_velocity:
        kept = state.frame_velocity
    elif settings.keeps_platform_rise:
        kept = UP * max(state.frame_velocity.y, 0.0)
    state.velocity += kept
    state.cut_floor += kept.y
    state.frame_velocity, state.anchor = ZERO, NO_ANCHOR


@compiled
def _follow_anchor(hero: Hero, dt: float) -> None:
    state, anchor = hero.state, hero.state.anchor
    body = hero.world.bodies[anchor.body]
    shove(hero, point_to_world(body.pose, anchor.point) - lower_center(state), Why.RIDE)
    if not state.mantling:
        belt = direction_to_world(body.pose, body.surface_velocity)
        shove(hero, (belt - state.ground.normal * dot(belt, state.ground.normal)) * dt, Why.SLIDE)
    state.frame_velocity = velocity_at(body, state.position)

    forward = direction_to_world(body.pose, anchor.forward)
    if abs(forward.x) > STILL:
        yaw = math.atan2(forward.x, forward.z)
        sine, cosine, v = math.sin(yaw), math.cos(yaw), state.velocity
        state.velocity = Vec3(v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine)
        state.anchor = Anchor(
            anchor.body, anchor.serial, anchor.point, direction_to_local(body.pose, FORWARD)
        )
        hero.report.turn = math.degrees(yaw)


@compiled
def _give_way(hero: Hero, start: Vec3) -> None:
    """Let every moved body push, until none has to."""
    state, nodes = hero.state, hero.world.nodes
    carried = state.position
    deepest = 0.0
    for _ in range(MOST_PUSH_ROUNDS):
        deepest = 0.0
        shape = capsule_at(state, state.position, reach_of(state))
        probe = make_probe(shape.a, shape.b, shape.radius + length(shape.a - start), ZERO)
        leaf = next_leaf(nodes, nodes[BODY_TREE].left, probe, 0.0)
        while leaf != NONE:
            deepest = max(deepest, _be_pushed(hero, nodes[leaf].first, start))
            leaf = next_leaf(nodes, nodes[leaf].skip, probe, 0.0)
        if deepest == 0:
            break
    hero.report.head_start = state.position - carried
    if deepest > state.radius / 2:  # A thin, fast body may be past us before recovery can see it.
        hero.report.events |= CRUSHED


@compiled
def _be_pushed(hero: Hero, slot: int, start: Vec3) -> float:
    """Sweep as the body saw us move, and undo what went into it. Returns how much that was."""
    state, body = hero.state, hero.world.bodies[slot]
    if not (body.moved and body.layer_bit & hero.settings.collision_mask):
        return 0.0
    seen_start = point_to_world(body.pose, point_to_local(body.previous_pose, start))
    motion = lower_center(state) - seen_start
    if length(motion) < STILL:
        return 0.0
    shape = capsule_at(state, state.position - motion, reach_of(state))
    cast = Cast(shape, unit(motion), length(motion), True)
    hit = back_out(cast_body(hero.world, cast, slot), cast)
    depth = (cast.distance - hit.distance) * -dot(cast.direction, hit.normal)
    if hit.body == NONE or depth < GRAZE or (hit.from_behind and body.solid):
        return 0.0
    touch(hero, hit)
    shove(hero, hit.normal * depth, Why.RIDE)
    return depth
