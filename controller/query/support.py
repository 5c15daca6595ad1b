"""Judges one contact under the capsule: can it be stood on, and as what?"""

import math
from enum import IntEnum

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import DOWN, UP, Vec3, dot, horizontal, length, normalize
from ..data.mover import Mover
from ..data.trace import TraceTag
from .gate import SAME_FACING, is_on_face, is_walkable, padded_radius, ray, sphere_cast
from .tread import find_tread

GENTLE_BEND = math.cos(math.radians(10))  # Ground that bends less is one smooth surface.
UPRIGHT = 1e-6  # A normal with a smaller upward part is a wall's.


class SupportKind(IntEnum):
    NONE = 0
    SLOPE = 1  # Or a flat floor, or the crest between two. Speed is measured along it.
    STAIR = 2  # An edge with ground not far below. Speed is measured level.
    EDGE = 3  # An edge over a real drop.


@compiled
def classify_support(mover: Mover, hit: RawHit, highest_tread: float) -> SupportKind:
    if hit.body == NONE or hit.normal.y < UPRIGHT:
        return SupportKind.NONE
    if not is_walkable(mover, hit.body, hit.normal):
        return SupportKind.STAIR if _is_nosing(mover, hit, highest_tread) else SupportKind.NONE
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
    return SupportKind.EDGE if is_felt else SupportKind.NONE


@compiled
def has_floor_beside(mover: Mover, edge: Vec3, outward: Vec3) -> bool:
    """Is there ground a step or less below an edge, and within a radius of it?"""
    reach, deepest = padded_radius(mover.state), _deepest_step(mover)
    # A sphere finds the narrowest rung. A ray further out sees past a short, steep bank.
    for offset, radius in ((0.6 * reach, 0.4 * reach), (reach, 0.0)):
        start = edge + outward * offset
        hit = sphere_cast(mover, start, radius, DOWN, deepest, TraceTag.FOOTING)
        if hit.body == NONE:
            return False
        if is_walkable(mover, hit.body, hit.face_normal):
            return edge.y - hit.point.y <= deepest
    return False


@compiled
def _ground_under(mover: Mover, center: Vec3, contact: Vec3) -> RawHit:
    """A step below the contact at most, unless it is a slope that runs right up to it."""
    near = center.y - contact.y + _deepest_step(mover)
    far = max(near, padded_radius(mover.state) / mover.params.min_ground_y)
    under = ray(mover, center, DOWN, far, TraceTag.FOOTING)
    runs_up = abs(dot(contact - under.point, under.normal)) < RAY_OFFSET
    return under if under.distance <= near or runs_up else MISS


@compiled
def _deepest_step(mover: Mover) -> float:
    return max(mover.params.step_height, mover.params.snap_distance) + RAY_OFFSET


@compiled
def _has_riser(mover: Mover, under: RawHit, hit: RawHit) -> bool:
    """Is there anything but walkable ground between the point under the centre and the contact?"""
    between = hit.point - under.point
    if (
        dot(under.normal, hit.normal) > GENTLE_BEND
        and abs(dot(between, hit.normal)) < 10 * RAY_OFFSET
    ):
        return False
    origin = under.point + UP * min(10 * RAY_OFFSET, between.y / 2)
    foot = ray(
        mover,
        origin,
        normalize(horizontal(between)),
        length(horizontal(between)) + RAY_OFFSET,
        TraceTag.FOOTING,
    )
    return not is_walkable(mover, foot.body, foot.normal)


@compiled
def _is_nosing(mover: Mover, hit: RawHit, highest_tread: float) -> bool:
    """A steep contact holds if it is the edge of a tread, with ground a step below."""
    if not has_floor_beside(mover, hit.point, normalize(horizontal(hit.normal))):
        return False
    offset = padded_radius(mover.state) * length(horizontal(hit.normal))
    top = hit.point.y + mover.params.step_height
    tread, _ = find_tread(mover, hit.point, hit.normal, offset, top, 0.0)
    return tread.body != NONE and tread.point.y <= highest_tread
