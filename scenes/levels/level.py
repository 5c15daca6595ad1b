"""A level as it was read: in metres and Ursina's axes, and not yet in any world."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...world import Vec3
from ..survey.spawn import Spawn


@dataclass(frozen=True, slots=True, kw_only=True)
class Dropped:
    """What the file holds and the level does not."""

    zero_area: int = 0
    doubled: int = 0
    lines: int = 0
    points: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Level:
    vertices: np.ndarray  # (count, 3) float64. Each is used by a face.
    faces: np.ndarray  # (count, 3) int32. The file's front side is toward (b - a) x (c - a).
    colors: np.ndarray | None  # (face, corner, 3) uint8 sRGB, or None if the file has none.
    spawn: Spawn | None = None  # From a glTF node named "spawn".
    warnings: tuple[str, ...] = ()
    dropped: Dropped = field(default_factory=Dropped)

    @cached_property
    def bounds(self) -> tuple[Vec3, Vec3]:
        """The low and the high corner."""
        low, high = self.vertices.min(axis=0), self.vertices.max(axis=0)
        return Vec3(*low.tolist()), Vec3(*high.tolist())
