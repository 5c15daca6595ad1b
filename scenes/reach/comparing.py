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
    """Floor that is no longer there at all is not painted, and does not count as lost."""
    was_reached = np.zeros(len(after.points), bool)
    if len(old := before.points[before.kinds != NOT_REACHED]):
        within = 0.75 * max(before.spacing, after.spacing)
        was_reached = np.isfinite(KDTree(old).query(after.points, distance_upper_bound=within)[0])
    is_reached = after.kinds != NOT_REACHED
    gained, lost = is_reached & ~was_reached, was_reached & ~is_reached
    kinds = np.select((gained, lost), (GAINED, LOST), after.kinds)
    areas = (float(after.areas[each].sum()) for each in (gained, lost))
    return Comparison(after._replace(kinds=kinds), *areas)
