"""Finds the files that a model names. Only the model's own folder and those in it are searched."""

import posixpath
import re
import unicodedata
from pathlib import Path

from .context import ReadContext

_NOT_IN_A_NAME = re.compile("[\0\ud800-\udfff]")  # No file system can be asked for these.


def find_sidecar(context: ReadContext, name: str, *, watch: bool = True) -> Path | None:
    """The file, in any letter case. Of a path that leads elsewhere, only the last name counts."""
    folder, parts = context.path.parent, posixpath.normpath(name.replace("\\", "/")).split("/")
    if parts[-1] in ("", ".", "..") or _NOT_IN_A_NAME.search(name):
        return None
    routes: list[tuple[str, ...]] = [(parts[-1],)]
    if parts[0] not in ("", "..") and not parts[0].endswith(":"):  # A drive or an address.
        routes.insert(0, tuple(parts))
    found = next(filter(None, (_follow_within(folder, route) for route in routes)), None)
    watched = found or folder.joinpath(*routes[0])
    if watch and watched not in context.other_files:
        context.other_files.append(watched)
    return found


def check_texture(context: ReadContext, name: str) -> None:
    """Textures are never opened, but one that is missing points to a broken export."""
    if "../" not in name.replace("\\", "/") and not find_sidecar(context, name, watch=False):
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
    """Windows ignores case, and macOS stores an accent apart from its letter.

    Text formats lose the spaces round a name, and a byte-order mark in it.
    """
    return unicodedata.normalize("NFC", name.replace("\ufeff", "")).casefold().strip()
