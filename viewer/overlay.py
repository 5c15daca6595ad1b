"""Flat drawing over the 3D view, measured in pixels."""

from typing import Any

from panda3d.core import NodePath

from .lettering import BOARD, INK, Rgba, card, text_node


class Overlay:
    """Anchors that stay at their places on the screen as the window resizes. +Y is up."""

    def __init__(self, app: Any) -> None:
        self._window = app.win
        self.root: NodePath = app.render2d.attachNewNode("overlay")
        self.root.setBin("unsorted", 0)
        self._anchors: list[tuple[NodePath, float, float]] = []
        self.size = (0, 0)

    def anchor(self, across: float, up: float) -> NodePath:
        """A node at these shares of the window's width and height."""
        node = self.root.attachNewNode("anchor")
        self._anchors.append((node, across, up))
        self.size = (0, 0)
        return node

    def fit(self) -> bool:
        """Follow the window's size. Returns whether it changed."""
        size = width, height = max(self._window.getXSize(), 1), max(self._window.getYSize(), 1)
        if size == self.size:
            return False
        self.size = size
        self.root.setPos(-1.0, -1.0, 0.0)
        self.root.setScale(2 / width, 2 / height, 1.0)
        for node, across, up in self._anchors:
            node.setPos(round(width * across), round(height * up), 0.0)
        return True


class Label:
    """Centred text on a dark pill. It is hidden while empty."""

    def __init__(self, parent: NodePath, y: float, pixels: int, color: Rgba = INK) -> None:
        self._root = parent.attachNewNode("label")
        self._root.setY(y)
        self._root.setScale(pixels)
        self._color, self._pixels = color, pixels
        self.text = ""

    def show(self, text: str) -> None:
        if text == self.text:
            return
        self.text = text
        self._root.getChildren().detach()
        if text:
            words = text_node(text, self._color, 2 * self._pixels)
            words.setWordwrap(44.0)
            right = words.getWidth() / 2 + 0.7
            bottom = 0.65 - 1.25 * words.getNumRows()
            card(-right, right, bottom, 1.3, 0.45, BOARD).reparentTo(self._root)
            self._root.attachNewNode(words.generate())
