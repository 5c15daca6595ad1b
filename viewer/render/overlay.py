"""Flat drawing over the 3D view, laid out so that nothing overlaps.

Lengths are points. A point is a pixel in an ordinary window, more on a dense screen, and less in
a small window. The panel is on the left, the boards on the right, and the messages between them.
"""

import math
from typing import Any, NamedTuple

from panda3d.core import NodePath

from .engine import ORDINARY_HEIGHT, screen_density
from .label import Label
from .text import INK, Rgba

MARGIN = 12.0
_GAP = 6.0
_MIN_SIZE = (960, 540)  # Everything fits in this, so a smaller window shrinks the points.
_MIN_SCALE = 2 / 3  # Smaller text cannot be read.


class Covered(NamedTuple):
    """How much of the window the panel and the time bar take up."""

    left: float = 0.0
    bottom: float = 0.0


class Board:
    """A box in the right column. It hangs down from its top left corner."""

    def __init__(self, parent: NodePath) -> None:
        self.root = parent.attachNewNode("board")
        self.width = self.height = 0.0  # 0 while it has nothing to show


def interface_scale(width: int, height: int, density: float, zoom: float) -> float:
    """The pixels in a point, for a window of this many pixels."""
    # In quarters, which keeps the text crisp.
    wanted = zoom * max(math.floor(4 * max(density, height / ORDINARY_HEIGHT)) / 4, 1.0)
    return max(min(wanted, width / _MIN_SIZE[0], height / _MIN_SIZE[1]), _MIN_SCALE)


class Overlay:
    """The origin is the window's bottom left corner, and +Y is up."""

    def __init__(self, app: Any) -> None:
        self._window = app.win
        self.root: NodePath = app.render2d.attachNewNode("overlay")
        self.root.setBin("unsorted", 0)
        self.root.hide()  # Until it is fitted, one point is half the window.
        self.middle = self.root.attachNewNode("middle")
        self.zoom, self.covered = 1.0, Covered()  # Its owner may set these.
        self.scale, self.size = 1.0, (1.0, 1.0)
        # Each is in order of importance: what comes last is left out first.
        self.boards: list[Board] = []  # from the top right corner down
        self.corner = Board(self.root)  # in the bottom right corner
        self.top_labels: list[Label] = []
        self.bottom_labels: list[Label] = []
        self._arranged: object = None

    def add_label(self, size: int, color: Rgba = INK, *, at_top: bool) -> Label:
        """Labels stack from the window's edge inward, each only while it has text."""
        label = Label(self.root, 0, size, color)
        (self.top_labels if at_top else self.bottom_labels).append(label)
        return label

    def fit(self) -> None:
        """Follow the window's size, and whatever there is to show."""
        pixels = max(self._window.getXSize(), 1), max(self._window.getYSize(), 1)
        state = (
            (pixels, self.zoom, self.covered),
            [label.text for label in self.top_labels + self.bottom_labels],
            [(board.width, board.height) for board in (*self.boards, self.corner)],
        )
        if state == self._arranged:
            return
        self._arranged = state
        self.scale = interface_scale(*pixels, screen_density(), self.zoom)
        self.size = width, height = pixels[0] / self.scale, pixels[1] / self.scale
        self.root.show()
        self.root.setPos(-1.0, -1.0, 0.0)
        self.root.setScale(2 / width, 2 / height, 1.0)
        self.root.setShaderInput("half_window", (width / 2, height / 2))
        self.middle.setPos(round(width / 2), round(height / 2), 0.0)
        if not self._place_labels(self._place_boards()):  # A long message takes the boards' room.
            for board in (*self.boards, self.corner):
                board.root.hide()
            self._place_labels(width - MARGIN, shorten=True)

    def _place_boards(self) -> float:
        """Returns the right edge of the room that they leave."""
        right, top = (side - MARGIN for side in self.size)
        bottom, free = self.covered.bottom + MARGIN, right
        for board in (*self.boards, self.corner):
            left = right - board.width
            if not 0 < board.height <= top - bottom or left < self.covered.left:
                board.root.hide()
                continue
            y = bottom + board.height if board is self.corner else top
            board.root.show()
            board.root.setPos(round(left), round(y), 0.0)
            top, free = top - board.height - _GAP, min(free, left - _GAP)
        return free

    def _place_labels(self, right: float, *, shorten: bool = False) -> bool:
        """Returns whether they fit between the panel and `right`."""
        left, (width, height) = self.covered.left + _GAP, self.size
        top, bottom = height - MARGIN, self.covered.bottom + MARGIN
        for label in self.top_labels + self.bottom_labels:
            label.fit(right - left, top - bottom if shorten else math.inf)
            if not label.height:
                continue
            if not shorten and (label.height > top - bottom or label.width > right - left):
                return False
            middle = min(max(width / 2, left + label.width / 2), right - label.width / 2)
            if label in self.top_labels:
                label.place(middle, top)
                top -= label.height + _GAP
            else:
                label.place(middle, bottom + label.height)
                bottom += label.height + _GAP
        return True
