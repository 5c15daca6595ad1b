"""A level as it was read: in metres and Ursina's axes, and not yet in any world."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...world import Body, Vec3, World
from ...world.math.pose import Pose, compose
from ...world.math.vec3 import ZERO
from ..survey.spawn import Spawn


@dataclass(frozen=True, slots=True, kw_only=True)
class Dropped:
    """What the file holds and the level does not."""

    zero_area: int = 0
    doubled: int = 0
    lines: int = 0
    points: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class LevelMesh:
    vertices: np.ndarray  # (count, 3) float64. Each is used by a face.
    faces: np.ndarray  # (count, 3) int32. The file's front side is toward (b - a) x (c - a).
    colors: np.ndarray | None  # (face, corner, 3) uint8 sRGB, or None if the file has none.
    convex: bool = False  # It is a hull, and so has an inside.

    @cached_property
    def bounds(self) -> tuple[Vec3, Vec3]:
        """The low and the high corner."""
        if not len(self.vertices):
            return ZERO, ZERO
        low, high = self.vertices.min(axis=0), self.vertices.max(axis=0)
        return Vec3(*low.tolist()), Vec3(*high.tolist())

    def add_to(self, world: World, **options: Any) -> Body:
        if self.convex:
            return world.add_hull(self.vertices, **options)
        return world.add_mesh(self.vertices, self.faces, **options)


@dataclass(frozen=True, kw_only=True, eq=False)
class LevelPart:
    """A part of a level that is a body of its own."""

    name: str  # Unique in its level.
    mesh: LevelMesh  # In its own frame.
    pose: Pose  # In the level's frame.
    options: dict[str, Any]  # Those of `PART_OPTIONS` that it was given, but for `name`.
    other_names: tuple[str, ...] = ()  # Such as "Wall" for "Wall-colonly".

    def pose_in(self, level: Pose) -> Pose:
        """Where it is in the world, when its level has that pose."""
        return Pose(level.to_world(self.pose.position), compose(level.rotation, self.pose.rotation))


@dataclass(frozen=True, kw_only=True, eq=False)
class Level(LevelMesh):
    """Its own mesh is all that belongs to no part, which may be nothing."""

    parts: tuple[LevelPart, ...] = ()
    decoration: LevelMesh | None = None  # What is drawn, and not collided with.
    undrawn: tuple[str, ...] = ()  # The names of the nodes that are not meant to be seen.
    spawn: Spawn | None = None  # From a glTF node named "spawn".
    warnings: tuple[str, ...] = ()
    dropped: Dropped = field(default_factory=Dropped)

    @property
    def triangle_count(self) -> int:
        meshes = (self, self.decoration, *(part.mesh for part in self.parts))
        return sum(len(mesh.faces) for mesh in meshes if mesh is not None)
