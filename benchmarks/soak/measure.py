"""The checker's own geometry. It shares no code with Surefoot, and goes another way about it:

it tries every triangle, and finds a segment's distance by searching along it.
"""

import numba
import numpy as np


@numba.njit(cache=True)
def _point_distance(triangle, x, y, z):
    """To the nearest of the three sides, or to the plane if the point is over the face."""
    ux, uy, uz = (
        triangle[1, 0] - triangle[0, 0],
        triangle[1, 1] - triangle[0, 1],
        triangle[1, 2] - triangle[0, 2],
    )
    vx, vy, vz = (
        triangle[2, 0] - triangle[0, 0],
        triangle[2, 1] - triangle[0, 1],
        triangle[2, 2] - triangle[0, 2],
    )
    nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    best, over_face, height = np.inf, True, 0.0
    for side in range(3):
        a, b = triangle[side], triangle[(side + 1) % 3]
        ex, ey, ez = b[0] - a[0], b[1] - a[1], b[2] - a[2]
        px, py, pz = x - a[0], y - a[1], z - a[2]
        t = min(max((px * ex + py * ey + pz * ez) / (ex * ex + ey * ey + ez * ez), 0.0), 1.0)
        best = min(best, (px - t * ex) ** 2 + (py - t * ey) ** 2 + (pz - t * ez) ** 2)
        over_face &= (ey * pz - ez * py) * nx + (ez * px - ex * pz) * ny + (
            ex * py - ey * px
        ) * nz > 0
        height = px * nx + py * ny + pz * nz
    return np.sqrt(height * height / (nx * nx + ny * ny + nz * nz) if over_face else best)


@numba.njit(cache=True)
def _distance_at(triangle, a, b, t):
    x, y, z = a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t
    return _point_distance(triangle, x, y, z)


@numba.njit(cache=True)
def _segment_distance(triangle, a, b, limit):
    """The distance is convex along the segment, so a third of it can be ruled out each time."""
    low, high = 0.0, 1.0
    span = np.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2 + (b[2] - a[2]) ** 2)
    while True:
        left, right = low + (high - low) / 3, high - (high - low) / 3
        at_left, at_right = _distance_at(triangle, a, b, left), _distance_at(triangle, a, b, right)
        best, doubt = min(at_left, at_right), (high - low) * span / 3
        if doubt < 1e-7 or best - doubt > limit:
            return best
        low, high = (low, right) if at_left < at_right else (left, high)


@numba.njit(cache=True)
def _distances(triangles, lows, highs, starts, ends, limits):
    result = limits.copy()
    for row in range(len(starts)):
        a, b, limit = starts[row], ends[row], limits[row]
        low, high = np.minimum(a, b) - limit, np.maximum(a, b) + limit
        for i in range(len(triangles)):
            if lows[i, 0] > high[0] or highs[i, 0] < low[0]:
                continue
            if lows[i, 2] > high[2] or highs[i, 2] < low[2]:
                continue
            if lows[i, 1] <= high[1] and highs[i, 1] >= low[1]:
                result[row] = min(result[row], _segment_distance(triangles[i], a, b, limit))
    return result


def distances(triangles, starts, ends, limits):
    """From each segment to the nearest triangle, or its limit if that is less."""
    limits = np.array(np.broadcast_to(limits, len(starts)), float)
    reach = limits.max(initial=0)
    low = np.minimum(starts, ends).min(axis=0, initial=np.inf) - reach
    high = np.maximum(starts, ends).max(axis=0, initial=-np.inf) + reach
    lows, highs = triangles.min(axis=1), triangles.max(axis=1)
    near = ((lows <= high) & (highs >= low)).all(axis=1)
    starts, ends = np.ascontiguousarray(starts), np.ascontiguousarray(ends)
    return _distances(triangles[near], lows[near], highs[near], starts, ends, limits)
