"""Reads a scene file, or makes a scene of a level mesh. Built-in scenes come this way too."""

from collections.abc import Callable
from dataclasses import field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainValidator

from ...world.inputs.spelling import did_you_mean
from ...world.inputs.text import read_text
from ...world.inputs.toml_file import parse_toml
from .. import limits
from ..errors import SceneError, as_scene_error
from ..survey.spawn import Spawn
from .catalog import find_scene, is_level
from .conditions import read_suggestions
from .crowd import CrowdTable, check_groups
from .meshes import LevelFiles, stored_levels
from .motion import Motion
from .scene import Course, Leg, Overview, Scene, Sign, Solid
from .schema import Invalid, Number, Schema, Text, entries, validate
from .shapes import SolidTables
from .solids import FetchLevel, make_solids
from .source import Source
from .start import SpawnTable, find_start

Progress = Callable[[float], object]

# A mesh by itself is this scene.
_ONE_LEVEL = 'format = 1\n[[level]]\nfile = "the mesh"\n'
_READING_SHARE = 0.5  # of a load's progress. The rest is the search for a spawn.


class RouteTable(Schema):
    legs: Annotated[tuple[Leg, ...], entries(limits.WAYPOINTS, least=1)]


class SceneFile(SolidTables):
    format: float
    description: Text = ""
    respawn_below: Number | None = None
    spawn: SpawnTable = SpawnTable()
    settings: Annotated[dict[str, Any], PlainValidator(read_suggestions)] | None = None
    overview: Overview | None = None
    motions: dict[str, Motion] = field(default_factory=dict)
    sign: Annotated[tuple[Sign, ...], entries(limits.SIGNS)] = ()
    crowd: Annotated[tuple[CrowdTable, ...], entries(limits.CROWDS)] = ()
    course: Course | None = None
    route: RouteTable | None = None


def load_scene(
    name_or_path: str | Path, *, scale: float = 1, up: str = "y", progress: Progress | None = None
) -> Scene:
    """Load a built-in scene by its name, or a scene file or a level mesh by its path.

    `scale` and `up` are for a mesh, as in `load_level`. If there is a mesh to read, `progress` is
    called with a number that rises from 0 to 1. A bad file raises `SceneError`.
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
    return read_scene(Source(Path(f"{name}.toml"), text), stored_levels(()))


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
            fetch = stored_levels([files.read(path, scale, up, None)])
            source = Source(path, _ONE_LEVEL, scale, up)
        else:
            with as_scene_error():
                fetch, source = files.fetch, Source(path, read_text(path, limits.FILE_BYTES))
        scene = read_scene(source, fetch, earlier=earlier, progress=report_search)
    except SceneError as error:
        error.files = files.paths
        raise
    report_search(1.0)
    return replace(scene, files=files.paths, warnings=(*files.warnings, *scene.warnings))


def read_scene(
    source: Source,
    fetch: FetchLevel,
    *,
    spawn: Spawn | None = None,
    earlier: Spawn | None = None,
    progress: Progress = lambda share: None,
) -> Scene:
    """`spawn` overrules the text. `earlier` is tried before any search for one."""
    with as_scene_error():
        values = parse_toml(source.text, str(source.path))
    try:
        file, warnings = validate(SceneFile, values), ()
        solids = make_solids(file, file.motions, fetch)
        route = () if file.route is None else file.route.legs
        _check_waits(route, solids)
        check_groups(file.crowd, file.respawn_below)
        if spawn is None:  # Last, so that a mistake above never waits for a search.
            spawn, warnings = find_start(file.spawn, solids, source, earlier, progress)
        if file.respawn_below is not None and file.respawn_below >= spawn.position.y:
            problem = f"it must be under the spawn, which is at y = {spawn.position.y:g}"
            raise Invalid(problem, "respawn_below")
    except Invalid as error:
        raise SceneError(f"{source.describe(error.address)}: {error}") from None
    return Scene(
        name=source.path.stem,
        source=source,
        description=file.description,
        spawn=spawn.position,
        spawn_yaw=spawn.yaw,
        respawn_below=file.respawn_below,
        overview=file.overview,
        solids=solids,
        signs=file.sign,
        groups=file.crowd,
        course=file.course,
        route=route,
        warnings=warnings,
        files=(),
        settings=file.settings or {},
    )


def _check_waits(route: tuple[Leg, ...], solids: tuple[Solid, ...]) -> None:
    names = {solid.name for solid in solids if solid.name and solid.motion}
    for index, leg in enumerate(route):
        if leg.wait is not None and (name := leg.wait.solid) not in names:
            problem = f"no moving solid is named {name!r}{did_you_mean(name, names)}"
            raise Invalid(problem, "route", "legs", index, "wait", "solid")
