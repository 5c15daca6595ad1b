"""Draws a view with the player's own Entities, and leaves whatever the game does to them alone."""

import math
from typing import Any

from panda3d.core import LMatrix4f, LVector3f, NodePath
from ursina import scene

from ...world import Vec3
from ...world.math.vec3 import ZERO
from ..player.first_person import View

_UNSEEN = 1e-5  # Metres or degrees.


class Rig:
    """The player, a neck, and the camera pivot.

    Games move the pivot to crouch and to bob. So ducking and mantling move the neck, a plain node.
    """

    def __init__(self, player: NodePath, pivot: NodePath) -> None:
        self._player, self._pivot = player, pivot
        self._neck = player.attachNewNode("neck")
        self._bent = False
        pivot.reparentTo(self._neck)
        self._note_placing()

    def take_move(self) -> tuple[Vec3, Vec3] | None:
        """From where to where the game has moved the player, if it has."""
        if self._placing() == self._drawn:
            return None
        start = Vec3(*self._drawn.getPos())
        self._note_placing()
        end = Vec3(*self._drawn.getPos())
        return None if end == start else (start, end)

    def turn(self, right: float, down: float) -> None:
        if abs(right) > _UNSEEN:
            self._player.setH(self._player.getH() - right)
            self._note_placing()
        if down:
            self._pivot.setP(min(max(self._pivot.getP() - down, -90.0), 90.0))

    def show(self, view: View, lead: Vec3, eye_height: float, nod: float) -> None:
        feet = view.feet if lead is ZERO else view.feet + lead
        if self._player.getParent() == scene:
            self._player.setPos(*feet)
            self._drawn = self._player.getTransform()
        else:
            self._player.setPos(scene, *feet)
            self._note_placing()

        x, y, z = view.feet
        bend = view.eye.x - x, view.eye.y - y - eye_height, view.eye.z - z
        was_bent, self._bent = self._bent, math.hypot(*bend, nod, view.roll) > _UNSEEN
        if self._bent:
            self._bend(self._player.getRelativeVector(scene, bend), nod, view.roll)
        elif was_bent:
            self._neck.clearTransform()

    def _note_placing(self) -> None:
        self._drawn = self._placing()
        self.yaw: float = -self._drawn.getHpr()[0]

    def _placing(self) -> Any:
        """The player's transform in the scene. Working one out is slow, and seldom needed."""
        player = self._player
        return player.getTransform() if player.getParent() == scene else player.getTransform(scene)

    def _bend(self, shift: Any, nod: float, roll: float) -> None:
        """Nod and roll about the eye, not about the feet."""
        eye = LVector3f(self._pivot.getPos())
        self._neck.setPosHpr(eye + shift, (0, -min(nod, 90 + self._pivot.getP()), roll))
        self._neck.setMat(LMatrix4f.translateMat(-eye) * self._neck.getMat())
