"""What the reader of each format returns: triangles in the file's own units and axes."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

PLAIN = (0.82, 0.82, 0.82)  # sRGB, for the faces without a colour in a file that has some.
NAME_CHARACTERS = 200  # The rest of a longer name is dropped.


@dataclass(kw_only=True, eq=False, slots=True)
class RawNode:
    """A node of a glTF, or an object or a group of an OBJ."""

    name: str = ""
    place: str = ""  # Where the file has it.
    order: int = 0  # In the file, if that is not its order in `RawMesh.nodes`.
    parent: int | None = None  # It comes before its children.
    is_piece: bool = False  # Of its parent, rather than a thing of its own.
    has_faces: bool = False
    extras: dict[str, Any] | None = None
    transform: np.ndarray | None = None  # 4 by 4, from its own frame to the file's.

    def __post_init__(self) -> None:
        self.name = unicodedata.normalize("NFC", self.name.strip()[:NAME_CHARACTERS])

    @property
    def title(self) -> str:
        return f"{self.place} ({self.name!r})" if self.name else self.place


@dataclass(kw_only=True, eq=False)
class RawMesh:
    vertices: np.ndarray
    faces: np.ndarray
    colors: np.ndarray | None = None  # (face, corner, 3) uint8 sRGB.
    spawn: np.ndarray | None = None  # A 4 by 4 transform.
    nodes: list[RawNode] = field(default_factory=list)
    owners: np.ndarray | None = None  # The node of each face, if there are nodes.
    lines: int = 0
    points: int = 0


def color_bytes(colors: ArrayLike) -> np.ndarray:
    """Channels from 0 to 1, as bytes."""
    return np.rint(255 * np.clip(np.nan_to_num(colors), 0, 1)).astype(np.uint8)
