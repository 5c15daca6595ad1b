"""Which triggers a point is in, and what that means for water and for gravity."""

from ..inputs.checks import ALL_LAYERS
from ..jit.compiling import compiled, entry
from ..math.aabb import make_swept_aabb
from ..math.transform import direction_to_world, point_to_local, point_to_world
from ..math.vec3 import UP, ZERO, Vec3, cross, dot, normalize
from .casts import Capsule, Cast, cast_body
from .distance import closest_to_capsule
from .face_walk import first_faces, next_faces
from .filter import Filter, accepts
from .one_way import ANY_SIDE, MIN_TOP_Y
from .tables import NONE, TRIGGER_TREE, BodyRow, Geometry, Triangle, next_leaf

# Rays in these directions tell inside from outside. They line up with nothing that people build.
PROBES = (
    normalize(Vec3(0.1372, 0.9713, 0.1941)),
    normalize(Vec3(-0.8231, -0.3119, 0.4747)),
    normalize(Vec3(0.4421, -0.2683, -0.8559)),
)
FAR = 1e9  # Metres. No body is as large.
NEAR_EDGE = 1e-4  # The share of a face's width within which a ray may hit its neighbour too.
ON_FACE = 1e-10  # Metres. A point this near a face is inside, so that none falls between two pools.
BESIDE = 1e-5  # Metres from a face at which to ask which side of it is the inside.
WATER_SEAM = 1e-4  # Metres. Pools that are nearer to each other than this are one.
MAX_WATER_FACES = 64  # That `water_depth` goes through before it takes the water for endless.


@compiled
def has_triggers(geometry: Geometry) -> bool:
    return geometry.nodes[TRIGGER_TREE].left != NONE


@compiled
def water_at(geometry: Geometry, point: Vec3, filter: Filter) -> int:
    """The smallest body of water that holds the point, or NONE. `velocity_at` gives its current."""
    return _smallest_at(geometry, point, filter, True)


@compiled
def water_depth(
    geometry: Geometry, point: Vec3, direction: Vec3, limit: float, filter: Filter
) -> float:
    """How far it is in a direction until the point is out of all water: from 0 to `limit`."""
    depth, start = 0.0, point
    for _ in range(MAX_WATER_FACES):
        slot = water_at(geometry, start, filter)
        if slot == NONE:
            return depth
        gone = dot(start - point, direction)
        ray = Cast(Capsule(start, start, 0.0), direction, max(limit - gone, 0.0), False)
        hit = cast_body(geometry, ray, slot, ANY_SIDE)
        depth = gone + hit.distance
        if hit.body == NONE or depth >= limit:
            break
        start = point + direction * (depth + WATER_SEAM)
    return limit


@entry
def find_water(geometry: Geometry, point: Vec3, up: Vec3, limit: float) -> tuple[int, float]:
    filter = Filter(ALL_LAYERS, NONE, 0, NONE)
    return water_at(geometry, point, filter), water_depth(geometry, point, up, limit, filter)


@compiled
def gravity_zone_at(geometry: Geometry, point: Vec3, filter: Filter) -> int:
    """The smallest gravity zone that holds the point, or NONE."""
    return _smallest_at(geometry, point, filter, False)


@compiled
def down_in(zone: BodyRow, point: Vec3) -> Vec3:
    """Which way a gravity zone pulls at a point. At the very centre of a planet it is ZERO."""
    if zone.pulls_to_center:
        return normalize(point_to_world(zone.transform, zone.center) - point)
    return direction_to_world(zone.transform, zone.gravity)


@compiled
def holds(geometry: Geometry, slot: int, point: Vec3) -> bool:
    """Is the point inside a trigger?"""
    body = geometry.bodies[slot]
    return _encloses(geometry, body, point_to_local(body.transform, point))


@entry
def mark_tops(geometry: Geometry, slot: int, first: int, count: int) -> None:
    """Set `is_top` for a body's faces. The underside of a closed shape is no top."""
    body = geometry.bodies[slot]
    for index in range(first, first + count):
        face = geometry.faces[index]
        a, b, c, normal = face.triangle
        face.is_top = (normal.y if body.solid else abs(normal.y)) >= MIN_TOP_Y
        if face.is_top and not body.solid and body.volume > 0:
            middle, lift = (a + b + c) / 3, UP * BESIDE
            is_under_it = _encloses(geometry, body, middle + lift)
            face.is_top = not is_under_it or _encloses(geometry, body, middle - lift)
    body.has_tops = True


@compiled
def _encloses(geometry: Geometry, body: BodyRow, point: Vec3) -> bool:
    """The point is in the body's own frame.

    A ray from inside leaves the shape once more than it enters it. That also holds for a shape
    made of parts that overlap, and for one that is wound inward.
    """
    if body.radius > 0:
        capsule = Capsule(-body.half_axis, body.half_axis, body.radius)
        return closest_to_capsule(capsule, point, point).distance < 0
    winding = 0
    for direction in PROBES:
        winding, is_sure = _count_crossings(geometry, body.root, point, direction)
        if is_sure:
            break
    return winding != 0 if body.is_wound_alike else winding % 2 != 0


@compiled
def _smallest_at(geometry: Geometry, point: Vec3, filter: Filter, wants_water: bool) -> int:
    nodes, best = geometry.nodes, NONE
    swept = make_swept_aabb(point, point, 0.0, ZERO)
    leaf = next_leaf(nodes, nodes[TRIGGER_TREE].left, swept, 0.0)
    while leaf != NONE:
        slot = nodes[leaf].first
        body = geometry.bodies[slot]
        is_zone = body.pulls_to_center or body.gravity != ZERO
        if (
            (body.water if wants_water else is_zone)
            and (best == NONE or _is_smaller(body, geometry.bodies[best]))
            and accepts(geometry, filter, slot)
            and holds(geometry, slot, point)
        ):
            best = slot
        leaf = next_leaf(nodes, nodes[leaf].skip, swept, 0.0)
    return best


@compiled
def _is_smaller(body: BodyRow, other: BodyRow) -> bool:
    return body.rank < other.rank if body.volume == other.volume else body.volume < other.volume


@compiled
def _count_crossings(
    geometry: Geometry, root: int, origin: Vec3, direction: Vec3
) -> tuple[int, bool]:
    """The faces that a ray leaves by, less those it enters by, and whether it met no edge."""
    branches, winding, is_sure = geometry.branches, 0, True
    swept = make_swept_aabb(origin, origin, 0.0, direction)
    leaf = first_faces(branches, root, swept, FAR)
    while leaf.branch != NONE:
        for index in range(leaf.first, leaf.end):
            triangle = geometry.faces[index].triangle
            rate = dot(direction, triangle.normal)
            ahead = dot(triangle.a - origin, triangle.normal)
            if abs(ahead) < ON_FACE and _inset(triangle, origin, triangle.normal) > -ON_FACE:
                return 1, True
            if ahead * rate > 0:
                inset = _inset(triangle, origin, direction)
                is_sure = is_sure and abs(inset) > NEAR_EDGE
                if inset > 0:
                    winding += 1 if rate > 0 else -1
        leaf = next_faces(branches, leaf, swept, FAR)
    return winding, is_sure


@compiled
def _inset(triangle: Triangle, origin: Vec3, direction: Vec3) -> float:
    """The least barycentric coordinate of where a line meets a face. It is negative outside."""
    a, b, c = triangle.a - origin, triangle.b - origin, triangle.c - origin
    u, v = dot(cross(b, c), direction), dot(cross(c, a), direction)
    w = dot(cross(a, b), direction)
    total = u + v + w
    return min(u / total, v / total, w / total) if total != 0 else -1.0
