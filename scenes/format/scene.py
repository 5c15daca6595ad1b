"""A scene as its file describes it. Nothing here changes while it runs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...world import Body, Vec3, World
from ...world.math.pose import Pose
from ..errors import SceneError
from .colors import Color
from .motion import Motion
from .shapes import Shape
from .source import Address, Source


@dataclass(frozen=True, kw_only=True)
class Solid:
    name: str
    address: Address  # where its file has it, for errors
    shape: Shape
    rest: Pose
    color: Color | None  # None shows a level's own colours
    layer: int
    motion: Motion | None
    conveyor: Vec3 | None
    launch: Vec3 | None

    def pose_at(self, time: float) -> Pose:
        return self.rest if self.motion is None else self.motion.pose_at(self.rest, time)

    def add_to(self, world: World, source: Source) -> Body:
        """Add it as it is when the scene starts."""
        pose, moving = self.pose_at(0.0), self.motion is not None
        options: dict[str, Any] = {"rotation": pose.rotation, "layer": self.layer, "moving": moving}
        try:
            return self.shape.add(world, pose.position, options)
        except ValueError as error:
            raise SceneError(f"{source.describe(self.address)}: {error}") from None


@dataclass(frozen=True, kw_only=True)
class Sign:
    title: str
    text: str
    position: Vec3
    yaw: float  # the heading of someone who reads it square on
    scale: float


@dataclass(frozen=True, kw_only=True)
class Zone:
    """An upright box that collides with nothing."""

    center: Vec3
    size: Vec3

    def contains(self, point: Vec3) -> bool:
        offset = point - self.center
        return all(abs(part) <= side / 2 for part, side in zip(offset, self.size, strict=True))


@dataclass(frozen=True, kw_only=True)
class Course:
    """The ends of a timed run."""

    start: Zone
    finish: Zone
    lost_below: float


@dataclass(frozen=True, kw_only=True)
class Overview:
    """A camera that shows the whole scene."""

    position: Vec3
    look_at: Vec3


@dataclass(frozen=True, kw_only=True)
class Wait:
    """Lasts until a moving solid is at a place, and is going to stay for a while."""

    solid: Solid
    at: Vec3
    stays: float  # seconds


@dataclass(frozen=True, kw_only=True)
class Leg:
    """One stretch of a route."""

    to: Vec3
    wait: Wait | None
    jump: bool
    sprint: bool
    crouch: bool


@dataclass(frozen=True, kw_only=True)
class Scene:
    name: str
    source: Source
    description: str
    spawn: Vec3
    spawn_yaw: float
    respawn_below: float | None  # None is some way under the lowest solid
    overview: Overview | None
    solids: tuple[Solid, ...]
    signs: tuple[Sign, ...]
    course: Course | None
    route: tuple[Leg, ...]
    warnings: tuple[str, ...]
    files: tuple[Path, ...]  # its own, its meshes and theirs: a change to any calls for a reload
