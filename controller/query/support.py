"""Judges one contact under the capsule: can it be stood on, and as what?"""

import math
from enum import IntEnum

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET, SAME_PLACE, UPRIGHT
from ...world.math.vec3 import DOWN, UP, Vec3, dot, horizontal, length, normalize
from ..data.mover import Mover
from ..data.state import WALK, Support
from ..data.trace import TraceTag
from .gate import (
    SAME_FACING,
    is_character,
    is_on_face,
    is_walkable,
    lower_center,
    padded_radius,
    ray,
    sphere_cast,
)
from .tread import (
    GENTLEST_BANK,
    find_tread,
    follows_on,
    height_over,
    is_shallow_perch,
    is_top,
    motion_to,
)

GENTLE_BEND = math.cos(math.radians(10))  # Ground that bends less is one smooth surface.


class SupportKind(IntEnum):
    NONE = 0
    SLOPE = 1  # Or a flat floor, or the crest between two. Speed is measured along it.
    STAIR = 2  # An edge with ground not far below. Speed is measured level.
    EDGE = 3  # An edge over a real drop.
    FLANK = 4  # The steep side of a low obstacle. It holds like a stair, but is no foothold.


@compiled
def classify_support(mover: Mover, hit: RawHit, foothold: Support) -> SupportKind:
    """A steep contact holds only within a step above `foothold`, unless that is NO_SUPPORT."""
    if hit.body == NONE or hit.normal.y < UPRIGHT or is_character(hit.body):
        return SupportKind.NONE
    if mover.state.crushed and mover.state.mode != WALK:
        return SupportKind.NONE  # A face that runs through the capsule has no side to land on.
    if not is_walkable(mover, hit.body, hit.normal):
        return _classify_steep(mover, hit, foothold)
    return classify_walkable(mover, hit)


@compiled
def classify_walkable(mover: Mover, hit: RawHit) -> SupportKind:
    """For a contact with a walkable normal. What is under the capsule's centre decides."""
    state, on_face = mover.state, is_on_face(hit)
    if hit.normal.y > SAME_FACING or (
        on_face and dot(hit.normal, state.ground.normal) > GENTLE_BEND
    ):
        return SupportKind.SLOPE
    center = hit.point + hit.normal * padded_radius(state)
    under = _ground_under(mover, center, hit.point)
    if is_walkable(mover, under.body, under.normal):
        return SupportKind.STAIR if _has_riser(mover, under, hit) else SupportKind.SLOPE
    if on_face:
        return SupportKind.SLOPE
    if has_floor_beside(mover, hit.point, normalize(horizontal(hit.normal))):
        return SupportKind.STAIR
    # The probe is narrower than the capsule, so to it the same edge looks steeper.
    past_edge = length(horizontal(center - hit.point))
    steepest = math.sqrt(1 - mover.params.min_ground_y**2)
    is_felt = past_edge <= mover.params.probe_width * state.radius * steepest
    if is_felt:
        return SupportKind.EDGE
    return SupportKind.STAIR if _is_on_its_way_up(mover, hit) else SupportKind.NONE


@compiled
def walking_normal(mover: Mover, hit: RawHit, kind: SupportKind) -> Vec3:
    """The normal of the plane that a walk on this contact sets out in."""
    if kind == SupportKind.SLOPE:
        return hit.normal
    # Off a ramp's low end or along its side, its plane still leads. Off the high end it does not.
    normal = mover.state.ground.normal
    lean = horizontal(normal)
    return (
        normal if kind == SupportKind.EDGE and dot(hit.normal, lean) >= dot(lean, lean) / 2 else UP
    )


@compiled
def has_floor_beside(mover: Mover, edge: Vec3, outward: Vec3) -> bool:
    return edge.y - _floor_beside(mover, edge, outward) <= _deepest_step(mover)


@compiled
def _floor_beside(mover: Mover, edge: Vec3, outward: Vec3) -> float:
    """The height of what would stop a slip off an edge, if that is about a step down at most."""
    reach, deepest = padded_radius(mover.state), _deepest_step(mover)
    offset, radius = 0.6 * reach, 0.4 * reach  # A sphere finds the narrowest rung.
    for _ in range(2):
        start = edge + outward * offset + UP * radius
        hit = sphere_cast(mover, start, radius, DOWN, deepest, TraceTag.SUPPORT)
        if hit.body == NONE:
            break
        rises_again = hit.distance == 0 or dot(hit.normal, outward) < 0
        is_valley = rises_again and is_walkable(mover, hit.body, UP)
        if is_valley or is_walkable(mover, hit.body, hit.normal) or is_top(mover, hit.point):
            return hit.point.y
        # That was a steep bank. Send a ray to where its foot must be, if it is a low one.
        run = deepest * hit.normal.y / max(length(horizontal(hit.normal)), GENTLEST_BANK)
        offset, radius = max(reach, run), 0.0
    return -math.inf


@compiled
def _ground_under(mover: Mover, center: Vec3, contact: Vec3) -> RawHit:
    """A step below the contact at most, unless it is a slope that runs right up to it."""
    near = center.y - contact.y + _deepest_step(mover)
    far = max(near, padded_radius(mover.state) / mover.params.min_ground_y)
    under = ray(mover, center, DOWN, far, TraceTag.SUPPORT)
    runs_up = abs(dot(contact - under.point, under.normal)) < RAY_OFFSET
    return under if under.distance <= near or runs_up else MISS


@compiled
def _deepest_step(mover: Mover) -> float:
    return max(mover.params.step_height, mover.params.snap_distance) + RAY_OFFSET


@compiled
def _has_riser(mover: Mover, under: RawHit, hit: RawHit) -> bool:
    """Is there anything but walkable ground between the point under the centre and the contact?"""
    between = hit.point - under.point
    is_parallel = dot(under.normal, hit.normal) > GENTLE_BEND
    if is_parallel and abs(dot(between, hit.normal)) < 10 * RAY_OFFSET:
        return False
    origin, way = under.point + UP * min(10 * RAY_OFFSET, between.y / 2), horizontal(between)
    foot = ray(mover, origin, normalize(way), length(way) + RAY_OFFSET, TraceTag.SUPPORT)
    return not is_walkable(mover, foot.body, foot.normal)


@compiled
def _is_on_its_way_up(mover: Mover, hit: RawHit) -> bool:
    """A walk that is over its foothold, rises or stands still has that as its floor."""
    state, foothold = mover.state, mover.state.walk.foothold
    height = height_over(mover, foothold, hit.point)
    if state.mode != WALK or height > mover.params.step_height + RAY_OFFSET:
        return False
    moved = motion_to(mover, hit.point, hit.normal)
    is_over = hit.point.y > foothold.point.y + RAY_OFFSET
    return is_over or moved.y > SAME_PLACE or length(horizontal(moved)) < SAME_PLACE


@compiled
def _classify_steep(mover: Mover, hit: RawHit, foothold: Support) -> SupportKind:
    """A steep contact holds if it leads up to a top that is only a step above the floor."""
    state, highest_top = mover.state, math.inf
    is_unmoved = state.mode == WALK and length(hit.point - state.ground.point) < SAME_PLACE
    if is_unmoved and state.walk.on_flank:
        return SupportKind.FLANK  # A second measurement might differ, and let it slip back.
    # The edge that is the foothold goes on holding, whatever the next step from it would meet.
    # If it has held at a steep angle already, it does so on the way back down too.
    stayed = foothold.body != NONE and follows_on(mover, hit.point, hit.normal, foothold.point)
    stayed = stayed and is_top(mover, hit.point)
    stayed = stayed and not is_shallow_perch(mover, foothold, hit.point, hit.normal)
    was_steep = normalize(lower_center(state) - foothold.point).y < mover.params.min_ground_y
    if not ((stayed and was_steep) or _is_on_its_way_up(mover, hit)):
        floor = _floor_beside(mover, hit.point, normalize(horizontal(hit.normal)))
        highest_top = floor + _deepest_step(mover)
    if hit.point.y > highest_top:
        return SupportKind.NONE
    if stayed:
        return SupportKind.STAIR
    offset = padded_radius(state) * length(horizontal(hit.normal))
    if foothold.body == NONE or height_over(mover, foothold, hit.point) <= 0:
        foothold = Support(hit.point, UP, hit.body)
    # A walk had its depth checked as the step began.
    min_depth = 0.0 if state.mode == WALK else mover.params.step_min_depth
    tread, _ = find_tread(mover, hit.point, hit.normal, offset, min_depth, foothold)
    if tread.body == NONE or tread.point.y > highest_top:
        return SupportKind.NONE
    return SupportKind.STAIR if tread.point.y < hit.point.y + RAY_OFFSET else SupportKind.FLANK
