"""Text and plain cards, for signs and the screen. Unlike Ursina's Text, it reads no markup."""

import math
from functools import cache

from panda3d.core import (
    DynamicTextFont,
    Filename,
    Geom,
    GeomNode,
    GeomTrifans,
    GeomVertexData,
    GeomVertexFormat,
    GeomVertexWriter,
    NodePath,
    SamplerState,
    TextNode,
)
from ursina import application

Rgba = tuple[float, float, float, float]

INK: Rgba = (0.95, 0.96, 0.98, 1.0)
ACCENT: Rgba = (1.0, 0.81, 0.36, 1.0)
BOARD: Rgba = (0.09, 0.12, 0.17, 0.86)


@cache
def font(pixels: int) -> DynamicTextFont:
    """Open Sans, rendered `pixels` high. It looks best drawn at about half of that."""
    path = application.internal_fonts_folder / "OpenSans-Regular.ttf"
    face = DynamicTextFont(Filename.fromOsSpecific(str(path)))
    face.setPixelsPerUnit(pixels)
    face.setPageSize(512, 512)
    face.setTextureMargin(pixels // 8)
    face.setMinfilter(SamplerState.FT_linear_mipmap_linear)
    face.setAnisotropicDegree(4)
    face.setLineHeight(1.25)
    return face


def text_node(text: str, color: Rgba, pixels: int, *, centred: bool = True) -> TextNode:
    node = TextNode("text")
    node.setFont(font(pixels))
    node.setTextColor(color)
    node.setAlign(TextNode.A_center if centred else TextNode.A_left)
    node.setText(text)
    return node


def write(parent: NodePath, text: str, x: float, y: float, size: int, color: Rgba) -> TextNode:
    """Text for the overlay, whose first baseline starts at (x, y)."""
    node = text_node(text, color, 2 * size, centred=False)
    parent.attachNewNode(node).setPosHprScale((x, y, 0), (0, 0, 0), size)
    return node


def card(
    parent: NodePath, left: float, right: float, low: float, high: float, corner: float, color: Rgba
) -> NodePath:
    """A rectangle with round corners in the XY plane, which faces someone looking along +Z."""
    data = GeomVertexData("card", GeomVertexFormat.getV3(), Geom.UH_static)
    writer = GeomVertexWriter(data, "vertex")
    left, right, low, high = left + corner, right - corner, low + corner, high - corner
    for quarter, (x, y) in enumerate(((right, high), (left, high), (left, low), (right, low))):
        for step in range(5):
            angle = (quarter + step / 4) * math.pi / 2
            writer.addData3(x + corner * math.cos(angle), y + corner * math.sin(angle), 0.0)
    fan = GeomTrifans(Geom.UH_static)
    fan.addNextVertices(data.getNumRows())
    fan.closePrimitive()
    geom = Geom(data)
    geom.addPrimitive(fan)
    node = GeomNode("card")
    node.addGeom(geom)
    path = parent.attachNewNode(node)
    path.setColor(color)
    path.setTransparency(color[3] < 1.0)
    return path
