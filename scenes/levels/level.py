"""A level as it was read: in metres and Ursina's axes, and not yet in any world."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...world import Vec3


@dataclass(frozen=True, slots=True)
class Spawn:
    position: Vec3  # The feet.
    yaw: float  # Degrees from +Z toward +X, as Ursina's `rotation_y`.


@dataclass(frozen=True, slots=True, kw_only=True)
class Dropped:
    """What the file holds and the level does not."""

    zero_area: int = 0
    doubled: int = 0
    lines: int = 0
    points: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Level:
    path: Path
    vertices: np.ndarray  # (count, 3) float64. Each is used by a face.
    faces: np.ndarray  # (count, 3) int32. The file's front side is toward (b - a) x (c - a).
    colors: np.ndarray | None  # (face, corner, 3) uint8 sRGB, or None if the file has none.
    bounds: tuple[Vec3, Vec3]  # The low and the high corner.
    spawn: Spawn | None  # From a glTF node named "spawn".
    warnings: tuple[str, ...]
    dropped: Dropped
    other_files: tuple[Path, ...]  # Materials and buffers, also ones that were missing.
