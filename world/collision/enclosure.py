"""Decides whether some triangles are a closed shape, as a trigger's must be, and measures it.

Only the places of the corners count. So it does not matter which way the faces are wound, or
whether they share vertices, which exporters split at every hard edge and texture seam.
"""

from typing import NamedTuple

import numpy as np

from ..math.vec3 import Vec3

WELD = 1e-5  # The share of a shape's size within which corners are one, as rounded files need.
FLAT = 1e-14  # A volume below this share of the cube round the shape is rounding noise.
STRAIGHT = 0.1  # Radians, about. A rim that turns less than this in all has no hole inside it.


class Enclosure(NamedTuple):
    volume: float
    center: Vec3
    is_wound_alike: bool  # Every face is wound as its neighbours are.


def enclosure_of(triangles: np.ndarray) -> Enclosure:
    """Raises a ValueError that says where the shape is open."""
    if len(triangles) == 0:
        raise _not_closed("it has no faces")
    points, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    faces = corners.reshape(-1, 3)
    if len(_loose_edges(faces)[0]):
        faces = _welded(points)[faces]
    edges, surplus = _loose_edges(faces)
    if _cancel_out(points, edges, surplus):
        return _measure(points, faces)
    # An edge between two faces that are wound against each other has a surplus of 2.
    rim = edges[surplus % 2 == 1]
    if len(rim) == 0:
        return _measure_hull(points)
    start, end = (", ".join(f"{part:g}" for part in points[index]) for index in rim[0])
    raise _not_closed(f"its edge from ({start}) to ({end}) has a face on one side only")


def _loose_edges(faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The edges that faces run along more often one way than the other, and by how much."""
    starts, ends = faces.ravel().astype(np.int64), faces[:, (1, 2, 0)].ravel()
    span = int(faces.max()) + 1
    keys = np.minimum(starts, ends) * span + np.maximum(starts, ends)
    keys, edge_of = np.unique(keys, return_inverse=True)
    surplus = np.bincount(edge_of, np.sign(ends - starts)).astype(np.int64)
    return np.stack(np.divmod(keys[surplus != 0], span), axis=1), surplus[surplus != 0]


def _cancel_out(points: np.ndarray, edges: np.ndarray, surplus: np.ndarray) -> bool:
    """Do the loose edges only run back along each other, as they do at a T-junction?

    Then each that arrives at a corner leaves it again on the same line.
    """
    ways = points[edges[:, 1]] - points[edges[:, 0]]
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    lines = np.einsum("e,ei,ej->eij", surplus, ways, ways)  # The same for both ways along a line.
    corners, corner_of = np.unique(edges, return_inverse=True)
    turns = np.zeros((len(corners), 3, 3))
    np.add.at(turns, corner_of.reshape(-1, 2), np.stack((lines, -lines), axis=1))
    return bool(np.linalg.norm(turns, axis=(1, 2)).sum() < STRAIGHT)


def _welded(points: np.ndarray) -> np.ndarray:
    """For each point, the first of those that are all but in its place."""
    from scipy.spatial import KDTree

    # A few neighbours each are enough to link a cluster, and all pairs in one could be millions.
    reach = WELD * np.ptp(points, axis=0).max()
    _, near = KDTree(points).query(points, k=8, distance_upper_bound=reach)
    own = np.broadcast_to(np.arange(len(points))[:, None], np.shape(near))
    clusters = _parts(len(points), own.ravel(), np.where(near < len(points), near, own).ravel())
    return np.unique(clusters, return_index=True)[1][clusters]


def _parts(count: int, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """For each of `count` points, the number of the connected part that these links put it in."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(starts)), (starts, ends)), shape=(count, count))
    return connected_components(links, directed=False)[1]


def _measure(points: np.ndarray, faces: np.ndarray) -> Enclosure:
    """Sums the tetrahedra between each face and one point. Inward faces give negative volumes."""
    apex = points.mean(axis=0)
    a, b, c = (points - apex)[faces].transpose(1, 0, 2)
    volumes = np.einsum("fi,fi->f", a, np.cross(b, c)) / 6
    total, noise = volumes.sum(), FLAT * np.ptp(points, axis=0).max() ** 3
    if abs(total) <= noise:
        # A part and its mirror image are wound against each other, and cancel in the sum.
        parts = _parts(len(points), faces.ravel(), faces[:, (1, 2, 0)].ravel())[faces[:, 0]]
        volumes *= np.sign(np.bincount(parts, volumes))[parts]
        total = volumes.sum()
        if total <= noise:
            raise _not_closed("each of its faces lies back to back with another")
    center = apex + volumes @ (a + b + c) / (4 * total)
    return Enclosure(abs(float(total)), Vec3(*center.tolist()), True)


def _measure_hull(points: np.ndarray) -> Enclosure:
    """Faces that are wound at random have no sum to trust, so the convex hull stands in."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        volume = ConvexHull(points).volume
    except QhullError:
        raise _not_closed("it is flat") from None
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    return Enclosure(volume, Vec3(*middle.tolist()), False)


def _not_closed(reason: str) -> ValueError:
    return ValueError(f"a trigger, water or a gravity zone must be a closed shape, but {reason}")
