"""A scene as its file describes it. Nothing here changes while it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator, StrictBool

from ...controller import Mode, Settings
from ...world import Body, Vec3, World
from ...world.math.pose import Pose
from ...world.math.vec3 import ZERO
from .. import limits
from ..errors import SceneError
from .conditions import Clause, parse_condition
from .crowd import CrowdTable
from .motion import Motion
from .schema import (
    Invalid,
    Length,
    Number,
    Schema,
    Seconds,
    Size,
    Text,
    Vector,
    choice,
    entries,
    number,
)
from .shapes import Shape
from .source import Address, Source


@dataclass(frozen=True, kw_only=True)
class Solid:
    """One shape of a scene. In a `RunningScene`, it is the `user_data` of the shape's body."""

    name: str
    """The name that the scene file gives it, or an empty string."""
    color: tuple[float, float, float] | None
    """Red, green and blue in sRGB, from 0 to 1. None means that a mesh shows its own colours."""
    layer: int
    """The layer of its body, from 0 to 31."""
    conveyor: Vec3 | None
    """The velocity of its surface in its own frame, if it is a conveyor belt."""
    launch: Vec3 | None
    """The velocity that it gives a character, in its own frame, if it is a jump pad."""
    address: Address
    """Internal: where its file has it, for errors."""
    shape: Shape
    """Internal: how it is added to a world."""
    rest: Pose
    """Internal: its pose before its motion is applied."""
    motion: Motion | None
    """Internal: how it moves."""
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """Internal: the body options that it was given. Its body has each as an attribute."""
    checkpoint: bool = False
    """Internal: whether the character respawns here, once it has been here."""
    drawn: bool = True
    """Internal: whether it is seen outside the debug view."""
    tint: bool = True
    """Internal: whether its slopes are tinted green and red."""

    def pose_at(self, time: float) -> Pose:
        """Internal: where its motion has it at a time of the scene."""
        return self.rest if self.motion is None else self.motion.pose_at(self.rest, time)

    def add_to(self, world: World, source: Source) -> Body:
        """Internal: add it as it is when the scene starts."""
        pose, options = self.pose_at(0.0), {**self.options, "layer": self.layer}
        if self.motion is not None:
            options["moving"] = True
        place = {self.shape.position_keyword: pose.position, "rotation": pose.rotation}
        try:
            return self.shape.add(world, **place, **options)
        except ValueError as error:
            is_part = self.shape.mesh is not None and self.shape.level is None
            part = f", the part {self.name!r}" if is_part else ""
            raise SceneError(f"{source.describe(self.address)}{part}: {error}") from None


class SignCase(Schema):
    """Words that a sign shows in place of its own while the settings meet a condition."""

    when: Annotated[tuple[Clause, ...], PlainValidator(parse_condition)]
    text: Text


class Sign(Schema):
    """A board with words on it. It collides with nothing."""

    position: Vector
    title: Text = ""
    text: Text = ""
    yaw: Number = 0.0  # The heading of someone who faces it.
    rotation: Vector = ZERO  # Turns it further, to stand on a wall or a planet.
    scale: Annotated[float, number(0.01, 100)] = 1.0
    cases: Annotated[tuple[SignCase, ...], entries(10)] = ()

    def __post_init__(self) -> None:
        if not self.title and not self.text:
            raise Invalid("a sign needs a 'title' or a 'text'")

    def text_for(self, settings: Settings) -> str:
        met = (case for case in self.cases if all(each.holds(settings) for each in case.when))
        return next(met, self).text


class Zone(Schema):
    """An upright box that collides with nothing."""

    position: Vector
    size: Size

    def contains(self, point: Vec3) -> bool:
        offset = point - self.position
        return all(abs(part) <= side / 2 for part, side in zip(offset, self.size, strict=True))


class Course(Schema):
    """The two ends of a timed run."""

    start: Zone
    finish: Zone
    lost_below: Number = -limits.COORDINATE


class Overview(Schema):
    """A camera that shows the whole scene."""

    position: Vector
    look_at: Vector

    def __post_init__(self) -> None:
        if self.position == self.look_at:
            raise Invalid("it must differ from 'position'", "look_at")


class Wait(Schema):
    """A pause in a route, until a moving solid is at a place and is going to stay there."""

    solid: Text  # Its name.
    at: Vector
    stays: Seconds = 1.0


class Leg(Schema):
    """One straight stretch of the route that `surefoot tour` walks."""

    to: Vector
    mode: Annotated[str, choice([str(mode) for mode in Mode])] = Mode.GROUNDED  # At its end.
    within: Length | None = None
    wait: Wait | None = None
    jump: StrictBool = False
    sprint: StrictBool = False
    crouch: StrictBool = False


@dataclass(frozen=True, kw_only=True)
class Scene:
    """What `load_scene` returns. It is frozen, and may gain fields. `RunningScene` plays it."""

    name: str
    """The name of its file, without the extension."""
    description: str
    """The text that the playground shows on entering the scene."""
    spawn: Vec3
    """Where the character's feet start."""
    spawn_yaw: float
    """The heading at the start, in degrees, as Ursina's `rotation_y`."""
    respawn_below: float | None
    """Feet below this height have fallen. None means 15 m under the lowest solid."""
    overview: Overview | None
    """Internal: the camera for `surefoot shot`, if the file gives one."""
    solids: tuple[Solid, ...]
    """Every solid, including each copy."""
    signs: tuple[Sign, ...]
    """Internal: the signs, in the order of the file."""
    groups: tuple[CrowdTable, ...] = ()
    """Internal: the [[crowd]] tables, in the order of the file."""
    course: Course | None
    """Internal: the timed run, if there is one."""
    route: tuple[Leg, ...]
    """Internal: the legs that `surefoot tour` walks, if there are any."""
    warnings: tuple[str, ...]
    """Messages about flaws that did not stop the load."""
    files: tuple[Path, ...]
    """The scene file, its meshes and their side files. A change to any calls for a reload."""
    source: Source
    """Internal: the text that it was read from."""
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The settings that it suggests, by name. `RunningScene` uses them if it is given none."""
