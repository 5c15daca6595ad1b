"""Finds the files that a model names. Only the model's own folder and those in it are searched."""

import unicodedata
from pathlib import Path, PureWindowsPath

from .context import ReadContext


def find_sidecar(context: ReadContext, name: str, *, watch: bool = True) -> Path | None:
    """The file, in any letter case. Of a path that leads elsewhere, only the last name counts."""
    written, folder = PureWindowsPath(name), context.path.parent  # It takes both kinds of slash.
    if not written.name or written.name == ".." or not name.isprintable():
        return None
    routes: list[tuple[str, ...]] = [(written.name,)]
    if not written.anchor and ".." not in written.parts and "://" not in name:
        routes.insert(0, written.parts)
    found = next(filter(None, (_follow_within(folder, route) for route in routes)), None)
    watched = found or folder.joinpath(*routes[0])
    if watch and watched not in context.other_files:
        context.other_files.append(watched)
    return found


def check_texture(context: ReadContext, name: str) -> None:
    """Textures are never opened, but one that is missing points to a broken export."""
    if ".." not in name and not find_sidecar(context, name, watch=False):
        context.warn(f"the texture {name[:200]!r} is missing; only base colours are shown anyway")


def _follow_within(folder: Path, route: tuple[str, ...]) -> Path | None:
    path = follow(folder, route)
    # A link could lead out of the folder.
    return path if path and path.resolve().is_relative_to(folder.resolve()) else None


def follow(folder: Path, route: tuple[str, ...]) -> Path | None:
    """The file that the names lead to, in any letter case."""
    path = folder
    try:
        for name in route:
            if (path / name).exists():
                path /= name
            else:
                path = min(each for each in path.iterdir() if _plain(each.name) == _plain(name))
        return path if path.is_file() else None
    except (OSError, ValueError):
        return None


def _plain(name: str) -> str:
    """Windows ignores case, and macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold()
