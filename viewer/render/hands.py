"""Draws the two simple hands of the first-person view."""

import math

from panda3d.core import LPoint3, LVector3

from ..player.first_person import View
from ..player.grips import SIDES, HandPose
from .daylight import SHADOW_CASTERS, Daylight
from .meshes import Vertices, capsule, mesh_node

_SKIN = (0.93, 0.72, 0.58)
_SLEEVE = (0.20, 0.33, 0.55)
_LIFT = 0.1  # metres over a surface as a hand comes down on it
_ELBOW = 1.45  # times as far from the eye as the shoulder: a forearm points there


class Hands:
    def __init__(self, daylight: Daylight) -> None:
        self._daylight = daylight
        self.root = daylight.near.attachNewNode("hands")
        self.root.setShaderInput("plain", 1.0)
        self.root.hide(SHADOW_CASTERS)
        self.root.stash()
        self.limbs = {
            side: (
                mesh_node(self.root, "hand", _hand(side)),
                mesh_node(self.root, "arm", _forearm()),
            )
            for side in SIDES
        }

    def show(self, view: View, grips: dict[int, HandPose]) -> None:
        """A side that has no grip is hidden."""
        self.root.unstash() if grips else self.root.stash()
        local = self._daylight.local
        for side, (hand, forearm) in self.limbs.items():
            for node in (hand, forearm):
                node.show() if side in grips else node.hide()
            if (grip := grips.get(side)) is None:
                continue
            shoulder, back = view.eye + grip.shoulder, grip.back.normalized()
            wrist = shoulder + (grip.wrist - shoulder) * grip.reach
            wrist += back * (_LIFT * math.sin(math.pi * grip.reach))
            hand.setPos(*local(wrist))
            hand.lookAt(LPoint3(*local(wrist + grip.fingers)), LVector3(*back))
            forearm.setPos(*local(wrist + back * 0.03))
            forearm.lookAt(*local(view.eye + grip.shoulder * _ELBOW))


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
