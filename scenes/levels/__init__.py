"""Level meshes: OBJ, glTF, GLB and STL files."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .load import LoadedLevel, load_level

__all__ = ["LoadedLevel", "load_level"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import load  # It imports Numba, which telling a level by its name should not wait for.

    return getattr(load, name)
