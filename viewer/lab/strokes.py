"""Draws a sketch's segments as smooth lines that keep their width in pixels."""

import numpy as np
from panda3d.core import (
    DepthTestAttrib,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    RenderAttrib,
)

from ..render.daylight import load_shader
from ..render.meshes import vertex_columns
from .sketch import NOTHING, Rows

_CORNERS = np.array([(0, -1), (1, -1), (1, 1), (0, -1), (1, 1), (0, 1)], np.float32)
# Each is a depth test, the outline's width in pixels, and an opacity.
_IN_THE_WORLD = (
    (RenderAttrib.M_greater, 0.0, 0.6),  # What is hidden shows through, fainter.
    (RenderAttrib.M_less_equal, 1.0, 0.45),  # An outline stands out on any colour.
    (RenderAttrib.M_less_equal, 0.0, 1.0),
)
_ON_THE_SCREEN = ((RenderAttrib.M_always, 0.0, 1.0),)


class Strokes:
    """Some ancestor needs the shader input `half_window`: half the window's size in pixels.

    In the world, a higher `layer` is drawn over a lower one.
    """

    def __init__(self, parent: NodePath, *, flat: bool = False, layer: int = 0) -> None:
        self.root = parent.attachNewNode("strokes")
        self.root.setShader(load_shader("stroke"))
        self.root.setTransparency(True)
        self.root.setTwoSided(True)
        self.root.setDepthWrite(False)
        self.root.node().setBounds(OmniBoundingVolume())
        self.root.node().setFinal(True)
        layout = GeomVertexFormat(vertex_columns(vertex=3, finish=3, ink=4, width=1))
        layout.addArray(vertex_columns(corner=2))
        geom = Geom(
            GeomVertexData("strokes", GeomVertexFormat.registerFormat(layout), Geom.UH_stream)
        )
        geom.addPrimitive(GeomTriangles(Geom.UH_stream))
        geom.setBounds(OmniBoundingVolume())
        self._node = GeomNode("strokes")
        self._node.addGeom(geom)
        for order, (test, rim, opacity) in enumerate(_ON_THE_SCREEN if flat else _IN_THE_WORLD):
            one_pass = self.root.attachNewNode("pass")
            one_pass.setAttrib(DepthTestAttrib.make(test))
            one_pass.setShaderInputs(rim=rim, opacity=opacity)
            if not flat:
                one_pass.setBin("fixed", len(_IN_THE_WORLD) * layer + order)
            one_pass.attachNewNode(self._node)
        self.rows = NOTHING
        self.root.hide()

    def show(self, rows: Rows) -> None:
        earlier, self.rows = self.rows, rows
        if len(rows) == 0:
            self.root.hide()
            return
        self.root.show()
        vertices = rows.astype(np.float32).repeat(len(_CORNERS), axis=0)
        geom = self._node.modifyGeom(0)
        data = geom.modifyVertexData()
        data.modifyArrayHandle(0).copyDataFrom(vertices)
        if len(rows) != len(earlier):
            data.modifyArrayHandle(1).copyDataFrom(_CORNERS.tobytes() * len(rows))
            geom.modifyPrimitive(0).setNonindexedVertices(0, len(vertices))
