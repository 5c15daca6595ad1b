"""Geometry to collide with, and ray, sphere and capsule queries on it."""

from . import scripted  # noqa: F401  It declares entries, which `warm_up` has to know of.
from .body import Body
from .math.transform import Quaternion
from .math.vec3 import Vec3
from .results import Contact, Hit, Hits
from .rotation import rotation_from_degrees
from .snapshots.values import WorldSnapshot
from .world import World

__all__ = [
    "Body",
    "Contact",
    "Hit",
    "Hits",
    "Quaternion",
    "Vec3",
    "World",
    "WorldSnapshot",
    "rotation_from_degrees",
]
