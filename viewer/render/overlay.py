"""Flat drawing over the 3D view, measured in pixels."""

import math
from typing import Any

from panda3d.core import NodePath

from .text import BOARD, INK, Rgba, card, text_node

ALARM: Rgba = (1.0, 0.56, 0.50, 1.0)
_PILL: Rgba = (*BOARD[:3], 0.96)  # or a sign behind it would show through
_MAX_LINE_WIDTH = 44.0  # letter heights


class Overlay:
    """Anchors that stay at their places on the screen as the window resizes. +Y is up."""

    def __init__(self, app: Any) -> None:
        self._window = app.win
        self.root: NodePath = app.render2d.attachNewNode("overlay")
        self.root.setBin("unsorted", 0)
        self.root.hide()  # Until it is fitted, one pixel is half the window.
        self._anchors: list[tuple[NodePath, float, float]] = []
        self.size = (0, 0)

    def anchor(self, across: float, up: float) -> NodePath:
        """A node at these shares of the window's width and height."""
        node = self.root.attachNewNode("anchor")
        self._anchors.append((node, across, up))
        self.size = (0, 0)
        return node

    def fit(self) -> None:
        """Follow the window's size."""
        size = width, height = max(self._window.getXSize(), 1), max(self._window.getYSize(), 1)
        if size == self.size:
            return
        self.size = size
        self.root.show()
        self.root.setPos(-1.0, -1.0, 0.0)
        self.root.setScale(2 / width, 2 / height, 1.0)
        for node, across, up in self._anchors:
            node.setPos(round(width * across), round(height * up), 0.0)


class Label:
    """Centred text on a dark pill, which grows downward. It is hidden while empty."""

    def __init__(self, parent: NodePath, y: float, pixels: int, color: Rgba = INK) -> None:
        self.root = parent.attachNewNode("label")
        self.root.setY(y)
        self.root.setScale(pixels)
        self._color, self._pixels = color, pixels
        self.text = ""
        self._wrap = _MAX_LINE_WIDTH
        self.height = 0.0  # pixels

    def show(self, text: str, room: float = math.inf) -> None:
        """Lines are broken to fit in `room` pixels."""
        wrap = min(max(room / self._pixels - 2.0, 8.0), _MAX_LINE_WIDTH)
        if (text, wrap) == (self.text, self._wrap):
            return
        self.text, self._wrap, self.height = text, wrap, 0.0
        self.root.getChildren().detach()
        if text:
            # Panda3D reads control characters as markup, and a file's name may hold anything.
            plain = "".join(each if each.isprintable() or each == "\n" else " " for each in text)
            words = text_node(plain, self._color, 2 * self._pixels)
            words.setWordwrap(wrap)
            right = words.getWidth() / 2 + 0.7
            bottom = 0.65 - 1.25 * words.getNumRows()
            card(self.root, -right, right, bottom, 1.3, 0.45, _PILL)
            self.root.attachNewNode(words.generate())
            self.height = (1.3 - bottom) * self._pixels
