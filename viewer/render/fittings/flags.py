"""A checkpoint: a band of light round its foot, and a flag that goes up when it is reached."""

import math

import numpy as np
from panda3d.core import NodePath

from ..daylight import SHADOW_CASTERS, load_shader
from ..meshes import NO_EDGE, Triangles, capsule, mesh_node, painted

_WAITING, _REACHED = (0.72, 0.42, 1.0), (1.0, 0.76, 0.16)
_POLE = (0.25, 0.28, 0.34)
_POLE_HEIGHT, _LOWERED = 2.6, 0.75  # metres
_PENNANT = np.array([[(0.0, 0.0, 0.0), (0.0, -0.55, 0.0), (0.95, -0.275, 0.0)]])
_SKYWARD = np.tile((0.0, 1.0, 0.0), (1, 3, 1))  # Its normals, so that both sides are bright.
_HOIST_TIME = 0.45  # seconds


class Flag:
    def __init__(self, holder: NodePath, triangles: Triangles) -> None:
        """`holder` is in the trigger's own frame, as its triangles are."""
        self._band = mesh_node(holder, "band", [painted(triangles, (1, 1, 1), edges=NO_EDGE)])
        self._band.setShader(load_shader("greybox", "band"))
        self._band.setTransparency(True)
        self._band.setDepthWrite(False)
        self._band.hide(SHADOW_CASTERS)
        # The pole is at the far left, out of the way of someone who walks through.
        corners = triangles.reshape(-1, 3)
        x, _, z = corners[(corners[:, 2] - corners[:, 0]).argmax()]
        stand = holder.attachNewNode("flag")
        stand.setPos(x, corners[:, 1].min(), z)
        stand.setShaderInput("plain", 1.0)
        mesh_node(stand, "pole", [capsule((0, 0, 0), (0, _POLE_HEIGHT, 0), 0.035, _POLE)])
        self._pennants = [
            mesh_node(stand, "pennant", [painted(_PENNANT, color, _SKYWARD)])
            for color in (_WAITING, _REACHED)
        ]
        self.raised = 0.0  # from 0 to 1
        self._pose()

    def show(self, is_reached: bool, frame_time: float) -> None:
        step = math.copysign(frame_time / _HOIST_TIME, is_reached - 0.5)
        raised = min(max(self.raised + step, 0.0), 1.0)
        if raised != self.raised:
            self.raised = raised
            self._pose()

    def _pose(self) -> None:
        eased = 1.0 - (1.0 - self.raised) ** 2
        for pennant, is_shown in zip(self._pennants, (not eased, eased), strict=True):
            pennant.setY(_LOWERED + (_POLE_HEIGHT - _LOWERED) * eased)
            pennant.show() if is_shown else pennant.hide()
        glow = (old + (new - old) * eased for old, new in zip(_WAITING, _REACHED, strict=True))
        self._band.setShaderInput("glow", (*glow, 0.55 + 0.25 * eased))
