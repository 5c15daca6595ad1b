"""What queries return."""

from dataclasses import dataclass

from .body import Body
from .math.vec3 import Vec3


@dataclass(frozen=True, slots=True)
class Hit:
    """The first thing in a cast's way."""

    distance: float  # Travelled before the touch. 0 if the cast starts in something.
    point: Vec3  # On the body.
    normal: Vec3  # From the point toward the shape that was cast.
    surface_normal: Vec3  # The face's own. It differs from `normal` on an edge or a corner.
    body: Body


@dataclass(frozen=True, slots=True)
class Contact:
    """A place where a shape touches or overlaps a body."""

    point: Vec3  # On the body.
    normal: Vec3  # The way out.
    depth: float  # How far to go that way to be clear.
    body: Body
