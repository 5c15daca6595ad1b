"""Reads a scene file, or makes a scene of a level mesh. Built-in scenes come this way too."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...world.inputs.text import read_text
from ...world.inputs.toml_file import parse_toml
from .. import limits
from ..errors import SceneError
from ..levels.level import Spawn
from ..levels.suffixes import is_level
from .catalog import find_scene
from .mesh_cache import LevelFiles, LevelShelf, ReadLevels
from .route import read_route
from .scene import Course, Overview, Scene, Sign, Zone
from .shapes import SHAPES
from .solids import read_solids
from .source import Source
from .start import find_start
from .toml_table import Table

Progress = Callable[[float], object]

_KEYS = (
    *("format", "description", "respawn_below", "spawn", "overview"),
    *("motions", "sign", "course", "route", "level"),
)
# A mesh by itself is this scene.
_ONE_LEVEL = 'format = 1\n[[level]]\nfile = "the mesh"\n'
_READING_SHARE = 0.5  # of a load's progress. The rest is the search for a spawn.


def load_scene(
    name_or_path: str | Path, *, scale: float = 1, up: str = "y", progress: Progress | None = None
) -> Scene:
    """Load a built-in scene by name, a scene file or a level mesh. Raises SceneError, a ValueError.

    `scale` and `up` are for a mesh, as in `load_level`. `progress` is called with a share that
    rises to 1, but only if there is a mesh to read.
    """
    path = find_scene(name_or_path)
    if not is_level(path) and (scale, up) != (1, "y"):
        raise SceneError(
            f"{name_or_path}: --scale and --up are for a mesh; "
            "in a scene file, give 'scale' and 'up' in each [[level]]"
        )
    return _load(path, scale, up, progress, None)


def reload_scene(scene: Scene, progress: Progress | None = None) -> Scene:
    """Read a scene's files again. A spawn that was searched for stays, if it is still good."""
    source = scene.source
    return _load(
        source.path, source.scale, source.up, progress, Spawn(scene.spawn, scene.spawn_yaw)
    )


def scene_from_text(text: str, name: str = "scene") -> Scene:
    """A scene that has no file, and so no [[level]]."""
    return read_scene(Source(Path(f"{name}.toml"), text), ReadLevels(()))


def _load(
    path: Path, scale: float, up: str, progress: Progress | None, earlier: Spawn | None
) -> Scene:
    report = progress or (lambda share: None)
    files = LevelFiles(path, lambda share: report(_READING_SHARE * share))

    def report_search(share: float) -> None:
        if files.levels:
            report(_READING_SHARE + (1 - _READING_SHARE) * share)

    try:
        if is_level(path):
            shelf = ReadLevels([files.read(path, scale, up)])
            source = Source(path, _ONE_LEVEL, scale, up)
        else:
            shelf, source = files, Source(path, _read_text(path))
        scene = read_scene(source, shelf, earlier=earlier, progress=report_search)
    except SceneError as error:
        error.files = files.paths
        raise
    report_search(1.0)
    return replace(scene, files=files.paths, warnings=(*files.warnings, *scene.warnings))


def _read_text(path: Path) -> str:
    try:
        return read_text(path, limits.FILE_BYTES)
    except ValueError as error:
        raise SceneError(str(error)) from None


def read_scene(
    source: Source,
    shelf: LevelShelf,
    *,
    spawn: Spawn | None = None,
    earlier: Spawn | None = None,
    progress: Progress = lambda share: None,
) -> Scene:
    """`spawn` overrules the text. `earlier` is tried before any search for one."""
    try:
        document = Table(parse_toml(source.text, str(source.path)), source)
    except ValueError as error:
        raise SceneError(str(error)) from None
    document.allow(*_KEYS, *SHAPES)
    solids = read_solids(document, shelf)
    if not solids:
        document.fail("there is nothing to stand on; add a [[box]], a [[level]] or another solid")
    description = document.text("description", "")
    overview = _read_overview(document.table("overview")) if "overview" in document else None
    signs = tuple(_read_sign(table) for table in document.tables("sign", limits.SIGNS))
    course = _read_course(document.table("course")) if "course" in document else None
    route = read_route(document.table("route"), solids) if "route" in document else ()

    warnings: tuple[str, ...] = ()
    if spawn is None:  # Last, so that a mistake above never waits for a search.
        spawn, warnings = find_start(document.table("spawn"), solids, earlier, progress)
    return Scene(
        name=source.path.stem,
        source=source,
        description=description,
        spawn=spawn.position,
        spawn_yaw=spawn.yaw,
        respawn_below=_read_respawn_height(document, spawn.position.y),
        overview=overview,
        solids=solids,
        signs=signs,
        course=course,
        route=route,
        warnings=warnings,
        files=(),
    )


def _read_respawn_height(document: Table, spawn_height: float) -> float | None:
    if "respawn_below" not in document:
        return None
    height = document.number("respawn_below")
    if height >= spawn_height:
        document.fail(f"must be under the spawn, which is at y = {spawn_height:g}", "respawn_below")
    return height


def _read_overview(table: Table) -> Overview:
    table.allow("position", "look_at")
    overview = Overview(position=table.vector("position"), look_at=table.vector("look_at"))
    if overview.position == overview.look_at:
        table.fail("must differ from 'position'", "look_at")
    return overview


def _read_sign(table: Table) -> Sign:
    table.allow("position", "title", "text", "yaw", "scale")
    sign = Sign(
        title=table.text("title", ""),
        text=table.text("text", ""),
        position=table.vector("position"),
        yaw=table.number("yaw", 0.0),
        scale=table.number("scale", 1.0, low=0.01, high=100.0),
    )
    if not sign.title and not sign.text:
        table.fail("give a 'title' or a 'text'")
    return sign


def _read_course(table: Table) -> Course:
    table.allow("start", "finish", "lost_below")
    return Course(
        start=_read_zone(table.table("start")),
        finish=_read_zone(table.table("finish")),
        lost_below=table.number("lost_below", -limits.COORDINATE),
    )


def _read_zone(table: Table) -> Zone:
    table.allow("position", "size")
    return Zone(center=table.vector("position"), size=table.size("size"))
