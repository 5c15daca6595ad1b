"""What one audit of a level has gained and lost against an earlier one."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from .findings import GAINED, LOST, NOT_REACHED, Paint


class Comparison(NamedTuple):
    paint: Paint  # The later one's, with GAINED and LOST among its kinds.
    gained: float  # Square metres.
    lost: float


def compare(before: Paint, after: Paint) -> Comparison:
    """Reached floor that has been moved or removed is lost too, and is painted where it was."""
    within = 0.75 * max(before.spacing, after.spacing)
    was_reached, is_reached = before.kinds != NOT_REACHED, after.kinds != NOT_REACHED
    was_near = _is_near(after.points, before.points[was_reached], within)
    kinds = np.select((is_reached & ~was_near, was_near & ~is_reached), (GAINED, LOST), after.kinds)
    is_gone = was_reached & ~_is_near(before.points, after.points, within)
    paint = after._replace(
        points=np.concatenate((after.points, before.points[is_gone])),
        normals=np.concatenate((after.normals, before.normals[is_gone])),
        areas=np.concatenate((after.areas, before.areas[is_gone])),
        kinds=np.concatenate((kinds, np.full(is_gone.sum(), LOST))),
    )
    gained, lost = (float(paint.areas[paint.kinds == kind].sum()) for kind in (GAINED, LOST))
    return Comparison(paint, gained, lost)


def _is_near(points: np.ndarray, others: np.ndarray, within: float) -> np.ndarray:
    return np.isfinite(KDTree(others).query(points, distance_upper_bound=within)[0])
