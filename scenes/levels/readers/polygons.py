"""Cuts polygons into triangles that cover them exactly, and keep their winding."""

import numpy as np

MAX_CORNERS = 100_000  # Of one polygon. Cutting ears can take the square of it.


def triangulate(
    vertices: np.ndarray, corners: np.ndarray, sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The triangles, and the polygon that each came from.

    `corners` has the vertex indices of one polygon after another, and `sizes` their counts.
    """
    starts = np.cumsum(sizes) - sizes
    faces: list[np.ndarray] = [np.empty((0, 3), corners.dtype)]
    owners: list[np.ndarray] = [np.empty(0, np.intp)]
    for size in np.unique(sizes[sizes >= 3]):
        alike = np.flatnonzero(sizes == size)
        for polygons in np.array_split(alike, min(len(alike), 1 + len(alike) * size // 200_000)):
            rings = corners[starts[polygons, None] + np.arange(size)]
            fans = np.ones(len(rings), bool)
            if size == 4:
                rings = _from_inner_diagonal(vertices, rings)
            elif size > 4:
                fans = _is_convex(vertices[rings])
            fan = [(0, corner, corner + 1) for corner in range(1, size - 1)]
            faces.append(rings[fans][:, fan].reshape(-1, 3))
            owners.append(np.repeat(polygons[fans], size - 2))
            for ring, polygon in zip(rings[~fans], polygons[~fans], strict=True):
                faces.append(ring[_cut_ears(vertices[ring])])
                owners.append(np.full(len(faces[-1]), polygon))
    owner = np.concatenate(owners)
    order = np.argsort(owner, kind="stable")
    return np.concatenate(faces)[order], owner[order]


def _from_inner_diagonal(vertices: np.ndarray, quads: np.ndarray) -> np.ndarray:
    """Turn each quad whose first diagonal lies outside it, so that it starts at the other."""
    a, b, c, d = vertices[quads].transpose(1, 0, 2)
    first = (np.cross(b - a, c - a) * np.cross(c - a, d - a)).sum(axis=1)
    second = (np.cross(c - b, d - b) * np.cross(d - b, a - b)).sum(axis=1)
    return np.where(((first <= 0) & (second > 0))[:, None], np.roll(quads, -1, axis=1), quads)


def _normal(points: np.ndarray) -> np.ndarray:
    spokes = points - points[..., :1, :]
    return np.cross(spokes[..., :-1, :], spokes[..., 1:, :]).sum(axis=-2)


def _is_convex(points: np.ndarray) -> np.ndarray:
    sides = np.roll(points, -1, axis=1) - points
    turns = np.cross(sides, np.roll(sides, -1, axis=1))
    return ((turns * _normal(points)[:, None]).sum(axis=2) > 0).all(axis=1)


def _cut_ears(points: np.ndarray) -> np.ndarray:
    from mapbox_earcut import triangulate_float64

    normal = _normal(points)
    flat = np.delete(points - points[0], np.abs(normal).argmax(), axis=1)
    ends = np.array([len(flat)], np.uint32)
    faces = triangulate_float64(np.ascontiguousarray(flat), ends).reshape(-1, 3)
    if not len(faces):
        return np.zeros((1, 3), int)  # It has no area, and is counted as such later.
    return faces if _normal(points[faces]).sum(axis=0) @ normal >= 0 else faces[:, ::-1]
