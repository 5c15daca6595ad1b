"""A whole scene as plain data, for a recording. It opens again with no other file.

Meshes are stored as they were read, and the spawn as it was found, so that a later change to a
mesh reader or to the search cannot change an old recording. The recording's `format` covers this.
"""

import base64
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ...world import Vec3
from .. import limits
from ..format.loader import read_scene
from ..format.mesh_cache import ReadLevels
from ..format.scene import Scene
from ..format.source import Source
from ..format.toml_table import Table
from ..levels.level import Dropped, Level, Spawn

_VERTEX, _FACE, _FACE_COLORS = np.dtype("(3,)<f8"), np.dtype("(3,)<i4"), np.dtype("(3,3)u1")


def pack_scene(scene: Scene) -> dict[str, Any]:
    """Only what JSON can hold."""
    by_table = {solid.address: level for solid in scene.solids if (level := solid.shape.level)}
    meshes = list(dict.fromkeys(by_table.values()))
    return {
        "name": scene.name,
        "text": scene.source.text,
        "spawn": list(scene.spawn),
        "spawn_yaw": scene.spawn_yaw,
        "meshes": [_pack_mesh(level) for level in meshes],
        "levels": [meshes.index(level) for level in by_table.values()],
    }


def unpack_scene(data: Any, origin: Path) -> Scene:
    """Raises SceneError. `origin` is the file that held the data, for messages."""
    table = Table({"scene": data}, Source(origin, "")).table("scene")
    text = table.raw("text")
    if not isinstance(text, str) or len(text) > limits.FILE_BYTES:
        table.fail("is damaged", "text")
    meshes: list[Level] = []
    triangles = 0
    for mesh in table.tables("meshes", limits.SOLIDS):
        meshes.append(_unpack_mesh(mesh, limits.TRIANGLES - triangles))
        triangles += len(meshes[-1].faces)
    order = table.raw("levels")
    if not isinstance(order, list) or any(
        type(index) is not int or not 0 <= index < len(meshes) for index in order
    ):
        table.fail("is damaged", "levels")
    far = 2 * limits.COORDINATE  # A spawn that was found may be just above the limit.
    spawn = Spawn(table.vector("spawn", low=-far, high=far), table.number("spawn_yaw"))
    shelf = ReadLevels([meshes[index] for index in order])
    return replace(read_scene(Source(origin, text), shelf, spawn=spawn), name=table.text("name"))


def _pack_mesh(level: Level) -> dict[str, str]:
    mesh = {"vertices": _pack(level.vertices, _VERTEX), "faces": _pack(level.faces, _FACE)}
    return mesh if level.colors is None else mesh | {"colors": _pack(level.colors, _FACE_COLORS)}


def _unpack_mesh(table: Table, most_triangles: int) -> Level:
    faces = _unpack(table, "faces", _FACE, most_triangles)
    vertices = _unpack(table, "vertices", _VERTEX, 3 * len(faces))
    colors = _unpack(table, "colors", _FACE_COLORS, len(faces)) if "colors" in table else None
    if not (
        0 <= faces.min() <= faces.max() < len(vertices)
        and np.abs(vertices).max() <= limits.COORDINATE
        and (colors is None or len(colors) == len(faces))
    ):
        table.fail("is damaged")
    return Level(
        path=table.source.path,
        vertices=vertices,
        faces=faces,
        colors=colors,
        bounds=(Vec3(*vertices.min(axis=0).tolist()), Vec3(*vertices.max(axis=0).tolist())),
        spawn=None,
        warnings=(),
        dropped=Dropped(),
        other_files=(),
    )


def _pack(rows: np.ndarray, row: np.dtype) -> str:
    return base64.b64encode(zlib.compress(rows.astype(row.base).tobytes(), 1)).decode("ascii")


def _unpack(table: Table, key: str, row: np.dtype, most_rows: int) -> np.ndarray:
    packed, stream = table.raw(key), zlib.decompressobj()
    try:
        content = stream.decompress(base64.b64decode(packed), most_rows * row.itemsize + 1)
        rows = np.frombuffer(content, row)
    except (TypeError, ValueError, zlib.error):
        rows = None
    if rows is None or not len(rows) or not stream.eof:
        table.fail(f"is damaged, or over the limit of {limits.TRIANGLES:,} triangles", key)
    return rows
