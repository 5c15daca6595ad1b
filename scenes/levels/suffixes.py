"""Tells a level file by its name."""

from os import PathLike
from pathlib import Path

SUFFIXES = (".obj", ".gltf", ".glb", ".stl")
FOREIGN_SUFFIXES = (
    *(".blend", ".blend1", ".fbx", ".dae", ".3ds", ".max", ".ma", ".mb", ".c4d", ".skp"),
    *(".ply", ".usd", ".usda", ".usdc", ".usdz", ".bam", ".egg", ".ursinamesh"),
)


def is_level(path: str | PathLike[str]) -> bool:
    """Whether it is named like a mesh: one that is read, or one that gets "export it as GLB"."""
    return Path(path).suffix.lower() in SUFFIXES + FOREIGN_SUFFIXES
