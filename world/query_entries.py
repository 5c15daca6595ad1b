"""The compiled side of `World`'s queries, which see bodies, triggers and characters together."""

import math

from .collision.capsule_grid import CHARACTER_LAYER_BIT, cast_at_characters, overlap_characters
from .collision.casts import MISS, Capsule, Cast, RawHit, cast_world
from .collision.filter import ONLY_TRIGGERS, Filter
from .collision.one_way import ANY_SIDE
from .collision.overlaps import ContactRow, overlap_world
from .collision.tables import NONE, Geometry
from .inputs.checks import MAX_COORDINATE
from .jit.compiling import compiled, entry
from .jit.records import Record, Table
from .math.tolerances import SLOP
from .math.vec3 import Triple, Vec3, normalize

NOT_A_VECTOR = Vec3(math.nan, math.nan, math.nan)


class RayRow(Record):
    origin: Vec3
    direction: Vec3
    distance: float  # How far it may go, and afterwards how far it went.
    point: Vec3
    normal: Vec3
    body: int
    face: int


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
) -> tuple[float, Vec3, Vec3, Vec3 | None, int, int] | None:
    """The fields of a `Hit`. A ray's two normals are one, so Python is spared making the second."""
    cast = Cast(Capsule(Vec3(*a), Vec3(*b), radius), _unit(Vec3(*direction)), distance, False)
    hit = _first_hit(geometry, cast, mask, triggers)
    if hit.body == NONE:
        return None
    face_normal = hit.face_normal if radius > 0 else None
    return min(hit.distance, distance), hit.point, hit.normal, face_normal, hit.body, hit.face


@entry
def cast_rays(geometry: Geometry, rays: Table[RayRow], mask: int, triggers: bool) -> None:
    for index in range(len(rays)):
        ray = rays[index]
        cast = Cast(Capsule(ray.origin, ray.origin, 0.0), _unit(ray.direction), ray.distance, False)
        hit = _first_hit(geometry, cast, mask, triggers)
        ray.body, ray.face = hit.body, hit.face
        ray.distance, ray.point, ray.normal = min(hit.distance, ray.distance), hit.point, hit.normal
        if hit.body == NONE:
            ray.distance, ray.point, ray.normal = math.inf, NOT_A_VECTOR, NOT_A_VECTOR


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
    """Returns how many contacts it has put in `found`. If that is over half, some may be lost."""
    shape, count = Capsule(Vec3(*a), Vec3(*b), radius), 0
    for flags in (0, ONLY_TRIGGERS):
        if (flags == 0 or triggers) and count <= len(found) // 2:
            filter, rest = Filter(mask, NONE, flags, NONE), found[count : len(found)]
            count += overlap_world(geometry, shape, filter, ANY_SIDE, rest, True)[0]
    if characters and _sees_characters(geometry, mask):
        count = overlap_characters(geometry, shape, found, count)
    return count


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
