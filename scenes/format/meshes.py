"""Where a scene's [[level]] tables get their meshes: from files, or from a recording."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path, PureWindowsPath

from .. import limits
from ..errors import SceneError
from ..levels.convert import read_level
from ..levels.grouping import GivenParts
from ..levels.level import Level
from ..levels.readers.sidecars import follow
from .schema import Invalid
from .shapes import LevelTable
from .solids import FetchLevel


def stored_levels(levels: Iterable[Level]) -> FetchLevel:
    """Gives each [[level]] in turn a mesh that is already read. It opens no file."""
    left = iter(levels)

    def fetch(table: LevelTable, max_triangles: int) -> Level:
        if (level := next(left, None)) is None:
            raise Invalid(f"the mesh {table.file!r} is not stored with this scene", "file")
        return level

    return fetch


class LevelFiles:
    """Reads the meshes that a scene file names, each once."""

    def __init__(self, scene_file: Path, progress: Callable[[float], object]) -> None:
        self.levels: dict[tuple[Path, float, str, str], Level] = {}
        self.warnings: list[str] = []
        self._scene_file = scene_file
        self._tried = [scene_file]
        self._progress = progress

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every file that was read or missed so far."""
        return tuple(dict.fromkeys(self._tried))

    def read(
        self,
        path: Path,
        scale: float,
        up: str,
        parts: GivenParts | None,
        limit: int = limits.TRIANGLES,
    ) -> Level:
        # How many meshes follow is not known yet, so each gets half of what is left.
        left = 0.5 ** len(self.levels)
        span = left if path == self._scene_file else left / 2
        level = read_level(
            path,
            scale=scale,
            up=up,
            parts=parts,
            progress=lambda share: self._progress(1 - left + span * share),
            max_triangles=limit,
            other_files=self._tried,
        )
        self.levels[path, scale, up, repr(parts)] = level
        own_file = path == self._scene_file
        self.warnings += level.warnings if own_file else map(_flags_as_keys, level.warnings)
        return level

    def fetch(self, table: LevelTable, max_triangles: int) -> Level:
        request = self._find(table.file), table.scale, table.up
        try:
            known = self.levels.get((*request, repr(table.parts)))
            return known or self.read(*request, table.parts, max_triangles)
        except SceneError as error:
            raise Invalid(_flags_as_keys(str(error)), "file") from None

    def _find(self, name: str) -> Path:
        written, folder = PureWindowsPath(name), self._scene_file.parent  # It takes both slashes.
        if written.anchor or "://" in name or not written.parts:
            wanted = 'a path relative to this file, such as "meshes/level.glb"'
            raise Invalid(f"it must be {wanted}, not {name!r}", "file")
        found = follow(folder, written.parts)
        self._tried.append(found or folder.joinpath(*written.parts))
        if found is None:
            raise Invalid(f"there is no file {self._tried[-1]}; paths start at this file", "file")
        return found


def _flags_as_keys(message: str) -> str:
    """The readers advise the command line's flags, and a scene file has keys for them."""
    message = re.sub(r"--scale (?=\d)", "scale = ", message)
    return re.sub(r"--up ([yz])\b", r'up = "\1"', message).replace("--scale", "'scale'")
