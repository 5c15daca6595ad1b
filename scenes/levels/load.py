"""Puts a level file into a world."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from os import PathLike
from typing import Any, Literal

import numpy as np

from ...world import Body, Vec3, World, rotation_from_degrees
from ...world.body import Numbers, checked_pose
from ...world.inputs import checks
from ...world.math.pose import Pose
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import ZERO
from ...world.world import name_in_place
from .. import limits
from ..errors import SceneError
from ..survey.spawn import NO_ROOM, Spawn, above, find_spawn
from .convert import read_level
from .level import Level, LevelPart
from .marks import body_options_of
from .named_bodies import NamedBodies


@dataclass(frozen=True, kw_only=True)
class LoadedLevel:
    """What `load_level` returns. It may gain fields."""

    body: Body
    """The level's main body, which has every face that is not in one of its `bodies`."""
    spawn: Vec3
    """Where to put a character's feet."""
    spawn_yaw: float
    """The heading at the spawn, in degrees, as Ursina's `rotation_y`."""
    warnings: tuple[str, ...]
    """Messages about flaws that did not stop the load."""
    bodies: Mapping[str, Body] = field(default_factory=dict)
    """The parts that are bodies of their own, by their names in the file."""
    undrawn: tuple[str, ...] = ()
    """The names of the file's nodes that are not meant to be seen, for your renderer to hide."""


def load_level(
    world: World,
    path: str | PathLike[str],
    *,
    scale: float = 1,
    up: Literal["y", "z"] = "y",
    layer: int = 0,
    position: Numbers = ZERO,
    rotation: Numbers | None = None,
    parts: Mapping[str, Mapping[str, Any]] | None = None,
    progress: Callable[[float], object] | None = None,
) -> LoadedLevel:
    """Add an OBJ, glTF, GLB or STL file to a world: one body, and one for each marked part.

    `scale` is the length of one of the file's units in metres, and `up` is the file's upward axis.
    The file's origin goes to `position`. `rotation` turns the level about it, and is a quaternion
    or an Entity's three angles. `parts` marks parts by name, as in `{"Pool": {"water": True}}`.
    `progress` is called with a number that rises from 0 to 1. A bad file raises `SceneError`, which
    is a `ValueError`, and leaves the world as it was.
    """
    if not isinstance(world, World):
        checks.refuse("world", "a World", world)
    layer, pose = checks.whole("layer", layer, 0, 31), _checked_place(position, rotation)
    report = progress or (lambda share: None)
    level = read_level(
        path, scale=scale, up=up, parts=parts, progress=lambda share: report(0.5 * share)
    )
    added = [level.add_to(world, position=pose.position, rotation=pose.rotation, layer=layer)]
    try:
        for part in level.parts:
            added.append(_add_part(world, part, pose, layer, path))
        report(0.8)
        spawn = level.spawn.placed(pose) if level.spawn else find_spawn(world, bodies=added)
        warnings = level.warnings if spawn else (*level.warnings, f"{path}: {NO_ROOM}")
        spawn = spawn or _above_all(level, added)
        report(1.0)
    except BaseException:  # `progress` may raise, to cancel.
        for body in added:
            world.remove(body)
        raise
    return LoadedLevel(
        body=added[0],
        spawn=spawn.position,
        spawn_yaw=spawn.yaw,
        warnings=warnings,
        bodies=NamedBodies(level.parts, added[1:]),
        undrawn=level.undrawn,
    )


def _checked_place(position: Any, rotation: Any) -> Pose:
    if hasattr(rotation, "__len__") and len(rotation) == 3:
        rotation = rotation_from_degrees(*checks.vector("rotation", rotation))
    position = checks.vector("position", position, limits.COORDINATE)
    return Pose(*checked_pose(None, rotation, position, IDENTITY))


def _add_part(world: World, part: LevelPart, level_pose: Pose, layer: int, path: object) -> Body:
    pose, options = part.pose_in(level_pose), body_options_of(part.options)
    options |= {"position": pose.position, "rotation": pose.rotation, "layer": layer}
    options |= {key: part.options[key] for key in ("layer", "moving") if key in part.options}
    try:
        body = part.mesh.add_to(world, **options)
    except ValueError as error:
        raise SceneError(f"{path}: the part {part.name!r}: {error}") from None
    name_in_place(world, body, part.name)  # A level may be in one world twice.
    return body


def _above_all(level: Level, bodies: Sequence[Body]) -> Spawn:
    meshes = (level, *(part.mesh for part in level.parts))
    corners = [
        Pose(body.position, body.rotation).to_world(Vec3(*corner))
        for mesh, body in zip(meshes, bodies, strict=True)
        for corner in product(*zip(*mesh.bounds, strict=True))
        if len(mesh.faces) or not level.parts
    ]
    return above(Vec3(*np.min(corners, axis=0).tolist()), Vec3(*np.max(corners, axis=0).tolist()))
