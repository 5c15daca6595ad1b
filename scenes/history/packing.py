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
from pydantic import StrictBool

from ...world import Quaternion, Vec3
from ...world.inputs import checks
from ...world.math.pose import Pose
from .. import limits
from ..format.loader import read_scene
from ..format.meshes import stored_levels
from ..format.scene import Scene
from ..format.schema import Number, Schema, Text, Vector, checked, entries, whole
from ..format.source import Source
from ..levels.level import Level, LevelMesh, LevelPart
from ..levels.marks import check_part_option
from ..survey.spawn import Spawn

_VERTEX, _FACE, _FACE_COLORS = np.dtype("(3,)<f8"), np.dtype("(3,)<i4"), np.dtype("(3,3)u1")
_FURTHEST_VERTEX = 4 * limits.COORDINATE  # A part's vertices are measured from its own origin.
_DAMAGED_MESH = f"a mesh is damaged, or is over the limit of {limits.TRIANGLES:,} triangles"


class PackedMesh(Schema):
    _ignores_other_keys = True

    vertices: str
    faces: str
    colors: str | None = None
    convex: StrictBool = False


class PackedPart(PackedMesh):
    name: str
    position: Vector
    rotation: Annotated[Any, checked(checks.numbers_of, 4)]
    options: dict[str, Any]


class PackedLevel(PackedMesh):
    parts: Annotated[tuple[PackedPart, ...], entries(limits.SOLIDS)] = ()
    decoration: PackedMesh | None = None


class PackedScene(Schema):
    _ignores_other_keys = True

    name: Text
    text: str
    # A spawn that was found may be just above the limit.
    spawn: Annotated[Vec3, checked(checks.vector, 2 * limits.COORDINATE)]
    spawn_yaw: Number
    meshes: Annotated[tuple[PackedLevel, ...], entries(limits.SOLIDS)] = ()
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
        "meshes": [_pack_level(level) for level in meshes],
        "levels": [meshes.index(level) for level in by_table.values()],
    }


def unpack_scene(packed: PackedScene, origin: Path) -> Scene:
    """Raises ValueError. `origin` is the file that held the data, for messages."""
    if len(packed.text) > limits.FILE_BYTES or max(packed.levels, default=-1) >= len(packed.meshes):
        raise ValueError("its scene is damaged")
    meshes: list[Level] = []
    triangles = 0
    for mesh in packed.meshes:
        meshes.append(_unpack_level(mesh, limits.TRIANGLES - triangles))
        triangles += meshes[-1].triangle_count
    fetch = stored_levels(meshes[index] for index in packed.levels)
    spawn = Spawn(packed.spawn, packed.spawn_yaw)
    return replace(read_scene(Source(origin, packed.text), fetch, spawn=spawn), name=packed.name)


def _pack_level(level: Level) -> dict[str, Any]:
    packed = _pack_mesh(level)
    if level.parts:
        packed["parts"] = [
            {"name": part.name, **part.pose._asdict(), "options": part.options}
            | _pack_mesh(part.mesh)
            for part in level.parts
        ]
    if level.decoration is not None:
        packed["decoration"] = _pack_mesh(level.decoration)
    return packed


def _unpack_level(packed: PackedLevel, max_triangles: int) -> Level:
    meshes: list[LevelMesh] = []
    for mesh in filter(None, (packed, *packed.parts, packed.decoration)):
        meshes.append(_unpack_mesh(mesh, max_triangles))
        max_triangles -= len(meshes[-1].faces)
    if not any(len(mesh.faces) for mesh in meshes):
        raise ValueError(_DAMAGED_MESH)
    decoration = None if packed.decoration is None else meshes.pop()
    main, *of_parts = meshes
    return Level(
        vertices=main.vertices,
        faces=main.faces,
        colors=main.colors,
        parts=tuple(map(_unpack_part, packed.parts, of_parts)),
        decoration=decoration,
    )


def _unpack_part(packed: PackedPart, mesh: LevelMesh) -> LevelPart:
    for key, value in packed.options.items():
        check_part_option(key, value)  # Not kept: a direction would be rounded a second time.
    options = {
        key: Vec3(*value) if isinstance(value, list) else value
        for key, value in packed.options.items()
    }
    pose = Pose(packed.position, Quaternion(*packed.rotation))
    return LevelPart(name=packed.name, mesh=mesh, pose=pose, options=options)


def _pack_mesh(mesh: LevelMesh) -> dict[str, Any]:
    packed = {"vertices": _pack(mesh.vertices, _VERTEX), "faces": _pack(mesh.faces, _FACE)}
    if mesh.colors is not None:
        packed["colors"] = _pack(mesh.colors, _FACE_COLORS)
    return packed | ({"convex": True} if mesh.convex else {})


def _unpack_mesh(mesh: PackedMesh, max_triangles: int) -> LevelMesh:
    faces = _unpack(mesh.faces, _FACE, max_triangles)
    vertices = _unpack(mesh.vertices, _VERTEX, 3 * len(faces))
    colors = None if mesh.colors is None else _unpack(mesh.colors, _FACE_COLORS, len(faces))
    if not (
        ((faces >= 0) & (faces < len(vertices))).all()
        and np.abs(vertices).max(initial=0) <= _FURTHEST_VERTEX
        and (colors is None or len(colors) == len(faces))
    ):
        raise ValueError(_DAMAGED_MESH)
    return LevelMesh(vertices=vertices, faces=faces, colors=colors, convex=mesh.convex)


def _pack(rows: np.ndarray, row: np.dtype) -> str:
    return base64.b64encode(zlib.compress(rows.astype(row.base).tobytes(), 1)).decode("ascii")


def _unpack(packed: str, row: np.dtype, max_rows: int) -> np.ndarray:
    stream = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        content = stream.decompress(base64.b64decode(packed), max_rows * row.itemsize + 1)
        if stream.eof:
            return np.frombuffer(content, row)
    raise ValueError(_DAMAGED_MESH)
