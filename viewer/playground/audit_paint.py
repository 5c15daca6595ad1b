"""Lays an audit's colours over the floor, as small see-through tiles."""

import numpy as np
from panda3d.core import Geom, GeomNode, GeomTriangles, GeomVertexData, GeomVertexFormat, NodePath

from ...scenes.reach.findings import Paint
from ..render.daylight import SHADOW_CASTERS, load_shader
from ..render.meshes import vertex_columns
from ..ui.audit_map import COLORS

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)])
_FILL = 0.86  # Of the space between two tiles' middles.
_LIFT = 0.04  # Spacings.
_OPACITY = 0.85  # With less, green on an orange floor would pass for yellow.


def paint_node(paint: Paint, parent: NodePath) -> NodePath:
    # A tile is a square as seen along the axis that its face is most square to.
    normals, facing = paint.normals, np.abs(paint.normals).argmax(axis=1)
    across, along = np.eye(3)[(facing[:, None] + (1, 2)) % 3], np.eye(3)[facing]
    slopes = np.einsum("nsa,na->ns", across, normals) / (along * normals).sum(axis=1)[:, None]
    sides = (across - slopes[..., None] * along[:, None]) * (_FILL * paint.spacing / 2)
    vertices = np.empty((len(normals), len(_CORNERS), 7), np.float32)
    vertices[..., :3] = (paint.points + normals * _LIFT * paint.spacing)[:, None] + _CORNERS @ sides
    vertices[..., 3:6] = np.array([*COLORS.values()])[paint.kinds, None] / 255
    vertices[..., 6] = _OPACITY

    layout = GeomVertexFormat.registerFormat(GeomVertexFormat(vertex_columns(vertex=3, ink=4)))
    data = GeomVertexData("audit", layout, Geom.UH_static)
    data.modifyArrayHandle(0).copyDataFrom(vertices)
    triangles = GeomTriangles(Geom.UH_static)
    triangles.setNonindexedVertices(0, len(normals) * len(_CORNERS))
    geom, node = Geom(data), GeomNode("audit")
    geom.addPrimitive(triangles)
    node.addGeom(geom)
    tiles = parent.attachNewNode(node)
    tiles.setShader(load_shader("tile"), 1)
    tiles.setTransparency(True)
    tiles.setTwoSided(True)
    tiles.setDepthWrite(False)
    tiles.hide(SHADOW_CASTERS)
    return tiles
