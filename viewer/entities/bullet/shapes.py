"""Turns a rigid body's shapes into triangles, in the body's own frame and at its present scale."""

import copy
import struct
from typing import Any

import numpy as np
from panda3d.core import BamWriter, Datagram, DatagramBuffer

from ....world import shapes
from ....world.math.vec3 import UP
from ....world.shapes import Mesh
from ..collider_mesh import PLANE_REACH, joined, square

_SEGMENTS = 32  # The faces of a round shape then lie within 1% of its radius.


def rigid_mesh(node: Any, scale: np.ndarray) -> Mesh | None:
    """None if the body has no shape of a kind that is known here."""
    parts = []
    for index, shape in enumerate(node.getShapes()):
        build = _BUILDERS.get(type(shape).__name__)
        if part := build and build(shape, scale):
            matrix = np.array(node.getShapeMat(index))  # Bullet has scaled its offset already.
            parts.append(Mesh(part.vertices @ matrix[:3, :3] + matrix[3, :3], *part[1:3]))
    return joined(parts) if parts else None


def _box(shape: Any, scale: np.ndarray) -> Mesh:
    return _scaled(shapes.box((2, 2, 2)), np.abs(shape.getHalfExtentsWithMargin()))


def _sphere(shape: Any, scale: np.ndarray) -> Mesh:
    return shapes.sphere(shape.getRadius() * scale[0], _SEGMENTS)  # Bullet keeps it round.


def _capsule(shape: Any, scale: np.ndarray) -> Mesh:
    axis, margin = _long_axis(shape), shape.getMargin()
    sizes = np.array((shape.height / 2, shape.radius)) + margin  # Bullet scales it with its margin.
    half_height, radius = np.maximum(sizes * scale[[axis, axis - 1]] - margin, 1e-4).tolist()
    return _along(axis, shapes.capsule(UP * half_height, radius))


def _cylinder(shape: Any, scale: np.ndarray) -> Mesh:
    axis = _long_axis(shape)
    height = 2 * shape.getHalfExtentsWithMargin()[axis]
    return _along(axis, shapes.cylinder(shape.radius, height, _SEGMENTS))


def _cone(shape: Any, scale: np.ndarray) -> Mesh:
    axis = _long_axis(shape)
    radius = shape.radius * (scale.sum() - scale[axis]) / 2
    corners = shapes.cylinder(radius, shape.height * scale[axis], _SEGMENTS).vertices
    return _along(axis, shapes.hull(np.where(corners[:, 1:2] > 0, corners * UP, corners)))


def _plane(shape: Any, scale: np.ndarray) -> Mesh:
    normal = shape.getPlaneNormal()
    return square(normal, normal * shape.getPlaneConstant(), PLANE_REACH)


def _hull(shape: Any, scale: np.ndarray) -> Mesh | None:
    """Bullet pads a hull by its margin."""
    fields = _stored_fields(shape, copy.copy(shape))
    margin, count = struct.unpack_from("<fi", fields)
    points = np.frombuffer(fields, "<f4", 3 * count, 8).reshape(-1, 1, 3) * scale
    padding = np.vstack((np.eye(3), -np.eye(3))) * max(margin, 1e-4)
    return shapes.hull((points + padding).reshape(-1, 3)) if count else None


def _triangles(shape: Any, scale: np.ndarray) -> Mesh:
    from panda3d.bullet import BulletTriangleMesh

    fields = _stored_fields(shape, BulletTriangleMesh())
    header = struct.Struct("<fiii?")
    _, _, vertex_count, face_count, has_wide_indices = header.unpack_from(fields)
    vertices = np.frombuffer(fields, "<f4", 3 * vertex_count, header.size)
    kind = "<i4" if has_wide_indices else "<u2"
    faces = np.frombuffer(fields, kind, 3 * face_count, header.size + vertices.nbytes)
    return Mesh(vertices.reshape(-1, 3) * scale, faces.reshape(-1, 3).astype(int), solid=False)


def _height_field(shape: Any, scale: np.ndarray) -> Mesh:
    fields = _stored_fields(shape, copy.copy(shape))
    header = struct.Struct("<fbfii")
    _, axis, top, columns, rows = header.unpack_from(fields)
    heights = np.frombuffer(fields, "<f4", rows * columns, header.size).reshape(rows, columns)
    sheet = shapes.height_field(heights - top / 2, 1.0)
    order = ([1, 0, 2], [0, 1, 2], [0, 2, 1])[axis]
    return sheet._replace(vertices=sheet.vertices[:, order] * scale)


_BUILDERS = {
    "BulletBoxShape": _box,
    "BulletSphereShape": _sphere,
    "BulletCapsuleShape": _capsule,
    "BulletCylinderShape": _cylinder,
    "BulletConeShape": _cone,
    "BulletPlaneShape": _plane,
    "BulletConvexHullShape": _hull,
    "BulletTriangleMeshShape": _triangles,
    "BulletHeightfieldShape": _height_field,
}


def _scaled(mesh: Mesh, scale: np.ndarray) -> Mesh:
    return mesh._replace(vertices=mesh.vertices * scale)


def _along(axis: int, upright: Mesh) -> Mesh:
    return Mesh(np.roll(upright.vertices, axis - 1, axis=1), upright.faces, solid=True)


def _long_axis(shape: Any) -> int:
    return _stored_fields(shape, copy.copy(shape))[-1]


def _stored_fields(shape: Any, primer: Any) -> bytes:
    """What a .bam file holds of a shape. Panda3D has no other way to read some of its fields.

    This gives the last object that is written, which for a triangle shape is its mesh. `primer` is
    of that object's class. It goes first, so that the class is not described again in the header.
    """
    buffer, datagram, records = DatagramBuffer(), Datagram(), []
    writer = BamWriter(buffer)
    writer.init()
    writer.writeObject(primer)
    writer.writeObject(shape)
    while buffer.getDatagram(datagram):
        records.append(bytes(datagram))
    return records[-2][5:]  # The last only closes the list. A header is a code, a class and an id.
