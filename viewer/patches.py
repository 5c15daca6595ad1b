"""Cuts a solid's triangles into patches that are each drawn as one piece.

A patch is small enough to be skipped when it is out of sight, and its corners are measured from an
anchor close by, so that they survive single precision however far away they are.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..world import Vec3
from .meshes import Triangles

MOST_TRIANGLES = 16_384
# Metres between anchors. It is a whole number of the grid's squares, so patches' grids line up.
_ANCHOR_SPACING = 4096.0


def anchor_near(point: Vec3 | NDArray[np.float64]) -> Vec3:
    return Vec3(*(round(float(part) / _ANCHOR_SPACING) * _ANCHOR_SPACING for part in point))


def patches(triangles: Triangles) -> Iterator[tuple[Vec3, NDArray[np.intp]]]:
    """Each patch's anchor and the numbers of its triangles."""
    middles = np.ascontiguousarray((triangles[:, 0] + triangles[:, 1] + triangles[:, 2]).T) / 3
    pending = [np.arange(len(triangles))] if len(triangles) else []
    while pending:
        members = pending.pop()
        places = middles.take(members, axis=1)
        low, high = places.min(axis=1), places.max(axis=1)
        if len(members) <= MOST_TRIANGLES and (high - low).max() <= _ANCHOR_SPACING:
            yield anchor_near((low + high) / 2), members
        else:
            half = len(members) // 2
            order = np.argpartition(places[(high - low).argmax()], half)
            pending += [members[order[:half]], members[order[half:]]]
