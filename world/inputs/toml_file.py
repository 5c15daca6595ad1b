"""What all our TOML files share: a format version, errors that name the place, safe saving."""

import reprlib
import tomllib
from collections.abc import Mapping
from os import PathLike
from typing import Any

import tomli_w

from .saving import saving
from .text import read_text

FORMAT = 1


def read_toml(path: str | PathLike[str], limit_bytes: int) -> dict[str, Any]:
    """The file's table, `format` included. Raises ValueError, naming the file."""
    return parse_toml(read_text(path, limit_bytes), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if not text.strip():
        raise ValueError(f"{source}: the file is empty; it must start with `format = {FORMAT}`")
    if "\0" in text:
        raise ValueError(f"{source}: the file is cut off or is not text; save it as UTF-8")
    try:
        table = tomllib.loads(text)
    except ValueError as error:
        hint = "; replace its no-break spaces with plain ones" if "\xa0" in text else ""
        raise ValueError(f"{source}: this is not valid TOML: {error}{hint}") from None
    except RecursionError:
        raise ValueError(f"{source}: its brackets are nested too deeply") from None
    check_format(table.get("format"), source, f"the file must start with `format = {FORMAT}`")
    return table


def check_format(version: Any, source: str, rule: str, known: int = FORMAT) -> None:
    """`rule` says how this kind of file gives its version."""
    if type(version) in (int, float) and version > known:
        newer = f"format {reprlib.repr(version)} is newer than this Surefoot reads ({known})"
        raise ValueError(f"{source}: {newer}; upgrade Surefoot")
    if isinstance(version, bool) or version != known:
        found = "" if version is None else f", not {reprlib.repr(version)}"
        raise ValueError(f"{source}: {rule}{found}")


def write_toml(path: str | PathLike[str], table: Mapping[str, Any]) -> None:
    """Save a table. Whatever goes wrong, the file holds either the old content or the new."""
    with saving(path) as stream:
        tomli_w.dump({"format": FORMAT, **table}, stream)
