"""A body of water: a translucent skin whose ripples drift with the current."""

import numpy as np
from panda3d.core import NodePath

from ....scenes.format.colors import Color
from ....world import Vec3
from ..daylight import SHADOW_CASTERS, load_shader
from ..meshes import NO_EDGE, Triangles, mesh_node, painted

MURK_DENSITY = 0.11  # per metre
_MURK_SHADE = 0.72


class WaterSkin:
    """The shader takes the water's bounding box for the depth behind the skin."""

    def __init__(self, holder: NodePath, triangles: Triangles, color: Color, current: Vec3) -> None:
        """`holder` is in the water's own frame, as its triangles and its current are."""
        low, high = triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))
        triangles = triangles - (low + high) / 2
        if np.linalg.det(triangles).sum() < 0:  # It is wound inward.
            triangles = triangles[:, ::-1]
        red, green, blue = (_MURK_SHADE * channel for channel in color)
        self.murk = red, green, blue  # The colour of the distance, seen from within.
        self.node = node = mesh_node(holder, "water", [painted(triangles, color, edges=NO_EDGE)])
        node.setPos(*((low + high) / 2))
        node.setShader(load_shader("water"))
        node.setShaderInputs(half_size=tuple(((high - low) / 2).tolist()), current=tuple(current))
        node.setTransparency(True)
        node.setDepthWrite(False)
        node.setDepthOffset(-1)  # Where it shares a face with its basin, the basin is seen.
        node.hide(SHADOW_CASTERS)

    def show(self, *, from_under: bool) -> None:
        """From under, it is drawn after the signs, so that those outside are lost in the murk."""
        self.node.setBin("fixed" if from_under else "transparent", 0)
