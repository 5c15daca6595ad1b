"""Moves a ray, a sphere or a capsule along a line, and finds the first thing in its way."""

import math
from typing import NamedTuple

from ..jit.compiling import compiled, entry, inlined
from ..math.aabb import make_tight_aabb
from ..math.tolerances import DISTANCE_EPSILON, SLOP
from ..math.transform import direction_to_local, direction_to_world, point_to_local, point_to_world
from ..math.vec3 import ZERO, Vec3, dot, length
from .distance import (
    CROSSING,
    Capsule,
    ClosestPoints,
    closest_points,
    closest_to_capsule,
    stays_clear,
)
from .face_walk import first_faces, next_faces
from .filter import Filter, accepts, root_for
from .one_way import ANY_SIDE, GIVE, MIN_TOP_Y, is_sunk, stops
from .tables import NONE, Geometry, Triangle, next_leaf

PARALLEL = 1e-12  # The sine of an angle too small to tell from none.
MAX_ADVANCES = 50  # A face takes one and an edge a few. At the worst each halves the distance.


class Cast(NamedTuple):
    shape: Capsule
    direction: Vec3  # Of length 1.
    distance: float
    may_leave: bool  # Pass what it starts in, unless the cast would go deeper.


class RawHit(NamedTuple):
    distance: float
    point: Vec3
    normal: Vec3
    face_normal: Vec3  # Turned to the side that was hit.
    body: int  # NONE for a miss.
    face: int  # Its `Face.number`, or NONE where there is no face, as on a capsule.
    from_behind: bool


MISS = RawHit(0.0, ZERO, ZERO, ZERO, NONE, NONE, False)
NO_IMPACT = ClosestPoints(-1.0, ZERO, ZERO)


@entry
def run_cast(geometry: Geometry, cast: Cast, filter: Filter) -> RawHit:
    return cast_world(geometry, cast, filter, ANY_SIDE)


@inlined
def cast_world(geometry: Geometry, cast: Cast, filter: Filter, core: float) -> RawHit:
    """The first hit on a body that the filter accepts. For `core`, see one_way.py.

    All hits within `DISTANCE_EPSILON` of the nearest are tied. So the answer does not depend on
    the order in which the tree holds the bodies.
    """
    nodes, shape = geometry.nodes, cast.shape
    swept = make_tight_aabb(shape.a, shape.b, sunk_in(shape).radius, cast.direction)
    best, nearest, reach = MISS, math.inf, cast.distance
    root = root_for(geometry, filter)
    leaf = next_leaf(nodes, root, swept, reach)
    while leaf != NONE:
        slot, onward = nodes[leaf].first, nodes[leaf].skip
        if accepts(geometry, filter, slot):
            shortened = Cast(shape, cast.direction, reach, cast.may_leave)
            hit = cast_body(geometry, shortened, slot, core)
            if hit.body != NONE and hit.distance <= nearest + DISTANCE_EPSILON:
                if best.body == NONE or best.distance > hit.distance + DISTANCE_EPSILON:
                    if nearest <= hit.distance + DISTANCE_EPSILON:
                        onward = root  # A hit that lost to `best` is still tied.
                    best = hit
                elif _wins_tie(geometry, hit, best, cast.direction):
                    best = hit
                nearest = min(hit.distance, nearest)
                # With room to spare, so that a tied body still chooses among all its tied faces.
                reach = min(nearest + 4 * DISTANCE_EPSILON, reach)
        leaf = next_leaf(nodes, onward, swept, reach)
    return back_out(best, cast)


@compiled
def cast_body(geometry: Geometry, cast: Cast, slot: int, core: float) -> RawHit:
    """Where the shape has sunk `SLOP` into one body. `back_out` turns that into a touch."""
    branches, body = geometry.branches, geometry.bodies[slot]
    transform, radius = body.transform, max(cast.shape.radius - SLOP, 0.0)
    shape = Capsule(
        point_to_local(transform, cast.shape.a), point_to_local(transform, cast.shape.b), radius
    )
    direction = direction_to_local(transform, cast.direction)
    swept = make_tight_aabb(shape.a, shape.b, radius, direction)
    best, best_index, reach = MISS, NONE, cast.distance
    is_one_way, is_passing = body.one_way and core != ANY_SIDE, False
    if is_one_way:
        core = max(min(core, radius - GIVE), 0.0)  # Rays and small balls pass the tops above them.
        is_passing = is_sunk(geometry, body, shape, core)
    if body.radius > 0:
        capsule = Capsule(-body.half_axis, body.half_axis, body.radius)
        best = _cast_at_hollow(capsule, Cast(shape, direction, reach, cast.may_leave), slot)
        if is_one_way and (best.normal.y < MIN_TOP_Y or is_passing):
            best = MISS
    leaf = first_faces(branches, NONE if body.radius > 0 else body.root, swept, reach)
    while leaf.branch != NONE:
        for index in range(leaf.first, leaf.end):
            face = geometry.faces[index]
            triangle = face.triangle
            closest = _time_of_impact(triangle, Cast(shape, direction, reach, cast.may_leave))
            if closest.distance >= 0 and (
                not is_one_way or stops(face, closest.normal, shape, core, is_passing)
            ):
                behind = dot(closest.normal, triangle.normal) < 0
                face_normal = -triangle.normal if behind else triangle.normal
                distance, point, normal = closest
                hit = RawHit(distance, point, normal, face_normal, slot, face.number, behind)
                if _beats(hit, best, direction, index < best_index):
                    best, best_index = hit, index
                    reach = min(hit.distance + DISTANCE_EPSILON, reach)
        leaf = next_faces(branches, leaf, swept, reach)
    if best.body == NONE:
        return MISS
    return RawHit(
        best.distance,
        point_to_world(transform, best.point),
        direction_to_world(transform, best.normal),
        direction_to_world(transform, best.face_normal),
        best.body,
        best.face,
        best.from_behind,
    )


@compiled
def sunk_in(shape: Capsule) -> Capsule:
    """The shape that touches when this one has sunk in by `SLOP`."""
    return Capsule(shape.a, shape.b, max(shape.radius - SLOP, 0.0))


@compiled
def cast_at_capsule(capsule: Capsule, cast: Cast, slot: int) -> RawHit:
    """Conservative advancement, as in `_time_of_impact`."""
    shape, travelled, closest = cast.shape, 0.0, NO_IMPACT
    for _ in range(MAX_ADVANCES):
        moved = cast.direction * travelled
        closest = closest_to_capsule(capsule, shape.a + moved, shape.b + moved)
        clearance, closing = closest.distance - shape.radius, -dot(cast.direction, closest.normal)
        if clearance <= DISTANCE_EPSILON:
            if cast.may_leave and closing < DISTANCE_EPSILON:
                return MISS
            break
        if closing * (cast.distance - travelled) < clearance:
            return MISS
        travelled += clearance / closing
    return RawHit(travelled, closest.point, closest.normal, closest.normal, slot, NONE, False)


@compiled
def _cast_at_hollow(capsule: Capsule, cast: Cast, slot: int) -> RawHit:
    """A ray that starts inside meets the surface from behind, as it does in any other body."""
    start = cast.shape.a
    if cast.shape.radius > 0 or closest_to_capsule(capsule, start, start).distance > -SLOP:
        return cast_at_capsule(capsule, cast, slot)
    across = length(capsule.b - capsule.a) + 3 * capsule.radius
    beyond = start + cast.direction * across
    way_back = Cast(Capsule(beyond, beyond, 0.0), -cast.direction, across, False)
    hit = cast_at_capsule(capsule, way_back, slot)
    if hit.body == NONE or across - hit.distance > cast.distance:
        return MISS
    return RawHit(across - hit.distance, hit.point, -hit.normal, -hit.normal, slot, NONE, True)


@compiled
def back_out(hit: RawHit, cast: Cast) -> RawHit:
    closing = -dot(hit.normal, cast.direction)
    if cast.shape.radius == 0 or closing <= 0:
        return hit
    distance = max(hit.distance - SLOP / closing, 0.0)
    return RawHit(
        distance, hit.point, hit.normal, hit.face_normal, hit.body, hit.face, hit.from_behind
    )


@compiled
def _beats(hit: RawHit, best: RawHit, direction: Vec3, is_earlier: bool) -> bool:
    """The nearer hit wins. Of faces that share an edge, the one that faces the cast most does.

    After that the one that is earlier in the table does, in whichever order the walk met them.
    """
    if best.body == NONE:
        return True
    if abs(hit.distance - best.distance) > DISTANCE_EPSILON:
        return hit.distance < best.distance
    squarer = dot(best.face_normal - hit.face_normal, direction)
    return squarer > 0 if abs(squarer) > PARALLEL else is_earlier


@compiled
def _wins_tie(geometry: Geometry, hit: RawHit, best: RawHit, direction: Vec3) -> bool:
    """Between two bodies, the face that faces the cast most wins, and then the lower rank."""
    squarer = dot(best.face_normal - hit.face_normal, direction)
    if abs(squarer) > PARALLEL:
        return squarer > 0
    return geometry.bodies[hit.body].rank < geometry.bodies[best.body].rank


@inlined
def _time_of_impact(triangle: Triangle, cast: Cast) -> ClosestPoints:
    """Where the shape meets a triangle, with the distance travelled. NO_IMPACT for a miss.

    This is conservative advancement. The distance between two convex shapes shrinks ever more
    slowly as one moves in a line, so it is safe to advance as if it went on shrinking at its
    present rate, and then to measure again.
    """
    shape, direction = cast.shape, cast.direction

    # First go to the triangle's plane, which most casts never reach.
    a_height = dot(shape.a - triangle.a, triangle.normal)
    b_height = dot(shape.b - triangle.a, triangle.normal)
    side = 1.0 if a_height + b_height >= 0 else -1.0
    clearance = min(a_height * side, b_height * side) - shape.radius
    closing = -dot(direction, triangle.normal) * side
    travelled = 0.0
    if clearance > 0:
        if closing * cast.distance < clearance:
            return NO_IMPACT
        travelled = clearance / closing
    if shape.radius == 0:
        point = shape.a + direction * travelled
        if (
            abs(closing) < PARALLEL
            or stays_clear(triangle, Capsule(point, point, 0.0), ZERO)
            or closest_points(triangle, point, point).distance > DISTANCE_EPSILON
        ):
            return NO_IMPACT
        return ClosestPoints(travelled, point, triangle.normal * (side if closing > 0 else -side))
    if stays_clear(triangle, shape, direction * cast.distance):
        return NO_IMPACT

    closest = NO_IMPACT
    for _ in range(MAX_ADVANCES):
        moved = direction * travelled
        closest = closest_points(triangle, shape.a + moved, shape.b + moved)
        clearance, closing = closest.distance - shape.radius, -dot(direction, closest.normal)
        if clearance <= DISTANCE_EPSILON:
            if cast.may_leave and (closing < DISTANCE_EPSILON or closest.distance < CROSSING):
                return NO_IMPACT
            break
        if closing * (cast.distance - travelled) < clearance:
            return NO_IMPACT
        travelled += clearance / closing
    return ClosestPoints(travelled, closest.point, closest.normal)
