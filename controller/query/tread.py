"""Is what the capsule touches low enough to get onto? This serves stepping up, and resting."""

import math

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET, SAME_PLACE, SLOP, UPRIGHT
from ...world.math.vec3 import DOWN, UP, Vec3, cross, dot, horizontal, length, normalize, with_y
from ..data.mover import Mover
from ..data.state import Support
from ..data.trace import TraceTag
from .gate import (
    drop_ball,
    free_distance,
    is_on_face,
    is_walkable,
    lower_center,
    padded_radius,
    ray,
)
from .slope import rise_along

MAX_DROPS = 24  # A capsule that is thin for its steps gets more, since its balls are small.
BALL_GROWTH = 4  # The first balls are tiny, so that they find a square edge beside anything.
BALL_STRIDE = 0.15  # How far one drop may move on, in step heights or in radii of the capsule.
GENTLEST_BANK = 0.25  # Rise over run. The high ray looks no further than such a bank needs.


@compiled
def height_over(mover: Mover, foothold: Support, point: Vec3) -> float:
    """Heights count from the foothold's own plane, and not from the hovering feet.

    That plane rises by a radius at most, or from a ramp any slightly steeper face would seem low.
    It falls only while it is underfoot, or an obstacle at its foot would grow as it is climbed.
    """
    state, way = mover.state, point - foothold.point
    rise = min(rise_along(foothold.normal, way), padded_radius(state))
    return way.y - (max(rise, 0.0) if state.walk.on_flank else rise)


@compiled
def find_tread(
    mover: Mover, point: Vec3, normal: Vec3, riser: float, min_depth: float, foothold: Support
) -> tuple[RawHit, TraceTag]:
    """The first place to stand past a contact, within a step of the foothold. And the verdict.

    `riser` is how far from the capsule's axis the obstacle starts, and `min_depth` is the free
    space that the place needs. A refusal returns a miss.
    """
    if is_shallow_perch(mover, foothold, point, normal):
        foothold = _floor_under_perch(mover, foothold, point + normal * padded_radius(mover.state))
    tread, verdict = _measure(mover, point, normal, riser, min_depth, foothold)
    if tread.body == NONE and _is_on_its_flank(mover, point, normal):
        body = mover.state.ground.body  # The top that was found before is somewhere above.
        tread = RawHit(0.0, point + UP * (2 * RAY_OFFSET), normal, normal, body, NONE, False)
    return tread, verdict


@compiled
def follows_on(mover: Mover, point: Vec3, normal: Vec3, last: Vec3) -> bool:
    """Has a contact come from the `last` one by no more than the capsule has moved?"""
    return length(point - last) <= length(motion_to(mover, point, normal)) + SAME_PLACE


@compiled
def motion_to(mover: Mover, point: Vec3, normal: Vec3) -> Vec3:
    """From where the capsule is to where it has this contact."""
    return point + normal * padded_radius(mover.state) - lower_center(mover.state)


@compiled
def is_shallow_perch(mover: Mover, foothold: Support, point: Vec3, normal: Vec3) -> bool:
    """Open treads all have free space behind them, so their depth shows only at the next one."""
    params, way = mover.params, point - foothold.point
    going = max(-dot(way, normalize(horizontal(normal))), 0.0)
    is_perch = foothold.normal == UP and foothold.point.y > mover.state.position.y
    is_steep = way.y > RAY_OFFSET and going < params.min_ground_y * math.hypot(going, way.y)
    is_steep = is_steep or abs(normal.y) < UPRIGHT  # A wall may be touched at any height.
    if not (is_perch and is_steep and going < params.step_min_depth - RAY_OFFSET):
        return False
    # Or is it one edge that rises sideways, as a handrail does?
    return not is_top(mover, foothold.point + way / 10)


@compiled
def _floor_under_perch(mover: Mover, perch: Support, center: Vec3) -> Support:
    depth = max(center.y - perch.point.y, 0.0) + mover.params.step_height
    under = ray(mover, center, DOWN, depth, TraceTag.SUPPORT)
    return Support(center + DOWN * free_distance(under, depth), UP, perch.body)


@compiled
def _is_on_its_flank(mover: Mover, point: Vec3, normal: Vec3) -> bool:
    """A side that has been found low stays so. From each place on it, the balls go another way."""
    state, step = mover.state, mover.params.step_height
    if not (state.walk.on_flank and follows_on(mover, point, normal, state.ground.point)):
        return False
    run = length(horizontal(point - state.walk.foothold.point))
    is_near = run <= step / GENTLEST_BANK + padded_radius(state)
    return is_near and height_over(mover, state.walk.foothold, point) < step


@compiled
def _measure(
    mover: Mover, point: Vec3, normal: Vec3, riser: float, min_depth: float, foothold: Support
) -> tuple[RawHit, TraceTag]:
    params, reach = mover.params, padded_radius(mover.state)
    toward, offset = -normalize(horizontal(normal)), reach * length(horizontal(normal))
    step = min(params.step_height, mover.state.height)
    top = point.y - height_over(mover, foothold, point) + step
    slope = max(rise_along(foothold.normal, toward), 0.0)
    depth = min_depth - RAY_OFFSET

    # The high ray reaches further than the low one did. If it hits as soon, this is a wall.
    origin = with_y(point - toward * offset, top + RAY_OFFSET - slope * offset)
    aim, stretch = normalize(with_y(toward, slope)), length(with_y(toward, slope))
    bank = max(math.sqrt(1 - params.min_ground_y**2) / params.min_ground_y, GENTLEST_BANK)
    span = (offset + max(top - point.y, 0.0) / bank + min_depth) * stretch
    high = ray(mover, origin, aim, span, TraceTag.STEP_HIGH)
    free = free_distance(high, math.inf) / stretch
    if free < riser + depth or point.y > top + RAY_OFFSET:
        return MISS, TraceTag.STEP_TOO_HIGH

    is_ramp = is_walkable(mover, high.body, high.normal)  # That is no wall at the top of a bank.

    # A ball that is dropped right over a point of a steep face touches it further uphill. So drop
    # after drop it climbs to the obstacle's top, however narrow or sharp that is.
    # None is wider than the capsule, or it would stray to things that are not in the way.
    verdict, radius, room = TraceTag.STEP_TOO_STEEP, RAY_OFFSET, reach
    stride = BALL_STRIDE * max(step, reach)
    drops = int(MAX_DROPS * max(stride / (GENTLEST_BANK * reach), 1.0))
    for drop in range(drops):
        ceiling = max(point.y - height_over(mover, foothold, point) + step, top) + RAY_OFFSET
        center = with_y(point, ceiling + radius)
        tread = drop_ball(mover, center, radius, center.y - point.y, TraceTag.STEP_MEASURE)
        has_strayed = length(horizontal(tread.point - point)) > stride + RAY_OFFSET
        is_tread = is_walkable(mover, tread.body, tread.normal)
        is_too_big = tread.distance == 0 or (is_tread and tread.point.y >= ceiling)
        is_astray = has_strayed and tread.normal.y < params.min_ground_y
        if tread.body != NONE and (is_too_big or is_astray) and radius > RAY_OFFSET:
            # It does not fit beside something higher, or it has skipped the start of a ramp.
            radius = room = radius / BALL_GROWTH if is_too_big else stride
            continue
        if tread.body == NONE or tread.point.y >= ceiling:
            break
        has_risen, point = tread.point.y > point.y + SLOP, tread.point
        sine = max(length(horizontal(tread.normal)), GENTLEST_BANK)
        radius = min(radius * BALL_GROWTH, min(stride / sine, room))
        if is_tread:
            # Depth is free space just above the tread, so that a thin rail has plenty.
            wall = ray(mover, point + UP * RAY_OFFSET, toward, max(depth, 0.0), TraceTag.STEP_DEPTH)
            if wall.body != NONE and wall.normal.y < params.min_ground_y:
                verdict, point = TraceTag.STEP_TOO_SHALLOW, wall.point  # The next may do.
            elif dot(point - origin, toward) + depth <= free or is_ramp:
                return tread, TraceTag.STEP_TAKEN
            else:
                return MISS, TraceTag.STEP_TOO_HIGH
        elif sine == GENTLEST_BANK and not is_top(mover, point):  # A rim gets another ball.
            return _gentle_top(mover, tread, ceiling)
        elif not has_risen:
            break
        ahead, aside = dot(point - origin, toward), abs(cross(point - origin, toward).y)
        if ahead > free - RAY_OFFSET:
            break
        # A crest that rises gently away from our path is low where we cross it.
        has_left = aside > reach or drop == drops - 1
        if has_left and ahead + depth <= free and not is_on_face(tread):
            return tread, TraceTag.STEP_TAKEN
    return MISS, verdict


@compiled
def _gentle_top(mover: Mover, face: RawHit, ceiling: float) -> tuple[RawHit, TraceTag]:
    """With a small `max_slope`, balls would only creep up a gentle top that is too steep for it.

    So look where that face or crest would be higher than a step. If it ends before, it is low.
    """
    uphill = -normalize(horizontal(face.normal))
    slope, rise = rise_along(face.normal, uphill), ceiling - face.point.y
    if slope <= 0 or not is_walkable(mover, face.body, UP):
        return MISS, TraceTag.STEP_TOO_STEEP
    run = uphill / slope  # The second look keeps something unrelated from passing for the face.
    if _goes_on(mover, face, run, rise) and _goes_on(mover, face, run, rise / 2):
        return MISS, TraceTag.STEP_TOO_STEEP
    # This stands for the real top. It is over the contact, or that would count as a foothold.
    point = face.point + UP * max(min(slope * padded_radius(mover.state), rise), 2 * RAY_OFFSET)
    return RawHit(
        0.0, point, face.normal, face.normal, face.body, face.face, False
    ), TraceTag.STEP_TAKEN


@compiled
def _goes_on(mover: Mover, face: RawHit, run: Vec3, rise: float) -> bool:
    """Where the face's plane has risen so far, is there something more like it than a floor is?"""
    above = face.point + (run + UP * 1.5) * rise
    beyond = ray(mover, above, DOWN, rise, TraceTag.STEP_MEASURE)
    return dot(beyond.normal - UP, face.normal) > SLOP


@compiled
def is_top(mover: Mover, point: Vec3) -> bool:
    """Does nothing steep rise from this point of a surface?"""
    center = point + UP * (10 * RAY_OFFSET)
    hit = drop_ball(mover, center, RAY_OFFSET, 10 * RAY_OFFSET, TraceTag.SUPPORT)
    return hit.distance > 0 and is_walkable(mover, hit.body, hit.normal)
