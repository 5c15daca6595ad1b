"""Reads the public API from the source. Nothing is imported, so nothing has to compile."""

import shutil
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import griffe

ROOT = Path(__file__).parents[2]
PUBLIC_MODULES = ("world", "controller", "scenes", "viewer.prefab")


@cache
def source() -> Any:
    """The whole of `surefoot`, as griffe's tree of modules, classes, functions and attributes."""
    with tempfile.TemporaryDirectory() as folder:
        # Griffe names a module by its path, so it needs the folders laid out as they are installed.
        for name in ("world", "controller", "scenes", "viewer"):
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, Path(folder, "surefoot", name), ignore=ignore)
        return griffe.load("surefoot", search_paths=[folder], allow_inspection=False)


def exports(module_name: str) -> list[Any]:
    """The definitions of the names in a module's `__all__`."""
    module = source()[module_name]
    return [_definition(module[str(name)]) for name in module.exports]


def members(item: Any) -> list[Any]:
    """The public members of a class, with those that it inherits from other Surefoot classes."""
    found = item.all_members.items() if item.is_class else ()
    return [_definition(member) for name, member in found if not name.startswith("_")]


def everything() -> list[Any]:
    """Every exported name, and every public member of one."""
    exported = [item for module in PUBLIC_MODULES for item in exports(module)]
    return exported + [member for item in exported for member in members(item)]


def is_setting(member: Any) -> bool:
    """A field of `Settings` has a help text in place of a docstring, and a page of its own."""
    return member.parent.name == "Settings" and member.is_attribute


def unexported_types(annotation: Any) -> Iterator[Any]:
    """The classes and type aliases in an annotation that are Surefoot's, but are not exported."""
    exported = {item.path for module in PUBLIC_MODULES for item in exports(module)}
    for part in annotation.iterate(flat=True) if isinstance(annotation, griffe.Expr) else ():
        if isinstance(part, griffe.ExprName) and part.canonical_path.startswith("surefoot."):
            item = _definition(source()[part.canonical_path.removeprefix("surefoot.")])
            if item.path not in exported and not item.is_module:
                yield item


def _definition(item: Any) -> Any:
    return item.final_target if item.is_alias else item
