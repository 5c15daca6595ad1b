"""Which contacts with a one-way body stop a character. All of it is in the body's own frame.

Only a top counts, and only where the capsule comes down on it. That follows from where the capsule
is now, so nothing has to remember which side it came from.

Casts and overlaps take a `core` for this. It is a little less than the character's radius, and a
shape whose axis is nearer to a top than that is on its way through it. With a `core` of ANY_SIDE,
a one-way body is like any other.
"""

from ..jit.compiling import compiled
from ..math.aabb import make_swept_aabb
from ..math.vec3 import ZERO, Vec3, dot
from .distance import CROSSING, Capsule, closest_points, closest_to_capsule
from .face_walk import first_faces, next_faces
from .tables import NONE, BodyRow, Face, Geometry

ANY_SIDE = 0.0
MIN_TOP_Y = 0.499  # The upward part of a top's normal. A face steeper than 60° is a side.
# The cosine of the angle at which a top's edge still holds: a little over half a radius past it.
EDGE_HOLD = 0.85
GIVE = 2e-4  # Metres by which a shape may be inside a top, and still be on it.


@compiled
def stops(face: Face, normal: Vec3, shape: Capsule, core: float, is_passing: bool) -> bool:
    """Does a contact with this normal count?

    A shape that `is_passing` through is stopped only by tops that it is wholly above. It would land
    on the seams between the faces round it otherwise.
    """
    return _comes_down_on(face, normal) and (not is_passing or _is_above(face, shape, core))


@compiled
def is_sunk(geometry: Geometry, body: BodyRow, shape: Capsule, core: float) -> bool:
    """Is the low end of the shape in a top?"""
    if body.radius > 0:
        capsule = Capsule(-body.half_axis, body.half_axis, body.radius)
        return closest_to_capsule(capsule, shape.a, shape.b).distance < core
    branches, swept = geometry.branches, make_swept_aabb(shape.a, shape.b, core, ZERO)
    leaf = first_faces(branches, body.root, swept, 0.0)
    while leaf.branch != NONE:
        for index in range(leaf.first, leaf.end):
            face = geometry.faces[index]
            if face.is_top and not _is_above(face, shape, core):
                closest = closest_points(face.triangle, shape.a, shape.b)
                if CROSSING < closest.distance < core and _comes_down_on(face, closest.normal):
                    return True
        leaf = next_faces(branches, leaf, swept, 0.0)
    return False


@compiled
def _comes_down_on(face: Face, normal: Vec3) -> bool:
    return face.is_top and max(dot(normal, _upper_normal(face)), normal.y) >= EDGE_HOLD


@compiled
def _is_above(face: Face, shape: Capsule, core: float) -> bool:
    corner, normal = face.triangle.a, _upper_normal(face)
    return min(dot(shape.a - corner, normal), dot(shape.b - corner, normal)) >= core


@compiled
def _upper_normal(face: Face) -> Vec3:
    return face.triangle.normal if face.triangle.normal.y > 0 else -face.triangle.normal
