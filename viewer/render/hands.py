"""Two simple hands that grip the edge during a mantle."""

import math
from typing import NamedTuple

from ...controller import Character
from ...world import Vec3
from ...world.math.vec3 import UP
from ..player.first_person import View
from .daylight import SHADOW_CASTERS, Daylight
from .meshes import Vertices, capsule, mesh_node

_SKIN = (0.93, 0.72, 0.58)
_SLEEVE = (0.20, 0.33, 0.55)
_APART = 0.2  # metres from the middle to each hand
_LIFT = 0.1  # metres over the lip as the hands come down on it
# Shares of the mantle: the hands are planted between these two.
_PLANTED, _LET_GO = 0.12, 0.7
_WITHDRAW_SECONDS = 0.15
_SHOULDER = Vec3(0.26, -0.42, -0.12)  # the right one, from the eye, facing the wall


class _Grip(NamedTuple):
    edge: Vec3
    facing: Vec3
    reach: float  # 0 at the shoulders, 1 on the edge


class Hands:
    def __init__(self, daylight: Daylight) -> None:
        self._daylight = daylight
        self.root = daylight.near.attachNewNode("hands")
        self.root.setShaderInput("plain", 1.0)
        self.root.hide(SHADOW_CASTERS)
        self.limbs = {
            side: (
                mesh_node(self.root, "hand", _hand(side)),
                mesh_node(self.root, "arm", _forearm()),
            )
            for side in (-1, 1)
        }
        self.drop()

    def drop(self) -> None:
        self._earlier: _Grip | None = None
        self._later: _Grip | None = None
        self.root.stash()

    def follow(self, hero: Character, dt: float) -> None:
        """Call after each tick."""
        self._earlier = last = self._later
        mantle = hero.mantle
        if mantle is not None and mantle.progress < _LET_GO:
            self._later = _Grip(mantle.edge, mantle.facing, min(mantle.progress / _PLANTED, 1.0))
        elif last is not None and last.reach > 0.0:
            edge = last.edge if mantle is None else mantle.edge
            self._later = _Grip(edge, last.facing, max(last.reach - dt / _WITHDRAW_SECONDS, 0.0))
        else:
            self._later = None

    def show(self, view: View, blend: float) -> None:
        if self._earlier is None or self._later is None:
            self.root.stash()
            return
        self.root.unstash()
        earlier, later = self._earlier, self._later
        edge = earlier.edge + (later.edge - earlier.edge) * blend
        facing = (earlier.facing + (later.facing - earlier.facing) * blend).normalized()
        reach = earlier.reach + (later.reach - earlier.reach) * blend
        right, local = UP.cross(facing), self._daylight.local
        for side, (hand, forearm) in self.limbs.items():
            shoulder = view.eye + right * (side * _SHOULDER.x) + UP * _SHOULDER.y
            shoulder += facing * _SHOULDER.z
            planted = edge + right * (side * _APART)
            wrist = (
                shoulder + (planted - shoulder) * reach + UP * (_LIFT * math.sin(math.pi * reach))
            )
            hand.setPos(*local(wrist))
            hand.lookAt(*local(wrist + facing))
            joint = wrist + UP * 0.03
            forearm.setPos(*local(joint))
            forearm.lookAt(*local(shoulder - facing * 0.15 - UP * 0.15 + right * (side * 0.1)))


def _hand(side: int) -> list[Vertices]:
    """Palm down on the plane y = 0, with the wrist at the origin and the fingers along +Z."""
    pieces = []
    for finger, length in enumerate((0.078, 0.088, 0.082, 0.062)):
        x = side * (finger - 1.5) * 0.022
        knuckle = (x, 0.028, 0.085)
        middle = (x * 1.25, 0.03, 0.085 + 0.55 * length)
        pieces.append(capsule((x * 0.55, 0.022, 0.005), knuckle, 0.018, _SKIN))
        pieces.append(capsule(knuckle, middle, 0.0115, _SKIN))
        pieces.append(capsule(middle, (x * 1.45, 0.011, 0.085 + length), 0.0105, _SKIN))
    thumb = (side * -0.058, 0.018, 0.05)
    pieces.append(capsule((side * -0.018, 0.02, 0.01), thumb, 0.017, _SKIN))
    pieces.append(capsule(thumb, (side * -0.08, 0.013, 0.085), 0.0125, _SKIN))
    return pieces


def _forearm() -> list[Vertices]:
    """From the wrist along +Z."""
    return [
        capsule((0, 0, 0), (0, 0, 0.1), 0.028, _SKIN),
        capsule((0, 0, 0.09), (0, 0, 0.55), 0.04, _SLEEVE),
    ]
