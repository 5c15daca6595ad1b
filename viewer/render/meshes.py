"""Turns triangles into what the greybox shader draws."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
)

from ...scenes.format.colors import Color

Triangles = NDArray[np.float64]  # (n, 3, 3)
Vertices = NDArray[np.float32]  # (3 n, 13), in the columns of `mesh_node`

_SHARP = np.cos(np.radians(35.0))  # faces that meet at more than this get an outline
NO_EDGE = 100.0  # metres


def painted(
    triangles: Triangles,
    color: Color | Triangles,
    normals: Triangles | None = None,
    *,
    base: float | None = None,
    edges: Triangles | float | None = None,
) -> Vertices:
    """Flat shaded, unless `normals` has one for each corner. So may `color`.

    For a part of a mesh, give the whole one's lowest height as `base`, toward which walls darken,
    and the part's rows of its `edge_distances`, or NO_EDGE.
    """
    heights = triangles[:, :, 1]
    vertices = np.empty((len(triangles), 3, 13), np.float32)
    vertices[:, :, 0:3] = triangles
    vertices[:, :, 3:6] = _normals_and_areas(triangles)[0][:, None] if normals is None else normals
    vertices[:, :, 6:9] = color
    vertices[:, :, 9] = heights - (heights.min(initial=np.inf) if base is None else base)
    vertices[:, :, 10:13] = edge_distances(triangles) if edges is None else edges
    return vertices.reshape(-1, 13)


def _normals_and_areas(triangles: Triangles) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The areas are doubled."""
    across = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    double_areas = np.maximum(np.linalg.norm(across, axis=1), 1e-30)
    return across / double_areas[:, None], double_areas


def edge_distances(triangles: Triangles) -> Triangles:
    """For each corner, its distance to the edge opposite each corner, where that edge is sharp."""
    normals, double_areas = _normals_and_areas(triangles)
    starts, ends = np.roll(triangles, -1, axis=1), np.roll(triangles, -2, axis=1)
    # Two faces that share an edge agree on its middle, so sorting by that makes them neighbours.
    middles = np.round(starts + ends, 6).reshape(-1, 3)
    order = np.lexsort(middles.T)
    first, second = order[:-1], order[1:]
    shared = (middles[first] == middles[second]).all(axis=1)
    smooth = shared & (np.abs((normals[first // 3] * normals[second // 3]).sum(axis=1)) > _SHARP)
    sharp = np.ones(len(middles), bool)
    sharp[first[smooth]] = sharp[second[smooth]] = False

    altitudes = double_areas[:, None] / np.maximum(np.linalg.norm(ends - starts, axis=2), 1e-30)
    return np.where(sharp.reshape(-1, 1, 3), np.eye(3) * altitudes[:, None], NO_EDGE)


def mesh_node(parent: NodePath, name: str, pieces: Sequence[Vertices]) -> NodePath:
    """All the pieces as one mesh, which is one draw call."""
    node = GeomNode(name)
    count = sum(len(piece) for piece in pieces)
    if count:
        columns = vertex_columns(vertex=3, normal=3, paint=4, edges=3)
        data = GeomVertexData(name, GeomVertexFormat.registerFormat(columns), Geom.UH_static)
        data.uncleanSetNumRows(count)
        rows = np.frombuffer(memoryview(data.modifyArray(0)).cast("B"), np.float32)
        np.concatenate(pieces, out=rows.reshape(count, -1))
        del rows
        primitive = GeomTriangles(Geom.UH_static)
        primitive.setNonindexedVertices(0, count)
        geom = Geom(data)
        geom.addPrimitive(primitive)
        node.addGeom(geom)
    path = parent.attachNewNode(node)
    path.setTwoSided(True)
    return path


def vertex_columns(**sizes: int) -> GeomVertexArrayFormat:
    """One column of floats for each keyword, named as a shader's attribute."""
    columns, kinds = GeomVertexArrayFormat(), {"vertex": Geom.C_point, "normal": Geom.C_normal}
    for name, size in sizes.items():
        columns.addColumn(name, size, Geom.NT_float32, kinds.get(name, Geom.C_other))
    return columns


def capsule(
    start: Sequence[float], end: Sequence[float], radius: float, color: Color, *,
    sides: int = 12, bands: int = 3,
) -> Vertices:  # fmt: skip
    """A smooth capsule, for figures and hands. Each of its ends has `bands` rings of faces."""
    axis = np.subtract(end, start, dtype=float)
    length = np.linalg.norm(axis)
    axis = axis / length if length else np.array([0.0, 1.0, 0.0])
    side = np.cross(axis, np.eye(3)[np.abs(axis).argmin()])
    side /= np.linalg.norm(side)
    turns = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    ring = np.cos(turns) * side + np.sin(turns) * np.cross(axis, side)
    quarter = np.linspace(0, np.pi / 2, bands + 1)
    latitudes = np.concatenate([quarter - np.pi / 2, quarter])[:, None, None]
    normals = np.asarray(np.cos(latitudes) * ring + np.sin(latitudes) * axis, float)
    points = np.repeat([start, end], bands + 1, axis=0)[:, None] + radius * normals
    return painted(_grid_triangles(points), color, _grid_triangles(normals))


def _grid_triangles(grid: NDArray[np.float64]) -> Triangles:
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3)
