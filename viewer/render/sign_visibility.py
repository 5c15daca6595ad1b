"""Decides which signs show from where the eye is. It draws nothing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Metres from the board, at a scale of 1. Nearer than this a sign would hide what it is about.
_FADED, _OPAQUE = 2.0, 3.2
_SAMPLES = np.linspace(-1.0, 1.0, 5)  # along a board, whose outline is curved as the eye sees it


class SignBoards(NamedTuple):
    """Upright rectangles, a row for each."""

    centres: Array
    rights: Array  # unit vectors along their width
    half_widths: Array
    half_heights: Array
    scales: Array


def near_fade(boards: SignBoards, eye: Array) -> Array:
    """Each sign's opacity, from 0 up close to 1."""
    away = eye - boards.centres
    along = (away * boards.rights).sum(axis=1).clip(-boards.half_widths, boards.half_widths)
    away -= along[:, None] * boards.rights
    away[:, 1] -= away[:, 1].clip(-boards.half_heights, boards.half_heights)
    distances = np.linalg.norm(away, axis=1) / boards.scales
    return ((distances - _FADED) / (_OPAQUE - _FADED)).clip(0.0, 1.0)


def unobstructed(boards: SignBoards, eye: Array) -> NDArray[np.bool_]:
    """False for each sign that a nearer one overlaps. Turning the view changes nothing."""
    away = boards.centres - eye
    points = away[:, None] + np.einsum("s,n,nk->nsk", _SAMPLES, boards.half_widths, boards.rights)
    bearings = np.arctan2(points[..., 0], points[..., 2])
    half_spans = _wrapped(bearings[:, -1] - bearings[:, 0]) / 2
    middles, half_spans = bearings[:, 0] + half_spans, abs(half_spans)
    ranges = np.hypot(points[..., 0], points[..., 2])
    lows = np.arctan2((away[:, 1] - boards.half_heights)[:, None], ranges).min(axis=1)
    highs = np.arctan2((away[:, 1] + boards.half_heights)[:, None], ranges).max(axis=1)

    shown, is_in_the_way = np.ones(len(away), bool), near_fade(boards, eye) > 0.0
    order = np.linalg.norm(away, axis=1).argsort()
    for rank, near in enumerate(order):
        if shown[near] and is_in_the_way[near]:
            far = order[rank + 1 :]
            apart = abs(_wrapped(middles[far] - middles[near]))
            in_line = apart < half_spans[far] + half_spans[near]
            shown[far[in_line & (lows[far] < highs[near]) & (highs[far] > lows[near])]] = False
    return shown


def _wrapped(radians: Array) -> Array:
    return (radians + np.pi) % (2 * np.pi) - np.pi
