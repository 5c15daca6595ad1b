"""The faces of a world's bodies, measured, and the share of them that can be walked on."""

import math
from collections.abc import Iterable

import numpy as np

from ...controller import Settings
from ...world import Body, World
from ...world.collision.store import CHUNK
from ...world.math.pose import Pose
from ...world.math.vec3 import UP

SAMPLES = 4_000
LIFT = 1e-3  # Metres. A ray that starts this far off a face does not hit it, or its twin.


class Surface:
    """Winding is never asked: a face is as flat from below as from above."""

    def __init__(self, bodies: Iterable[Body], settings: Settings) -> None:
        level = (body for body in bodies if body.character is None and not body.trigger)
        parts = [Pose(body.position, body.rotation).apply(body.triangles) for body in level]
        self.triangles = np.concatenate(parts or [np.empty((0, 3, 3))])
        self.areas, rises = np.empty((2, len(self.triangles)))
        for start in range(0, len(self.triangles), CHUNK):
            a, b, c = self.triangles[start : start + CHUNK].transpose(1, 0, 2)
            normals = np.cross(b - a, c - a) / 2
            self.areas[start : start + CHUNK] = np.linalg.norm(normals, axis=1)
            rises[start : start + CHUNK] = np.abs(normals[:, 1])
        self.is_flat = rises >= self.areas * flattest_wall(settings)

    def scatter(self, weights: np.ndarray, count: int) -> np.ndarray:
        """Points on the faces, shared out by weight. The same ones every time."""
        if not weights.any():
            return np.empty((0, 3))
        totals = np.cumsum(weights)
        faces = np.searchsorted(totals, (np.arange(count) + 0.5) / count * totals[-1])
        shares = np.random.default_rng(0).dirichlet((1, 1, 1), count)
        return (self.triangles[faces] * shares[:, :, None]).sum(axis=1)


def flattest_wall(settings: Settings) -> float:
    """The upward part of a normal, below which a face is too steep."""
    return math.cos(math.radians(settings.max_slope)) - 1e-9


def walkable_share(world: World, settings: Settings | None = None) -> float:
    """Of the whole area, 0 to 1: what is flat enough and has the character's height above it."""
    settings = settings or Settings()
    surface = Surface(world.bodies, settings)
    flat_areas = surface.areas * surface.is_flat
    points = surface.scatter(flat_areas, SAMPLES).tolist()
    if not points:
        return 0.0
    mask = settings.collision_mask
    free = sum(
        world.raycast((x, y + LIFT, z), UP, settings.height - LIFT, mask=mask) is None
        for x, y, z in points
    )
    return float(flat_areas.sum() / surface.areas.sum()) * free / len(points)
