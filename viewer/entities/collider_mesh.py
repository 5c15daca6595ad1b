"""Turns an Entity's collider into triangles, in the collider's own frame."""

from functools import lru_cache
from typing import Any

import numpy as np
from panda3d.core import (
    CollisionBox,
    CollisionCapsule,
    CollisionPlane,
    CollisionPolygon,
    CollisionSphere,
    GeomPrimitive,
    GeomVertexReader,
    NodePath,
)

from ...world import shapes
from ...world.shapes import Mesh

_CUBE = shapes.box((1, 1, 1))
_BALL = shapes.sphere(1, segments=32)  # Its faces lie within 1% of the radius.
PLANE_REACH = 1e5  # Metres. A plane has no end, and becomes a square that reaches this far.


def collider_mesh(entity: Any) -> Mesh | None:
    """None if the collider holds no box, sphere, capsule, plane or polygon."""
    path = entity.collider.node_path
    solids = path.node().getSolids()
    parts = [part for solid in solids if (part := _convex_part(solid, path))]
    polygons = [solid for solid in solids if isinstance(solid, CollisionPolygon)]
    if polygons:
        corners = _drawn_corners(entity.model, path, polygons)
        if corners is None:
            corners = _polygon_corners(polygons)
        if len(corners):
            parts.append(Mesh(corners, np.arange(len(corners)).reshape(-1, 3), solid=False))
    return joined(parts) if parts else None


def _convex_part(solid: Any, path: NodePath) -> Mesh | None:
    if isinstance(solid, CollisionBox):
        size, center = tuple(solid.getDimensions()), tuple(solid.getCenter())
        return _CUBE._replace(vertices=_CUBE.vertices * size + center)
    if isinstance(solid, CollisionSphere):
        radius, center = abs(solid.getRadius()), tuple(solid.getCenter())
        return _BALL._replace(vertices=_BALL.vertices * radius + center)
    if isinstance(solid, CollisionCapsule) and solid.getRadius() > 0:
        return _capsule(tuple(solid.getPointA()), tuple(solid.getPointB()), solid.getRadius())
    if type(solid) is CollisionPlane:  # A polygon is a kind of plane too.
        scales = [abs(scale) for scale in path.getScale(path.getTop()) if scale]
        return square(
            solid.getPlane().getNormal(),
            solid.getPlane().getPoint(),
            PLANE_REACH / min(scales, default=1.0),
        )
    return None


def square(normal: Any, point: Any, reach: float) -> Mesh:
    normal = np.array(normal, dtype=float)
    _, across, along = np.linalg.svd([normal])[2] * reach  # The last two rows lie in the plane.
    corners = np.array([across + along, across - along, -across - along, along - across])
    return Mesh(corners + tuple(point), np.array([(0, 1, 2), (0, 2, 3)]), solid=False)


@lru_cache(maxsize=16)
def _capsule(a: tuple[float, ...], b: tuple[float, ...], radius: float) -> Mesh:
    end = _BALL.vertices * radius
    return shapes.hull(np.vstack((end + a, end + b)))


def _polygon_corners(polygons: list[CollisionPolygon]) -> np.ndarray:
    corners = [
        tuple(polygon.getPoint(index))
        for polygon in polygons
        for last in range(2, polygon.getNumPoints())
        for index in (0, last - 1, last)
    ]
    return np.array(corners).reshape(-1, 3)


def _drawn_corners(
    model: NodePath | None, frame: NodePath, polygons: list[CollisionPolygon]
) -> np.ndarray | None:
    """The model's triangles as they are drawn, if the polygons were made from them.

    Ursina's own copy lacks a loaded model's last triangle and the transforms of its nodes, and it
    makes polygons out of lines and points too.
    """
    if not model:
        return None
    stored, drawn = [], []
    for path in model.findAllMatches("**/+GeomNode"):
        matrix = np.array(path.getMat(frame))
        for geom in path.node().getGeoms():
            stored.append(_geom_corners(geom))
            if geom.getPrimitiveType() == GeomPrimitive.PT_polygons:
                drawn.append(stored[-1] @ matrix[:3, :3] + matrix[3, :3])
    if sum(map(len, stored)) // 3 - len(polygons) not in (0, 1):
        return None
    corners = np.vstack(stored)
    slack = 1e-4 * np.abs(corners).max()  # Polygons keep their points as float32, in a plane.
    for corner in _polygon_corners([polygons[0], polygons[len(polygons) // 2], polygons[-1]]):
        if np.abs(corners - corner).max(axis=1).min() > slack:
            return None
    return np.vstack([np.empty((0, 3)), *drawn])


def _geom_corners(geom: Any) -> np.ndarray:
    reader = GeomVertexReader(geom.getVertexData(), "vertex")
    vertices = [tuple(reader.getData3()) for _ in range(geom.getVertexData().getNumRows())]
    indices = [i for each in geom.getPrimitives() for i in each.decompose().getVertexList()]
    return np.array(vertices).reshape(-1, 3)[indices]


def joined(parts: list[Mesh]) -> Mesh:
    if len(parts) == 1:
        return parts[0]
    starts = np.cumsum([0, *(len(part.vertices) for part in parts[:-1])])
    return Mesh(
        np.vstack([part.vertices for part in parts]),
        np.vstack([part.faces + start for part, start in zip(parts, starts, strict=True)]),
        solid=all(part.solid for part in parts),
    )
