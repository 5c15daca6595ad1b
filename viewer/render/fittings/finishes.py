"""Picks the variant of the greybox shader that shows what a solid's surface does."""

import math

from panda3d.core import NodePath

from ....scenes.format.scene import Solid
from ..daylight import load_shader

_ICY = 0.5  # A friction under this is drawn as ice.


def finish_of(solid: Solid) -> str | None:
    """A name that greybox.frag knows, or None for the plain grid."""
    if solid.options.get("ladder"):
        return "RUNGS"
    if solid.options.get("one_way"):
        return "GRATING"
    if solid.options.get("friction", 1.0) < _ICY:
        return "ICE"
    return "GLOBE" if solid.shape.is_ball and not solid.tint else None


def apply_finish(node: NodePath, solid: Solid) -> None:
    """The node must be in the solid's own frame."""
    if finish := finish_of(solid):
        node.setShader(load_shader("greybox", define=finish))
    if finish == "GLOBE":  # Squares of about a metre.
        node.setShaderInput("globe_squares", float(max(round(solid.shape.reach * math.pi / 4), 1)))
