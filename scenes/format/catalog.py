"""The scenes that ship with Surefoot, and how a SCENE argument becomes a file."""

import tomllib
from pathlib import Path

from ..errors import SceneError

BUILT_IN_SCENES = (
    "playground", "ramps", "stairs", "walls", "platforms", "ledges",
    "crowd", "traversal", "planets",
)  # fmt: skip
"""The names of the scenes that ship with Surefoot, in the order of the playground's number keys."""

_FOLDER = Path(__file__).parents[1] / "builtin"
# The first four are read. The others get the advice to export the model as GLB.
_MESH_SUFFIXES = (
    *(".obj", ".gltf", ".glb", ".stl"),
    *(".blend", ".blend1", ".fbx", ".dae", ".3ds", ".max", ".ma", ".mb", ".c4d", ".skp"),
    *(".ply", ".usd", ".usda", ".usdc", ".usdz", ".bam", ".egg", ".ursinamesh"),
)


def is_level(path: Path) -> bool:
    return path.suffix.lower() in _MESH_SUFFIXES


def built_in_description(name: str) -> str:
    return tomllib.loads(find_scene(name).read_text(encoding="utf-8"))["description"]


def find_scene(name_or_path: str | Path) -> Path:
    """A built-in name wins over a file of that name, which `./name` reaches."""
    if isinstance(name_or_path, str) and name_or_path.lower() in BUILT_IN_SCENES:
        return _FOLDER / f"{name_or_path.lower()}.toml"
    path = Path(name_or_path)
    try:
        if path.is_file():
            return path
        if path.is_dir():
            raise SceneError(f"{path}: this is a folder; give a scene file or a level mesh")
    except OSError as error:
        raise SceneError(f"{path}: {error.strerror}") from None
    from ...world.inputs.spelling import did_you_mean  # Listing the scenes must not import Numba.

    hint = did_you_mean(str(name_or_path), BUILT_IN_SCENES)
    hint = hint or f"; the built-in scenes are {', '.join(BUILT_IN_SCENES)}"
    raise SceneError(f"{name_or_path}: there is no such file or built-in scene{hint}")
