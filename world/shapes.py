"""Turns each kind of shape into vertices and faces, wound so that their normals point out."""

from typing import Any, NamedTuple

import numpy as np

from .inputs import checks
from .math.vec3 import RIGHT, UP, Vec3

MAX_SEGMENTS = 1024
CAPSULE_SEGMENTS = 24
MAX_STEPS = 100_000


class Mesh(NamedTuple):
    vertices: np.ndarray
    faces: np.ndarray
    solid: bool
    capsule: tuple[Vec3, float] | None = None  # Half its axis and its radius, if it stands for one.


def box(size: Any) -> Mesh:
    return _UNIT_BOX._replace(vertices=_UNIT_BOX.vertices * checks.extent("size", size))


def ramp(size: Any) -> Mesh:
    width, rise, run = checks.extent("size", size)
    return _prism([(0, 0), (rise, run), (0, run)], width)


def stairs(steps: Any, rise: Any, run: Any, width: Any, tread_thickness: Any) -> Mesh:
    steps = checks.whole("steps", steps, 1, MAX_STEPS)
    rise, run = checks.positive("rise", rise), checks.positive("run", run)
    width = checks.positive("width", width)
    tops = rise * np.arange(1, steps + 1)
    bottoms = 0 * tops
    if tread_thickness is not None:
        bottoms = tops - checks.positive("tread_thickness", tread_thickness)
    corners = _UNIT_BOX.vertices + np.array((0, 0.5, 0.5))
    vertices = np.empty((steps, 8, 3))
    vertices[..., 0] = corners[:, 0] * width
    vertices[..., 1] = np.where(corners[:, 1], tops[:, None], bottoms[:, None])
    vertices[..., 2] = (np.arange(steps)[:, None] + corners[:, 2]) * run
    faces = _UNIT_BOX.faces + 8 * np.arange(steps)[:, None, None]
    return Mesh(vertices.reshape(-1, 3), faces.reshape(-1, 3), solid=True)


def cylinder(radius: Any, height: Any, segments: Any) -> Mesh:
    radius, top = checks.positive("radius", radius), checks.positive("height", height) / 2
    return _revolve(np.array((0, radius, radius, 0)), np.array((top, top, -top, -top)), segments)


def sphere(radius: Any, segments: Any) -> Mesh:
    radius = checks.positive("radius", radius)
    rings = max(checks.whole("segments", segments, 3, MAX_SEGMENTS) // 2, 2)
    angles = np.linspace(0, np.pi, rings + 1)
    radii = radius * np.sin(angles)
    radii[-1] = 0
    return _revolve(radii, radius * np.cos(angles), segments)


def capsule(half_axis: Vec3, radius: float) -> Mesh:
    angles = np.linspace(0, np.pi / 2, CAPSULE_SEGMENTS // 4 + 1)
    radii, heights = radius * np.sin(angles), radius * np.cos(angles) + half_axis.length()
    upright = _revolve(np.r_[radii, radii[::-1]], np.r_[heights, -heights[::-1]], CAPSULE_SEGMENTS)
    up = half_axis.normalized() if half_axis.normalized().length() else UP
    forward = (UP if abs(up.x) > 0.7 else RIGHT).cross(up).normalized()
    vertices = upright.vertices @ np.array((up.cross(forward), up, forward))
    return Mesh(vertices, upright.faces, True, (half_axis, radius))


def hull(points: Any) -> Mesh:
    from scipy.spatial import ConvexHull, QhullError

    vertices = checks.grid("points", points, 3)
    try:
        found = ConvexHull(vertices - vertices[:1])
    except (QhullError, ValueError):
        checks.refuse("points", "4 or more points that do not lie in one plane", points)
    faces = found.simplices
    a, b, c = vertices[faces].transpose(1, 0, 2)
    inward = (np.cross(b - a, c - a) * found.equations[:, :3]).sum(axis=1) < 0
    faces[inward] = faces[inward, ::-1]
    return Mesh(vertices, faces, solid=True)


def height_field(heights: Any, spacing: Any) -> Mesh:
    y, spacing = checks.grid("heights", heights), checks.positive("spacing", spacing)
    rows, columns = y.shape
    if min(rows, columns) < 2:
        checks.refuse("heights", "at least 2 rows of 2 numbers", heights)
    x, z = np.meshgrid(np.arange(columns) - (columns - 1) / 2, np.arange(rows) - (rows - 1) / 2)
    vertices = np.stack((x * spacing, y, z * spacing), axis=-1).reshape(-1, 3)
    return Mesh(vertices, _sheet(np.arange(y.size).reshape(y.shape)), solid=False)


def mesh(vertices: Any, faces: Any) -> Mesh:
    points = checks.grid("vertices", vertices, 3)
    try:
        indices = np.asarray(faces)
    except (TypeError, ValueError):
        indices = np.empty((0, 0))
    if indices.ndim != 2 or indices.shape[1] != 3 or indices.dtype.kind not in "iu":
        checks.refuse("faces", "rows of 3 whole numbers", faces)
    bad = np.flatnonzero(((indices < 0) | (indices >= len(points))).any(axis=1))
    if len(bad):
        allowed = f"indices from 0 to {len(points) - 1}"
        checks.refuse(f"faces[{bad[0]}]", allowed, indices[bad[0]].tolist())
    return Mesh(points, indices, solid=False)


def _sheet(grid: np.ndarray) -> np.ndarray:
    """Two faces for each cell of a grid of vertex indices."""
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return np.stack((a, b, c, a, c, d), axis=-1).reshape(-1, 3)


def _revolve(radii: np.ndarray, heights: np.ndarray, segments: Any) -> Mesh:
    """Spin an outline, given from the top down, round the Y axis."""
    segments = checks.whole("segments", segments, 3, MAX_SEGMENTS)
    angles = np.arange(segments) * (2 * np.pi / segments)
    x, z = np.outer(radii, np.sin(angles)), np.outer(radii, np.cos(angles))
    vertices = np.stack(np.broadcast_arrays(x, heights[:, None], z), axis=-1).reshape(-1, 3)
    grid = np.arange(x.size).reshape(x.shape)
    return Mesh(vertices, _sheet(np.hstack((grid, grid[:, :1]))), solid=True)


def _prism(outline: list[tuple[float, float]], width: float) -> Mesh:
    """Stretch a convex outline of (y, z) corners along X."""
    count = len(outline)
    vertices = np.array([(x, y, z) for x in (-width / 2, width / 2) for y, z in outline])
    ring = np.array([*range(count), 0])
    left = [(0, i + 1, i) for i in range(1, count - 1)]
    right = [(count, count + i, count + i + 1) for i in range(1, count - 1)]
    return Mesh(vertices, np.vstack((_sheet(np.array((ring + count, ring))), left, right)), True)


_UNIT_BOX = _prism([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)], 1.0)
