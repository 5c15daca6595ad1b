"""The tables that describe solids. To add a shape, write its table and list it in `SolidTables`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import get_annotations
from typing import Annotated, Any

import numpy as np
from pydantic import PlainValidator, StrictBool

from ...world import Body, Vec3, World
from ...world.inputs import checks
from ...world.math.vec3 import UP, ZERO
from ...world.shapes import CAPSULE_SEGMENTS, MAX_SEGMENTS, MAX_STEPS
from .. import limits
from ..levels.grouping import GivenParts, checked_parts
from ..levels.level import Level, LevelMesh
from .colors import Color, read_color
from .motion import Motion
from .options import OptionKeys
from .schema import (
    Invalid,
    Length,
    Number,
    Schema,
    Size,
    T,
    Text,
    Vector,
    checked,
    choice,
    entries,
    number,
    validate,
    whole,
)

_Velocity = Annotated[Vec3, checked(checks.vector, limits.SPEED)]
_Segments = Annotated[int, whole(4, MAX_SEGMENTS)]
_Face = Annotated[list[float], checked(checks.numbers_of, 3)]
_Row = Annotated[tuple[Number, ...], entries(least=2)]
_Area = Annotated[Any, checked(checks.numbers_of, 2, limits.COORDINATE, limits.MIN_SIZE)]
_NameOrMotion = Annotated[
    str | Motion,
    PlainValidator(lambda value: value if isinstance(value, str) else validate(Motion, value)),
]


@dataclass(frozen=True)
class Shape:
    """It holds nothing large, so that the loader can refuse a scene before it is built."""

    triangles: int  # at most
    reach: float  # metres from its position, at most
    add: Callable[..., Body]  # One of `World.add_*`, with the shape's own arguments filled in.
    position_keyword: str = "position"  # What that method calls it.
    mesh: LevelMesh | None = None  # its own triangles, if it is a [[level]] or a part of one
    level: Level | None = None  # all that a [[level]] read from its file, if it is the main body
    is_ball: bool = False


class Copies(Schema):
    count: Annotated[int, whole(1, limits.SOLIDS)]
    offset: Vector = ZERO
    turn: Number = 0.0
    pivot: Vector | None = None  # None is the solid's position.


class SolidTable(OptionKeys):
    """The keys that every solid takes, besides the body options."""

    position: Vector = ZERO
    rotation: Vector = ZERO
    name: Text = ""
    color: Annotated[Color, PlainValidator(read_color)] | None = None
    layer: Annotated[int, whole(0, 31)] = 0
    motion: _NameOrMotion | None = None
    conveyor: _Velocity | None = None
    launch: _Velocity | None = None
    checkpoint: StrictBool = False
    drawn: StrictBool | None = None  # By default, of triggers only water and checkpoints are.
    tint: StrictBool = True
    copies: Copies = Copies(count=1)

    def shape(self) -> Shape:
        """Raises Invalid if the keys do not fit together."""
        raise NotImplementedError

    def _with_own_keys(self, add: Callable[..., Body]) -> Callable[..., Body]:
        """For a method of `World` whose keywords are this table's own keys."""
        return partial(add, **{key: getattr(self, key) for key in get_annotations(type(self))})


class BoxTable(SolidTable):
    size: Size

    def shape(self) -> Shape:
        add = partial(World.add_box, size=self.size)
        return Shape(12, math.hypot(*self.size) / 2, add, "center")


class RampTable(SolidTable):
    width: Length
    rise: Length
    run: Length | None = None
    angle: Annotated[float, number(0.1, 89.9)] | None = None

    def shape(self) -> Shape:
        if (self.run is None) == (self.angle is None):
            raise Invalid("a ramp needs either 'run' or 'angle', but not both")
        run = self.run or self.rise / math.tan(math.radians(self.angle or 0))
        size = (self.width, self.rise, run)
        return Shape(8, math.hypot(*size), partial(World.add_ramp, size=size))


class StairsTable(SolidTable):
    steps: Annotated[int, whole(1, MAX_STEPS)]
    rise: Length
    run: Length
    width: Length
    tread_thickness: Length | None = None

    def shape(self) -> Shape:
        reach = math.hypot(self.width, self.steps * self.rise, self.steps * self.run)
        return Shape(12 * self.steps, reach, self._with_own_keys(World.add_stairs))


class CylinderTable(SolidTable):
    radius: Length
    height: Length
    segments: _Segments = 32

    def shape(self) -> Shape:
        reach = math.hypot(self.radius, self.height / 2)
        return Shape(4 * self.segments, reach, self._with_own_keys(World.add_cylinder), "center")


class SphereTable(SolidTable):
    radius: Length
    segments: _Segments = 32

    def shape(self) -> Shape:
        add = self._with_own_keys(World.add_sphere)
        return Shape(self.segments**2, self.radius, add, "center", is_ball=True)


class CapsuleTable(SolidTable):
    radius: Length
    height: Length

    def shape(self) -> Shape:
        if self.height < 2 * self.radius:
            raise Invalid(
                "it includes the round ends, so it must be twice 'radius' or more", "height"
            )
        half = UP * (self.height / 2 - self.radius)

        def add(world: World, position: Vec3, **options: Any) -> Body:
            return world.add_capsule(position - half, position + half, self.radius, **options)

        return Shape(CAPSULE_SEGMENTS * (CAPSULE_SEGMENTS // 2 + 1) * 2, self.height / 2, add)


class HullTable(SolidTable):
    points: Annotated[tuple[Vector, ...], entries(least=4)]

    def shape(self) -> Shape:
        reach = max(math.hypot(*point) for point in self.points)
        return Shape(2 * len(self.points) - 4, reach, self._with_own_keys(World.add_hull))


class MeshTable(SolidTable):
    vertices: Annotated[tuple[Vector, ...], entries(least=3)]
    faces: Annotated[tuple[_Face, ...], entries(least=1)]

    def shape(self) -> Shape:
        count = len(self.vertices)
        for bad in np.flatnonzero(~np.isin(self.faces, range(count)).all(axis=1)).tolist():
            raise Invalid(f"it must be 3 vertex numbers from 0 to {count - 1}", "faces", bad)
        add = partial(World.add_mesh, vertices=self.vertices, faces=np.array(self.faces, np.int64))
        return Shape(len(self.faces), max(math.hypot(*vertex) for vertex in self.vertices), add)


class HeightFieldTable(SolidTable):
    heights: Annotated[tuple[_Row, ...], entries(least=2)]
    spacing: Length = 1.0

    def shape(self) -> Shape:
        deep, wide, spacing = len(self.heights) - 1, len(self.heights[0]) - 1, self.spacing
        for index, row in enumerate(self.heights):
            if len(row) != wide + 1:
                raise Invalid(f"it must be {wide + 1} numbers, as the first is", "heights", index)
        reach = math.hypot(wide * spacing / 2, np.abs(self.heights).max(), deep * spacing / 2)
        return Shape(2 * wide * deep, reach, self._with_own_keys(World.add_height_field))


class HillsTable(SolidTable):
    size: _Area
    height: Length
    wavelength: Length
    spacing: Length = 0.5

    def shape(self) -> Shape:
        (width, depth), spacing = self.size, self.spacing
        wide, deep = (max(round(side / spacing), 2) for side in self.size)

        def add(world: World, **options: Any) -> Body:
            across, along = np.meshgrid(np.linspace(-1, 1, wide + 1), np.linspace(-1, 1, deep + 1))
            x, z = (math.pi * side / self.wavelength for side in (across * width, along * depth))
            waves = 0.65 + 0.35 * np.cos(x) * np.cos(z)
            down_to_the_rim = np.cos(across * math.pi / 2) * np.cos(along * math.pi / 2)
            heights = self.height * waves * down_to_the_rim
            return world.add_height_field(heights, spacing=spacing, **options)

        reach = math.hypot(wide * spacing / 2, self.height, deep * spacing / 2)
        return Shape(2 * wide * deep, reach, add)


class LevelTable(SolidTable):
    """Its shape comes from another file, by `level_shape`."""

    file: Text
    scale: Annotated[float, number(1e-9)] = 1.0
    up: Annotated[str, choice(("y", "z"))] = "y"
    parts: Annotated[GivenParts, PlainValidator(checked_parts)] | None = None


def level_shape(mesh: LevelMesh) -> Shape:
    reach = float(np.linalg.norm(np.abs(mesh.bounds).max(axis=0)))
    level = mesh if isinstance(mesh, Level) else None
    return Shape(len(mesh.faces), reach, mesh.add_to, mesh=mesh, level=level)


_Tables = Annotated[tuple[T, ...], entries(limits.SOLIDS)]


class SolidTables(Schema):
    """Bodies are added in this order, and recordings depend on it: a new shape goes last."""

    box: _Tables[BoxTable] = ()
    ramp: _Tables[RampTable] = ()
    stairs: _Tables[StairsTable] = ()
    cylinder: _Tables[CylinderTable] = ()
    sphere: _Tables[SphereTable] = ()
    hull: _Tables[HullTable] = ()
    mesh: _Tables[MeshTable] = ()
    height_field: _Tables[HeightFieldTable] = ()
    hills: _Tables[HillsTable] = ()
    level: _Tables[LevelTable] = ()
    capsule: _Tables[CapsuleTable] = ()
