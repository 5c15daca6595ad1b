"""Sketches the triggers round the player. Points are measured from the player's feet."""

import heapq
import math
from functools import cached_property
from itertools import product

import numpy as np

from ...controller import Character
from ...world import Body, Vec3, World
from ...world.math.pose import Pose
from ..render.meshes import NO_EDGE, edge_distances
from . import palette
from .sketch import BOLD, FINISH, START, THIN, WIDTH, Rows, Sketch, path, segments

_MOST_DRAWN = 24  # The nearest ones.
_MAX_OUTLINED = 5_000  # triangles
_ARROW = 0.8  # metres
_TURN = np.linspace(0.0, math.tau, 49)


class TriggerOutlines:
    def __init__(self, world: World) -> None:
        self._outlines = [_Outline(body) for body in world.bodies if body.trigger]

    def sketch(self, sketch: Sketch, hero: Character) -> None:
        """One that the character is inside is bold."""
        feet, inside = hero.position, hero.inside
        for outline in heapq.nsmallest(_MOST_DRAWN, self._outlines, lambda o: o.distance(feet)):
            body, rows = outline.body, outline.rows.copy()
            pose = Pose(body.position - feet, body.rotation)
            rows[:, START], rows[:, FINISH] = (
                pose.apply(rows[:, START]),
                pose.apply(rows[:, FINISH]),
            )
            rows[:, WIDTH] = BOLD if body in inside else THIN
            sketch.add(rows)


class _Outline:
    """In the trigger's own frame."""

    def __init__(self, body: Body) -> None:
        self.body = body

    def distance(self, point: Vec3) -> float:
        """Roughly. It is negative deep inside."""
        return math.dist(point, self.body.position) - self._reach

    @cached_property
    def _reach(self) -> float:
        return float(np.linalg.norm(self.body.triangles, axis=2).max(initial=0.0))

    @cached_property
    def rows(self) -> Rows:
        body, triangles, sketch = self.body, self.body.triangles, Sketch()
        color = palette.ZONE if body.gravity else palette.WATER if body.water else palette.TRIGGER
        low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
        middle, half = (low + high) / 2, (high - low) / 2
        edges = _sharp_edges(triangles)
        sketch.add(segments(edges[:, 0], edges[:, 1], color, THIN))
        if not len(edges):  # It is round, so three hoops stand for it.
            for axis in range(3):
                hoop = np.roll(np.stack((0 * _TURN, np.cos(_TURN), np.sin(_TURN)), 1), axis, 1)
                sketch.add(path(middle + half * hoop, color, THIN))
        for place in map(np.array, product((-1.0, 0.0, 1.0), repeat=3)):
            if body.gravity == "center" and place.any():
                outward = half * place / np.linalg.norm(place)
                down = -Vec3(*outward.tolist()).normalized()
                sketch.arrow(Vec3(*(middle + outward).tolist()), down * _ARROW, color)
            elif isinstance(body.gravity, Vec3) and place.all():
                start = Vec3(*(middle + half * place / 2).tolist())
                sketch.arrow(start - body.gravity * (_ARROW / 2), body.gravity * _ARROW, color)
        return sketch.rows()


def _sharp_edges(triangles: np.ndarray) -> np.ndarray:
    """Shaped (count, 2, 3)."""
    if len(triangles) > _MAX_OUTLINED:
        return np.empty((0, 2, 3))
    is_sharp = edge_distances(triangles).min(axis=1) < NO_EDGE
    ends = np.stack((np.roll(triangles, -1, axis=1), np.roll(triangles, -2, axis=1)), axis=2)
    _, once = np.unique(ends[is_sharp].sum(axis=1).round(6), axis=0, return_index=True)
    return ends[is_sharp][once]
