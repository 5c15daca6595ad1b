"""What queries return."""

from dataclasses import dataclass, field

from .body import Body
from .math.vec3 import Vec3


@dataclass(frozen=True, slots=True)
class Hit:
    """The first thing in a cast's way."""

    distance: float
    """How far the shape travelled before it touched. It is 0 if it started in a surface."""
    point: Vec3
    """The point of contact on the body."""
    normal: Vec3
    """The direction from that point toward the shape that was cast."""
    surface_normal: Vec3
    """The face's own normal. On an edge, it is that of the face most square to the cast."""
    body: Body
    """The body that was hit."""
    face: int | None = field(default=None, compare=False)
    """The index of the triangle that was hit, in the `faces` that `add_mesh` was given. For other
    shapes it is an index into `Body.triangles`, and for a capsule it is None.
    """


@dataclass(frozen=True, slots=True)
class Contact:
    """A place where a shape touches or overlaps a body."""

    point: Vec3
    """The point of contact on the body."""
    normal: Vec3
    """The direction in which the shape gets out."""
    depth: float
    """How far the shape must move along `normal` to be clear."""
    body: Body
    """The body that is touched."""
