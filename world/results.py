"""What queries return."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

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


@dataclass(frozen=True, slots=True, eq=False)
class Hits:
    """What many rays hit. Each array has an entry for each ray, in the shape that they came in."""

    hit: np.ndarray
    """Whether the ray hit anything."""
    distance: np.ndarray
    """How far it went before it did. It is infinite for a miss."""
    point: np.ndarray
    """Where it hit, with a last axis of 3. It is NaN for a miss."""
    normal: np.ndarray
    """The normal there, on the side that was hit, with a last axis of 3. It is NaN for a miss."""
    body: np.ndarray
    """The `Body` that it hit. It is None for a miss."""
    face: np.ndarray
    """The face that it hit, as in `Hit`. It is -1 for a miss or a capsule."""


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


def _open_twin(frozen: type) -> Any:
    """A subclass that is not frozen. Fill one in, and assign its `__class__`.

    A frozen class is built through `object.__setattr__`, which takes longer than casting a ray.
    """
    plain = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    return type(frozen.__name__, (frozen,), plain | {"__slots__": ()})


OpenHit, OpenContact = _open_twin(Hit), _open_twin(Contact)
