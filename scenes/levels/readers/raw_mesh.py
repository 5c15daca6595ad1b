"""What the reader of each format returns: triangles in the file's own units and axes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

PLAIN = (0.82, 0.82, 0.82)  # sRGB, for the faces without a colour in a file that has some.


@dataclass(kw_only=True, eq=False)
class RawMesh:
    vertices: np.ndarray
    faces: np.ndarray
    colors: np.ndarray | None = None  # (face, corner, 3) uint8 sRGB.
    spawn: np.ndarray | None = None  # A 4 by 4 transform.
    lines: int = 0
    points: int = 0


def color_bytes(colors: ArrayLike) -> np.ndarray:
    """Channels from 0 to 1, as bytes."""
    return np.rint(255 * np.clip(np.nan_to_num(colors), 0, 1)).astype(np.uint8)
