"""Outlines the triggers that the character is in. Points are measured from its feet."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ...controller import Character
from ...world import Body
from ...world.math.pose import Pose
from . import palette
from .sketch import Sketch, segments

_MOST_EDGES = 2000  # Of one trigger. A finer mesh is thinned out.
_FLAT = 1 - 1e-6  # Two faces whose normals have a larger dot product show no edge.
_outlines: WeakKeyDictionary[Body, NDArray[np.float64]] = WeakKeyDictionary()


def triggers(sketch: Sketch, hero: Character) -> None:
    for body in hero.inside:
        if body not in _outlines:
            _outlines[body] = outline_of(body.triangles)
        pose, ends = Pose(body.position - hero.position, body.rotation), _outlines[body]
        color = palette.WATER if body.water else palette.ZONE if body.gravity else palette.TRIGGER
        sketch.add(segments(pose.apply(ends[:, 0]), pose.apply(ends[:, 1]), color, 2.0))


def outline_of(triangles: NDArray[np.float64]) -> NDArray[np.float64]:
    """The two ends of each edge at which the surface bends."""
    points, corners = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    faces = corners.reshape(-1, 3)
    sides = np.sort(np.stack([faces, np.roll(faces, 1, axis=1)], axis=2).reshape(-1, 2))
    edges, first, edge_of = np.unique(sides, axis=0, return_index=True, return_inverse=True)
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals = (normals / np.linalg.norm(normals, axis=1, keepdims=True)).repeat(3, axis=0)
    edge_of = edge_of.ravel()
    is_bent = np.abs((normals * normals[first[edge_of]]).sum(axis=1)) < _FLAT
    bends = edges[np.unique(edge_of[is_bent])]
    return points[bends[:: len(bends) // _MOST_EDGES + 1]]
