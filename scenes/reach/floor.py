"""A lattice of points on all that might be stood on, and which of them were reached."""

import math
from functools import cached_property
from itertools import product

import numpy as np
from scipy.spatial import KDTree

from ...controller import Settings
from ...controller.data.state import WALK
from ...world import Body, Hits
from ...world.math.pose import Pose
from ..survey.surface import LIFT, flattest_wall
from .clockwork import Clockwork
from .insides import Insides
from .places import NO_PLACE, cell_size, is_level
from .runners import Runners

_MAX_POINTS = 600_000  # A larger level gets a coarser lattice.
_CHUNK = 200_000  # Lattice points that are tested against triangles at once.
_OFF_GRID = np.array([0.487, 0.521])  # Or points would lie on the edges of a level built on a grid.
_NEAREST = 6  # Places that may vouch for a point,
_VOUCHES_WITHIN = 1.5  # if they are no more than this many cells from it.
_CURVE = 0.1  # Of a cosine. On a planet, up differs a little from a place to a point.
_TESTERS = 256


class Floor:
    """Each array has a row for each point."""

    def __init__(self, clockwork: Clockwork, settings: Settings) -> None:
        self._clockwork, world = clockwork, clockwork.still_world
        self._world, self._settings, self._cell = world, settings, cell_size(settings)
        self._has_zones = any(body.gravity is not None for body in world.bodies)
        mask = settings.collision_mask
        bodies = [body for body in world.bodies if not body.trigger and mask >> body.layer & 1]
        parts = [Pose(body.position, body.rotation).apply(body.triangles) for body in bodies]
        self.triangles = np.concatenate([np.empty((0, 3, 3)), *parts])
        counts = np.array([len(part) for part in parts], int)
        self._numbers: dict[Body | None, int] = {body: index for index, body in enumerate(bodies)}
        self._face_owners = owners = np.arange(len(bodies)).repeat(counts)
        a, b, c = self.triangles.transpose(1, 0, 2)
        crosses = np.cross(b - a, c - a)
        areas = np.linalg.norm(crosses, axis=1) / 2
        self.face_normals = crosses / np.maximum(2 * areas, 1e-300)[:, None]
        centers = np.array([part.mean(axis=(0, 1)) if len(part) else (0, 0, 0) for part in parts])
        volumes = ((a - centers.reshape(-1, 3)[owners]) * crosses).sum(axis=1)
        self._volumes = np.bincount(owners, volumes, len(bodies))

        is_flat = np.abs(self.face_normals[:, 1]) >= flattest_wall(settings)
        can_bear = np.array([_can_bear(body, settings) for body in bodies], bool)[owners]
        (faces,) = ((is_flat | self._has_zones) & can_bear).nonzero()
        self.spacing = max(self._cell / 2, math.sqrt(areas[faces].sum() / _MAX_POINTS))
        points, within = _lattice(self.triangles[faces], self.face_normals[faces], self.spacing)
        faces = faces[within]
        sides = np.sign(self.face_normals[faces, 1])
        if self._has_zones:  # Either side of any face may be up.
            points, faces = np.tile(points, (2, 1)), np.tile(faces, 2)
            sides = np.repeat((1.0, -1.0), len(within))
        normals = self.face_normals[faces] * sides[:, None]
        ups = normals if self._has_zones else np.tile((0.0, 1.0, 0.0), (len(points), 1))
        keep = self._has_headroom(points, ups, owners[faces])
        keep &= points[:, 1] >= clockwork.running.respawn_below - settings.skin
        self.points, self.normals, self.ups = points[keep], normals[keep], ups[keep]
        self._owners, self._sides = owners[faces[keep]], sides[keep]
        self.areas = self.spacing**2 / np.abs(self.normals).max(axis=1, initial=0.1)
        self.places = np.full(len(self.points), NO_PLACE)  # The place that vouches for each.
        self._is_tested, self._is_standable = np.zeros((2, len(self.points)), bool)
        self._known_places = 1  # The spawn vouches for nothing.

    @property
    def is_reached(self) -> np.ndarray:
        return self.places != NO_PLACE

    def cover(self, known: np.ndarray) -> None:
        """A point is reached if a place is near it, at about its height, and in plain sight."""
        anchors, flattest = known["anchor"], flattest_wall(self._settings) - _CURVE
        first, self._known_places = self._known_places, len(anchors)
        (open_,) = (~self.is_reached).nonzero()
        if first >= len(anchors) or not len(open_):
            return
        reach, knee = _VOUCHES_WITHIN * self._cell, self._settings.crouch_height / 2
        found = KDTree(anchors[first:]).query(
            self.points[open_], _NEAREST, distance_upper_bound=reach
        )
        distances, nearest = map(np.asarray, found)
        for rank in range(_NEAREST):
            chosen = np.isfinite(distances[:, rank]) & ~self.is_reached[open_]
            points, places = open_[chosen], nearest[chosen, rank] + first
            ways, lengths = anchors[places] - self.points[points], distances[chosen, rank]
            is_beside = is_level(ways, self.normals[points], self._settings)
            is_beside &= (known["up"][places] * self.normals[points]).sum(axis=1) >= flattest
            starts = self.points[points] + self.ups[points] * knee
            is_seen = ~self._cast(starts, ways + 1e-12, lengths).hit
            self.places[points[is_beside & is_seen]] = places[is_beside & is_seen]

    def unreached(self) -> np.ndarray:
        """The other points, as far as the controller itself can stand on them."""
        (new,) = (~self.is_reached & ~self._is_tested).nonzero()
        self._is_tested[new] = True
        feet = self.points[new] + self.ups[new] * LIFT
        heads = self.points[new] + self.ups[new] * self._settings.crouch_height
        is_taken = self._clockwork.is_always_taken(np.minimum(feet, heads), np.maximum(feet, heads))
        new = new[~is_taken & ~self._is_buried(new)]
        for start in range(0, len(new), _TESTERS):
            self._stand_on(new[start : start + _TESTERS])
        return np.flatnonzero(self._is_standable & ~self.is_reached)

    def brinks(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Those of the points that have a drop beside them, and the way to it from each."""
        knee, found = self._settings.crouch_height / 2, []
        for turn, sign in product((1, 2), (-1, 1)):
            normals, ups = self.normals[points], self.ups[points]
            ways = np.eye(3)[(np.abs(normals).argmax(axis=1) + turn) % 3] * sign * self.spacing
            ways -= normals * (ways * normals).sum(axis=1, keepdims=True)
            starts = self.points[points] + ups * knee
            (deep,) = (~self._cast(starts + ways, -ups, knee + self._cell).hit).nonzero()
            deep = deep[~self._cast(starts[deep], ways[deep], self.spacing).hit]
            found.append((points[deep], ways[deep]))
        brinks, ways = map(np.concatenate, zip(*found, strict=True))
        return brinks, ways

    def _has_headroom(self, points: np.ndarray, ups: np.ndarray, owners: np.ndarray) -> np.ndarray:
        """Where the faces of two bodies lie in one plane, only one keeps its points."""
        above = points + ups * LIFT
        is_free = ~self._cast(above, ups, self._settings.crouch_height - LIFT).hit
        return is_free & (self._owners_of(self._cast(above, -ups, 2 * LIFT).body) == owners)

    def _is_buried(self, points: np.ndarray) -> np.ndarray:
        """Files wind their faces either way, so a body's front is the side first walked on.

        For a body that has not been walked on, it is the side that makes its volume positive.
        """
        if not len(points):
            return np.zeros(0, bool)
        reached = self.is_reached
        # Later on, a character may have got out through a hole, and walked on the back.
        weights = self._sides[reached] / self.places[reached]
        votes = np.bincount(self._owners[reached], weights, len(self._volumes))
        fronts = np.sign(np.where(votes != 0, votes, self._volumes))[self._face_owners]
        ups = self.ups[points]
        knees = self.points[points] + ups * self._settings.crouch_height / 2
        return self._insides.hold(knees, ups, fronts)

    @cached_property
    def _insides(self) -> Insides:
        return Insides(self.triangles, self.face_normals)

    @cached_property
    def _testers(self) -> Runners:
        crouched = self._settings.replace(height=self._settings.crouch_height, ledge_grab=False)
        return Runners(self._world, crouched, _TESTERS)

    def _stand_on(self, points: np.ndarray) -> None:
        settings, testers = self._settings, self._testers
        rows, ups, normals = np.arange(len(points)), self.ups[points], self.normals[points]
        feet = self.points[points] + normals * (settings.radius + settings.skin)
        feet -= ups * settings.radius
        testers.put(rows, feet, ups if self._has_zones else None)
        for _ in range(2):
            testers.step(rows)
        has_stayed = np.linalg.norm(testers.feet(rows) - feet, axis=1) < settings.radius / 2
        is_upright = (testers.axes(rows)[:, 1] * normals).sum(axis=1) >= flattest_wall(settings)
        stands = (testers.modes(rows) == WALK) & ~testers.are_squeezed(rows)
        self._is_standable[points] = has_stayed & is_upright & stands

    def _cast(self, starts: np.ndarray, ways: np.ndarray, lengths: np.ndarray | float) -> Hits:
        return self._world.raycast_many(starts, ways, lengths, mask=self._settings.collision_mask)

    def _owners_of(self, bodies: np.ndarray) -> np.ndarray:
        return np.array([self._numbers.get(body, -1) for body in bodies.tolist()], int)


def _can_bear(body: Body, settings: Settings) -> bool:
    """Nobody stays on a jump pad."""
    return bool(settings.ground_mask >> body.layer & 1) and body.user_data.launch is None


def _lattice(
    triangles: np.ndarray, normals: np.ndarray, spacing: float
) -> tuple[np.ndarray, np.ndarray]:
    """The points of a square grid on each triangle, as seen along the axis that it faces most.

    Returns them with the index of each one's triangle.
    """
    plane_axes = (np.abs(normals).argmax(axis=1)[:, None] + (1, 2)) % 3
    flat = np.take_along_axis(triangles, plane_axes[:, None], axis=2) / spacing - _OFF_GRID
    low = np.ceil(flat.min(axis=1))
    sizes = (np.floor(flat.max(axis=1)) - low + 1).astype(int)
    ends = np.cumsum(sizes.prod(axis=1))
    total = int(ends[-1]) if len(ends) else 0
    points, faces = [np.empty((0, 3))], [np.empty(0, int)]
    for start in range(0, total, _CHUNK):
        numbers = np.arange(start, min(start + _CHUNK, total))
        face = np.searchsorted(ends, numbers, side="right")
        nodes = low[face] + np.column_stack(np.divmod(ends[face] - 1 - numbers, sizes[face, 1]))
        # Each corner's weight is the area of the triangle that the node makes with the other two.
        spokes = flat[face] - nodes[:, None]
        after, last = np.roll(spokes, -1, axis=1), np.roll(spokes, -2, axis=1)
        weights = after[..., 0] * last[..., 1] - after[..., 1] * last[..., 0]
        weights /= weights.sum(axis=1, keepdims=True)
        inside = (weights >= 0).all(axis=1)
        points.append(np.einsum("nc,nca->na", weights[inside], triangles[face[inside]]))
        faces.append(face[inside])
    return np.concatenate(points), np.concatenate(faces)
