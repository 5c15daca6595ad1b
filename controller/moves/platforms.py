"""Moving platforms: be carried by the base, and give way to other moving bodies.

The base is the body that the character stands or hangs on. In the air it is the velocity of the
last one. All the character's own movement is relative to it, so a steady base changes nothing.
"""

import math

from ...world.collision.casts import Capsule, Cast, RawHit
from ...world.collision.filter import SKIP_CHARACTERS, SKIP_MOVED
from ...world.collision.one_way import MIN_TOP_Y
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import SLOP
from ...world.math.transform import (
    Transform,
    direction_to_local,
    direction_to_world,
    point_to_local,
    point_to_world,
)
from ...world.math.vec3 import FORWARD, UP, ZERO, Vec3, dot, horizontal, length, normalize, with_y
from ..collide.commit import STILL, displace
from ..collide.ground import find_ground
from ..collide.passing import end_passing, pass_through
from ..collide.slide import Style, amend
from ..data.mover import CRUSHED, Mover
from ..data.state import (
    AIR,
    NO_ANCHOR,
    NO_SUPPORT,
    PASSES_NONE,
    SWIM,
    WALK,
    Anchor,
    State,
    Support,
    is_holding,
)
from ..query.gate import (
    body_info,
    capsule_at,
    carry_velocity,
    cast_at_body,
    is_attached,
    is_on_face,
    lower_center,
    next_moved_body,
    padded_radius,
    record_contact,
    set_filter,
)
from ..query.slope import planar_velocity, project_keep_speed
from ..query.support import SupportKind
from .steer import own_wish, steered_on_ground
from .walk import MAX_SUBSTEPS, commit_walk, count_strides, try_walk

MAX_PUSH_ROUNDS = 6
CORNERED = 0.8  # The share of a push that is blocked where there is no way to the side.
SHARPEST_WEDGE = 0.2  # The sine of its angle. A sharper one would shoot the character out.
OUTRUN = 1.0  # Metres a second. A fall that leaves a moving edge as fast is safe from it.
# Radii. If a loose body presses in further, depenetration could shoot us out from under it.
LOOSE_SQUEEZE = 1 / 16


@compiled
def ride_platforms(mover: Mover, dt: float, bodies_moved: bool) -> None:
    state = mover.state
    if state.passing != PASSES_NONE:
        end_passing(mover)
    start, carry, belt = lower_center(state), ZERO, ZERO
    if is_attached(mover):
        body = body_info(mover, state.anchor.body)
        carry = point_to_world(body.transform, state.anchor.point) - start
        if not is_holding(state):
            belt = direction_to_world(body.transform, body.surface_velocity) * dt
            belt -= state.ground.normal * dot(belt, state.ground.normal)
            belt = _up_to_its_end(mover, belt, state.position + carry, dt)
        state.base_velocity = carry_velocity(mover, state.anchor.body, state.position + carry)
        state.ground = _shifted(state.ground, carry)
        state.walk.foothold = _shifted(state.walk.foothold, carry)
        _turn_with(mover, body.transform)
    elif state.mode == AIR or state.mode == SWIM:
        carry = state.base_velocity * dt

    # The carry passes through the bodies that moved. Each is swept against by its own motion next.
    if length(carry) >= STILL:
        be_moved(mover, carry, NONE, SKIP_MOVED)
    if length(belt) >= STILL:
        be_moved(mover, belt, NONE, 0)
    if bodies_moved:
        _give_way(mover, start)
    deflection = lower_center(state) - start - carry - belt
    mover.result.deflection = deflection / dt if length(deflection) > STILL else ZERO


@compiled
def _up_to_its_end(mover: Mover, belt: Vec3, feet: Vec3, dt: float) -> Vec3:
    """One who walks against a faster belt treads in place at its end, and not off and on again."""
    state = mover.state
    stride = own_wish(state, mover.params, mover.intent) * dt
    against = -dot(stride, normalize(belt))
    if state.mode != WALK or not 0 < against < length(belt):
        return belt
    drop = mover.params.step_height + mover.params.probe_distance
    ground = find_ground(mover, feet + belt + stride, drop, 0.0, NO_SUPPORT)
    if ground.kind == SupportKind.NONE:
        return belt
    beyond = body_info(mover, ground.hit.body)
    onward = direction_to_world(beyond.transform, beyond.surface_velocity) * dt + stride
    # Speed that is left from before must not carry it up again either.
    advance = -dot(steered_on_ground(mover, dt) * dt, normalize(belt))
    against = min(max(against, advance), length(belt))
    return normalize(belt) * against if dot(onward, belt) < 0 else belt


@compiled
def attach(mover: Mover, slot: int) -> None:
    body = body_info(mover, slot)
    point = point_to_local(body.transform, lower_center(mover.state))
    forward = direction_to_local(body.transform, FORWARD)
    mover.state.anchor = Anchor(slot, body.generation, point, forward)


@compiled
def detach(mover: Mover) -> None:
    """Let go of the base, and fly on with as much of its velocity as the settings keep."""
    state, params = mover.state, mover.params
    if state.anchor.body != NONE and not params.keeps_platform_velocity:
        base = state.base_velocity
        state.base_velocity = UP * max(base.y, 0.0) if params.keeps_platform_rise else ZERO
        if state.jump.since_grounded == 0 and state.velocity.y <= 0:
            # It has walked off an edge. If that caught up with it, it would land and leave again.
            outward = normalize(horizontal(state.position - state.walk.foothold.point))
            lacking = dot(base - state.velocity, outward) + OUTRUN
            state.base_velocity += outward * max(min(lacking, dot(base, outward)), 0.0)
    state.anchor = NO_ANCHOR


@compiled
def change_base(state: State, velocity: Vec3) -> None:
    """Move relative to something else from now on, at the same velocity in the world."""
    state.velocity += state.base_velocity - velocity
    state.base_velocity = velocity


@compiled
def _shifted(support: Support, motion: Vec3) -> Support:
    return Support(support.point + motion, support.normal, support.body)


@compiled
def _turn_with(mover: Mover, transform: Transform) -> None:
    state, anchor = mover.state, mover.state.anchor
    forward = direction_to_world(transform, anchor.forward)
    if abs(forward.x) > STILL:
        yaw = math.atan2(forward.x, forward.z)
        sine, cosine, v = math.sin(yaw), math.cos(yaw), state.velocity
        state.velocity = Vec3(v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine)
        forward = direction_to_local(transform, FORWARD)
        state.anchor = Anchor(anchor.body, anchor.generation, anchor.point, forward)
        mover.result.turn = math.degrees(yaw)


@compiled
def be_moved(mover: Mover, motion: Vec3, pusher: int, flags: int) -> None:
    """Slide by a motion. On the ground it goes up steps as a walk does, and not up steep faces."""
    state, start = mover.state, mover.state.position
    set_filter(mover, pusher, flags)
    walks = state.mode == WALK
    if displace(mover, Style.LEVEL if walks else Style.PUSH, motion) and walks:
        set_filter(mover, NONE if pusher == state.ground.body else pusher, 0)
        # One who is only carried does not go up a step that it would walk down again.
        wish = own_wish(state, mover.params, mover.intent) if pusher == NONE else ZERO
        _walk_by(mover, horizontal(start + motion - state.position), wish)
        rest = start + motion - state.position
        if pusher != NONE and dot(rest, motion) > CORNERED * dot(motion, motion):
            set_filter(mover, pusher, flags)
            displace(mover, Style.PUSH, rest)  # Better up a steep face than crushed against it.
    set_filter(mover, NONE, 0)


@compiled
def _walk_by(mover: Mover, way: Vec3, countersteer: Vec3) -> None:
    """The character's own walk follows. It keeps its base, or the two would not add up."""
    state, strides = mover.state, min(count_strides(mover.state, length(way)), MAX_SUBSTEPS)
    own, base = planar_velocity(state.velocity), state.base_velocity
    for _ in range(strides):
        move = try_walk(mover, Style.STAIRS, way / strides, 1.0, countersteer)
        gain = dot(move.position + move.ground.shift - state.position, normalize(way))
        if move.ground.kind == SupportKind.NONE or gain <= STILL:
            break
        commit_walk(mover, amend(move, state.velocity, move.ground), 0.0)
        state.velocity, state.base_velocity = project_keep_speed(state.ground.normal, own), base
        if state.mode != WALK:
            break


@outlined
def _give_way(mover: Mover, start: Vec3) -> None:
    """Let every moved body push, until none has to."""
    state, deepest, pusher = mover.state, 0.0, NONE
    for _ in range(MAX_PUSH_ROUNDS):
        deepest = 0.0
        reach = padded_radius(state) + length(lower_center(state) - start)
        near = capsule_at(state, state.position, reach)
        slot = next_moved_body(mover, near, NONE)
        while slot != NONE:
            depth = _be_pushed(mover, slot, start)
            if depth > deepest:
                deepest, pusher = depth, slot
            slot = next_moved_body(mover, near, slot)
        if deepest == 0:
            break
    if deepest > LOOSE_SQUEEZE * state.radius and pass_through(mover, pusher):
        return
    if deepest > state.radius / 2:  # A thin, fast body may be past us before an overlap shows it.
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
    if hit.body == NONE or depth < SLOP or (body.solid and _is_way_out(mover, shape, hit)):
        return 0.0
    record_contact(mover, hit)
    _back_away(mover, slot, hit.normal, depth, MIN_TOP_Y if body.one_way else SHARPEST_WEDGE)
    return 0.0 if body.one_way else depth  # Where a one-way top cannot push, it passes through.


@compiled
def _is_way_out(mover: Mover, shape: Capsule, hit: RawHit) -> bool:
    """Has a capsule that is inside a solid body met one of its faces from there?

    From outside, a face can be met from behind too: at a rim, or by a skin that a thin body is in.
    """
    if not (hit.from_behind and is_on_face(hit)):
        return False
    if hit.distance > 0:
        return True
    axis = with_y(shape.a, min(max(hit.point.y, shape.a.y), shape.b.y))
    look = Cast(Capsule(axis, axis, 0.0), -hit.normal, shape.radius, True)
    first = cast_at_body(mover, look, hit.body)
    return first.body == NONE or first.from_behind


@compiled
def _back_away(mover: Mover, slot: int, normal: Vec3, depth: float, sharpest: float) -> None:
    """What a wall takes from a push is made up along that wall, unless they meet too sharply."""
    way = normal
    for _ in range(MAX_PUSH_ROUNDS):
        before = mover.state.position
        be_moved(mover, way * depth, slot, SKIP_CHARACTERS)  # Or a neighbour could crush it.
        moved = mover.state.position - before
        gain = dot(moved, normal)
        if not max(sharpest * length(moved), SLOP) < gain < depth - SLOP:
            break
        way, depth = moved / gain, depth - gain
