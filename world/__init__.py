"""Geometry to collide with, and ray, sphere and capsule queries on it."""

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
