"""A whole scene as plain data, for a recording. It opens again with no other file.

Meshes are stored as they were read, and the spawn as it was found, so that a later change to a
mesh reader or to the search cannot change an old recording. The recording's `format` covers this.
"""

import base64
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np

from ...world import Vec3
from ...world.inputs import checks
from .. import limits
from ..format.loader import read_scene
from ..format.meshes import stored_levels
from ..format.scene import Scene
from ..format.schema import Number, Schema, Text, checked, entries, whole
from ..format.source import Source
from ..levels.level import Level
from ..survey.spawn import Spawn

_VERTEX, _FACE, _FACE_COLORS = np.dtype("(3,)<f8"), np.dtype("(3,)<i4"), np.dtype("(3,3)u1")
_DAMAGED_MESH = f"a mesh is damaged, or is over the limit of {limits.TRIANGLES:,} triangles"


class PackedMesh(Schema):
    _ignores_other_keys = True

    vertices: str
    faces: str
    colors: str | None = None


class PackedScene(Schema):
    _ignores_other_keys = True

    name: Text
    text: str
    # A spawn that was found may be just above the limit.
    spawn: Annotated[Vec3, checked(checks.vector, 2 * limits.COORDINATE)]
    spawn_yaw: Number
    meshes: Annotated[tuple[PackedMesh, ...], entries(limits.SOLIDS)] = ()
    levels: Annotated[tuple[Annotated[int, whole(0, limits.SOLIDS)], ...], entries(limits.SOLIDS)]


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


def unpack_scene(packed: PackedScene, origin: Path) -> Scene:
    """Raises ValueError. `origin` is the file that held the data, for messages."""
    if len(packed.text) > limits.FILE_BYTES or max(packed.levels, default=-1) >= len(packed.meshes):
        raise ValueError("its scene is damaged")
    meshes: list[Level] = []
    triangles = 0
    for mesh in packed.meshes:
        meshes.append(_unpack_mesh(mesh, limits.TRIANGLES - triangles))
        triangles += len(meshes[-1].faces)
    fetch = stored_levels(meshes[index] for index in packed.levels)
    spawn = Spawn(packed.spawn, packed.spawn_yaw)
    return replace(read_scene(Source(origin, packed.text), fetch, spawn=spawn), name=packed.name)


def _pack_mesh(level: Level) -> dict[str, str]:
    mesh = {"vertices": _pack(level.vertices, _VERTEX), "faces": _pack(level.faces, _FACE)}
    return mesh if level.colors is None else mesh | {"colors": _pack(level.colors, _FACE_COLORS)}


def _unpack_mesh(mesh: PackedMesh, max_triangles: int) -> Level:
    faces = _unpack(mesh.faces, _FACE, max_triangles)
    vertices = _unpack(mesh.vertices, _VERTEX, 3 * len(faces))
    colors = None if mesh.colors is None else _unpack(mesh.colors, _FACE_COLORS, len(faces))
    if not (
        0 <= faces.min() <= faces.max() < len(vertices)
        and np.abs(vertices).max() <= limits.COORDINATE
        and (colors is None or len(colors) == len(faces))
    ):
        raise ValueError(_DAMAGED_MESH)
    return Level(vertices=vertices, faces=faces, colors=colors)


def _pack(rows: np.ndarray, row: np.dtype) -> str:
    return base64.b64encode(zlib.compress(rows.astype(row.base).tobytes(), 1)).decode("ascii")


def _unpack(packed: str, row: np.dtype, max_rows: int) -> np.ndarray:
    stream = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        content = stream.decompress(base64.b64decode(packed), max_rows * row.itemsize + 1)
        if content and stream.eof:
            return np.frombuffer(content, row)
    raise ValueError(_DAMAGED_MESH)
