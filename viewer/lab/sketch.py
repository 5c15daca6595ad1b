"""Collects lines, arrows and wire shapes as rows of numbers. `Strokes` draws them."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...world import Quaternion, Vec3
from ...world.math.pose import Pose, rotated
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import RIGHT, UP, ZERO
from .palette import Rgba

Rows = NDArray[np.float64]  # One segment a row, in these columns:
START, FINISH, COLOR, ALPHA, WIDTH = slice(0, 3), slice(3, 6), slice(6, 10), 9, 10
COLUMNS = 11
NOTHING: Rows = np.empty((0, COLUMNS))

THIN, BOLD, DOT = 1.4, 3.0, 9.0  # pixels
_BARB = 0.09  # metres
_TURN = np.linspace(0.0, 2 * math.pi, 25)


class Sketch:
    """Its capsules, bowls and rings are turned by `rotation`, as the character is."""

    def __init__(self, rotation: Quaternion = IDENTITY) -> None:
        self.rotation, self.up = rotation, rotated(rotation, UP)
        self._lines: list[tuple[float, ...]] = []
        self._blocks: list[Rows] = []

    def line(
        self, start: Sequence[float], finish: Sequence[float], color: Rgba, width: float = BOLD
    ) -> None:
        self._lines.append((*start, *finish, *color, width))

    def dot(self, point: Sequence[float], color: Rgba, width: float = DOT) -> None:
        self.line(point, point, color, width)

    def arrow(self, start: Vec3, way: Vec3, color: Rgba) -> None:
        tip, heading = start + way, way.normalized()
        barb = min(_BARB, way.length() / 3)
        base = tip - heading * barb
        self.line(start, tip, color)
        for side in _across(heading):
            side *= 0.35 * barb
            self.line(tip, base + side, color, 2.0)
            self.line(tip, base - side, color, 2.0)

    def plane(self, point: Vec3, normal: Vec3, size: float, color: Rgba) -> None:
        """A square with a stalk along its normal."""
        across, up = (side * size for side in _across(normal))
        left, right = point - across, point + across
        corners = (left - up, left + up, right + up, right - up)
        for index, corner in enumerate(corners):
            self.line(corners[index - 1], corner, color, 2.0)
        self.line(point, point + normal * size, color, 2.0)
        self.dot(point, color, 6.0)

    def capsule(
        self, feet: Vec3, radius: float, height: float, color: Rgba, width: float = THIN
    ) -> None:
        self._place(_wire_capsule(radius, height, color, width), feet)

    def bowl(self, center: Vec3, radius: float, color: Rgba, width: float = THIN) -> None:
        """The lower half of a sphere."""
        self._place(_wire_bowl(radius, color, width), center)

    def ring(self, center: Vec3, radius: float, color: Rgba, width: float = THIN) -> None:
        self._place(_wire_ring(radius, color, width), center)

    def add(self, rows: Rows) -> None:
        self._blocks.append(rows)

    def rows(self) -> Rows:
        return np.concatenate([*self._blocks, np.array(self._lines).reshape(-1, COLUMNS)])

    def _place(self, shape: Rows, position: Vec3) -> None:
        if self.rotation != IDENTITY:
            shape, turn = shape.copy(), Pose(ZERO, self.rotation)
            for end in (START, FINISH):
                shape[:, end] = turn.apply(shape[:, end])
        self.add(moved(shape, position))


def path(points: NDArray[np.float64], color: Rgba | NDArray[np.float64], width: float) -> Rows:
    return segments(points[:-1], points[1:], color, width)


def segments(starts: Rows, finishes: Rows, color: Rgba | Rows, width: float) -> Rows:
    """`color` may have a row for each."""
    rows = np.empty((len(starts), COLUMNS))
    rows[:, START], rows[:, FINISH] = starts, finishes
    rows[:, COLOR], rows[:, WIDTH] = color, width
    return rows


def moved(rows: Rows, offset: Vec3) -> Rows:
    return rows + np.array((*offset, *offset, 0.0, 0.0, 0.0, 0.0, 0.0))


def _across(direction: Vec3) -> tuple[Vec3, Vec3]:
    """Two directions square to this one and to each other. The first is level."""
    side = UP.cross(direction).normalized()
    side = RIGHT if side == ZERO else side
    return side, direction.cross(side)


@lru_cache(maxsize=16)
def _wire_ring(radius: float, color: Rgba, width: float) -> Rows:
    return path(radius * np.stack([np.cos(_TURN), 0 * _TURN, np.sin(_TURN)], axis=1), color, width)


@lru_cache(maxsize=16)
def _wire_bowl(radius: float, color: Rgba, width: float) -> Rows:
    half = _TURN[12:]
    arc = radius * np.stack([np.cos(half), np.sin(half), 0 * half], axis=1)
    arcs = path(arc, color, width), path(arc[:, ::-1], color, width)
    return np.concatenate([*arcs, _wire_ring(radius, color, width)])


@lru_cache(maxsize=16)
def _wire_capsule(radius: float, height: float, color: Rgba, width: float) -> Rows:
    half = _TURN[:13]
    out, up = radius * np.cos(half), radius * np.sin(half)
    across = np.concatenate([out, -out, out[:1]])
    heights = np.concatenate([height - radius + up, radius - up, [height - radius]])
    outline = np.stack([across, heights, 0 * across], axis=1)
    ring = _wire_ring(radius, color, width)
    rings = [moved(ring, UP * level) for level in {radius, height - radius}]
    return np.concatenate(
        [path(outline, color, width), path(outline[:, ::-1], color, width), *rings]
    )
