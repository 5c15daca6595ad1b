"""The checker's own geometry. It shares no code with Surefoot, and goes another way about it:

it tries every triangle whose box is near, and finds a segment's distance by searching along it.
"""

import functools

import numba
import numpy as np

UP = np.array((0.0, 1.0, 0.0))
GOLDEN = (5**0.5 - 1) / 2
BATCH = 32  # Segments that share one list of near triangles. They mostly follow a path.


def length(vectors):
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


class Surfaces:
    """Triangles, shaped (count, 3, 3), and the questions that the checks ask about them."""

    def __init__(self, triangles):
        self.triangles = np.ascontiguousarray(triangles, float)
        a, b, c = self.triangles.transpose(1, 0, 2)
        self._lows, self._highs = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)

    def __len__(self):
        return len(self.triangles)

    def __getitem__(self, chosen):
        return Surfaces(self.triangles[chosen])

    @functools.cached_property
    def normals(self):
        """Of length 1, and of the two sides the one that faces up."""
        a, b, c = self.triangles.transpose(1, 0, 2)
        normals = np.cross(b - a, c - a)
        return normals * (np.where(normals[:, 1] < 0, -1, 1) / length(normals))[:, None]

    @functools.cached_property
    def slopes(self):
        """In degrees."""
        return np.degrees(np.arctan2(length(self.normals[:, ::2]), self.normals[:, 1]))

    def are_near(self, points, margin):
        """Whether the box of each triangle comes that close to the box of all the points."""
        points = np.reshape(points, (-1, 3))
        low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
        return _boxes_meet(self._lows, self._highs, low, high)

    def near(self, points, margin):
        return self[self.are_near(points, margin)]

    def distances(self, starts, ends, limits):
        """From each segment to the nearest triangle, or its limit if that is less."""
        starts, ends = np.array(starts, float, order="C"), np.array(ends, float, order="C")
        limits = np.array(np.broadcast_to(limits, len(starts)), float)
        return _distances(self.triangles, self._lows, self._highs, starts, ends, limits)

    def nearest_points(self, point):
        """One on each triangle."""
        return _nearest_points(self.triangles, *point)

    def heights_under(self, points):
        """The height of the first triangle under each point, or -inf. And which triangle it is."""
        return _heights_under(self.triangles, self._lows, self._highs, np.ascontiguousarray(points))

    def cut_to(self, low, high):
        """The parts that are inside a box."""
        triangles = self.triangles[self.are_near((low, high), 0.0)]
        for axis in range(3):
            triangles = _cut(triangles, axis, low[axis], 1.0)
            triangles = _cut(triangles, axis, high[axis], -1.0)
        return Surfaces(triangles)

    def level_distances(self, points, limit):
        """From each point to the nearest triangle, as both look from above, or the limit."""
        shadows, points = Surfaces(self.triangles * (1, 0, 1)), points * (1, 0, 1)
        return shadows.distances(points, points, limit)


@numba.njit(cache=True)
def _heights_under(triangles, lows, highs, points):
    heights, faces = np.full(len(points), -np.inf), np.zeros(len(points), np.int64)
    for row in range(len(points)):
        x, y, z = points[row, 0], points[row, 1], points[row, 2]
        for face in range(len(triangles)):
            if not (lows[face, 0] <= x <= highs[face, 0] and lows[face, 2] <= z <= highs[face, 2]):
                continue
            # Each corner weighs as much as the area between the point and the other two.
            corners, total, unsigned, height = triangles[face], 0.0, 0.0, 0.0
            for a, b, c in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
                area = (corners[b, 0] - x) * (corners[c, 2] - z)
                area -= (corners[b, 2] - z) * (corners[c, 0] - x)
                total, unsigned = total + area, unsigned + abs(area)
                height += area * corners[a, 1]
            is_over = 1e-12 < unsigned <= abs(total) * (1 + 1e-9)
            if is_over and heights[row] < height / total <= y:
                heights[row], faces[row] = height / total, face
    return heights, faces


@numba.njit(cache=True)
def _cut(triangles, axis, at, side):
    """What lies on one side of a plane that is square to an axis."""
    kept, count = np.empty((2 * len(triangles), 3, 3)), 0
    outline = np.empty((4, 3))
    for triangle in triangles:
        corners = 0
        for index in range(3):
            a, b = triangle[index], triangle[(index + 1) % 3]
            depth, next_depth = (a[axis] - at) * side, (b[axis] - at) * side
            for share, is_kept in ((0.0, depth >= 0), (1.0, (depth >= 0) != (next_depth >= 0))):
                if is_kept:
                    part = share and depth / (depth - next_depth)
                    for each in range(3):
                        outline[corners, each] = a[each] + (b[each] - a[each]) * part
                    corners += 1
        for last in range(2, corners):
            for corner, source in enumerate((0, last - 1, last)):
                for each in range(3):
                    kept[count, corner, each] = outline[source, each]
            count += 1
    return kept[:count]


@numba.njit(cache=True)
def _offset(triangle, x, y, z):
    """Of a point from the nearest of the three sides, or from the plane if it is over the face."""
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
    best, least, over_face, height = (0.0, 0.0, 0.0), np.inf, True, 0.0
    for a, b in ((0, 1), (1, 2), (2, 0)):
        ax, ay, az = triangle[a, 0], triangle[a, 1], triangle[a, 2]
        ex, ey, ez = triangle[b, 0] - ax, triangle[b, 1] - ay, triangle[b, 2] - az
        px, py, pz = x - ax, y - ay, z - az
        square = max(ex * ex + ey * ey + ez * ez, 1e-300)  # The shadow of a side may be a point.
        t = min(max((px * ex + py * ey + pz * ez) / square, 0.0), 1.0)
        dx, dy, dz = px - t * ex, py - t * ey, pz - t * ez
        if dx * dx + dy * dy + dz * dz < least:
            best, least = (dx, dy, dz), dx * dx + dy * dy + dz * dz
        over_face &= (ey * pz - ez * py) * nx + (ez * px - ex * pz) * ny + (
            ex * py - ey * px
        ) * nz > 0
        height = px * nx + py * ny + pz * nz
    if over_face and nx * nx + ny * ny + nz * nz > 0:
        height /= nx * nx + ny * ny + nz * nz
        return nx * height, ny * height, nz * height
    return best


@numba.njit(cache=True)
def _nearest_points(triangles, x, y, z):
    points = np.empty((len(triangles), 3))
    for row in range(len(triangles)):
        dx, dy, dz = _offset(triangles[row], x, y, z)
        points[row, 0], points[row, 1], points[row, 2] = x - dx, y - dy, z - dz
    return points


@numba.njit(cache=True)
def _distance_at(triangle, a, b, t):
    x, y, z = a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t, a[2] + (b[2] - a[2]) * t
    dx, dy, dz = _offset(triangle, x, y, z)
    return np.sqrt(dx * dx + dy * dy + dz * dz)


@numba.njit(cache=True)
def _segment_distance(triangle, a, b, limit):
    """The distance is convex along the segment, so a golden-section search finds its least."""
    span = np.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2 + (b[2] - a[2]) ** 2)
    low, left, right, high = 0.0, 1 - GOLDEN, GOLDEN, 1.0
    at_left, at_right = _distance_at(triangle, a, b, left), _distance_at(triangle, a, b, right)
    while True:
        best, doubt = min(at_left, at_right), (left - low) * span
        if doubt < 1e-7 or best - doubt > limit:
            return best
        if at_left < at_right:
            left, right, high, at_right = right - GOLDEN * (right - low), left, right, at_left
            at_left = _distance_at(triangle, a, b, left)
        else:
            low, left, right, at_left = left, right, left + GOLDEN * (high - left), at_right
            at_right = _distance_at(triangle, a, b, right)


@numba.njit(cache=True, inline="always")
def _box_meets(lows, highs, row, low, high):
    return (
        lows[row, 0] <= high[0] and highs[row, 0] >= low[0]
        and lows[row, 2] <= high[2] and highs[row, 2] >= low[2]
        and lows[row, 1] <= high[1] and highs[row, 1] >= low[1]
    )  # fmt: skip


@numba.njit(cache=True)
def _boxes_meet(lows, highs, low, high):
    meets = np.empty(len(lows), np.bool_)
    for row in range(len(lows)):
        meets[row] = _box_meets(lows, highs, row, low, high)
    return meets


@numba.njit(cache=True)
def _set_box(low, high, starts, ends, limits, first, last):
    for axis in range(3):
        low[axis], high[axis] = np.inf, -np.inf
        for row in range(first, last):
            low[axis] = min(low[axis], min(starts[row, axis], ends[row, axis]) - limits[row])
            high[axis] = max(high[axis], max(starts[row, axis], ends[row, axis]) + limits[row])


@numba.njit(cache=True)
def _distances(triangles, lows, highs, starts, ends, limits):
    result, low, high = limits.copy(), np.empty(3), np.empty(3)
    for first in range(0, len(starts), BATCH):
        last = min(first + BATCH, len(starts))
        _set_box(low, high, starts, ends, limits, first, last)
        near = np.flatnonzero(_boxes_meet(lows, highs, low, high))
        for row in range(first, last):
            _set_box(low, high, starts, ends, limits, row, row + 1)
            for each in near:
                if _box_meets(lows, highs, each, low, high):
                    found = _segment_distance(triangles[each], starts[row], ends[row], result[row])
                    result[row] = min(result[row], found)
    return result
