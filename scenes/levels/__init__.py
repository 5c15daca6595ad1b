"""Level meshes: OBJ, glTF, GLB and STL files."""

from .load import LoadedLevel, load_level

__all__ = ["LoadedLevel", "load_level"]
