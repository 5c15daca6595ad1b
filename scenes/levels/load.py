"""Puts a level file into a world."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Literal

from ...world import Body, Vec3, World
from ...world.inputs import checks
from ..survey.spawn import NO_ROOM, above, find_spawn
from .convert import read_level


@dataclass(frozen=True, kw_only=True)
class LoadedLevel:
    """What `load_level` returns. It may gain fields."""

    body: Body
    """The level's body. `world.remove(level.body)` takes the level out again."""
    spawn: Vec3
    """Where to put a character's feet."""
    spawn_yaw: float
    """The heading at the spawn, in degrees, as Ursina's `rotation_y`."""
    warnings: tuple[str, ...]
    """Messages about flaws that did not stop the load."""


def load_level(
    world: World,
    path: str | PathLike[str],
    *,
    scale: float = 1,
    up: Literal["y", "z"] = "y",
    layer: int = 0,
    progress: Callable[[float], object] | None = None,
) -> LoadedLevel:
    """Add an OBJ, glTF, GLB or STL file to a world, as one body.

    `scale` is the length of one of the file's units in metres, and `up` is the file's upward axis.
    `progress` is called with a number that rises from 0 to 1. A bad file raises `SceneError`, which
    is a `ValueError`, and leaves the world as it was.
    """
    if not isinstance(world, World):
        checks.refuse("world", "a World", world)
    layer = checks.whole("layer", layer, 0, 31)
    report = progress or (lambda share: None)
    level = read_level(path, scale=scale, up=up, progress=lambda share: report(0.5 * share))
    body = world.add_mesh(level.vertices, level.faces, layer=layer)
    try:
        report(0.8)
        spawn, warnings = level.spawn or find_spawn(world, bodies=[body]), level.warnings
        if spawn is None:
            spawn = above(*level.bounds)
            warnings += (f"{path}: {NO_ROOM}",)
        report(1.0)
    except BaseException:  # `progress` may raise, to cancel.
        world.remove(body)
        raise
    return LoadedLevel(body=body, spawn=spawn.position, spawn_yaw=spawn.yaw, warnings=warnings)
