"""Reads a level file of any format into metres and Ursina's axes."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from ...world import Vec3
from ...world.inputs import checks
from ...world.math.pose import yaw_of
from .. import limits
from ..survey.spawn import Spawn
from .advice import advise
from .cleaning import has_area, without_unused
from .grouping import GivenParts, checked_parts, group_nodes
from .level import Dropped, Level, LevelMesh
from .readers.context import EXPORT_AGAIN, ReadContext
from .readers.gltf.reader import read_gltf
from .readers.obj import read_obj
from .readers.raw_mesh import RawMesh
from .readers.stl import read_stl
from .splitting import split

# Files are right-handed and Ursina is left-handed, so one axis is negated: the one that Ursina's
# importer for the format negates. Without that, the level would be its own mirror image.
_NEGATE_X, _NEGATE_Z = np.diag((-1.0, 1.0, 1.0)), np.diag((1.0, 1.0, -1.0))
_FORMATS = {
    ".obj": (read_obj, _NEGATE_X),
    ".stl": (read_stl, _NEGATE_X),
    ".gltf": (read_gltf, _NEGATE_Z),
    ".glb": (read_gltf, _NEGATE_Z),
}
_TO_Y_UP = {"y": np.eye(3), "z": np.array(((1.0, 0, 0), (0, 0, 1), (0, -1, 0)))}
_AHEAD = {"y": (0, 0, -1), "z": (0, 1, 0)}  # Where a node that is not turned looks, in the file.


def read_level(
    path: str | PathLike[str],
    *,
    scale: float = 1,
    up: str = "y",
    parts: GivenParts | None = None,
    progress: Callable[[float], object] | None = None,
    max_triangles: int = limits.TRIANGLES,
    other_files: list[Path] | None = None,
) -> Level:
    """Raises a ValueError that names the file, the line and how to fix it.

    `progress` is called with a share from 0 to 1. `max_triangles` is what is left of the limit,
    for a scene that holds other things too. `other_files` gains those that the file names, even if
    the reading fails.
    """
    if not isinstance(path, str | PathLike):
        checks.refuse("path", "a file's path", path)
    scale = checks.positive("scale", scale)
    up = checks.choice("up", up.lower() if isinstance(up, str) else up, _TO_Y_UP)
    parts = {} if parts is None else checked_parts(parts)
    other_files = [] if other_files is None else other_files
    context = ReadContext(Path(path), progress, max_triangles, other_files)
    suffix = context.path.suffix.lower()
    if suffix not in _FORMATS:
        what = f"{suffix} files" if suffix else "files with no extension"
        context.fail(f"{what} cannot be read; export it as GLB (or as glTF, OBJ or STL)")
    read, to_left_handed = _FORMATS[suffix]
    context.report(0.0)
    with np.errstate(all="ignore"):  # Numbers that overflow are refused by their size.
        model = read(context, _content(context))
        return _finish(context, model, parts, to_left_handed @ _TO_Y_UP[up], scale, up)


def _content(context: ReadContext) -> bytes:
    data = context.content(context.path)
    if len(data) < 84 and not data.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        context.fail(f"the file is empty; {EXPORT_AGAIN}")
    if data.startswith(b"version https://git-lfs"):
        context.fail('this is a Git LFS pointer, not the model; run "git lfs pull"')
    return data


def _finish(
    context: ReadContext, model: RawMesh, parts: GivenParts, axes: np.ndarray, scale: float, up: str
) -> Level:
    if not len(model.faces):
        context.fail(
            f"it has no faces: it is empty, cut off, or only lines and points; {EXPORT_AGAIN}"
        )
    groups = group_nodes(context, model.nodes, parts)
    owners = np.zeros(len(model.faces), np.int32) if model.owners is None else model.owners
    faces, colors = model.faces, model.colors
    if any(left_out := [group is not None and group.is_left_out for group in groups]):
        wanted = ~np.array(left_out)[owners]
        if not wanted.any():
            context.fail('every part of it is left out, by "-noimp" or by its options')
        faces, owners = faces[wanted], owners[wanted]
        colors = None if colors is None else colors[wanted]
    vertices, faces = without_unused(model.vertices, faces)
    vertices = vertices @ (scale * axes.T)
    faces = faces[:, ::-1]  # Negating an axis turned them inside out.
    _check_reach(context, vertices, "a vertex")

    kept = has_area(vertices, faces)
    if not kept.any():
        context.fail(f"none of its faces has any area; check its scale and {EXPORT_AGAIN}")
    context.report(0.9)
    whole = LevelMesh(
        vertices=vertices, faces=faces[kept], colors=None if colors is None else colors[kept, ::-1]
    )
    level, doubled = split(context, whole, owners[kept], groups, scale * axes)
    seen = whole if level.parts or level.decoration else level
    advice = [f"{context.path}: {each}" for each in advise(seen.vertices, seen.faces, scale, up)]
    level = replace(
        level,
        spawn=None if model.spawn is None else _spawn(context, model.spawn, scale * axes, up),
        warnings=(*advice, *context.warnings),
        dropped=Dropped(
            zero_area=len(faces) - len(whole.faces),
            doubled=doubled,
            lines=model.lines,
            points=model.points,
        ),
    )
    context.report(1.0)
    return level


def _spawn(context: ReadContext, transform: np.ndarray, to_world: np.ndarray, up: str) -> Spawn:
    position = to_world @ transform[:3, 3]
    _check_reach(context, position, "the spawn node")
    ahead = _vector(np.nan_to_num(to_world @ transform[:3, :3] @ _AHEAD[up]))
    return Spawn(_vector(position), yaw_of(ahead))


def _vector(numbers: np.ndarray) -> Vec3:
    return Vec3(*(numbers + 0.0).tolist())  # The sum turns -0 into 0.


def _check_reach(context: ReadContext, points: np.ndarray, what: str) -> None:
    furthest = np.maximum(points.max(), -points.min())
    if not furthest <= limits.COORDINATE:
        distance = f"{furthest / 1000:,.7g} km" if np.isfinite(furthest) else "infinitely far"
        context.fail(
            f"{what} is {distance} from the origin, and the limit is "
            f"{limits.COORDINATE / 1000:,.0f} km; move the level there, or give a smaller --scale"
        )
