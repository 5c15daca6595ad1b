"""Judges one contact under the capsule: can it be stood on, and as what?"""

import math
from enum import IntEnum

from ...world.collision.casts import MISS, Capsule, Cast, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import DOWN, UP, Vec3, dot, length, level, unit
from ..collide.queries import SAME_FACING, is_on_face, is_walkable, look, ray, reach_of
from ..data.state import Hero
from ..data.trace import Why
from .tread import HAIR, find_tread

GENTLE_BEND = math.cos(math.radians(10))  # Ground that bends less is one smooth surface.
UPRIGHT = 1e-6  # A normal with a smaller upward part is a wall's.


class Footing(IntEnum):
    NONE = 0
    SLOPE = 1  # Or a flat floor, or the crest between two. Speed is measured along it.
    STAIR = 2  # An edge with ground not far below. Speed is measured level.
    BRINK = 3  # An edge over a real drop.


@compiled
def footing_of(hero: Hero, hit: RawHit, highest_tread: float) -> Footing:
    if hit.body == NONE or hit.normal.y < UPRIGHT:
        return Footing.NONE
    if not is_walkable(hero, hit.body, hit.normal):
        return Footing.STAIR if _is_nosing(hero, hit, highest_tread) else Footing.NONE
    return gentle_footing(hero, hit)


@compiled
def gentle_footing(hero: Hero, hit: RawHit) -> Footing:
    """For a contact with a walkable normal. What is under the capsule's centre decides."""
    state, on_face = hero.state, is_on_face(hit)
    if hit.normal.y > SAME_FACING or (
        on_face and dot(hit.normal, state.ground.normal) > GENTLE_BEND
    ):
        return Footing.SLOPE
    center = hit.point + hit.normal * reach_of(state)
    under = _ground_under(hero, center, hit.point)
    if is_walkable(hero, under.body, under.normal):
        return Footing.STAIR if _has_riser(hero, under, hit) else Footing.SLOPE
    if on_face:
        return Footing.SLOPE
    if has_floor_beside(hero, hit.point, unit(level(hit.normal))):
        return Footing.STAIR
    # The probe is narrower than the capsule, so to it the same edge looks steeper.
    past_edge = length(level(center - hit.point))
    steepest = math.sqrt(1 - hero.settings.min_ground_y**2)
    is_felt = past_edge <= hero.settings.probe_width * state.radius * steepest
    return Footing.BRINK if is_felt else Footing.NONE


@compiled
def has_floor_beside(hero: Hero, edge: Vec3, outward: Vec3) -> bool:
    """Is there ground a step or less below an edge, and within a radius of it?"""
    reach, deepest = reach_of(hero.state), _deepest_step(hero)
    # A sphere finds the narrowest rung. A ray further out sees past a short, steep bank.
    for offset, radius in ((0.6 * reach, 0.4 * reach), (reach, 0.0)):
        start = edge + outward * offset
        hit = look(hero, Cast(Capsule(start, start, radius), DOWN, deepest, True), Why.FOOTING)
        if hit.body == NONE:
            return False
        if is_walkable(hero, hit.body, hit.face_normal):
            return edge.y - hit.point.y <= deepest
    return False


@compiled
def _ground_under(hero: Hero, center: Vec3, contact: Vec3) -> RawHit:
    """A step below the contact at most, unless it is a slope that runs right up to it."""
    near = center.y - contact.y + _deepest_step(hero)
    far = max(near, reach_of(hero.state) / hero.settings.min_ground_y)
    under = ray(hero, center, DOWN, far, Why.FOOTING)
    runs_up = abs(dot(contact - under.point, under.normal)) < HAIR
    return under if under.distance <= near or runs_up else MISS


@compiled
def _deepest_step(hero: Hero) -> float:
    return max(hero.settings.step_height, hero.settings.snap_distance) + HAIR


@compiled
def _has_riser(hero: Hero, under: RawHit, hit: RawHit) -> bool:
    """Is there anything but walkable ground between the point under the centre and the contact?"""
    between = hit.point - under.point
    if dot(under.normal, hit.normal) > GENTLE_BEND and abs(dot(between, hit.normal)) < 10 * HAIR:
        return False
    origin = under.point + UP * min(10 * HAIR, between.y / 2)
    foot = ray(hero, origin, unit(level(between)), length(level(between)) + HAIR, Why.FOOTING)
    return not is_walkable(hero, foot.body, foot.normal)


@compiled
def _is_nosing(hero: Hero, hit: RawHit, highest_tread: float) -> bool:
    """A steep contact holds if it is the edge of a tread, with ground a step below."""
    if not has_floor_beside(hero, hit.point, unit(level(hit.normal))):
        return False
    offset = reach_of(hero.state) * length(level(hit.normal))
    top = hit.point.y + hero.settings.step_height
    tread, _ = find_tread(hero, hit.point, hit.normal, offset, top, 0.0)
    return tread.body != NONE and tread.point.y <= highest_tread
