"""Where a scene's [[level]] tables get their meshes: from files, or from a recording."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from ...world import Body, Vec3, World
from .. import limits
from ..errors import SceneError
from ..levels.level import Level
from ..levels.readers.sidecars import follow
from .shapes import Shape
from .toml_table import Table

LEVEL_KEYS = ("file", "scale", "up")
_SMALLEST_SCALE = 1e-9


class LevelShelf(ABC):
    def shape(self, table: Table, most_triangles: int) -> Shape:
        name = table.text("file")
        scale = table.number("scale", 1.0, low=_SMALLEST_SCALE)
        level = self._fetch(table, name, scale, table.choice("up", ("y", "z"), "y"), most_triangles)

        def add(world: World, at: Vec3, options: dict[str, Any]) -> Body:
            return world.add_mesh(level.vertices, level.faces, position=at, **options)

        reach = float(np.linalg.norm(np.abs(level.bounds).max(axis=0)))
        return Shape(len(level.faces), reach, add, level)

    @abstractmethod
    def _fetch(self, table: Table, name: str, scale: float, up: str, most: int) -> Level: ...


class ReadLevels(LevelShelf):
    """Meshes that are already read, one for each [[level]] in turn. It opens no file."""

    def __init__(self, levels: Sequence[Level]) -> None:
        self._levels = iter(levels)

    def _fetch(self, table: Table, name: str, scale: float, up: str, most: int) -> Level:
        level = next(self._levels, None)
        if level is None:
            table.fail(f"the mesh {name!r} is not stored with this scene", "file")
        return level


class LevelFiles(LevelShelf):
    """Reads the meshes that a scene file names, each once."""

    def __init__(self, scene_file: Path, progress: Callable[[float], object]) -> None:
        self.levels: dict[tuple[Path, float, str], Level] = {}
        self.warnings: list[str] = []
        self._scene_file = scene_file
        self._tried = [scene_file]
        self._progress = progress

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every file that was read or missed so far."""
        return tuple(dict.fromkeys(self._tried))

    def read(self, path: Path, scale: float, up: str, most: int = limits.TRIANGLES) -> Level:
        from ..levels.convert import read_level  # Most scenes start without the mesh readers.

        # How many meshes follow is not known yet, so each gets half of what is left.
        left = 0.5 ** len(self.levels)
        span = left if path == self._scene_file else left / 2
        level = read_level(
            path,
            scale=scale,
            up=up,
            progress=lambda share: self._progress(1 - left + span * share),
            most_triangles=most,
            other_files=self._tried,
        )
        self.levels[path, scale, up] = level
        own_file = path == self._scene_file
        self.warnings += level.warnings if own_file else map(_flags_as_keys, level.warnings)
        return level

    def _fetch(self, table: Table, name: str, scale: float, up: str, most: int) -> Level:
        path = self._find(table, name)
        try:
            return self.levels.get((path, scale, up)) or self.read(path, scale, up, most)
        except SceneError as error:
            table.fail(_flags_as_keys(str(error)), "file")

    def _find(self, table: Table, name: str) -> Path:
        written, folder = PureWindowsPath(name), self._scene_file.parent  # It takes both slashes.
        if written.anchor or "://" in name or not written.parts:
            mend = 'give a path relative to this file, such as "meshes/level.glb"'
            table.fail(f"{mend}, not {name!r}", "file")
        found = follow(folder, written.parts)
        self._tried.append(found or folder.joinpath(*written.parts))
        if found is None:
            table.fail(f"there is no file {self._tried[-1]}; paths start at this file", "file")
        return found


def _flags_as_keys(message: str) -> str:
    """The readers advise the command line's flags, and a scene file has keys for them."""
    message = re.sub(r"--scale (?=\d)", "scale = ", message)
    return re.sub(r"--up ([yz])\b", r'up = "\1"', message).replace("--scale", "'scale'")
