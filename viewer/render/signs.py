"""Draws a scene's signs. They float, collide with nothing, and read the same from behind."""

import math
from collections.abc import Sequence

import numpy as np
from panda3d.core import NodePath

from ...controller import Settings
from ...scenes.format.scene import Sign
from ...world import Vec3, rotation_from_degrees
from ...world.math.pose import Pose, direction_of_yaw, rotated
from .daylight import SHADOW_CASTERS
from .sign_visibility import SignBoards, near_fade, unobstructed
from .text import ACCENT, INK, card, text_node

_BOARD = (0.11, 0.15, 0.22, 1.0)
_FONT_PIXELS = 64
_LINE_SPACING = 1.25
_MAX_LINE_WIDTH = 24.0  # in heights of its letters
# Metres, at a scale of 1.
_TITLE_SIZE, _TEXT_SIZE, _MARGIN, _TEXT_STANDS_OUT = 0.34, 0.2, 0.11, 0.01
_SORT_INTERVAL, _FADE_TIME = 0.1, 0.15  # seconds


class Signs:
    """Its owner puts each of `nodes` in its one of `poses`."""

    def __init__(self, parent: NodePath, signs: Sequence[Sign], settings: Settings) -> None:
        root = parent.attachNewNode("signs")
        root.setShaderOff()
        root.setTransparency(True)
        root.hide(SHADOW_CASTERS)
        self._signs, count = signs, len(signs)
        self.nodes = [root.attachNewNode("sign") for _ in signs]
        self.texts: list[str | None] = [None] * count
        self.opacities = np.ones(count)
        self.poses = [Pose(sign.position, rotation_from_degrees(*sign.rotation)) for sign in signs]
        rights = [
            rotated(pose.rotation, direction_of_yaw(sign.yaw + 90.0))
            for sign, pose in zip(signs, self.poses, strict=True)
        ]
        self._boards = SignBoards(
            centres=np.reshape([sign.position for sign in signs], (count, 3)),
            rights=np.reshape(rights, (count, 3)),
            half_widths=np.zeros(count),
            half_heights=np.zeros(count),
            scales=np.array([sign.scale for sign in signs]),
        )
        # Each sign's share of `_wanted` follows it over _FADE_TIME, so that none pops.
        self._wanted, self._shares = np.ones(count, bool), np.ones(count)
        self._since_sorted = math.inf
        self._write(settings)

    def update(self, eye: Vec3, settings: Settings, frame_time: float = math.inf) -> None:
        """Fade the signs that are in the way, and reword those that the settings have changed."""
        if settings is not self._settings:
            self._write(settings)
        self._since_sorted += frame_time
        if self._since_sorted >= _SORT_INTERVAL:
            self._wanted, self._since_sorted = unobstructed(self._boards, np.array(eye)), 0.0
        step = frame_time / _FADE_TIME
        self._shares += (self._wanted - self._shares).clip(-step, step)
        opacities = self._shares * near_fade(self._boards, np.array(eye))
        for index in np.flatnonzero(opacities != self.opacities):
            node = self.nodes[index]
            node.setAlphaScale(opacities[index])
            node.show() if opacities[index] > 0.0 else node.hide()
        self.opacities = opacities

    def _write(self, settings: Settings) -> None:
        self._settings = settings
        for index, (sign, node) in enumerate(zip(self._signs, self.nodes, strict=True)):
            text = sign.text_for(settings)
            if text == self.texts[index]:
                continue
            self.texts[index] = text
            front, right, top = _face(sign.title, text)
            self._boards.half_widths[index] = right * sign.scale
            self._boards.half_heights[index] = top * sign.scale
            node.getChildren().detach()
            for yaw in (sign.yaw, sign.yaw + 180.0):
                front.copyTo(node).setHprScale((-yaw, 0, 0), sign.scale)


def _face(title: str, body: str) -> tuple[NodePath, float, float]:
    """One side of a sign, with half of its width and half of its height."""
    face = NodePath("sign")
    lines = face.attachNewNode("lines")
    width = height = 0.0
    for words, size, color in ((title, _TITLE_SIZE, ACCENT), (body, _TEXT_SIZE, INK)):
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
    board = card(face, -right, right, -top, top, _MARGIN, _BOARD)
    board.clearTransparency()  # The whole sign's applies, so that the board fades with its words.
    # Sorted by distance, as what is transparent usually is, a board could be drawn over its words.
    board.setBin("fixed", -2)
    lines.setBin("fixed", -1)
    face.flattenStrong()
    return face, right, top
