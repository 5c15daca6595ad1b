"""The shapes of a scene file. To add one, write its reader and list it in SHAPES.

A reader allocates nothing large: it says how many triangles it would make and how far they would
reach, so that the loader can refuse a scene before it is built.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...world import Body, Vec3, World
from ...world.shapes import MAX_SEGMENTS, MAX_STEPS
from .. import limits
from ..levels.level import Level
from .toml_table import Table


@dataclass(frozen=True)
class Shape:
    triangles: int  # at most
    reach: float  # metres from its position, at most
    # Called with a world, a position and the options that every `World.add_*` takes.
    add: Callable[[World, Vec3, dict[str, Any]], Body]
    level: Level | None = None  # what a [[level]] read from its file


def _box(table: Table) -> Shape:
    size = table.size("size")
    return Shape(
        12, math.hypot(*size) / 2, lambda world, at, options: world.add_box(at, size, **options)
    )


def _ramp(table: Table) -> Shape:
    width, rise = table.length("width"), table.length("rise")
    if ("run" in table) == ("angle" in table):
        table.fail("give either 'run' or 'angle'")
    if "run" in table:
        run = table.length("run")
    else:
        run = rise / math.tan(math.radians(table.number("angle", low=0.1, high=89.9)))
    size = (width, rise, run)
    return Shape(
        8, math.hypot(*size), lambda world, at, options: world.add_ramp(at, size, **options)
    )


def _stairs(table: Table) -> Shape:
    steps = table.whole("steps", low=1, high=MAX_STEPS)
    rise, run, width = table.length("rise"), table.length("run"), table.length("width")
    thickness = table.length("tread_thickness") if "tread_thickness" in table else None

    def add(world: World, at: Vec3, options: dict[str, Any]) -> Body:
        return world.add_stairs(
            at, steps=steps, rise=rise, run=run, width=width, tread_thickness=thickness, **options
        )

    return Shape(12 * steps, math.hypot(width, steps * rise, steps * run), add)


def _segments(table: Table) -> int:
    return table.whole("segments", 32, low=4, high=MAX_SEGMENTS)


def _cylinder(table: Table) -> Shape:
    radius, height, segments = table.length("radius"), table.length("height"), _segments(table)

    def add(world: World, at: Vec3, options: dict[str, Any]) -> Body:
        return world.add_cylinder(at, radius, height, segments=segments, **options)

    return Shape(4 * segments, math.hypot(radius, height / 2), add)


def _sphere(table: Table) -> Shape:
    radius, segments = table.length("radius"), _segments(table)

    def add(world: World, at: Vec3, options: dict[str, Any]) -> Body:
        return world.add_sphere(at, radius, segments=segments, **options)

    return Shape(segments * segments, radius, add)


def _hull(table: Table) -> Shape:
    points = table.rows("points", least=4)
    return Shape(
        2 * len(points) - 4,
        max(math.hypot(*point) for point in points),
        lambda world, at, options: world.add_hull(points, position=at, **options),
    )


def _mesh(table: Table) -> Shape:
    vertices = table.rows("vertices", least=3)
    corners = np.array(table.rows("faces", least=1, low=0, high=len(vertices) - 1))
    faces = corners.astype(np.int64)
    if (faces != corners).any():
        table.fail("must hold whole numbers, which count the vertices from 0", "faces")
    return Shape(
        len(faces),
        max(math.hypot(*vertex) for vertex in vertices),
        lambda world, at, options: world.add_mesh(vertices, faces, position=at, **options),
    )


def _height_field(table: Table) -> Shape:
    heights = np.array(table.rows("heights", least=2, width=None))
    spacing = table.length("spacing", 1.0)
    deep, wide = heights.shape[0] - 1, heights.shape[1] - 1

    def add(world: World, at: Vec3, options: dict[str, Any]) -> Body:
        return world.add_height_field(heights, spacing=spacing, position=at, **options)

    reach = math.hypot(wide * spacing / 2, np.abs(heights).max(), deep * spacing / 2)
    return Shape(2 * wide * deep, reach, add)


def _hills(table: Table) -> Shape:
    width, depth = table.numbers("size", 2, low=limits.SMALLEST_SIZE)
    height, wavelength = table.length("height"), table.length("wavelength")
    spacing = table.length("spacing", 0.5)
    wide, deep = (max(round(side / spacing), 2) for side in (width, depth))

    def add(world: World, at: Vec3, options: dict[str, Any]) -> Body:
        across, along = np.meshgrid(np.linspace(-1, 1, wide + 1), np.linspace(-1, 1, deep + 1))
        x, z = (math.pi * side / wavelength for side in (across * width, along * depth))
        waves = 0.65 + 0.35 * np.cos(x) * np.cos(z)
        down_to_the_rim = np.cos(across * math.pi / 2) * np.cos(along * math.pi / 2)
        heights = height * waves * down_to_the_rim
        return world.add_height_field(heights, spacing=spacing, position=at, **options)

    return Shape(2 * wide * deep, math.hypot(wide * spacing / 2, height, deep * spacing / 2), add)


class ShapeKind(NamedTuple):
    keys: tuple[str, ...]
    read: Callable[[Table], Shape]


SHAPES = {
    "box": ShapeKind(("size",), _box),
    "ramp": ShapeKind(("width", "rise", "run", "angle"), _ramp),
    "stairs": ShapeKind(("steps", "rise", "run", "width", "tread_thickness"), _stairs),
    "cylinder": ShapeKind(("radius", "height", "segments"), _cylinder),
    "sphere": ShapeKind(("radius", "segments"), _sphere),
    "hull": ShapeKind(("points",), _hull),
    "mesh": ShapeKind(("vertices", "faces"), _mesh),
    "height_field": ShapeKind(("heights", "spacing"), _height_field),
    "hills": ShapeKind(("size", "height", "wavelength", "spacing"), _hills),
}
