"""Reads the public API from the source. Nothing is imported, so nothing has to compile."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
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
    found = item.all_members.values() if item.is_class else ()
    return [member for member in map(_definition, found) if not _is_internal(member)]


def everything() -> list[Any]:
    """Every exported name, and every public member of one."""
    exported = [item for module in PUBLIC_MODULES for item in exports(module)]
    return exported + [member for item in exported for member in members(item)]


def is_setting(member: Any) -> bool:
    """A field of `Settings` has a help text in place of a docstring, and a page of its own."""
    return member.parent.name == "Settings" and member.is_attribute


def unexported_types(parts: Iterable[Any]) -> list[Any]:
    """The classes and type aliases in an annotation that are Surefoot's, but are not exported."""
    exported = {item.path for module in PUBLIC_MODULES for item in exports(module)}
    paths = (part.canonical_path for part in parts if isinstance(part, griffe.ExprName))
    items = (_definition(source()[p.partition(".")[2]]) for p in paths if p.startswith("surefoot."))
    return [item for item in items if item.path not in exported and not item.is_module]


def parts_of(annotation: Any) -> Iterable[Any]:
    """An annotation as a flat run of names and punctuation."""
    return annotation.iterate(flat=True) if isinstance(annotation, griffe.Expr) else ()


def result_type(annotation: Any) -> Iterator[Any]:
    """Like `parts_of`, but with private aliases spelled out and `Annotated` unwrapped."""
    if isinstance(annotation, griffe.ExprSubscript) and str(annotation.left) == "Annotated":
        yield from result_type(next(iter(annotation.slice)))
    elif isinstance(annotation, griffe.ExprName):
        aliases = [item for item in unexported_types([annotation]) if item.is_attribute]
        yield from result_type(aliases[0].value) if aliases else [annotation]
    elif isinstance(annotation, griffe.Expr):
        for part in annotation:
            yield from result_type(part)
    elif annotation is not None:
        yield annotation


def _is_internal(member: Any) -> bool:
    """A member that other packages use can have no underscore, so its docstring marks it."""
    text = member.docstring.value if member.docstring else ""
    return member.name.startswith("_") or text.startswith("Internal:")


def _definition(item: Any) -> Any:
    return item.final_target if item.is_alias else item
