"""Finds what a sphere or a capsule is inside of."""

from typing import NamedTuple

from ..jit.compiling import compiled, inlined, outlined
from ..jit.records import Record, Table
from ..math.aabb import SweptAabb, is_near, make_tight_aabb
from ..math.tolerances import DISTANCE_EPSILON
from ..math.transform import direction_to_world, point_to_local, point_to_world
from ..math.vec3 import UP, ZERO, Vec3, dot
from .casts import Capsule, Cast, cast_body
from .distance import CROSSING, closest_points, closest_to_capsule, stays_clear
from .face_walk import first_faces, next_faces
from .filter import Filter, accepts, root_for
from .one_way import ANY_SIDE, MIN_TOP_Y, is_sunk, stops
from .tables import NONE, Geometry, next_leaf

BOXES_PER_TRIANGLE = 8  # About how many boxes can be tested in the time of one triangle.


class RawContact(NamedTuple):
    point: Vec3
    normal: Vec3
    depth: float  # The radius or more, if the capsule's axis goes through the face.
    body: int


class ContactRow(Record):
    contact: RawContact


@inlined
def overlap_world(
    geometry: Geometry,
    shape: Capsule,
    filter: Filter,
    core: float,
    found: Table[ContactRow],
    each_body: bool,
) -> tuple[int, int]:
    """Fill `found` with the deepest contacts. Returns their count, and the triangles tested.

    If `found` has no rows, the first contact ends the search and the count is 1.
    See one_way.py for `core`, and `_keep` for `each_body`.
    """
    nodes = geometry.nodes
    swept = make_tight_aabb(shape.a, shape.b, shape.radius, ZERO)
    count = tested = bodies = 0
    leaf = next_leaf(nodes, root_for(geometry, filter), swept, 0.0)
    while leaf != NONE:
        slot = nodes[leaf].first
        if accepts(geometry, filter, slot) and is_near(swept, geometry.bodies[slot].bounds):
            count, more = _overlap_body(geometry, shape, slot, core, found, count, each_body)
            tested, bodies = tested + more, bodies + 1
            if count > 0 and bodies > 1 and not each_body:
                return _overlap_by_rank(geometry, shape, filter, core, found)
        leaf = next_leaf(nodes, nodes[leaf].skip, swept, 0.0)
    return count, tested


@compiled
def next_by_rank(
    geometry: Geometry, swept: SweptAabb, filter: Filter, last: int, moved_only: bool
) -> int:
    """The next body that the box touches, in an order that the tree's shape has no part in.

    Start with `last` as NONE. Each call walks the tree, so this is for a few bodies.
    """
    nodes, bodies, found = geometry.nodes, geometry.bodies, NONE
    leaf = next_leaf(nodes, root_for(geometry, filter), swept, 0.0)
    while leaf != NONE:
        slot = nodes[leaf].first
        if (
            (bodies[slot].moved or not moved_only)
            and (last == NONE or bodies[slot].rank > bodies[last].rank)
            and (found == NONE or bodies[slot].rank < bodies[found].rank)
            and accepts(geometry, filter, slot)
            and is_near(swept, bodies[slot].bounds)
        ):
            found = slot
        leaf = next_leaf(nodes, nodes[leaf].skip, swept, 0.0)
    return found


@outlined
def _overlap_by_rank(
    geometry: Geometry, shape: Capsule, filter: Filter, core: float, found: Table[ContactRow]
) -> tuple[int, int]:
    """Start again. Where bodies hide each other's contacts, their order decides which are kept."""
    swept = make_tight_aabb(shape.a, shape.b, shape.radius, ZERO)
    count = tested = bodies = 0
    slot = next_by_rank(geometry, swept, filter, NONE, False)
    while slot != NONE:
        count, more = _overlap_body(geometry, shape, slot, core, found, count, False)
        tested, bodies = tested + more, bodies + 1
        slot = next_by_rank(geometry, swept, filter, slot, False)
    return count, tested + bodies * bodies // BOXES_PER_TRIANGLE


@compiled
def is_enclosed(geometry: Geometry, point: Vec3, filter: Filter) -> bool:
    """Is the point inside a solid body? Then a ray from it meets that body from behind."""
    nodes = geometry.nodes
    swept = make_tight_aabb(point, point, 0.0, ZERO)
    leaf = next_leaf(nodes, root_for(geometry, filter), swept, 0.0)
    while leaf != NONE:
        node = nodes[leaf]
        if geometry.bodies[node.first].solid and accepts(geometry, filter, node.first):
            ray = Cast(Capsule(point, point, 0.0), UP, node.box.high.y - point.y + 1, False)
            if cast_body(geometry, ray, node.first, ANY_SIDE).from_behind:
                return True
        leaf = next_leaf(nodes, node.skip, swept, 0.0)
    return False


@compiled
def _overlap_body(
    geometry: Geometry,
    shape: Capsule,
    slot: int,
    core: float,
    found: Table[ContactRow],
    count: int,
    each_body: bool,
) -> tuple[int, int]:
    branches, body = geometry.branches, geometry.bodies[slot]
    a, b = point_to_local(body.transform, shape.a), point_to_local(body.transform, shape.b)
    is_one_way, local = body.one_way and core != ANY_SIDE, Capsule(a, b, shape.radius)
    is_passing = is_one_way and is_sunk(geometry, body, local, core)
    if body.radius > 0:
        closest = closest_to_capsule(Capsule(-body.half_axis, body.half_axis, body.radius), a, b)
        depth = shape.radius - closest.distance
        is_passing = is_passing or (is_one_way and closest.normal.y < MIN_TOP_Y)
        if depth > DISTANCE_EPSILON and not is_passing:
            point = point_to_world(body.transform, closest.point)
            normal = direction_to_world(body.transform, closest.normal)
            count = _keep(found, count, RawContact(point, normal, depth, slot), each_body)
        return count, 1
    swept = make_tight_aabb(a, b, shape.radius, ZERO)
    leaf, tested, least = first_faces(branches, body.root, swept, 0.0), 0, 0.0
    while leaf.branch != NONE and count <= len(found):
        tested += leaf.end - leaf.first
        for index in range(leaf.first, leaf.end):
            face = geometry.faces[index]
            if stays_clear(face.triangle, local, ZERO):
                continue
            closest = closest_points(face.triangle, a, b)
            depth = shape.radius - closest.distance
            if is_one_way and (
                closest.distance < core or not stops(face, closest.normal, local, core, is_passing)
            ):
                continue
            if depth > DISTANCE_EPSILON:
                if closest.distance < CROSSING:  # The end that went through has to come back too.
                    depth += max(
                        dot(closest.point - a, closest.normal),
                        dot(closest.point - b, closest.normal),
                    )
                if depth < least:
                    continue
                point = point_to_world(body.transform, closest.point)
                normal = direction_to_world(body.transform, closest.normal)
                count = _keep(found, count, RawContact(point, normal, depth, slot), each_body)
                least = _least_depth(found) if count == len(found) else 0.0
        leaf = next_faces(branches, leaf, swept, 0.0)
    return count, tested


@compiled
def _keep(found: Table[ContactRow], count: int, new: RawContact, each_body: bool) -> int:
    """Add a contact unless a deeper one hides it, and drop those that it hides.

    The seams of a flat floor are hidden by the floor; kept, they would push sideways.
    With `each_body`, a body's contacts hide only its own.
    """
    if len(found) == 0:
        return 1
    index = shallowest = 0
    while index < count:
        old = found[index].contact
        if old.body == new.body or not each_body:
            if _hides(old, new):
                return count
            if _hides(new, old):
                count -= 1
                found[index].contact = found[count].contact
                continue
        if old.depth < found[shallowest].contact.depth:
            shallowest = index
        index += 1
    if count < len(found):
        found[count].contact = new
        return count + 1
    if new.depth > found[shallowest].contact.depth:
        found[shallowest].contact = new
    return count


@compiled
def _least_depth(found: Table[ContactRow]) -> float:
    """A shallower contact changes nothing in a full table."""
    least = found[0].contact.depth
    for index in range(1, len(found)):
        least = min(found[index].contact.depth, least)
    return least


@compiled
def _hides(deep: RawContact, other: RawContact) -> bool:
    return (
        deep.depth >= other.depth and dot(other.point - deep.point, deep.normal) <= DISTANCE_EPSILON
    )
