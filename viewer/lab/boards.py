"""The legend and the plots, in the window's corner. They need no panel. Lengths are points."""

import math

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath, TextNode

from ..render.overlay import Board
from ..render.text import ACCENT, BOARD, INK, card, write
from . import observer, palette
from .palette import Rgba
from .sketch import COLUMNS, Rows
from .strokes import Strokes

_WIDTH = 316
PLOT_SECONDS = 5.0
_BOARD: Rgba = (*BOARD[:3], 0.94)
_GRID: Rgba = (*BOARD[:3], 0.45)
_TEXT, _ROW, _PAD = 13, 17, 10


def _write(parent: NodePath, text: str, x: float, y: float, color: Rgba = INK) -> TextNode:
    return write(parent, text, x, y, _TEXT, color)


class Legend(Board):
    def __init__(self, parent: NodePath) -> None:
        super().__init__(parent)
        self.rows: dict[str, dict[str, Rgba]] = {}

    def show(self, rows: dict[str, dict[str, Rgba]]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        self.root.getChildren().detach()
        self.width, self.height = _WIDTH, _ROW * len(rows) + 1.5 * _PAD if rows else 0.0
        card(self.root, 0, _WIDTH, -self.height, 0, 8, _BOARD)
        keys = self.root.attachNewNode("keys")
        for index, (name, colors) in enumerate(rows.items()):
            x, y = 110, -3 - _ROW * (index + 1)
            _write(keys, name.replace("_", " "), _PAD, y, palette.QUIET)
            for meaning, color in colors.items():
                card(keys, x, x + 8, y, y + 8, 3, (*color[:3], 1.0))
                x += 22 + round(_TEXT * _write(keys, meaning, x + 12, y).getWidth())
        keys.flattenStrong()


_LEFT, _RIGHT = 78, _WIDTH - _PAD - 2
_SPEED_TOP, _HEIGHT_TOP, _CHART = -10, -66, 46
_STRIPS = (
    ("grounded", observer.GROUNDED, palette.GROUNDED),
    ("coyote", observer.COYOTE, palette.WISH),
    ("buffer", observer.BUFFER, palette.HIGH),
    ("re-ground", observer.REGROUND, palette.LEDGE_RAY),
)
_STRIP_YS = (-128, -142, -156, -170)
# Segments that lack only their ends. A bar is three thin ones, as a wide one's caps would add time.
_STRIP_STYLES = np.array(
    [
        [(0, y + shift, 0, 0, y + shift, 0, *color, 3.0) for shift in (-2.5, 0.0, 2.5)]
        for (_, _, color), y in zip(_STRIPS, _STRIP_YS, strict=True)
    ]
)
# The whole speed, its level part, and the height.
_CURVE_STYLES = np.array(
    [
        [(0, 0, 0, 0, 0, 0, *color, width)]
        for color, width in ((palette.QUIET, 0.8), (ACCENT, 1.8), (palette.AIRBORNE, 1.8))
    ]
)
_CURVE_BASES = np.array([[_SPEED_TOP], [_SPEED_TOP], [_HEIGHT_TOP]]) - _CHART
_WELL: Rgba = (0.21, 0.26, 0.35, 1.0)


class Plots(Board):
    """Speed, height and the jump's windows."""

    HEIGHT = 184

    def __init__(self, parent: NodePath) -> None:
        super().__init__(parent)
        self.width = _WIDTH
        card(self.root, 0, _WIDTH, -self.HEIGHT, 0, 8, _BOARD)
        wells, words = self.root.attachNewNode("wells"), self.root.attachNewNode("words")
        for name, top in (("speed", _SPEED_TOP), ("height", _HEIGHT_TOP)):
            card(wells, _LEFT - 2, _RIGHT + 2, top - _CHART - 2, top + 2, 3, _WELL)
            _write(words, name, _PAD, top - 12, palette.QUIET)
        for (name, _, color), y in zip(_STRIPS, _STRIP_YS, strict=True):
            card(wells, _LEFT - 2, _RIGHT + 2, y - 5, y + 5, 3, _WELL)
            _write(words, name, _PAD, y - 4, color)
        for second in range(1, round(PLOT_SECONDS)):
            x = round(_LEFT + (_RIGHT - _LEFT) * second / PLOT_SECONDS)
            card(wells, x, x + 1, _STRIP_YS[-1] - 5, _SPEED_TOP + 2, 0, _GRID)
        wells.flattenStrong()
        words.flattenStrong()
        self.speed, self.altitude, self._fastest, self._span = (
            _write(self.root, "", x, y, color)
            for x, y, color in (
                (_PAD, _SPEED_TOP - 30, ACCENT),
                (_PAD, _HEIGHT_TOP - 30, palette.AIRBORNE),
                (_LEFT + 3, _SPEED_TOP - 11, palette.QUIET),
                (_LEFT + 3, _HEIGHT_TOP - 11, palette.QUIET),
            )
        )
        self.strokes = Strokes(self.root, flat=True)

    def show(self, recent: NDArray[np.float64]) -> None:
        """`recent` is the observer's rows."""
        times, heights = recent[:, observer.TIME], recent[:, observer.ALTITUDE]
        speeds = recent[:, observer.SPEED]
        xs = _RIGHT + (times - times[-1]) * ((_RIGHT - _LEFT) / PLOT_SECONDS)
        fastest = 5 * max(math.ceil(speeds.max() / 5 - 1e-6), 2)
        lowest = heights.min()
        span = max(math.ceil(heights.max() - lowest), 2)
        level_speeds = recent[:, observer.LEVEL_SPEED]
        ys = np.array((speeds, level_speeds, heights - lowest))
        ys = ys * (_CHART / np.array([[fastest], [fastest], [span]])) + _CURVE_BASES
        curves = _CURVE_STYLES.repeat(len(xs) - 1, axis=1)
        curves[..., 0], curves[..., 1] = xs[:-1], ys[:, :-1]
        curves[..., 3], curves[..., 4] = xs[1:], ys[:, 1:]
        self.strokes.show(np.concatenate([curves.reshape(-1, COLUMNS), _strips(xs, recent)]))
        for node, text in (
            (self.speed, f"{level_speeds[-1]:.1f} m/s"),
            (self.altitude, f"{round(heights[-1], 2) + 0.0:.2f} m"),
            (self._fastest, f"{fastest} m/s"),
            (self._span, f"{lowest + span:.1f} m"),
        ):
            if node.getText() != text:
                node.setText(text)


def _strips(xs: NDArray[np.float64], recent: NDArray[np.float64]) -> Rows:
    """A bar for each run of ticks in which a window was open."""
    is_open = np.zeros((len(_STRIPS), len(xs) + 2), bool)
    is_open[:, 1:-1] = recent[:, observer.GROUNDED :].T
    strips, ticks = np.nonzero(is_open[:, 1:] != is_open[:, :-1])
    bars = _STRIP_STYLES[strips[::2]]
    bars[..., 0], bars[..., 3] = xs[ticks[::2], None], xs[ticks[1::2] - 1, None]
    return bars.reshape(-1, COLUMNS)
