"""Ground detection and snapping: feel for something to stand on, and settle onto it."""

import math
from typing import NamedTuple

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.tolerances import RAY_OFFSET, SLOP
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, horizontal, length, normalize, with_y
from ..data.mover import LANDED, Mover, gravity_of
from ..data.state import AIR, NO_SUPPORT, WALK, State, Support
from ..data.trace import TraceTag
from ..query.gate import (
    SAME_FACING,
    body_info,
    free_distance,
    is_walkable,
    lower_center,
    padded_radius,
    record_contact,
    sphere_cast,
    surface_velocity,
    sweep,
)
from ..query.support import SupportKind, classify_support
from .slope import planar_velocity, project_keep_speed

MAX_WEDGE_SLIDES = 10
SAME_PLACE = 1e-5  # Metres. A face that was met further back may have curved away since.
FLAT = 1 - 1e-14  # The upward part of a normal that differs from UP only by rounding.
HEAD_ON = math.cos(math.radians(25))
PINCH = 0.02  # Metres. A level walk into a corner can leave the capsule so far over its ground.
PARTING = 1e-6  # Metres a second. Leaving the ground any faster is not landing on it.


class GroundHit(NamedTuple):
    """Where the capsule would come to rest."""

    kind: SupportKind
    hit: RawHit
    shift: Vec3  # From where it is now.


NO_GROUND = GroundHit(SupportKind.NONE, MISS, ZERO)


@compiled
def find_ground(mover: Mover, climbed: float, blocked: float) -> GroundHit:
    """One that was walking follows the ground down. One in the air must be coming down to it.

    A walk goes over a bump along its tangent, so what it `climbed` may have to be given back.
    It may slide back down by some of the distance that walls `blocked`.
    """
    state, params = mover.state, mover.params
    near, far, highest_tread = params.probe_distance, 0.0, math.inf
    if state.mode == WALK:
        near += max(climbed, 0.0)
        far = 0.0 if state.walk.on_edge else params.snap_distance
        highest_tread = state.ground.point.y + params.step_height + RAY_OFFSET
    ground = seek_ground(mover, max(near, min(blocked, PINCH)), max(near, far), highest_tread)
    if ground.kind == SupportKind.NONE or state.mode == WALK:
        return ground
    velocity = _velocity_over(mover, ground.hit)
    is_early = velocity.y > 0 and state.jump.since_takeoff < params.reground_delay
    return (
        NO_GROUND
        if is_early or dot(velocity, _movement_normal(mover, ground)) > PARTING
        else ground
    )


@compiled
def seek_ground(mover: Mover, slide: float, drop: float, highest_tread: float) -> GroundHit:
    """Let the capsule `drop` at most so far, and then `slide` at most so far down what it meets."""
    state, params = mover.state, mover.params

    # The probe is narrower than the capsule, so that it feels the floor and not the walls.
    center, radius = lower_center(state), state.radius * params.probe_width
    span = (padded_radius(state) - radius) / params.min_ground_y + params.probe_distance
    probe = sphere_cast(mover, center, radius, DOWN, span + RAY_OFFSET, TraceTag.PROBE)
    is_flat = is_walkable(mover, probe.body, probe.normal) and probe.normal.y > FLAT
    if is_flat and abs(center.y - probe.point.y - padded_radius(state)) < 2 * SLOP:
        return GroundHit(SupportKind.SLOPE, probe, ZERO)  # Most ticks end here, already at rest.

    # Otherwise let the whole capsule down, and judge what it meets.
    hit = sweep(mover, state.position, DOWN, drop + RAY_OFFSET, TraceTag.SETTLE)
    kind = classify_support(mover, hit, highest_tread)
    if hit.body != NONE and kind == SupportKind.NONE:
        wedged = _wedge(mover, hit, slide + RAY_OFFSET, highest_tread)
        if wedged.kind != SupportKind.NONE:
            return wedged
    return GroundHit(kind, hit, DOWN * hit.distance)


@compiled
def snap_to_ground(mover: Mover, ground: GroundHit, climbed: float, dt: float) -> None:
    """Stand on what was found, or leave the ground if that is nothing."""
    state = mover.state
    shift, holds = ground.shift, ground.kind != SupportKind.NONE
    if ground.kind == SupportKind.EDGE and state.mode == WALK:
        given_back = min(max(climbed, 0.0), -shift.y)
        over_the_drop = dt if state.walk.on_edge else _time_past_edge(state, ground.hit, dt)
        shift = DOWN * (given_back + _sink(mover, -shift.y - given_back, over_the_drop))
        holds = length(ground.shift - shift) <= mover.params.probe_distance + RAY_OFFSET
    if not holds:
        if state.mode == WALK and state.walk.on_edge:
            if ground.kind == SupportKind.NONE:  # The fall has gone on during this last piece too.
                _sink(mover, free_distance(ground.hit, math.inf), dt)
            state.velocity = with_y(state.velocity, min(state.velocity.y, -state.walk.sink_speed))
        state.mode, state.ground, state.walk.stairs_left = AIR, NO_SUPPORT, 0.0
        return

    state.position += shift
    planar = planar_velocity(state.velocity)
    if state.mode != WALK or ground.hit.body != state.ground.body:
        velocity = _velocity_over(mover, ground.hit)
        if state.mode == WALK:
            planar += horizontal(velocity - state.velocity)
        else:
            planar, state.jump.can_cut, state.walk.sink_speed = horizontal(velocity), False, 0.0
            state.visual.step_lag -= shift.y
            mover.result.events |= LANDED
            mover.result.landing_speed = max(-velocity.y, 0.0)
        state.base_velocity = surface_velocity(mover, ground.hit.body, state.position)
    state.ground = Support(ground.hit.point, _movement_normal(mover, ground), ground.hit.body)
    state.velocity = project_keep_speed(state.ground.normal, planar)
    state.mode, state.walk.on_edge = WALK, ground.kind == SupportKind.EDGE
    if not state.walk.on_edge:
        state.walk.sink_speed = 0.0
    if ground.kind == SupportKind.STAIR:
        remember_stairs(state)
    record_contact(mover, ground.hit)


@compiled
def place_on_ground(mover: Mover) -> None:
    """Find the ground after being put somewhere: no landing, and no skid if the ground moves."""
    state = mover.state
    events, lag, velocity = mover.result.events, state.visual.step_lag, state.velocity
    state.mode = AIR
    snap_to_ground(mover, find_ground(mover, 0.0, 0.0), 0.0, 0.0)
    mover.result.events, state.visual.step_lag = events, lag
    if state.mode == WALK:
        state.velocity = project_keep_speed(state.ground.normal, horizontal(velocity))


@compiled
def would_slip_back(
    mover: Mover, ground: GroundHit, start: Vec3, velocity: Vec3, walls: int
) -> bool:
    """Such a walk would be tried again for ever, and shake. It is refused instead."""
    state = mover.state
    moved = state.position + ground.shift - start
    if ground.kind != SupportKind.NONE:
        return dot(horizontal(moved), velocity) < -SLOP
    # Has a wall steered it up onto something that will not hold, or has it walked straight up one?
    # When it pushes against the very edge that it rests on, level is as bad as up.
    facing = -dot(normalize(horizontal(ground.hit.normal)), normalize(horizontal(velocity)))
    is_same_edge = length(ground.hit.point - state.ground.point) < state.radius
    is_on_edge = state.walk.stairs_left > 0 and facing > 0 and is_same_edge
    has_climbed = moved.y > (-RAY_OFFSET if is_on_edge and walls > 0 else SLOP)
    return ground.hit.body != NONE and has_climbed and (walls > 0 or facing > HEAD_ON)


@compiled
def remember_stairs(state: State) -> None:
    """Stay on stairs for a little way, over bevels and the flat tops of the edges."""
    state.walk.stairs_left = state.radius / 2


@compiled
def _wedge(mover: Mover, hit: RawHit, left: float, highest_tread: float) -> GroundHit:
    """Slide down from a steep contact. Steep faces that together block descent are ground."""
    shift = DOWN * hit.distance
    count = 0
    for _ in range(MAX_WEDGE_SLIDES):
        if not body_info(mover, hit.body).layer_bit & mover.params.ground_mask:
            break
        count = count + 1 if hit.distance < SAME_PLACE else 1
        set_plane(mover.planes[count - 1], hit.normal, 0.0)
        slip, possible = nearest_allowed(DOWN, mover.planes, count)
        combined = normalize(slip + UP) if possible else UP  # The way that the faces push back.
        is_combined = dot(combined, hit.normal) < SAME_FACING
        if is_combined and combined.y >= mover.params.min_ground_y:
            hit = RawHit(0.0, hit.point, combined, combined, hit.body, False)
            return GroundHit(SupportKind.SLOPE, hit, shift)
        hit = sweep(mover, mover.state.position + shift, normalize(slip), left, TraceTag.SETTLE)
        if hit.body == NONE:
            break
        shift, left = shift + normalize(slip) * hit.distance, left - hit.distance
        kind = classify_support(mover, hit, highest_tread)
        if kind != SupportKind.NONE:
            return GroundHit(SupportKind.STAIR if kind == SupportKind.EDGE else kind, hit, shift)
    return NO_GROUND


@compiled
def _sink(mover: Mover, gap: float, dt: float) -> float:
    """Roll down round an edge no faster than falling would, or a run-off would be pulled short."""
    state, gravity = mover.state, gravity_of(mover) * mover.params.fall_gravity_scale
    if dt <= 0:
        return 0.0
    drop = min(gap, (state.walk.sink_speed + gravity * dt / 2) * dt)
    mean = drop / dt
    state.walk.sink_speed = mean + max(
        mean - state.walk.sink_speed, 0.0
    )  # As if it had sped up evenly.
    return drop


@compiled
def _time_past_edge(state: State, edge: RawHit, dt: float) -> float:
    """The part of `dt` since the centre crossed the edge."""
    past = horizontal(state.position - edge.point)
    outward = dot(state.velocity, normalize(past))
    return min(length(past) / outward, dt) if outward > 0 else 0.0


@compiled
def _velocity_over(mover: Mover, hit: RawHit) -> Vec3:
    """The character's velocity as the ground that was hit sees it."""
    state = mover.state
    surface = surface_velocity(mover, hit.body, state.position)
    return state.velocity + state.base_velocity - surface


@compiled
def _movement_normal(mover: Mover, ground: GroundHit) -> Vec3:
    hit = ground.hit
    if ground.kind == SupportKind.SLOPE:
        return hit.normal
    # Off a ramp's low end or along its side, its face still leads. Off the high end it does not.
    lean = horizontal(hit.face_normal)
    leads = ground.kind == SupportKind.EDGE and dot(hit.normal, lean) >= dot(lean, lean) / 2
    return hit.face_normal if leads and is_walkable(mover, hit.body, hit.face_normal) else UP
