"""Holds the first-person camera, and leaves alone whatever the game does to its pivot."""

import math

from panda3d.core import LMatrix4f, LVector3f, NodePath
from ursina import scene

from ...controller import Character
from ...world.math.pose import rotated
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import UP
from ..player.eye import Eye
from .stock_rules import headroom

# Metres. It holds Ursina's default near plane, 0.1 m ahead, at the stock 90° view.
_CLEARANCE = 0.16
_NEGLIGIBLE = 1e-5  # Metres or degrees.


class CameraRig:
    """A neck between the player and the camera pivot.

    Games move the pivot to crouch and to bob. So ducking and mantling move the neck, a plain node.
    """

    def __init__(self, player: NodePath, pivot: NodePath, character: Character) -> None:
        self._player, self._pivot, self._character = player, pivot, character
        self.eye = Eye(character.world, character, -headroom(character.settings), _CLEARANCE)
        self._neck = player.attachNewNode("neck")
        self._bent = False
        pivot.reparentTo(self._neck)

    def pitch(self, up: float) -> None:
        if up:
            self._pivot.setP(min(max(self._pivot.getP() + up, -90.0), 90.0))

    def step(self, dt: float) -> None:
        self.eye.below_crown = -headroom(self._character.settings)
        self.eye.follow(dt)

    def draw(self, blend: float, eye_height: float) -> None:
        if not self._bent and self.eye.is_steady_at(eye_height):
            return
        feet, eye, nod, roll = self.eye.pose(blend)
        horizon = self.eye.horizon(blend)
        bend = eye - feet - (UP if horizon == IDENTITY else rotated(horizon, UP)) * eye_height
        was_bent, self._bent = self._bent, math.hypot(*bend, nod, roll) > _NEGLIGIBLE
        if self._bent:
            # Nod and roll about the eye, not about the feet.
            pivot = LVector3f(self._pivot.getPos())
            shift = self._player.getRelativeVector(scene, bend)
            self._neck.setPosHpr(pivot + shift, (0, -min(nod, 90 + self._pivot.getP()), roll))
            self._neck.setMat(LMatrix4f.translateMat(-pivot) * self._neck.getMat())
        elif was_bent:
            self._neck.clearTransform()
