"""One message on the screen: centred text on a dark pill."""

import math

from panda3d.core import NodePath

from .text import BOARD, INK, Rgba, card, text_node

ALARM: Rgba = (1.0, 0.56, 0.50, 1.0)
_PILL: Rgba = (*BOARD[:3], 0.96)  # or a sign behind it would show through
# In heights of its letters. The origin is on the first line's baseline.
_MAX_LINE_WIDTH, _LINE_HEIGHT, _ABOVE, _BELOW, _BESIDE = 44.0, 1.25, 1.3, 0.6, 0.7


class Label:
    """It is hidden while empty. Lengths are the overlay's points."""

    def __init__(self, parent: NodePath, y: float, size: int, color: Rgba = INK) -> None:
        self.root = parent.attachNewNode("label")
        self.root.setY(y)
        self.root.setScale(size)
        self._color, self._size = color, size
        self.text = ""
        self._room = (math.inf, math.inf)
        self.width = self.height = 0.0

    def show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self._build()

    def fit(self, width: float, height: float = math.inf) -> None:
        """Break the lines to this width, and leave out those that exceed this height."""
        if (width, height) != self._room:
            self._room = (width, height)
            self._build()

    def place(self, middle: float, top: float) -> None:
        self.root.setPos(round(middle), round(top - _ABOVE * self._size), 0.0)

    def _build(self) -> None:
        self.root.getChildren().detach()
        self.width = self.height = 0.0
        width, height = (side / self._size for side in self._room)
        max_rows = (height - _ABOVE - _BELOW) / _LINE_HEIGHT + 1
        if not self.text or max_rows < 1:
            return
        # Panda3D reads control characters as markup, and a file's name may hold anything.
        plain = "".join(each if each.isprintable() or each == "\n" else " " for each in self.text)
        words = text_node(plain, self._color, 2 * self._size)
        words.setWordwrap(min(max(width - 2 * _BESIDE, 4.0), _MAX_LINE_WIDTH))
        if words.getNumRows() > max_rows:
            kept = words.getWordwrappedText().split("\n")[: int(max_rows) - 1]
            words.setText("\n".join([*kept, "…"]))
        right = words.getWidth() / 2 + _BESIDE
        below = _BELOW + _LINE_HEIGHT * (words.getNumRows() - 1)
        card(self.root, -right, right, -below, _ABOVE, 0.45, _PILL)
        self.root.attachNewNode(words.generate())
        self.width, self.height = 2 * right * self._size, (_ABOVE + below) * self._size
