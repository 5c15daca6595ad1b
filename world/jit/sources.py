"""The source files that a compiled function may depend on, as they were when it was imported.

They are read early and kept, because a learner edits them while the program runs.
"""

import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

Sources = dict[Path, bytes]


def file_of(function: Callable[..., Any]) -> Path:
    return Path(sys.modules[function.__module__].__file__ or "")


def sources_of(function: Callable[..., Any]) -> Sources:
    """The whole of the world package, and the whole of the package that holds `function`."""
    return read_package(_package_of(Path(__file__))) | read_package(_package_of(file_of(function)))


@cache
def read_package(folder: Path) -> Sources:
    # An editor's lock file can be a link to nowhere.
    return {path: path.read_bytes() for path in sorted(folder.rglob("*.py")) if path.is_file()}


def _package_of(source: Path) -> Path:
    folder = source.parent
    while (folder.parent / "__init__.py").is_file():
        folder = folder.parent
    return folder
