"""Cuts a solid's triangles into patches that are each drawn as one piece.

A patch is small enough to be skipped when it is out of sight, and its corners are measured from an
anchor close by, so that they survive single precision however far away they are.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...world import Vec3
from .meshes import Triangles

Corners = NDArray[np.float64]  # (triangle, corner, value): a position, then more to interpolate

MAX_PATCH_TRIANGLES = 16_384
# Metres between anchors. It is a whole number of the grid's squares, so patches' grids line up.
_ANCHOR_SPACING = 4096.0
_MAX_SIDE = 1024.0  # metres. Across a longer triangle, depth and the grid begin to waver.
_MAX_CUTS = 10_000  # of one patch, roughly
_MAX_PARTS_ACROSS = 8  # Each part is a draw call.


def anchor_near(point: Vec3) -> Vec3:
    return Vec3(*(round(float(part) / _ANCHOR_SPACING) * _ANCHOR_SPACING for part in point))


def patches(triangles: Triangles, width: float = math.inf) -> Iterator[NDArray[np.intp]]:
    """The numbers of each patch's triangles, whose middles are at most `width` apart."""
    middles = np.ascontiguousarray((triangles[:, 0] + triangles[:, 1] + triangles[:, 2]).T) / 3
    pending = [np.arange(len(triangles))] if len(triangles) else []
    while pending:
        members = pending.pop()
        places = middles.take(members, axis=1)
        spread = np.ptp(places, axis=1)
        if len(members) <= MAX_PATCH_TRIANGLES and spread.max() <= width:
            yield members
        else:
            half = len(members) // 2
            order = np.argpartition(places[spread.argmax()], half)
            pending += [members[order[:half]], members[order[half:]]]


def anchored(corners: Corners) -> Iterator[tuple[Vec3, Corners]]:
    """A patch in parts that are each near an anchor. All but a vast patch is one part."""
    low, high = _bounds(corners)
    if math.dist(low, high) <= _MAX_SIDE:
        yield anchor_near((low + high) / 2), corners
        return
    corners = _cut_down(corners)
    width = max(_ANCHOR_SPACING, math.dist(low, high) / _MAX_PARTS_ACROSS)
    for members in patches(corners[..., :3], width):
        low, high = _bounds(corners[members])
        yield anchor_near((low + high) / 2), corners[members]


def _bounds(corners: Corners) -> tuple[Vec3, Vec3]:
    low, high = zip(
        *((corners[..., i].min(), corners[..., i].max()) for i in range(3)), strict=True
    )
    return Vec3(*low), Vec3(*high)


def _cut_down(corners: Corners) -> Corners:
    """Halve very long triangles. Neighbours halve their shared side alike, so no crack opens."""
    limit, longest = _MAX_SIDE, _sides(corners).max(axis=1)
    while ((longest[longest > limit] / limit) ** 2).sum() > _MAX_CUTS:
        limit *= 2
    finished = [corners[:0]]
    while len(corners):
        sides = _sides(corners)
        is_long = sides.max(axis=1) > limit
        finished.append(corners[~is_long])
        turned = (sides[is_long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(corners[is_long], turned[:, :, None], 1).transpose(1, 0, 2)
        middle = (a + b) / 2
        corners = np.concatenate([np.stack((a, middle, c), 1), np.stack((middle, b, c), 1)])
    return np.concatenate(finished)


def _sides(corners: Corners) -> NDArray[np.float64]:
    return np.linalg.norm(corners[:, (1, 2, 0), :3] - corners[:, :, :3], axis=2)
