"""Tells floor in the open from floor that is inside a mesh's closed shapes, which may overlap.

A ray that leaves more shapes than it has entered must have started inside one. It leaves a shape
wherever it meets the back of a face.
"""

import math

import numpy as np

from ...world import World

_RAYS, _QUORUM = 8, 5  # The level rays from each point, and how many of them have to agree.
_MOST_FACES = 16  # That one ray is followed through.
_FAR = 1e3  # Metres.
_SPREAD = 1e-3  # Metres. Faces are moved by up to this much, so that no two lie in one plane.
_PAST = 1e-7  # Metres beyond a face, from where a ray goes on.


class Insides:
    def __init__(self, triangles: np.ndarray, normals: np.ndarray) -> None:
        shifts = normals * np.random.default_rng(0).uniform(0, _SPREAD, (len(normals), 1))
        corners = (triangles + shifts[:, None]).reshape(-1, 3)
        self._world, self._normals = World(), normals
        self._world.add_mesh(corners, np.arange(len(corners)).reshape(-1, 3))

    def hold(self, points: np.ndarray, ups: np.ndarray, fronts: np.ndarray) -> np.ndarray:
        """Which of the points are inside? `fronts` is -1 for each face that is wound inward.

        A lone face, such as a roof, also shows its back. So there has to be a face all round the
        point, and the rays have to agree.
        """
        right = np.cross(ups, (0.6, 0.1, 0.8))
        right /= np.linalg.norm(right, axis=1, keepdims=True)
        (left,) = self._leaves(points, ups, fronts)[1].nonzero()
        votes = np.zeros(len(points), int)
        for angle in np.arange(_RAYS) * math.tau / _RAYS:
            ways = right[left] * math.cos(angle) + np.cross(ups, right)[left] * math.sin(angle)
            leaves, is_covered = self._leaves(points[left], ways, fronts)
            votes[left] += leaves
            left = left[is_covered]
        return np.isin(np.arange(len(points)), left) & (votes >= _QUORUM)

    def _leaves(
        self, starts: np.ndarray, ways: np.ndarray, fronts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Whether each ray leaves a shape that it has not entered, and whether it meets a face."""
        depths, is_covered = np.zeros(len(starts)), np.zeros(len(starts), bool)
        going = np.arange(len(starts))
        for _ in range(_MOST_FACES):
            hits = self._world.raycast_many(starts, ways[going], _FAR)
            going, faces, points = going[hits.hit], hits.face[hits.hit], hits.point[hits.hit]
            is_covered[going] = True
            depths[going] -= (
                np.sign((self._normals[faces] * ways[going]).sum(axis=1)) * fronts[faces]
            )
            goes_on = depths[going] >= 0
            going = going[goes_on]
            starts = points[goes_on] + ways[going] * _PAST
        return depths < 0, is_covered
