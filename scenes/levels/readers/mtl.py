"""The base colours of an OBJ's materials. No flaw in them is more than a warning."""

import re
from pathlib import Path

import numpy as np

from ....world.inputs.text import read_text
from .context import ReadContext
from .raw_mesh import PLAIN
from .sidecars import check_texture, find_sidecar

MAX_FILE_BYTES = 10_000_000  # Bytes.
MAX_LIBRARIES = 1_000
# What may come before a texture's name, such as "-s 2 2 1 -clamp on ".
_MAP_OPTIONS = re.compile(r"(?a)^(?:-[a-z]+(?:\s+(?:[-+]?[.\d]+|on|off|[rgbmlz])(?=\s))++\s+)+")
_NO_MATERIAL = ("", "(null)", "none", "default")  # What exporters write for none.


class Materials:
    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._numbers = {"": 0}
        self._colors: dict[str, tuple[float, ...] | None] = {}
        self._named: set[str] = set()
        self._read: set[Path] = set()
        self._library_missing = False

    def number_of(self, name: str) -> int:
        """Its row in `palette`."""
        return self._numbers.setdefault(name.strip(), len(self._numbers))

    def read_library(self, written: str, place: str) -> None:
        """`written` is one name, with or without spaces, or several."""
        names = re.findall(r"""(?ai)[^\s"'].*?\.mtl(?=["'\s]|$)""", written[:1000])
        if len(names) == 1 and find_sidecar(self._context, written[:1000], watch=False):
            names = [written]  # It may start with a quotation mark of its own.
        for name in names or [f"{written[:200]}.mtl"]:
            if name in self._named or len(self._named) >= MAX_LIBRARIES:
                continue
            self._named.add(name)
            # The second is for a pair of files that was renamed after the export.
            path = find_sidecar(self._context, name) or find_sidecar(
                self._context, f"{self._context.path.stem}.mtl"
            )
            if path is None:
                self._lack(f"{name!r} is missing; put it beside the model to see colours", place)
            elif path not in self._read:
                self._read.add(path)
                self._read_file(path, place)

    def palette(self) -> np.ndarray | None:
        """The colour of each material that is used, or None if none has one."""
        known = {name.casefold(): color for name, color in self._colors.items()} | self._colors
        colors = []
        for name in self._numbers:
            spellings = (name, name.casefold(), name.partition("#")[0].strip().casefold())
            found = next((each for each in spellings if each in known), None)
            colors.append(None if found is None else known[found])
            if found is None and not self._library_missing and name.lower() not in _NO_MATERIAL:
                self._context.warn(f"the material {name[:80]!r} is in no .mtl file, so it is plain")
        return np.array([color or PLAIN for color in colors]) if any(colors) else None

    def _lack(self, problem: str, place: str) -> None:
        self._library_missing = True
        self._context.warn(problem, place)

    def _read_file(self, path: Path, place: str) -> None:
        try:
            text = read_text(path, MAX_FILE_BYTES)
        except ValueError as error:
            return self._lack(str(error), place)
        material, textures = "", set()
        for number, line in enumerate(text.replace("\ufeff", "").split("\n"), 1):
            key, rest = [*line.strip().split(None, 1), "", ""][:2]
            if key.lower() == "newmtl":
                material = rest
                self._colors[material] = None
            elif key.lower() == "kd" and material:
                self._colors[material] = color = _color(rest)
                if color is None:
                    problem = "Kd must be 3 numbers from 0 to 1, such as 0.8 0.5 0.2"
                    self._context.warn(problem, f"{path.name}, line {number}")
            elif key.lower() == "map_kd" and rest and len(textures) < MAX_LIBRARIES:
                textures.add(_MAP_OPTIONS.sub("", rest))
        for texture in sorted(textures):
            check_texture(self._context, texture)


def _color(text: str) -> tuple[float, ...] | None:
    try:
        channels = tuple(float(word) for word in text.partition("#")[0].split())
    except ValueError:
        return None
    if len(channels) == 1:  # A grey.
        return channels * 3
    return channels[:3] if len(channels) >= 3 else None
