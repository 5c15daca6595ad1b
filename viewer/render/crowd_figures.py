"""Draws every member of a scene's crowds in one call, as instances of one small figure."""

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
)

from ...scenes.run.running import RunningScene
from .daylight import Daylight
from .meshes import capsule, vertex_columns

# Red, green, blue, and how much of the member's own colour is multiplied in.
_SUIT, _TROUSERS = (1.0, 1.0, 1.0, 1.0), (0.42, 0.44, 0.52, 0.6)
_PALE, _DARK = (0.93, 0.9, 0.85, 0.0), (0.12, 0.14, 0.2, 0.0)
_HIP, _SHOULDER = 0.9, 1.38  # metres
_FULL_SWING, _FULL_SWING_SPEED = 0.5, 2.0  # radians, and metres a second
_STRIDES = 1.15  # a second
_EASING = 8.0  # per second: how quickly a figure turns, and starts or stops swinging its legs
_TURNS_BEYOND = 0.3  # metres. The way to a goal that is nearer than this says little.
_GOLDEN = 0.6180339887  # Its multiples differ well between neighbours.


class CrowdFigures:
    def __init__(self, parent: NodePath, running: RunningScene, daylight: Daylight) -> None:
        self._running, self._daylight = running, daylight
        self._vertices, self._corners = _figure()
        each_member = vertex_columns(place=4, costume=4, rotation=4)
        each_member.setDivisor(int(daylight.has_instancing))
        columns = GeomVertexFormat(vertex_columns(vertex=3, normal=3, paint=4, joint=2))
        columns.addArray(each_member)
        data = GeomVertexData("crowd", GeomVertexFormat.registerFormat(columns), Geom.UH_dynamic)
        triangles = GeomTriangles(Geom.UH_static)
        triangles.setIndexType(Geom.NT_uint32)
        geom = Geom(data)
        geom.addPrimitive(triangles)
        geom.setBounds(OmniBoundingVolume())  # Only the shader knows where the figures are.
        self._node = GeomNode("crowd")
        self._node.addGeom(geom)
        self.root = parent.attachNewNode(self._node)
        self.root.setTwoSided(True)
        self.root.setShaderInput("plain", 1.0)
        daylight.move_vertices_with(self.root, "crowd")
        self._counts: list[int] = []

    def show(self, time: float, blend: float) -> None:
        """`blend` is the share of the last tick that has passed at `time`."""
        groups, player = self._running.groups, self._running.hero.position
        feet = np.concatenate([each.drawn_between(blend) for each in groups])
        ways = np.concatenate([each.ways(time, player) for each in groups])
        velocities = np.concatenate([each.crowd.velocities for each in groups])
        headings = np.arctan2(ways[:, 0], ways[:, 1])
        strides = np.minimum(np.linalg.norm(velocities, axis=1) / _FULL_SWING_SPEED, 1.0)
        if (counts := [each.count for each in groups]) != self._counts:
            self._recount(counts)
            self._time, self._headings, self._strides = time, headings, strides
        # By the scene's clock, so that they hold still in a pause, and turn in a rewind.
        eased, self._time = 1.0 - np.exp(-_EASING * abs(time - self._time)), time
        turns = (headings - self._headings + np.pi) % (2 * np.pi) - np.pi
        self._headings += eased * turns * (np.hypot(*ways.T) > _TURNS_BEYOND)
        self._strides += eased * (strides - self._strides)
        cycles = time * _STRIDES * (0.9 + 0.2 * self._variety) + 7.0 * self._variety
        swings = _FULL_SWING * self._strides * np.sin(2 * np.pi * cycles)
        rotations = np.concatenate([each.crowd.visual_rotations for each in groups])
        self._rows = np.column_stack([feet, self._headings, self._colors, swings, rotations])
        self.place()

    def place(self) -> None:
        """Call again if the daylight's origin has moved."""
        rows = self._rows.copy()
        rows[:, :3] -= self._daylight.origin
        if not self._daylight.has_instancing:
            rows = rows.astype(np.float32).repeat(len(self._vertices), axis=0)
        self._fill(1, rows)

    def _recount(self, counts: list[int]) -> None:
        self._counts, total = counts, sum(counts)
        self._variety = np.concatenate([np.arange(count) for count in counts]) * _GOLDEN % 1.0
        colors = [each.group.color for each in self._running.groups]
        self._colors = np.repeat(colors, counts, axis=0) * (0.8 + 0.25 * self._variety[:, None])
        self.root.show() if total else self.root.hide()
        # Instancing is an extension to OpenGL 2.1. Without it, the mesh holds every figure.
        copies = 1 if self._daylight.has_instancing else total
        self.root.setInstanceCount(total if self._daylight.has_instancing else 0)
        self._fill(0, np.tile(self._vertices, (copies, 1)))
        corners = self._corners + len(self._vertices) * np.arange(copies)[:, None]
        indices = self._node.modifyGeom(0).modifyPrimitive(0).modifyVertices()
        indices.modifyHandle().copyDataFrom(corners.astype(np.uint32).tobytes())

    def _fill(self, array: int, rows: NDArray[np.floating]) -> None:
        handle = self._node.modifyGeom(0).modifyVertexData().modifyArrayHandle(array)
        handle.copyDataFrom(rows.astype(np.float32).tobytes())


def _figure() -> tuple[NDArray[np.floating], NDArray[np.intp]]:
    """Its vertices, and each triangle's corners among them. It fits the default capsule."""
    parts = [
        _part((0, 0.98, 0), (0, 1.33, 0), 0.14, _SUIT, width=1.35),
        _part((0, 1.63, 0), (0, 1.67, 0), 0.125, _PALE),
        _part((-0.04, 1.665, 0.07), (0.04, 1.665, 0.07), 0.065, _DARK, sides=5),
    ]
    for x in (-1, 1):
        leg = (0.085 * x, _HIP, 0), (0.09 * x, 0.07, 0)
        arm = (0.215 * x, _SHOULDER, 0), (0.25 * x, 0.88, 0)
        parts.append(_part(*leg, 0.078, _TROUSERS, sides=5, joint=(_HIP, x)))
        parts.append(_part(*arm, 0.052, _SUIT, sides=5, joint=(_SHOULDER, -0.9 * x)))
    vertices, corners = np.unique(np.concatenate(parts).round(5), axis=0, return_inverse=True)
    a, b, c = (triangles := corners.reshape(-1, 3)).T
    return vertices, triangles[(a != b) & (b != c) & (c != a)].ravel()


def _part(
    start: tuple[float, float, float], end: tuple[float, float, float], radius: float,
    paint: tuple[float, ...], *, sides: int = 8, width: float = 1.0,
    joint: tuple[float, float] = (0.0, 0.0),
) -> NDArray[np.floating]:  # fmt: skip
    shape = capsule(start, end, radius, (0, 0, 0), sides=sides, bands=2)[:, :6]
    shape[:, 0] *= width
    return np.column_stack([shape, np.tile((*paint, *joint), (len(shape), 1))])
