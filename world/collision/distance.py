"""How far a segment is from a triangle or a capsule. Every cast and overlap is built on this."""

from typing import NamedTuple

from ..jit.compiling import compiled, inlined
from ..math.vec3 import RIGHT, UP, ZERO, Vec3, cross, dot, length, normalize
from .tables import Triangle

CLEARLY = 1e-5  # Metres. It is far more than any rounding.
CROSSING = 1e-12  # Metres. Nearer than this, the way from the triangle to the segment is noise.


class Capsule(NamedTuple):
    """All points within `radius` of a segment: a sphere if it is a point, a ray with radius 0."""

    a: Vec3
    b: Vec3
    radius: float


class ClosestPoints(NamedTuple):
    distance: float
    point: Vec3  # On the triangle.
    normal: Vec3  # From there toward the segment.


@inlined
def closest_points(triangle: Triangle, start: Vec3, end: Vec3) -> ClosestPoints:
    # Measured from a corner, the numbers are small however far away the origin is.
    origin, normal = triangle.a, triangle.normal
    b, c = triangle.b - origin, triangle.c - origin
    start, end = start - origin, end - origin
    axis = end - start
    start_height, end_height = dot(start, normal), dot(end, normal)
    facing = normal if start_height + end_height >= 0 else -normal

    # If the segment's nearest point to the plane is over the face, that settles it.
    if start_height * end_height < 0:
        nearest, height = start + axis * (start_height / (start_height - end_height)), 0.0
    elif abs(start_height) <= abs(end_height):
        nearest, height = start, start_height
    else:
        nearest, height = end, end_height
    past_first = dot(cross(b, nearest), normal) < 0
    past_second = dot(cross(c - b, nearest - b), normal) < 0
    past_third = dot(cross(nearest, c), normal) < 0
    if not (past_first or past_second or past_third):
        return ClosestPoints(abs(height), origin + (nearest - normal * height), facing)

    # Or else an edge that it is past is nearest to it, and it is past two at most.
    corner, edge = (ZERO, b) if past_first else (b, c - b) if past_second else (ZERO, c)
    point, away = _closest_to_edge(corner, edge, nearest, ZERO)
    if past_first + past_second + past_third > 1:
        corner, edge = (ZERO, c) if past_third else (b, c - b)
        point, away = _nearer(point, away, *_closest_to_edge(corner, edge, nearest, ZERO))

    # That stands if the rest of the segment leads away, as it does from the ground under a capsule.
    rest = start + end - nearest * 2
    if dot(axis, axis) > 0 and (height == 0 or dot(away, rest) < CLEARLY):
        point, away = _closest_to_edge(ZERO, b, start, axis)
        for corner, edge in ((b, c - b), (ZERO, c)):
            point, away = _nearer(point, away, *_closest_to_edge(corner, edge, start, axis))
    distance = length(away)
    return ClosestPoints(
        distance, origin + point, away / distance if distance > CROSSING else facing
    )


@inlined
def stays_clear(triangle: Triangle, shape: Capsule, motion: Vec3) -> bool:
    """Is the shape clearly apart from the triangle all the way? False means that it may not be.

    That is much cheaper to tell than how far apart they are. The height over the triangle's plane
    and the way out past one edge are square to each other, and the true distance spans them both.
    """
    a, b, c, normal = triangle
    height = max(_least(normal, a, shape, motion), _least(-normal, a, shape, motion), 0.0)
    left = (shape.radius + CLEARLY) * (shape.radius + CLEARLY) - height * height
    return (
        left < 0
        or _stays_past(a, b - a, normal, shape, motion, left)
        or _stays_past(b, c - b, normal, shape, motion, left)
        or _stays_past(c, a - c, normal, shape, motion, left)
    )


@inlined
def _stays_past(
    corner: Vec3, edge: Vec3, normal: Vec3, shape: Capsule, motion: Vec3, squared_gap: float
) -> bool:
    past = _least(cross(edge, normal), corner, shape, motion)  # Times the edge's length.
    return past > 0 and past * past > squared_gap * dot(edge, edge)


@inlined
def _least(direction: Vec3, origin: Vec3, shape: Capsule, motion: Vec3) -> float:
    """The least that any point of the moving axis lies along a direction."""
    at_rest = min(dot(shape.a - origin, direction), dot(shape.b - origin, direction))
    return at_rest + min(dot(motion, direction), 0.0)


@compiled
def closest_to_capsule(capsule: Capsule, start: Vec3, end: Vec3) -> ClosestPoints:
    """The distance is negative if the segment is inside."""
    axis = capsule.b - capsule.a
    point, away = _closest_to_edge(ZERO, axis, start - capsule.a, end - start)
    distance = length(away)
    if distance > CROSSING:
        normal = away / distance
    else:  # The axes meet, and any way that is square to both leads out.
        normal = normalize(cross(axis, end - start))
        normal = normal if length(normal) > 0 else normalize(cross(axis, RIGHT))
        normal = normal if length(normal) > 0 else UP
    surface = capsule.a + point + normal * capsule.radius
    return ClosestPoints(distance - capsule.radius, surface, normal)


@inlined
def _closest_to_edge(corner: Vec3, edge: Vec3, start: Vec3, axis: Vec3) -> tuple[Vec3, Vec3]:
    """The edge's nearest point to the segment, and the way from there to the segment."""
    offset = start - corner
    if dot(axis, axis) > 0:
        across = cross(edge, axis)
        skew = dot(across, across)
        on_edge = _fraction(dot(cross(offset, axis), across), skew)
        offset += axis * _fraction(dot(edge * on_edge - offset, axis), dot(axis, axis))
    along = edge * _fraction(dot(offset, edge), dot(edge, edge))
    return corner + along, offset - along


@inlined
def _nearer(point: Vec3, away: Vec3, other_point: Vec3, other_away: Vec3) -> tuple[Vec3, Vec3]:
    is_nearer = dot(other_away, other_away) < dot(away, away)
    return (other_point, other_away) if is_nearer else (point, away)


@compiled
def _fraction(part: float, whole: float) -> float:
    """`part / whole`, held between 0 and 1. It is 0 for parallel lines, where both are 0."""
    return 0.0 if part <= 0 else 1.0 if part >= whole else part / whole
