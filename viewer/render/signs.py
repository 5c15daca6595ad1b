"""Draws a scene's signs. They float, collide with nothing, and read the same from behind."""

from panda3d.core import NodePath

from ...scenes.format.scene import Sign
from ...world import Vec3
from .text import ACCENT, INK, card, text_node

_BOARD = (0.11, 0.15, 0.22, 1.0)
_FONT_PIXELS = 64
_LINE_SPACING = 1.25
_MAX_LINE_WIDTH = 24.0  # in heights of its letters
# Metres, at a scale of 1.
_TITLE_SIZE, _TEXT_SIZE, _MARGIN, _TEXT_STANDS_OUT = 0.34, 0.2, 0.11, 0.01


def draw_sign(sign: Sign, parent: NodePath, position: Vec3) -> None:
    """`position` is in the parent's frame."""
    front = _face(sign)
    for yaw in (sign.yaw, sign.yaw + 180.0):
        face = front.copyTo(parent)
        face.setPos(*position)
        face.setH(-yaw)
        face.setScale(sign.scale)


def _face(sign: Sign) -> NodePath:
    face = NodePath("sign")
    lines = face.attachNewNode("lines")
    width = height = 0.0
    for words, size, color in ((sign.title, _TITLE_SIZE, ACCENT), (sign.text, _TEXT_SIZE, INK)):
        if not words:
            continue
        text = text_node(words, color, _FONT_PIXELS)
        text.setWordwrap(_MAX_LINE_WIDTH)
        block = lines.attachNewNode(text.generate())
        block.setScale(size)
        block.setY(-height - size * 0.92)
        width = max(width, text.getWidth() * size)
        height += text.getNumRows() * size * _LINE_SPACING
    lines.setPos(0.0, height / 2, -_TEXT_STANDS_OUT)
    lines.setDepthWrite(False)
    lines.setDepthOffset(1)
    right, top = width / 2 + 1.5 * _MARGIN, height / 2 + _MARGIN
    card(face, -right, right, -top, top, _MARGIN, _BOARD)
    return face
