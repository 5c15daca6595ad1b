"""Reads a scene file. Built-in scenes come this way too."""

from pathlib import Path

from ..world.toml_file import read_toml
from . import limits
from .catalog import find_scene
from .errors import SceneError
from .scene import Course, Overview, Scene, Sign, Zone
from .shapes import SHAPES
from .solids import read_solids
from .source import Source
from .table import Table

_KEYS = ("format", "description", "respawn_below", "spawn", "overview", "motions", "sign", "course")


def load_scene(name_or_path: str | Path) -> Scene:
    """Load a built-in scene by name, or a scene file. Raises SceneError, a ValueError."""
    path = find_scene(name_or_path)
    try:
        values = read_toml(path, limits.FILE_BYTES)
    except ValueError as error:
        raise SceneError(str(error)) from None
    return read_scene(Table(values, Source(path)))


def read_scene(document: Table) -> Scene:
    document.allow(*_KEYS, *SHAPES)
    solids = read_solids(document)
    if not solids:
        document.fail("there is nothing to stand on; add a [[box]] or another solid")
    spawn = document.table("spawn")
    spawn.allow("position", "yaw")
    position = spawn.vector("position", (0.0, 0.0, 0.0))
    return Scene(
        name=document.source.path.stem,
        source=document.source,
        description=document.text("description", ""),
        spawn=position,
        spawn_yaw=spawn.number("yaw", 0.0),
        respawn_below=_read_respawn_height(document, position.y),
        overview=_read_overview(document.table("overview")) if "overview" in document else None,
        solids=solids,
        signs=tuple(_read_sign(table) for table in document.tables("sign", limits.SIGNS)),
        course=_read_course(document.table("course")) if "course" in document else None,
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
