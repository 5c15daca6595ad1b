"""Rails and rungs, drawn in place of a ladder that is a thin box."""

import numpy as np

from ....scenes.format.colors import Color
from ....world import shapes
from ..meshes import Triangles, Vertices, capsule, painted

_THICKEST = 0.4  # metres. A thicker body is a wall with rungs painted on it.
_TALLEST = 100.0  # metres, which bounds the number of rungs
_RUNG_SPACING, _RUNG_RADIUS, _RAIL_WIDTH = 0.3, 0.024, 0.07  # metres


def is_slat(triangles: Triangles) -> bool:
    """Whether it is a thin, upright box in its own frame."""
    if len(triangles) != 12:
        return False
    corners = triangles.reshape(-1, 3)
    low, high = corners.min(axis=0), corners.max(axis=0)
    width, height, depth = high - low
    is_box = (np.minimum(corners - low, high - corners) < 1e-4).all()
    return bool(is_box and min(width, depth) <= _THICKEST < height <= _TALLEST)


def rails_and_rungs(triangles: Triangles, color: Color) -> list[Vertices]:
    """They fill the box that the triangles make."""
    low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
    size, middle = high - low, (low + high) / 2
    across = 0 if size[0] >= size[2] else 2
    rail_size, to_rail = size.copy(), np.zeros(3)
    rail_size[across] = min(_RAIL_WIDTH, size[across] / 4)
    to_rail[across] = (size[across] - rail_size[across]) / 2
    rail = shapes.box(rail_size)
    pieces = [
        painted(rail.vertices[rail.faces] + middle + side * to_rail, color) for side in (-1, 1)
    ]
    for height in np.arange(high[1] - _RUNG_SPACING / 3, low[1] + _RUNG_RADIUS, -_RUNG_SPACING):
        centre = np.array((middle[0], height, middle[2]))
        ends = (centre - to_rail).tolist(), (centre + to_rail).tolist()
        pieces.append(capsule(*ends, _RUNG_RADIUS, color, sides=6, bands=1))
    return pieces
