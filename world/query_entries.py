"""The compiled side of `World`'s queries, which see bodies, triggers and characters together."""

import math
from typing import NamedTuple

from .collision.capsule_grid import CHARACTER_LAYER_BIT, cast_at_characters, overlap_characters
from .collision.casts import MISS, Capsule, Cast, RawHit, cast_world
from .collision.filter import ONLY_TRIGGERS, Filter
from .collision.one_way import ANY_SIDE
from .collision.overlaps import ContactRow, RawContact, overlap_world
from .collision.tables import FIRST_CHARACTER, NONE, Geometry
from .inputs.checks import MAX_COORDINATE
from .jit.compiling import compiled, entry
from .jit.records import Record, Table
from .math.tolerances import SLOP
from .math.vec3 import Triple, Vec3, normalize

NOT_A_VECTOR = Vec3(math.nan, math.nan, math.nan)


class VectorRow(Record):
    value: Vec3


class FloatRow(Record):
    value: float


class IntRow(Record):
    value: int


class Rays(NamedTuple):
    origins: Table[VectorRow]
    directions: Table[VectorRow]
    distances: Table[FloatRow]


class Answers(NamedTuple):
    """A table for each field, so that each can be handed on as an array with no copy."""

    distances: Table[FloatRow]
    points: Table[VectorRow]
    normals: Table[VectorRow]
    bodies: Table[IntRow]
    faces: Table[IntRow]


@entry
def cast_one(
    geometry: Geometry,
    a: Triple,
    b: Triple,
    radius: float,
    direction: Triple,
    distance: float,
    mask: int,
    triggers: bool,
) -> tuple[float, Vec3, Vec3, Vec3 | None, int, int | None] | None:
    """The fields of a `Hit`. A ray's two normals are one, so Python is spared making the second."""
    cast = Cast(Capsule(Vec3(*a), Vec3(*b), radius), _unit(Vec3(*direction)), distance, False)
    hit = _first_hit(geometry, cast, mask, triggers)
    if hit.body == NONE:
        return None
    face_normal = hit.face_normal if radius > 0 else None
    face = hit.face if hit.face != NONE else None
    return min(hit.distance, distance), hit.point, hit.normal, face_normal, hit.body, face


@entry
def cast_rays(geometry: Geometry, rays: Rays, mask: int, triggers: bool, answers: Answers) -> None:
    for index in range(len(rays.distances)):
        origin, distance = rays.origins[index].value, rays.distances[index].value
        direction = _unit(rays.directions[index].value)
        cast = Cast(Capsule(origin, origin, 0.0), direction, distance, False)
        hit = _first_hit(geometry, cast, mask, triggers)
        is_miss = hit.body == NONE
        answers.distances[index].value = math.inf if is_miss else min(hit.distance, distance)
        answers.points[index].value = NOT_A_VECTOR if is_miss else hit.point
        answers.normals[index].value = NOT_A_VECTOR if is_miss else hit.normal
        answers.bodies[index].value, answers.faces[index].value = hit.body, hit.face


@entry
def overlap_one(
    geometry: Geometry,
    a: Triple,
    b: Triple,
    radius: float,
    mask: int,
    triggers: bool,
    characters: bool,
    found: Table[ContactRow],
) -> int:
    """Puts the contacts in `found`, deepest first, and counts them.

    If they fill over half of it, some may be lost, and they are not sorted.
    """
    shape, count = Capsule(Vec3(*a), Vec3(*b), radius), 0
    for flags in (0, ONLY_TRIGGERS):
        if (flags == 0 or triggers) and count <= len(found) // 2:
            filter, rest = Filter(mask, NONE, flags, NONE), found[count : len(found)]
            count += overlap_world(geometry, shape, filter, ANY_SIDE, rest, True)[0]
    if characters and _sees_characters(geometry, mask):
        count = overlap_characters(geometry, shape, found, count)
    if count <= len(found) // 2:
        _sort(geometry, found, count)
    return count


@entry
def contact_in(found: Table[ContactRow], index: int) -> RawContact:
    """Compiled code makes its vectors sooner than Python does."""
    return found[index].contact


@compiled
def _sort(geometry: Geometry, found: Table[ContactRow], count: int) -> None:
    for index in range(1, count):
        contact, place = found[index].contact, index
        while place > 0 and _comes_before(geometry, contact, found[place - 1].contact):
            found[place].contact = found[place - 1].contact
            place -= 1
        found[place].contact = contact


@compiled
def _comes_before(geometry: Geometry, contact: RawContact, other: RawContact) -> bool:
    if contact.depth != other.depth:
        return contact.depth > other.depth
    rank, other_rank = _rank(geometry, contact.body), _rank(geometry, other.body)
    return contact.point < other.point if rank == other_rank else rank < other_rank


@compiled
def _rank(geometry: Geometry, slot: int) -> int:
    return geometry.bodies[slot].rank if slot < FIRST_CHARACTER else NONE


@compiled
def _first_hit(geometry: Geometry, cast: Cast, mask: int, triggers: bool) -> RawHit:
    # A little further, so that a shape that only just arrives has sunk in enough to count.
    best, reach = MISS, min(cast.distance, 10 * MAX_COORDINATE) + 2 * SLOP
    for flags in (0, ONLY_TRIGGERS):
        if flags == 0 or triggers:
            cast = Cast(cast.shape, cast.direction, reach, False)
            hit = cast_world(geometry, cast, Filter(mask, NONE, flags, NONE), ANY_SIDE)
            if hit.body != NONE:
                best, reach = hit, hit.distance
    if _sees_characters(geometry, mask):
        hit = cast_at_characters(geometry, Cast(cast.shape, cast.direction, reach, False))
        best = best if hit.body == NONE else hit
    return best


@compiled
def _sees_characters(geometry: Geometry, mask: int) -> bool:
    """Most worlds have never had a solid one."""
    return geometry.capsules[0].widest > 0 and mask & CHARACTER_LAYER_BIT != 0


@compiled
def _unit(direction: Vec3) -> Vec3:
    x, y, z = direction
    return normalize(direction / max(abs(x), abs(y), abs(z)))  # So that it cannot overflow.
